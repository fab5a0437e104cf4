"""Experiment: everything that decides a run, as a call to `train` and as code to keep."""

from dataclasses import dataclass, field
from typing import Any

from helpers import datasets
from helpers.datasets import Dataset
from helpers.training import Run, train
from helpers.training.descent import Gradient
from helpers.training.features import Features

CLASSIC = "classic"  # the classic runs' start, in place of an init_scale


@dataclass(frozen=True)
class Experiment:
    data: Dataset
    alpha: float
    lam: float
    hidden: tuple[int, ...] = ()
    init_scale: float | str = 1.0
    seed: int = 0
    activation: str = "sigmoid"
    standardize: bool = False
    degree: int = 1
    gradient: Gradient | None = field(default=None, repr=False)

    def begin(self) -> Run:
        keywords = self._keywords()
        if self.init_scale == CLASSIC:
            keywords["thetas"] = datasets.classic_start(self._classic_sizes(), self.seed)
        data = self.data
        return train(data.X, data.y, epochs=0, test=data.test, gradient=self.gradient, **keywords)

    def code(self, epochs: int, gradient_code: str) -> str:
        """Python that repeats the run exactly. Users' text enters it only through repr."""
        data = self.data
        arguments = [f"{name}={value!r}" for name, value in self._keywords().items()]
        arguments.append(f"epochs={epochs}")
        if self.init_scale == CLASSIC:
            arguments.append(f"thetas=datasets.classic_start({self._classic_sizes()}, {self.seed})")
        if data.test:
            arguments.append("test=data.test")
        if self.gradient:
            arguments.append(f"gradient={gradient_code}")
        recipe = data.recipe or _spelt_out(data)
        names = "datasets, read_table, train" if "read_table(" in recipe else "datasets, train"
        lines = [f"from helpers import {names}", "", f"data = {recipe}"]
        if not data.recipe:
            lines.insert(0, "from numpy import array")
        if self.gradient:
            lines.append("# Define your own gradient function before you run this.")
        rows = (", ".join(arguments[i : i + 4]) for i in range(0, len(arguments), 4))
        call = "".join(f"\n    {row}," for row in rows)
        return "\n".join([*lines, f"run = train(\n    data.X, data.y,{call}\n)", "print(run)", ""])

    def _keywords(self) -> dict[str, Any]:
        keywords: dict[str, Any] = {"alpha": self.alpha, "lam": self.lam}
        if self.init_scale != CLASSIC:
            keywords |= {"hidden": self.hidden, "init_scale": self.init_scale, "seed": self.seed}
        for name in ("activation", "standardize", "degree"):
            if getattr(self, name) != getattr(Experiment, name):
                keywords[name] = getattr(self, name)
        return keywords

    def _classic_sizes(self) -> tuple[int, ...]:
        """The classic network has an output for each class, even where there are only two."""
        classes = len(self.data.class_names)
        outputs = classes if self.hidden or classes > 2 else 1
        return (Features(self.data.X, False, self.degree).count, *self.hidden, outputs)


def _spelt_out(data: Dataset) -> str:
    """A Dataset that was made by hand has no recipe, so its numbers go into the code."""

    def arrays(X: Any, y: Any) -> str:
        return f"array({X.tolist()!r}), array({y.tolist()!r})"

    test = f", test=({arrays(*data.test)})" if data.test else ""
    names = f"{list(map(str, data.feature_names))!r}, {list(map(str, data.class_names))!r}"
    return f"datasets.Dataset({arrays(data.X, data.y)}, {names}{test})"
