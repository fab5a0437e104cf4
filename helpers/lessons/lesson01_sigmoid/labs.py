"""Lesson 1: the sigmoid and its slope."""

import numpy as np

from helpers.labs.controls import Slider, steps
from helpers.labs.opening import Opener
from helpers.labs.subject import Subject
from helpers.lessons.lesson00_start.labs import draw_tangent
from helpers.network import sigmoid
from helpers.numerals import fixed, short
from helpers.plots.axes import axes
from helpers.plots.layout import Key, cells
from helpers.plots.scene import Reading, Scene
from helpers.plots.style import ACCENT, BLUE, DASHES, FAINT, GREY, INK, ORANGE


class Sigmoid(Subject):
    name = "1 · Sigmoid"
    title = "the sigmoid of a weighted input, with a probe and its tangent"
    hint = "Drag the probe along either curve."
    controls = {
        "w": Slider("weight w", steps(-5, 5, 0.25), 1),
        "b": Slider("bias b", steps(-8, 8, 0.5), -4),
        "x": Slider("probe x", steps(-8, 8, 0.25), 5),
    }

    def probe(self) -> tuple[float, float, float]:
        """z, σ(z) and σ′(z)."""
        z = self["w"] * self["x"] + self["b"]
        return z, float(sigmoid(z)), float(sigmoid(z) * sigmoid(-z))

    def draw(self, scene: Scene) -> None:
        w, b, x = self["w"], self["b"], self["x"]
        (z, a, slope), probe = self.probe(), self.controls["x"]
        keys = [Key("σ(b + w·x)", BLUE), Key("σ(z)", GREY), Key("slope σ′(z)", ACCENT)]
        keys += [Key("tangent", ORANGE, dashes=DASHES)]
        left, right = cells(scene, (290, 290), keys=[keys])
        reach = max(8.5, 1.1 * abs(z))
        xs, zs, heights = (
            np.linspace(-8.5, 8.5, 300),
            np.linspace(-reach, reach, 300),
            (-0.05, 1.05),
        )

        heading = f"The unit: w = {short(w)}, b = {short(b)}"
        panel = axes(left, heading, ("input x", (-8.5, 8.5)), ("probability", heights))
        panel.line(([-8.5, 8.5], [0.5, 0.5]), FAINT)
        panel.line((xs, sigmoid(w * xs + b)), BLUE, 3)
        panel.line(([x, x], [-1, a]), GREY, 1)
        panel.handle(x, a)
        panel.on_press(lambda *_: lambda x, y: {"x": probe.nearest(x)})
        panel.on_hover(lambda x, y: _reading(w * round(x, 1) + b, f"x = {fixed(x, 1)}, "))

        heading = f"z = {short(z)}, σ(z) = {fixed(a)}, slope {fixed(slope)}"
        panel = axes(right, heading, ("score z", (-reach, reach)), ("σ(z) and its slope", heights))
        panel.line((zs, sigmoid(zs)), GREY, 3)
        panel.line((zs, sigmoid(zs) * sigmoid(-zs)), ACCENT, 2)
        panel.marks((z, slope), ACCENT, "s")
        draw_tangent(panel, z, a, slope, 2.5)
        panel.on_hover(lambda z, y: _reading(round(z, 1)))
        if w:
            panel.handle(z, a)
            panel.on_press(lambda *_: lambda z, y: {"x": probe.nearest((z - b) / w)})
        else:
            panel.marks((z, a), INK, size=11)

    def describe(self) -> list[str]:
        w, b = self["w"], self["b"]
        z, a, slope = self.probe()
        return [
            f"At x = {short(self['x'])}: z = {short(z, 4)}, σ(z) = {fixed(a, 4)}, "
            f"and the slope σ′(z) = {short(slope)}.",
            f"The probability is 0.5 at x = {short(-b / w)}." if w else "With w = 0, x is ignored.",
        ]


def _reading(z: float, place: str = "") -> Reading:
    return Reading(f"{place}z = {short(z)}\nσ(z) = {fixed(float(sigmoid(z)))}")


LABS = {"sigmoid": Opener(Sigmoid)}
