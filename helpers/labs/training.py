"""What the training labs share: training in slices, verdicts, pins, presets and exports."""

from collections.abc import Iterable
from functools import partial
from time import perf_counter, thread_time
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.datasets import Dataset
from helpers.labs import pins
from helpers.labs.controls import EPOCHS, Controls, styled
from helpers.labs.drawers import drawer_buttons
from helpers.labs.experiment import Experiment
from helpers.labs.keep import FILES, Downloads, history_csv
from helpers.labs.live import LOCK, Lab
from helpers.labs.presets import Presets, ready_data
from helpers.plots import picture
from helpers.plots.boundary import Plane
from helpers.plots.panel import Panel
from helpers.plots.style import percent
from helpers.plots.training import draw_run
from helpers.training import Run
from helpers.training.descent import Gradient

WORTH_WAITING = 0.05  # seconds: a run that ends this soon is not shown half done
TRAIN_SETTINGS = ("alpha", "lam", "init_scale", "seed", "activation", "standardize", "degree")


class TrainingLab(Lab):
    patience = 2.0
    presets: Presets = {}
    first_controls: tuple[str, ...] = ("alpha", "lam", "epochs")
    shows_insides = False

    def __init__(
        self,
        controls: Controls,
        show: Iterable[str] | None,
        settings: dict[str, Any],
        gradient: Any = None,
    ) -> None:
        if gradient is not None and not callable(gradient):
            raise ValueError("gradient must be a function. Pass its name, with no brackets.")
        name = getattr(gradient, "__name__", "")
        self.gradient_name = name if name.isidentifier() else "my_gradient"
        self.gradient = gradient and self.as_backprop(gradient)
        self.pins: list[pins.Pin] = []
        self._now: pins.Pin | None = None
        self._plane: Plane | None = None
        self._shows_all = show is None
        self.downloads = Downloads(self)
        super().__init__(controls, show, settings)

    def as_backprop(self, gradient: Any) -> Gradient:
        return gradient

    def gradient_code(self) -> str:
        return self.gradient_name

    def dataset(self) -> Dataset:
        return ready_data(self["data"])

    def options(self) -> dict[str, Any]:
        """The settings that go to `train`."""
        hidden = tuple(self[n] for n in self.controls if n.startswith("hidden") and self[n])
        return {n: self[n] for n in TRAIN_SETTINGS if n in self.controls} | {"hidden": hidden}

    def shown_features(self, data: Dataset) -> tuple[int, int]:
        return 0, 1

    @property
    def run(self) -> Run:
        """The run up to the epoch shown."""
        self._finish()
        if self._now is None or self.error:
            raise ValueError(f"The lab has no run for these settings. {self.error}")
        return self._now.run

    @property
    def verdict(self) -> str:
        self._finish()
        return str(self.error) if self.error else self.run.verdict

    def pin(self) -> None:
        """Keep the run on show as a ghost. A fifth pin takes the place of the oldest."""
        with LOCK:
            self._finish()
            self._pin_shown()

    def clear_pins(self) -> None:
        self.pins = []
        self.move()

    def reset(self) -> None:
        self.pins = []
        super().reset()

    def work(self, seconds: float) -> bool:
        deadline = perf_counter() + seconds
        self.downloads.withdraw()
        wanted = Experiment(self.dataset(), gradient=self.gradient, **self.options())
        run = self._now.run if self._now and self._now.experiment == wanted else wanted.begin()
        descent, goal = run.descent, self["epochs"]
        first, began = descent.epochs, thread_time()  # a clock that a busy browser can't slow
        try:
            descent.advance(goal, deadline - perf_counter())
            pace = (thread_time() - began) / max(1, descent.epochs - first)
            if pace * (goal - descent.epochs) < WORTH_WAITING:
                descent.advance(goal, 1.5 * WORTH_WAITING)
        finally:  # if a learner's gradient raises, show how far it got
            run = run.at(min(goal, descent.epochs))
            self._now = pins.Pin(run, wanted, self._pin_settings(run))
        return run.epochs == goal

    def draw(self, sheet: Panel) -> None:
        assert self._now
        self.draw_run(sheet, self._now.run)

    def draw_run(self, sheet: Panel, run: Run) -> None:
        assert self._now
        data = self._now.experiment.data
        shown = self.shown_features(data)
        if not self._plane or (self._plane.data, self._plane.shown) != (data, shown):
            self._plane = Plane(data, shown, margin=0.25 if len(data.y) < 10 else 0.06)
        draw_run(sheet, run, self._plane, pins.ghosts(self.pins, self._now), self.shows_insides)

    def describe(self) -> list[str]:
        assert self._now
        run = self._now.run
        progress = f"Training: epoch {run.epochs:,} of {self['epochs']:,}…"
        return [progress if self.is_busy else self.comment(run), " ".join(self.facts(run))]

    def comment(self, run: Run) -> str:
        return run.verdict

    def facts(self, run: Run) -> list[str]:
        facts = [f"Your {self.gradient_name} is training this."] if self.gradient else []
        tested = run.test_accuracy
        test = "" if tested is None else f" and {percent(tested)} of the test rows"
        return [*facts, f"Right on {percent(run.train_accuracy)} of the training rows{test}."]

    @np.errstate(all="ignore")
    def export(self, kind: str) -> bytes:
        if kind not in FILES:
            raise ValueError(f"A lab can't save a '.{kind}' file. Use one of {list(FILES)}.")
        if self._now is None:
            raise ValueError(f"The lab has no run to save. {self.error}")
        run = self._now.run
        if kind == "csv":
            return history_csv(run)
        if kind == "py":
            return self._now.experiment.code(run.epochs, self.gradient_code()).encode()
        if kind == "gif":
            epochs = [*(e for e in EPOCHS if e < run.epochs), run.epochs]
            drawings = (partial(self.draw_run, run=run.at(e)) for e in epochs)
            return picture.animation(drawings, self.size)
        return super().export(kind)

    def arrange(self, shown: list[str]) -> list[widgets.Widget]:
        first = [n for n in shown if n in self.first_controls or not self._shows_all]
        drawers = self.drawers([name for name in shown if name not in first])
        self._drawer_buttons = drawer_buttons(drawers)
        return [*super().arrange(first), *drawers.values()]

    def buttons(self, shown: list[str]) -> list[widgets.Widget]:
        pin = self.button("Pin", self._pin_shown, "Keep this run as a ghost, with the last three")
        clear = self.button("Clear pins", self.clear_pins)
        return [*super().buttons(shown), pin, clear, *self._drawer_buttons]

    def drawers(self, more: list[str]) -> dict[str, widgets.Box]:
        drawers = {}
        if self._shows_all and self.presets:
            buttons = [self.button(n, partial(self.move, preset=n)) for n in self.presets]
            drawers["Presets"] = widgets.VBox([styled(widgets.HBox(buttons), "lab-buttons")])
        if more:
            drawers["More"] = widgets.VBox([self.grid(more)])
        return drawers | {"Keep": self.downloads}

    def _put(self, settings: dict[str, Any]) -> None:
        settings = dict(settings)
        if (preset := settings.pop("preset", None)) is not None:
            if preset not in self.presets:
                raise ValueError(f"preset must be one of {list(self.presets)}, not {preset!r}.")
            ours = {n: v for n, v in self.presets[preset].items() if n in self.controls}
            settings = ours | settings
        layers = [name for name in self.controls if name.startswith("hidden")]
        if layers and isinstance(widths := settings.get("hidden"), tuple | list):
            if len(widths) > len(layers):
                raise ValueError(f"hidden has too many layers. This lab allows {len(layers)}.")
            settings |= dict(zip(layers, [*widths, 0, 0, 0]))
        super()._put(settings)

    def _pin_settings(self, run: Run) -> dict[str, Any]:
        data = {n: self[n] for n in ("data", "noise", "size", "test_share") if n in self.controls}
        return {"data": ""} | data | self.options() | {"epochs": run.epochs}

    def _pin_shown(self) -> None:
        if self._now and not self.error:
            self.pins = [*self.pins, self._now][-pins.MOST_PINS :]
            self.move()
