"""A lab's controls as plain values. Changing one checks it, and gives a new one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, Self

import numpy as np

from helpers.datasets import Dataset


def steps(low: float, high: float, step: float) -> list[float]:
    return np.arange(low, high + step / 2, step).round(6).tolist()


def ladder(low: float, high: float, rungs: Iterable[float]) -> list[float]:
    """Round numbers that grow by a nearly constant factor: the rungs, times each power of ten."""
    values = sorted(float(f"{rung}e{power}") for rung in rungs for power in range(-6, 6))
    return [value for value in values if low <= value <= high]


ALPHAS = ladder(0.001, 100, (1, 1.5, 2, 3, 5, 8))
LAMBDAS = [0, *ladder(0.0001, 100, (1, 3))]
EPOCHS = [*range(10), *map(int, ladder(10, 10_000, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)))]


@dataclass(frozen=True)
class Slider:
    """The hand moves it in steps, so a logarithmic one can have a true zero. Code needn't."""

    label: str
    steps: Sequence[float]
    value: Any
    disabled: bool = False

    def neighbours(self) -> list[float]:
        above = [step for step in self.steps if step > self.value]
        return above[:1] + [step for step in self.steps if step < self.value][-1:]

    def nearest(self, value: float) -> float:
        return min(self.steps, key=lambda step: abs(step - value))

    def at(self, value: Any) -> Self:
        low, high = self.steps[0], self.steps[-1]
        is_count = all(isinstance(step, int) for step in self.steps)
        if not isinstance(value, Real) or not low <= float(value) <= high or is_count and value % 1:
            kind = "a whole number" if is_count else "a number"
            raise ValueError(f"must be {kind} from {low:,g} to {high:,g}, not {value!r}")
        return replace(self, value=int(float(value)) if is_count else float(value))


@dataclass(frozen=True)
class Menu:
    label: str
    choices: Mapping[str, Any] | Sequence[str]  # words, or words with the value that each gives
    value: Any
    disabled: bool = False

    @property
    def options(self) -> dict[str, Any]:
        choices = self.choices
        return dict(choices) if isinstance(choices, Mapping) else dict(zip(choices, choices))

    def at(self, value: Any) -> Self:
        for words, choice in self.options.items():
            if isinstance(value, str | Real) and value in (choice, words):
                return replace(self, value=choice)
        raise ValueError(f"must be one of {list(self.options.values())[:20]}, not {value!r}")


@dataclass(frozen=True)
class DataMenu(Menu):
    """Also takes a Dataset, which then joins the menu."""

    own: Mapping[str, Dataset] = field(default_factory=dict)

    @property
    def options(self) -> dict[str, Any]:
        return super().options | {name: name for name in self.own}

    def at(self, value: Any) -> Self:
        if not isinstance(value, Dataset):
            return super().at(value)
        name = value.name or ("your new data" if "your data" in self.own else "your data")
        own = [*{**self.own, name: value}.items()]
        # The first stays on the menu, since Reset may go back to it.
        return replace(self, value=name, own=dict(own[:1] + own[-3:]) | {name: value})


@dataclass(frozen=True)
class Switch:
    label: str
    value: Any
    disabled: bool = False

    def at(self, value: Any) -> Self:
        if not isinstance(value, Real | np.bool_) or value not in (True, False):
            raise ValueError(f"must be True or False, not {value!r}")
        return replace(self, value=bool(value))


Controls = dict[str, Any]  # Sliders, Menus and Switches, by the names that `set` takes


def has_widget(control: object) -> bool:
    return isinstance(control, Slider | Menu | Switch)


def changed(controls: Controls, changes: Mapping[str, Any]) -> Controls:
    """The controls with these values. Raises ValueError if any one is not allowed."""
    require_known(controls, changes)
    controls = dict(controls)
    for name, value in changes.items():
        try:
            controls[name] = controls[name].at(value)
        except ValueError as error:
            raise ValueError(f"{name} {error}.") from None
    return controls


def require_known(controls: Controls, names: Iterable[str]) -> None:
    for name in names:
        if name not in controls:
            raise ValueError(f"This lab has no {name!r}. It has {list(controls)}.")


def values(controls: Controls) -> dict[str, Any]:
    return {name: control.value for name, control in controls.items()}


def descent_sliders(alpha: float, lam: float, epochs: int) -> Controls:
    return {
        "alpha": Slider("α (step)", ALPHAS, alpha),
        "lam": Slider("λ (penalty)", LAMBDAS, lam),
        "epochs": Slider("epochs", EPOCHS, epochs),
    }
