"""Lessons 0 and 1: a slope, and the sigmoid."""

from typing import Any

import numpy as np

from helpers.labs.controls import Slider, steps
from helpers.labs.live import Lab
from helpers.plots.axes import Key, axes, legend
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, BLUE, FAINT, GREY, INK, ORANGE, fixed, short
from helpers.training.passes import sigmoid

DASHES = (6, 4)


def draw_tangent(panel: Panel, x: float, y: float, slope: float, reach: float) -> None:
    along = np.array([-reach, reach])
    panel.line((x + along, y + slope * along), ORANGE, 2.5, DASHES)
    panel.marks((x, y), INK, size=11)


class Slope(Lab):
    title = "the curve w², with its tangent at one point"
    size = (900, 320)

    def __init__(self, **settings: Any) -> None:
        super().__init__({"w": Slider("w", steps(-3, 3, 0.1), 1.5)}, None, settings)

    def draw(self, sheet: Panel) -> None:
        w, ws = self["w"], np.linspace(-3.4, 3.4, 120)
        space = legend(sheet, [Key("the curve w²", BLUE), Key("tangent", ORANGE, dashes=DASHES)])
        heading = f"At w = {short(w)} the height is {short(w * w)} and the slope is {short(2 * w)}"
        panel = axes(space, heading, ("w", (-3.4, 3.4)), ("height", (-1, 10)))
        panel.line((ws, ws**2), BLUE, 3)
        draw_tangent(panel, w, w * w, 2 * w, 1.2)

    def describe(self) -> list[str]:
        w = self["w"]
        change = (w + 0.001) ** 2 - w**2
        return [
            f"Nudge w up by 0.001 and the height changes by {fixed(change, 6)}.",
            f"Change divided by nudge: {fixed(change / 0.001)}.",
        ]


class Sigmoid(Lab):
    title = "the sigmoid of a weighted input, with a probe and its tangent"

    def __init__(self, show: list[str] | None = None, **settings: Any) -> None:
        controls = {
            "w": Slider("weight w", steps(-5, 5, 0.25), 1),
            "b": Slider("bias b", steps(-8, 8, 0.5), -4),
            "x": Slider("probe x", steps(-8, 8, 0.25), 5),
        }
        super().__init__(controls, show, settings)

    def probe(self) -> tuple[float, float, float]:
        """z, σ(z) and σ′(z)."""
        z = self["w"] * self["x"] + self["b"]
        return z, float(sigmoid(z)), float(sigmoid(z) * sigmoid(-z))

    def draw(self, sheet: Panel) -> None:
        w, b, x = self["w"], self["b"], self["x"]
        z, a, slope = self.probe()
        keys = [Key("σ(b + w·x)", BLUE), Key("σ(z)", GREY), Key("slope σ′(z)", ACCENT)]
        keys += [Key("probe", INK, "o"), Key("tangent", ORANGE, dashes=DASHES)]
        left, right = legend(sheet, keys).columns(1, 1)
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
        panel.marks((x, a), INK, size=11)

        heading = f"z = {short(z)}, σ(z) = {fixed(a)}, slope {fixed(slope)}"
        panel = axes(right, heading, ("score z", (-reach, reach)), ("σ(z) and its slope", heights))
        panel.line((zs, sigmoid(zs)), GREY, 3)
        panel.line((zs, sigmoid(zs) * sigmoid(-zs)), ACCENT, 2)
        panel.marks((z, slope), ACCENT, "s")
        draw_tangent(panel, z, a, slope, 2.5)

    def describe(self) -> list[str]:
        w, b = self["w"], self["b"]
        z, a, slope = self.probe()
        return [
            f"At x = {short(self['x'])}: z = {short(z, 4)}, σ(z) = {fixed(a, 4)}, "
            f"and the slope σ′(z) = {short(slope)}.",
            f"The probability is 0.5 at x = {short(-b / w)}." if w else "With w = 0, x is ignored.",
        ]
