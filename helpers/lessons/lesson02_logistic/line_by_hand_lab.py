"""Lesson 2: place the line yourself, and see what each point charges for it."""

from typing import Any

import numpy as np

from helpers.datasets import Dataset
from helpers.labs.controls import Slider, steps
from helpers.lessons.lesson02_logistic.unit_by_hand import UnitByHand
from helpers.network import Array
from helpers.numerals import fixed
from helpers.plots import boundary
from helpers.plots.axes import axes
from helpers.plots.layout import Key, cells
from helpers.plots.panel import SMALL
from helpers.plots.scene import Scene
from helpers.plots.style import ACCENT, class_look
from helpers.training import choose, row_losses

NAMES = "ABCDEFGHKL"  # J is the cost
X = np.array([[1, 2, 4, 2, 6, 3, 5, 7, 8, 9], [2, 5, 3, 1, 1, 8, 6, 4, 8, 3]]).T / 10
POINTS = Dataset(X, np.repeat([0, 1], 5), ["x₁", "x₂"], ["class 0", "class 1"])


class LineByHand(UnitByHand):
    name = "2 · A line by hand"
    title = "a line placed by hand, and the loss of each point"
    plane = boundary.Plane(POINTS, margin=0.15)
    controls = {
        "theta0": Slider("θ₀ (bias)", steps(-20, 20, 0.5), -2),
        "theta1": Slider("θ₁", steps(-20, 20, 0.5), 4.5),
        "theta2": Slider("θ₂", steps(-20, 20, 0.5), 0),
    }

    def losses(self) -> Array:
        return row_losses(self.scores(X), POINTS.y)

    def choices(self) -> Any:
        return choose(self.scores(X))

    def draw(self, scene: Scene) -> None:
        losses, mean_key = self.losses(), Key("average loss", ACCENT, dashes=(6, 4))
        keys = [*boundary.class_keys(POINTS.class_names), boundary.WRONG_KEY, mean_key]
        left, right = cells(scene, (290, 290), keys=[keys])

        panel = self.plane.axes(
            left, f"{(self.choices() != POINTS.y).sum()} of {len(X)} misclassified"
        )
        self.plane.shade(panel, self.scores(self.plane.grid), self.scores)
        self.plane.points(panel, X, POINTS.y, self.choices(), self.scores, size=11, names=NAMES)
        for name, (x1, x2) in zip(NAMES, X):
            panel.text(x1, x2, name, shift=(0, 18))
        self.make_draggable(panel)

        top = next(top for top in (2, 5, 15, 60) if losses.max() < 0.92 * top)
        heading, names = f"Cost J = {fixed(losses.mean())}", dict(enumerate(NAMES))
        panel = axes(right, heading, ("point", (-0.6, 9.6)), ("loss", (0, top)), names)
        panel.line(([-1, 10], [losses.mean()] * 2), ACCENT, 2, mean_key.dashes)
        places = 2 if panel.width > 300 else 1
        for k, loss in enumerate(losses):
            panel.rectangle((k - 0.35, k + 0.35), (0, loss), class_look(POINTS.y[k])[0])
            panel.text(k, loss, fixed(loss, places * (loss < 9.99)), size=SMALL, shift=(0, 9))

    def describe(self) -> list[str]:
        losses, wrong = self.losses(), (self.choices() != POINTS.y).sum()
        return [
            f"The cost is {fixed(losses.mean())}, with {wrong} of {len(X)} points misclassified.",
            f"Point {NAMES[losses.argmax()]} pays the most: {fixed(losses.max())}.",
        ]
