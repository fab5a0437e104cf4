"""Lesson 7: the same network reads handwritten digits."""

from functools import cache

import numpy as np

from helpers import datasets
from helpers.datasets import Dataset
from helpers.labs.controls import Controls, Slider, descent_sliders
from helpers.labs.training import Training
from helpers.network import Array
from helpers.numerals import percent
from helpers.plots.axes import SMALL, Key, legend, title
from helpers.plots.diagram import NEGATIVE, POSITIVE
from helpers.plots.panel import Panel
from helpers.plots.style import GREY, tinted, tints
from helpers.plots.training import Ghost, draw_run_costs, ghost_keys, run_curves
from helpers.training import Run

SIGNED, INKED = tints([NEGATIVE, POSITIVE], 1.0), tints(["black"], 1.0)
MOST_MISREAD = 20


class Digits(Training):
    name = "7 · Digits"
    title = "hidden units' weights as pictures, the cost, and the digits that are misread"
    size, patience = (900, 400), np.inf
    first_controls = ("alpha", "lam", "epochs", "hidden")
    controls = descent_sliders(1, 0.1, 1000) | {"hidden": Slider("hidden units", range(1, 37), 25)}
    fixed = {"init_scale": 0.1}  # so that what a unit's picture shows was learned, not drawn

    def dataset(self, controls: Controls) -> Dataset:
        return _digits()

    def draw_run(self, sheet: Panel, run: Run, ghosts: list[Ghost]) -> None:
        test, score = self.now.data.test, run.test_score
        assert test and score
        keys = [Key("weight > 0", POSITIVE, "s"), Key("weight < 0", NEGATIVE, "s")]
        keys += [curve.key for curve in run_curves(run)]
        left, middle, right = legend(sheet, keys, ghost_keys(ghosts)).columns(33, 35, 32)

        title(left, f"Hidden weights at epoch {run.epochs:,}")
        weights = run.thetas[0][:, 1:]
        across = int(np.ceil(len(weights) ** 0.5))
        for cell, row in zip(_cells(left, across, across), weights):
            _tile(cell, tinted(SIGNED, row > 0, abs(row) / abs(row).max()), 0)
        draw_run_costs(middle, run, ghosts)

        X, y = test
        misread = np.flatnonzero(score.choices != y)
        title(right, f"{len(misread)} of {len(y)} test digits misread")
        for cell, row in zip(_cells(right, 5, MOST_MISREAD // 5), misread):
            side = _tile(cell, tinted(INKED, 0, X[row]), 18)
            cell.text(cell.width / 2, side + 10, f"{y[row]} as {score.choices[row]}", size=SMALL)
        share = f"{percent(score.accuracy)} right"
        shown = f"; the first {MOST_MISREAD} are shown" * (len(misread) > MOST_MISREAD)
        right.text(right.width / 2, right.height - 10, share + shown, GREY, SMALL)


@cache
def _digits() -> Dataset:
    return datasets.digits().split(0.3)


def _cells(area: Panel, across: int, down: int) -> list[Panel]:
    rows = area.inset(8, 32, 8, 24).rows(*[1] * down)
    return [cell for row in rows for cell in row.columns(*[1] * across)]


def _tile(cell: Panel, pixels: Array, caption: float) -> float:
    side = min(cell.width, cell.height - caption) - 5
    left = (cell.width - side) / 2
    cell.box(left, 0, side, side).image(pixels.reshape(8, 8, 4)[::-1].copy())
    cell.rectangle((left, left + side), (0, side), None, "#bbbbbb")
    return side
