"""Lesson 2: the path of gradient descent on a map of the cost."""

from functools import cache
from typing import Any

import numpy as np

from helpers.labs.controls import ALPHAS, EPOCHS, Slider, Switch
from helpers.labs.subject import Subject
from helpers.lessons.menus import ready_data
from helpers.network import Array
from helpers.numerals import short
from helpers.plots.axes import Key, axes, legend
from helpers.plots.boundary import contour_lines
from helpers.plots.cost import Curve, draw_costs
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, GREEN, GREY, INK, tinted, tints
from helpers.training import Run, train

LAST_EPOCH, LAM = 1000, 1.0
WINDOWS = {False: ((-20, 6), (-3, 7)), True: ((-4, 4), (-3, 7))}  # by `standardize`
STARTS = {False: [2.0, 2.0], True: [-3.0, -2.0]}
LEVELS = [0.3, 0.35, 0.45, 0.7, 1, 2, 4, 8, 16, 32]
DEPTHS = tints(["#4a7fa8"], 0.6)


def descend(standardize: bool, alpha: float, epochs: int) -> Run:
    flowers = ready_data("overlapping irises")
    settings: dict[str, Any] = {"thetas": [[STARTS[standardize]]], "standardize": standardize}
    return train(flowers.X[:, :1], flowers.y, alpha=alpha, lam=LAM, epochs=epochs, **settings)


@cache
def landscape(standardize: bool) -> tuple[Array, Array, Array]:
    """The map's pixels, its contour lines and its lowest point."""
    xs, ys = (np.linspace(*limits, 120) for limits in WINDOWS[standardize])
    weights = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    costs = descend(standardize, 0, 0).costs_of(weights)
    heights = np.log(costs).reshape(len(ys), len(xs))
    lines = contour_lines(xs, ys, heights, np.log(LEVELS).tolist())
    return tinted(DEPTHS, 0, (heights - heights.min()) / 5), lines, weights[costs.argmin()]


class Contours(Subject):
    name = "2 · Cost contours"
    title = "the path of gradient descent across the contours of the cost"
    controls = {
        "alpha": Slider("α (step)", [a for a in ALPHAS if 0.01 <= a <= 30], 0.3),
        "epochs": Slider("epochs", [e for e in EPOCHS if e <= LAST_EPOCH], 100),
        "standardize": Switch("standardize", False),
    }

    def work(self, seconds: float) -> bool:
        self.run = descend(self["standardize"], self["alpha"], self["epochs"])
        return True

    def draw(self, sheet: Panel) -> None:
        keys = [
            Key("equal cost (darker is higher)", GREY),
            Key("lowest point", GREEN, "*", size=15),
        ]
        keys += [Key("start", INK, "s"), Key("descent", ACCENT)]
        left, right = legend(sheet, keys).columns(1, 1)
        xlim, ylim = WINDOWS[self["standardize"]]
        pixels, lines, lowest = landscape(self["standardize"])
        heading = f"Petal length, {'standardized' if self['standardize'] else 'in centimetres'}"
        panel = axes(left, heading, ("bias θ₀", xlim), ("weight θ₁", ylim))
        panel.image(pixels)
        panel.line(lines, GREY, 0.8)
        path = self.run.path().T
        panel.marks(lowest, GREEN, "*", 20)
        panel.line(path, ACCENT, 1.5)
        panel.marks(path[:, 0], INK, "s", 9)
        panel.marks(path[:, -1], ACCENT, size=11)
        heading = (
            f"α = {short(self['alpha'])}, epoch {self['epochs']}: J = {short(self.run.costs[-1])}"
        )
        draw_costs(right, heading, [Curve(self.run.costs, keys[-1])], last=LAST_EPOCH)

    def describe(self) -> list[str]:
        bias, weight = self.run.thetas[0][0]
        rises = int((np.diff(self.run.costs) > 1e-9).sum())
        return [
            f"After {self['epochs']:,} epochs θ = ({short(bias)}, {short(weight)}) "
            f"and the cost is {short(self.run.costs[-1])}.",
            f"{rises:,} of those steps overshot and raised the cost." if rises else "",
        ]
