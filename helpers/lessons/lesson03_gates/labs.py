"""Lesson 3: one unit as a logic gate, and how a hidden layer makes XOR separable."""

from typing import Any

import numpy as np

from helpers import datasets, network
from helpers.labs.controls import Menu, Slider, steps
from helpers.labs.opening import Opener
from helpers.labs.subject import Subject
from helpers.lessons.lesson02_logistic.unit_by_hand import UnitByHand
from helpers.network import Array
from helpers.numerals import fixed, short
from helpers.plots import boundary
from helpers.plots.axes import axes, title
from helpers.plots.layout import Key, cells
from helpers.plots.panel import Panel
from helpers.plots.scene import Reading, Scene
from helpers.plots.style import ACCENT, FAINT, GREEN, GREY, INK
from helpers.training import layers

CORNERS = datasets.corners()
TRUTH = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}
OR_AND_NAND = np.array([[-30.0, 40, 40], [30, -20, -20]])
BITS = {0.0: "0", 0.5: "0.5", 1.0: "1"}
KEYS = boundary.class_keys(["should be 0", "should be 1"])


class Gate(UnitByHand):
    name = "3 · Logic gate"
    title = "three weights, the truth table they give and their boundary"
    plane = boundary.Plane(CORNERS, margin=0.3)
    controls = {
        "theta0": Slider("θ₀ (bias)", steps(-40, 40, 2), -4),
        "theta1": Slider("θ₁", steps(-40, 40, 2), 10),
        "theta2": Slider("θ₂", steps(-40, 40, 2), -10),
        "goal": Menu("goal", list(TRUTH), "AND"),
    }

    def right(self) -> Any:
        """An output of exactly 0.5 has decided nothing."""
        return np.sign(self.scores(CORNERS.X)[:, 0]) == 2 * np.array(TRUTH[self["goal"]]) - 1

    def draw(self, scene: Scene) -> None:
        left, table = cells(scene, (270, 330), keys=[[*KEYS, boundary.WRONG_KEY]], height=310)
        wanted, right = np.array(TRUTH[self["goal"]]), self.right()
        panel = self.plane.axes(left, f"θ = ({', '.join(map(short, self.theta()))})", BITS)
        self.plane.shade(panel, self.scores(self.plane.grid), self.scores)
        choices = np.where(right, wanted, 1 - wanted)
        self.plane.points(panel, CORNERS.X, wanted, choices, self.scores, size=16)
        self.make_draggable(panel)

        title(table, f"{self['goal']}: {right.sum()} of 4 rows right")
        rows = [["x₁", "x₂", "z", "σ(z)", self["goal"], ""]]
        for (x1, x2), z, y, ok in zip(CORNERS.X, self.scores(CORNERS.X)[:, 0], wanted, right):
            mark = "✓ right" if ok else "✗ wrong" if z else "✗ tied"
            rows.append(
                [short(x1), short(x2), short(z), fixed(float(network.sigmoid(z))), str(y), mark]
            )
        table = table.inset(12, 40, 12, 30).spanning((-0.4, 5.8), (4.5, -0.5))
        for r, row in enumerate(rows):
            table.line(([-1, 6], [r + 0.5] * 2), FAINT if r else GREY, 1)
            for c, words in enumerate(row):
                colour = {"✓": GREEN, "✗": ACCENT}.get(words[:1], INK)
                table.text(c, r, words, colour, size=17 if table.width > 400 else 14, bold=r == 0)

    def describe(self) -> list[str]:
        wrong = [f"({x1:.0f}, {x2:.0f})" for x1, x2 in CORNERS.X[~self.right()]]
        if wrong:
            return [f"Not {self['goal']} yet: the output is wrong at {', '.join(wrong)}."]
        return [f"All four rows are right: this unit computes {self['goal']}."]


class HiddenSpace(Subject):
    name = "3 · Hidden space"
    title = "XOR's four corners moving to where two hidden units send them"
    hint = "Point at a corner to read where it is."
    plane = boundary.Plane(CORNERS, margin=0.3)
    controls = {"moved": Slider("% of the way", range(0, 101, 5), 0)}

    def positions(self, share: float) -> Array:
        return (1 - share) * CORNERS.X + share * network.forward([OR_AND_NAND], CORNERS.X)[-1]

    def divider(self) -> float | None:
        """The c for which the line across + up = c parts the classes, if there is one."""
        sums = self.positions(self["moved"] / 100).sum(axis=1)
        low, high = sums[CORNERS.y == 0].max(), sums[CORNERS.y == 1].min()
        return (low + high) / 2 if high - low > 0.01 else None

    def draw(self, scene: Scene) -> None:
        gates = [Key("OR's line", GREEN, dashes=(6, 4)), Key("NAND's line", ACCENT, dashes=(2, 3))]
        left, right = cells(
            scene, (290, 290), keys=[[*KEYS, *gates, Key("one line that parts them")]]
        )
        span = self.plane.xlim
        panel = axes(left, "The inputs", ("x₁", span), ("x₂", span), BITS, BITS)
        for key, z in zip(gates, layers([OR_AND_NAND], self.plane.grid)[-1].T):
            panel.line(self.plane.contour(z), key.colour, 2, key.dashes)
        self._draw_corners(panel, CORNERS.X)

        heading = f"{self['moved']}% of the way to hidden space"
        x, y = ("from x₁ to a₁ = OR", span), ("from x₂ to a₂ = NAND", span)
        panel = axes(right, heading, x, y, BITS, BITS)
        now = self.positions(self["moved"] / 100)
        for start, end in zip(CORNERS.X, now):
            panel.line(np.transpose([start, end]), GREY, 1, opacity=0.35)
        if (c := self.divider()) is not None:
            panel.line((span, c - np.array(span)), INK, 2.5)
        self._draw_corners(panel, now, "from ")

    def _draw_corners(self, panel: Panel, places: Array, prefix: str = "") -> None:
        boundary.examples(panel, places[:, 0], places[:, 1], CORNERS.y, False, 16)
        shifts = [(0, -22), (-8, 22), (8, -22), (8, 22)]  # apart, even where two corners meet
        for (x1, x2), (x, y), shift in zip(CORNERS.X, places, shifts):
            panel.text(x, y, f"{prefix}({x1:.0f}, {x2:.0f})", shift=shift)

        def read(x: float, y: float) -> Reading | None:
            if (k := panel.nearest(places.T, x, y, 20)) is None:
                return None
            corner, place = (
                ", ".join(map(short, row.round(2))) for row in (CORNERS.X[k], places[k])
            )
            return Reading(f"XOR of ({corner}) is {CORNERS.y[k]}\nIt is at ({place})")

        panel.on_hover(read)

    def describe(self) -> list[str]:
        if self.divider() is None:
            return ["The triangles and the circles are still tangled."]
        return [
            "One straight line now has both triangles on one side and both circles on the other."
        ]


LABS = {"gate": Opener(Gate), "hidden_space": Opener(HiddenSpace)}
