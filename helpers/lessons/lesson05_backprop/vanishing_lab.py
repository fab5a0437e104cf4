"""Lesson 5: how large the gradient is in each layer of a deep network."""

import numpy as np

from helpers import datasets
from helpers.labs.controls import Menu, Slider
from helpers.labs.subject import Subject
from helpers.lessons.menus import ACTIVATIONS
from helpers.numerals import short
from helpers.plots.axes import axes, power_of_ten
from helpers.plots.layout import cells
from helpers.plots.panel import SMALL
from helpers.plots.scene import Reading, Scene
from helpers.plots.style import BLUE
from helpers.training import train

WIDTH, FLOOR = 8, -10


class Vanishing(Subject):
    name = "5 · Vanishing gradients"
    title = "the size of the gradient in each layer of a deep network"
    hint = "Point at a bar to read it."
    controls = {
        "depth": Slider("hidden layers", range(1, 13), 6),
        "activation": Menu("activation", ACTIVATIONS, "sigmoid"),
    }

    def work(self, seconds: float) -> bool:
        data = datasets.shape("moons")
        hidden = [WIDTH] * self["depth"]
        run = train(data.X, data.y, hidden=hidden, activation=self["activation"], lam=0, epochs=0)
        self.sizes = np.array([abs(gradient).mean() for gradient in run.gradients])
        return True

    def draw(self, scene: Scene) -> None:
        names = {float(k): str(k + 1) for k in range(self["depth"])} | {self["depth"]: "out"}
        panel = axes(
            cells(scene, [1], height=320)[0],
            f"Layers of {WIDTH} {self['activation']} units, untrained, start ±1",
            ("layer, from the input to the output", (-0.6, self["depth"] + 0.6)),
            ("average gradient size (log scale)", (FLOOR, 2)),
            names,
            {power: power_of_ten(power) for power in range(FLOOR, 3, 2)},
        )
        for k, size in enumerate(self.sizes):
            height = np.log10(max(size, 10.0**FLOOR))
            panel.rectangle((k - 0.4, k + 0.4), (FLOOR, height), BLUE)
            if panel.width / len(names) > 52:
                panel.text(k, height, short(size, 2), size=SMALL, shift=(0, 9))

        def read(x: float, y: float) -> Reading:
            k = min(self["depth"], max(0, round(x)))
            return Reading(f"layer {names[k]}: {short(self.sizes[k], 2)}")

        panel.on_hover(read)

    def describe(self) -> list[str]:
        first, last = self.sizes[[0, -1]]
        ratio = f"{short(last / first, 2)} times" if first else "infinitely many times"
        return [f"The output layer's gradient is {ratio} the size of the first layer's."]
