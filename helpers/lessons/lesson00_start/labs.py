"""Lesson 0: the slope of a curve."""

import numpy as np

from helpers.labs.controls import Slider, steps
from helpers.labs.opening import Opener
from helpers.labs.subject import Subject
from helpers.numerals import fixed, short
from helpers.plots.axes import axes
from helpers.plots.layout import Key, cells
from helpers.plots.panel import Panel
from helpers.plots.scene import Reading, Scene
from helpers.plots.style import BLUE, DASHES, ORANGE


def draw_tangent(panel: Panel, x: float, y: float, slope: float, reach: float) -> None:
    along = np.array([-reach, reach])
    panel.line((x + along, y + slope * along), ORANGE, 2.5, DASHES)


class Slope(Subject):
    name = "0 · Slope"
    title = "the curve w², with its tangent at one point"
    hint = "Drag the point along the curve."
    controls = {"w": Slider("w", steps(-3, 3, 0.1), 1.5)}

    def draw(self, scene: Scene) -> None:
        w, ws = self["w"], np.linspace(-3.4, 3.4, 120)
        keys = [Key("the curve w²", BLUE), Key("tangent", ORANGE, dashes=DASHES)]
        (cell,) = cells(scene, [1], keys=[keys], height=290)
        heading = f"At w = {short(w)}: height {short(w * w)}, slope {short(2 * w)}"
        panel = axes(cell, heading, ("w", (-3.4, 3.4)), ("height", (-1, 10)))
        panel.line((ws, ws**2), BLUE, 3)
        draw_tangent(panel, w, w * w, 2 * w, 1.2)
        panel.handle(w, w * w)
        panel.on_press(lambda *_: lambda x, y: {"w": self.controls["w"].nearest(x)})
        panel.on_hover(
            lambda x, y: Reading(f"w = {fixed(x, 1)}, height {fixed(round(x, 1) ** 2, 2)}")
        )

    def describe(self) -> list[str]:
        w = self["w"]
        change = (w + 0.001) ** 2 - w**2
        return [
            f"Nudge w up by 0.001 and the height changes by {fixed(change, 6)}.",
            f"Change divided by nudge: {fixed(change / 0.001)}.",
        ]


LABS = {"slope": Opener(Slope)}
