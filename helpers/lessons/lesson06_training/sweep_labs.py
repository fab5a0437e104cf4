"""Lesson 6: several runs side by side, over seeds and over λ."""

from time import perf_counter
from typing import Any

import numpy as np

from helpers.labs.controls import Menu, Slider
from helpers.labs.subject import Subject
from helpers.lessons.lesson06_training.network_lab import STARTS
from helpers.lessons.menus import ready_data
from helpers.numerals import short
from helpers.plots import boundary
from helpers.plots.axes import SMALL, Key, axes, legend, title
from helpers.plots.cost import Curve, draw_costs
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, FAINT, GREEN, INK
from helpers.plots.training import TEST_KEY, TRAINING_KEY, draw_run_boundary, plane_keys
from helpers.training import Run, Settings, begin


class Sweep(Subject):
    """Trains several networks together, a little at a time."""

    epochs: int
    plane: boundary.Plane

    def __init__(self) -> None:
        self._runs: dict[Settings, Run] = {}

    def wanted(self) -> list[Settings]:
        raise NotImplementedError

    @property
    def runs(self) -> list[Run]:
        return list(self._runs.values())

    @property
    def is_finished(self) -> bool:
        return self.runs[0].epochs == self.epochs

    def work(self, seconds: float) -> bool:
        deadline, data = perf_counter() + seconds, self.plane.data
        runs = {s: self._runs.get(s) or begin(data.X, data.y, data.test, s) for s in self.wanted()}
        while (least := min(run.epochs for run in runs.values())) < self.epochs:
            runs = {s: run.at(min(self.epochs, least + 125)) for s, run in runs.items()}
            if perf_counter() > deadline:
                break
        self._runs = runs
        return self.is_finished

    def progress(self) -> list[str]:
        return [f"Training {len(self.runs)} networks: epoch {self.runs[0].epochs:,}…"]


class Starts(Sweep):
    name = "6 · Starting weights"
    title = "XOR trained from six different random starts"
    epochs = 5000
    plane = boundary.Plane(ready_data("XOR corners"), margin=0.3)
    controls = {
        "init_scale": Menu("start", STARTS, 0),
        "hidden": Slider("hidden units", range(1, 9), 4),
    }

    def wanted(self) -> list[Settings]:
        hidden, scale = self["hidden"], self["init_scale"]
        return [Settings(hidden=hidden, lam=0, init_scale=scale, seed=seed) for seed in range(6)]

    def solved(self) -> list[bool]:
        """All four corners right, and with confidence: a coin toss can be right by luck."""
        return [bool(run.train_accuracy == 1 and run.costs[-1] < 0.1) for run in self.runs]

    def draw(self, sheet: Panel) -> None:
        data = self.plane.data
        keys = [Key("not solved", ACCENT), Key("solved", GREEN, dashes=(6, 3))]
        marks = [*boundary.class_keys(data.class_names), boundary.shading_key(1)]
        left, right = legend(sheet, marks + keys).columns(54, 46)
        title(left, f"{sum(self.solved())} of 6 solved, with {self['hidden']} hidden units")
        cells = [cell for row in left.inset(8, 28).rows(1, 1) for cell in row.columns(1, 1, 1)]
        for seed, (cell, run, solved) in enumerate(zip(cells, self.runs, self.solved())):
            cell.text(cell.width / 2, 10, f"seed {seed}: {keys[solved].words}", size=SMALL)
            panel = cell.inset(6, 22, 6, 6).spanning(self.plane.xlim, self.plane.ylim)
            z = run.layers(self.plane.grid)[-1]
            panel.image(self.plane.square(boundary.shading(z)))
            panel.rectangle(self.plane.xlim, self.plane.ylim, None, INK)
            if np.ptp(z) > 0.1:  # where the output is 0.5 everywhere, a boundary is only noise
                panel.line(self.plane.boundary(z), INK, 1.5)
            boundary.examples(panel, data.X[:, 0], data.X[:, 1], data.y, False, 11)
        curves = [Curve(run.costs, keys[ok], 1.8) for run, ok in zip(self.runs, self.solved())]
        draw_costs(right, f"Start within ±{short(self['init_scale'])}, α = 0.8", curves)

    def describe(self) -> list[str]:
        costs = ", ".join(f"{run.costs[-1]:.3f}" for run in self.runs)
        result = f"{sum(self.solved())} of 6 starts solve XOR in {self.epochs:,} epochs."
        return self.progress() if not self.is_finished else [result, f"Their final costs: {costs}."]


class LambdaSweep(Sweep):
    name = "6 · λ sweep"
    title = "training and test loss for each λ, with the boundary of one of them"
    epochs = 8000
    lambdas = (0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 10)
    plane = boundary.Plane(ready_data("noisy moons"))
    controls = {"lam": Slider("λ (penalty)", lambdas, 0)}

    def sweep(self) -> list[float]:
        return sorted({*self.lambdas, self["lam"]})

    def wanted(self) -> list[Settings]:
        return [Settings(hidden=12, alpha=2, lam=lam, standardize=True) for lam in self.sweep()]

    def losses(self) -> Any:
        """The training loss and the test loss of each run."""
        return np.array([(run.train_losses, run.test_losses) for run in self.runs])[:, :, -1]

    def draw(self, sheet: Panel) -> None:
        chosen, losses = self.sweep().index(self["lam"]), self.losses()
        run, keys = self.runs[chosen], [TRAINING_KEY, TEST_KEY]
        left, right = legend(sheet, plane_keys(run, self.plane), keys).columns(1, 1)
        z = run.layers(self.plane.grid)[-1]
        draw_run_boundary(left, f"λ = {short(self['lam'])}", run, self.plane, z)
        train, test = losses[chosen]
        heading = f"Training loss {short(train, 2)}, test loss {short(test, 2)}"
        names = {float(k): short(lam) for k, lam in enumerate(self.sweep())}
        x, y = ("λ", (-0.4, len(names) - 0.6)), ("loss", (-0.03, max(1, 1.08 * losses.max())))
        panel = axes(right, heading, x, y, names)
        panel.line(([chosen] * 2, y[1]), FAINT, 12)
        for key, heights in zip(keys, losses.T):
            panel.line((list(names), heights), key.colour, 2, key.dashes)
            panel.marks((list(names), heights), key.colour)

    def describe(self) -> list[str]:
        if not self.is_finished:
            return self.progress()
        train, test = self.losses()[self.sweep().index(self["lam"])]
        best = self.sweep()[self.losses()[:, 1].argmin()]
        return [
            f"The training loss is {short(train)} and the test loss is {short(test)}.",
            f"The test loss is lowest at λ = {short(best)}.",
        ]
