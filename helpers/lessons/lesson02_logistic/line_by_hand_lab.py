"""Lesson 2: place the line yourself, and see what each point charges for it."""

from typing import Any

import numpy as np

from helpers import network
from helpers.datasets import Dataset
from helpers.labs.controls import Slider, steps
from helpers.labs.subject import Subject
from helpers.network import Array
from helpers.numerals import fixed
from helpers.plots import boundary
from helpers.plots.axes import SMALL, Key, axes, legend
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, class_look
from helpers.training import choose, layers

NAMES = "ABCDEFGHKL"  # J is the cost
X = np.array([[1, 2, 4, 2, 6, 3, 5, 7, 8, 9], [2, 5, 3, 1, 1, 8, 6, 4, 8, 3]]).T / 10
POINTS = Dataset(X, np.repeat([0, 1], 5), ["x₁", "x₂"], ["class 0", "class 1"])


class LineByHand(Subject):
    name = "2 · A line by hand"
    title = "a line placed by hand, and the loss of each point"
    plane = boundary.Plane(POINTS, margin=0.15)
    controls = {
        "theta0": Slider("θ₀ (bias)", steps(-20, 20, 0.5), -2),
        "theta1": Slider("θ₁", steps(-20, 20, 0.5), 4.5),
        "theta2": Slider("θ₂", steps(-20, 20, 0.5), 0),
    }

    def thetas(self) -> list[Array]:
        return [np.array([[self[name] for name in self.controls]], dtype=float)]

    def losses(self) -> Array:
        z = layers(self.thetas(), X)[-1][:, 0]
        return -np.log(network.sigmoid(np.where(POINTS.y, z, -z)))

    def choices(self) -> Any:
        return choose(layers(self.thetas(), X)[-1])

    def draw(self, sheet: Panel) -> None:
        losses, mean_key = self.losses(), Key("average loss", ACCENT, dashes=(6, 4))
        keys = [*boundary.class_keys(POINTS.class_names), boundary.WRONG_KEY]
        keys += [boundary.BOUNDARY_KEY, boundary.shading_key(1), mean_key]
        left, right = legend(sheet, keys).columns(1, 1)

        heading = f"{(self.choices() != POINTS.y).sum()} of {len(X)} misclassified"
        panel = self.plane.draw(left, heading, layers(self.thetas(), self.plane.grid)[-1])
        self.plane.points(panel, X, POINTS.y, self.choices(), size=11)
        for name, (x1, x2) in zip(NAMES, X):
            panel.text(x1, x2, name, shift=(0, 18))

        top = next(top for top in (2, 5, 15, 60) if losses.max() < 0.92 * top)
        heading, names = f"Cost J = {fixed(losses.mean())}", dict(enumerate(NAMES))
        panel = axes(right, heading, ("point", (-0.6, 9.6)), ("loss", (0, top)), names)
        panel.line(([-1, 10], [losses.mean()] * 2), ACCENT, 2, mean_key.dashes)
        for k, loss in enumerate(losses):
            panel.rectangle((k - 0.35, k + 0.35), (0, loss), class_look(POINTS.y[k])[0])
            panel.text(k, loss, fixed(loss, 2 if loss < 9.99 else 0), size=SMALL, shift=(0, 9))

    def describe(self) -> list[str]:
        losses, wrong = self.losses(), (self.choices() != POINTS.y).sum()
        return [
            f"The cost is {fixed(losses.mean())}, with {wrong} of {len(X)} points misclassified.",
            f"Point {NAMES[losses.argmax()]} pays the most: {fixed(losses.max())}.",
        ]
