"""Lesson 5: how large the gradient is in each layer of a deep network."""

from typing import Any

import numpy as np

from helpers import datasets
from helpers.labs.controls import Menu, Slider
from helpers.labs.live import Lab
from helpers.labs.network_lab import ACTIVATIONS
from helpers.plots.axes import SMALL, axes, power_of_ten
from helpers.plots.panel import Panel
from helpers.plots.style import BLUE, short
from helpers.training import passes as network
from helpers.training import random_start

WIDTH, FLOOR = 8, -10


class Vanishing(Lab):
    title = "the size of the gradient in each layer of a deep network"
    size = (900, 340)

    def __init__(self, **settings: Any) -> None:
        controls = {
            "depth": Slider("hidden layers", range(1, 13), 6),
            "activation": Menu("activation", ACTIVATIONS, "sigmoid"),
        }
        super().__init__(controls, None, settings)

    def work(self, seconds: float) -> bool:
        data = datasets.shape("moons")
        thetas = random_start((2, *[WIDTH] * self["depth"], 1), -1, 1, seed=0)
        gradients = network.backprop(thetas, data.X, data.y[:, None] * 1.0, 0, self["activation"])
        self.sizes = np.array([abs(gradient).mean() for gradient in gradients])
        return True

    def draw(self, sheet: Panel) -> None:
        names = {float(k): str(k + 1) for k in range(self["depth"])} | {self["depth"]: "out"}
        panel = axes(
            sheet,
            f"Layers of {WIDTH} {self['activation']} units, untrained, with weights within ±1",
            ("layer, from the input to the output", (-0.6, self["depth"] + 0.6)),
            ("average gradient size (log scale)", (FLOOR, 2)),
            names,
            {power: power_of_ten(power) for power in range(FLOOR, 3, 2)},
        )
        for k, size in enumerate(self.sizes):
            height = np.log10(max(size, 10.0**FLOOR))
            panel.rectangle((k - 0.4, k + 0.4), (FLOOR, height), BLUE)
            panel.text(k, height, short(size, 2), size=SMALL, shift=(0, 9))

    def describe(self) -> list[str]:
        first, last = self.sizes[[0, -1]]
        ratio = f"{short(last / first, 2)} times" if first else "infinitely many times"
        return [f"The output layer's gradient is {ratio} the size of the first layer's."]
