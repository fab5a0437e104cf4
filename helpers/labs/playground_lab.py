"""Lesson 7: any network on any data."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers import datasets
from helpers.datasets import Dataset
from helpers.labs import presets
from helpers.labs.challenges import CHALLENGES, standing
from helpers.labs.controls import Menu, Slider, Switch, descent_sliders, steps, styled
from helpers.labs.network_lab import ACTIVATIONS, Network
from helpers.labs.training import TrainingLab
from helpers.labs.upload import Upload
from helpers.plots.boundary import MOST_POINTS
from helpers.training import Run

# Past these, the lab trains on a sample, so that it keeps up with the sliders.
MOST_ROWS, MOST_CELLS = 5000, 1_000_000
IRISES = {
    "iris, two species": ("versicolor", "virginica"),
    "iris, three species": ("setosa", "versicolor", "virginica"),
}
BUILT_IN = [*datasets.SHAPES, *IRISES, *(n for n in presets.READY_DATA if "irises" not in n)]
AXES = ("x_axis", "y_axis")


class Playground(TrainingLab):
    """`data` is the name of a built-in data set, or a Dataset such as read_table gives."""

    title = "the playground: any network on any data"
    size, shows_insides, presets = Network.size, True, presets.NETWORK
    first_controls = ("alpha", "lam", "epochs", "hidden", "hidden2", "data")

    def __init__(
        self,
        data: Dataset | str | None = None,
        challenge: str | None = None,
        show: Iterable[str] | None = None,
        **settings: Any,
    ) -> None:
        self._own: dict[str, Dataset] = {}
        self._made: tuple[Any, Dataset] | None = None
        self.notes = styled(widgets.HTML(), "lab-notes")
        self.upload = Upload(self, self.use)
        controls = descent_sliders(alpha=2, lam=0.001, epochs=2000) | {
            "hidden": Slider("layer 1 units", range(17), 4),
            "hidden2": Slider("layer 2 units", range(17), 0),
            "data": Menu("data", BUILT_IN, "moons"),
            "hidden3": Slider("layer 3 units", range(17), 0),
            "activation": Menu("activation", ACTIVATIONS, "sigmoid"),
            "degree": Slider("polynomial degree", range(1, 7), 1),
            "init_scale": Slider("start within ±", [0, 0.01, 0.05, 0.1, 0.3, 0.5, 1, 2, 3, 10], 1),
            "seed": Slider("seed", range(21), 0),
            "standardize": Switch("standardize", True),
            "noise": Slider("noise", steps(0, 0.5, 0.05), 0.1),
            "size": Slider("points", [20, 40, 60, 100, 150, 200, 300, 400, 600], 200),
            "test_share": Slider("test share", steps(0, 0.9, 0.1), 0.3),
            "x_axis": Menu("across", ["x₁"], "x₁"),
            "y_axis": Menu("up", ["x₂"], "x₂"),
        }
        if challenge is not None and challenge not in CHALLENGES:
            raise ValueError(f"challenge must be one of {list(CHALLENGES)}, not {challenge!r}.")
        self.challenge = CHALLENGES.get(challenge or "")
        if self.challenge:
            if data is not None or not set(settings) <= set(self.challenge.free):
                raise ValueError(f"This challenge lets you set only {self.challenge.free}.")
            show, settings = self.challenge.free, self.challenge.start | settings
        super().__init__(controls, show, settings if data is None else settings | {"data": data})

    def use(self, name: str, data: Dataset) -> None:
        """Switch to an uploaded table."""
        self._offer(name, data)
        self.move(data=name, standardize=True, degree=1)

    def dataset(self) -> Dataset:
        name = self["data"]
        source = self._own.get(name, name)
        is_shape = name in datasets.SHAPES
        is_split = name in presets.READY_DATA or name in self._own and bool(source.test)
        self.controls["noise"].disabled = self.controls["size"].disabled = not is_shape
        self.controls["test_share"].disabled = is_split
        key = (source, is_shape and (self["size"], self["noise"]), is_split or self["test_share"])
        if not self._made or self._made[0] != key:
            data = self._source(name)
            self._made = (key, data if is_split else data.split(self["test_share"]))
            self._present(self._made[1])
        return self._made[1]

    def shown_features(self, data: Dataset) -> tuple[int, int]:
        across, up = (data.feature_names.index(self[axis]) for axis in AXES)
        return across, up

    def comment(self, run: Run) -> str:
        """In a challenge, what to try is for the learner to find."""
        return run.verdict.partition(";")[0] + "." if self.challenge else run.verdict

    def describe(self) -> list[str]:
        lines = super().describe()
        if self.challenge and self._now:
            run = self._now.run
            fixed = [n for n in self.controls if n not in (*self.challenge.free, *AXES)]
            is_fair = all(self[name] == self.opening[name] for name in fixed)
            state = "✓ Goal met" if is_fair and self.challenge.is_met(run) else "Goal, not met yet"
            lines = [f"{state}: {self.challenge.goal}.", f"Now: {standing(run)}.", lines[0]]
        return lines

    def facts(self, run: Run) -> list[str]:
        facts = super().facts(run)
        if run.features.measured > 2:
            facts.append(
                "The shading is a slice, with the other features at their mean. Points are "
                "judged on all their features, so trust the rings."
            )
        return facts

    def arrange(self, shown: list[str]) -> list[widgets.Widget]:
        return [*super().arrange(shown), self.notes]

    def drawers(self, more: list[str]) -> dict[str, widgets.Box]:
        return super().drawers(more) | ({} if self.challenge else {"Your file": self.upload})

    def _put(self, settings: dict[str, Any]) -> None:
        settings = dict(settings)
        if isinstance(data := settings.get("data"), Dataset):
            name = "your new data" if self._own else "your data"
            settings = {"standardize": True} | settings | {"data": name}
            self._offer(name, data)
        elif not isinstance(data, str | None):
            raise ValueError("data must be a data set's name, or a Dataset as read_table gives.")
        axes = {axis: settings.pop(axis) for axis in AXES if axis in settings}
        super()._put(settings)
        self.dataset()  # the data decides which axes there are
        super()._put(axes)

    def _offer(self, name: str, data: Dataset) -> None:
        # The first table stays on the menu, since Reset may go back to it.
        self._own = dict(list(self._own.items())[:1]) | {name: data}
        with self.muted():
            self.controls["data"].offer([*BUILT_IN, *self._own], name)

    def _source(self, name: str) -> Dataset:
        if name in datasets.SHAPES:
            return datasets.shape(name, self["size"], self["noise"])
        if name in IRISES:
            return datasets.iris(IRISES[name], sepals=True)
        if name not in self._own:
            return presets.ready_data(name)
        whole = self._own[name]
        data = whole.sample(min(MOST_ROWS, MOST_CELLS // whole.X.shape[1]))
        sampled = f"The lab uses a sample of {len(data.y):,} of the {len(whole.y):,} rows."
        return data if data is whole else replace(data, notes=[sampled, *data.notes])

    def _present(self, data: Dataset) -> None:
        notes = list(data.notes)
        if max(len(data.y), len(data.test[1]) if data.test else 0) > MOST_POINTS:
            notes.insert(0, f"It draws at most {MOST_POINTS} training and {MOST_POINTS} test rows.")
        self.notes.value = "<br>".join(map(escape, notes))
        if list(self.controls["x_axis"].choices) != data.feature_names:
            with self.muted():
                for axis, column in zip(AXES, telling_features(data)):
                    self.controls[axis].offer(data.feature_names, data.feature_names[column])


def telling_features(data: Dataset) -> list[int]:
    """The two features whose class means lie furthest apart, for their spread."""
    means = np.array([data.X[data.y == label].mean(axis=0) for label in set(data.y)])
    scores = means.std(axis=0) / (data.X.std(axis=0) + 1e-12)
    is_yes_no = ((data.X == 0) | (data.X == 1)).all(axis=0)
    scores[is_yes_no] /= 10  # on such an axis the points would pile up
    best = sorted(np.argsort(-scores, kind="stable")[:2])
    return [best[0], best[-1]]
