"""The labs' controls. Each can be set from code to any value that it allows."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.plots.style import in_full


def steps(low: float, high: float, step: float) -> list[float]:
    return np.arange(low, high + step / 2, step).round(6).tolist()


def ladder(low: float, high: float, rungs: Iterable[float]) -> list[float]:
    """Round numbers that grow by a nearly constant factor: the rungs, times each power of ten."""
    values = sorted(float(f"{rung}e{power}") for rung in rungs for power in range(-6, 6))
    return [value for value in values if low <= value <= high]


ALPHAS = ladder(0.001, 100, (1, 1.5, 2, 3, 5, 8))
LAMBDAS = [0, *ladder(0.0001, 100, (1, 3))]
EPOCHS = [*range(10), *map(int, ladder(10, 10_000, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)))]


class Slider(widgets.SelectionSlider):
    """Steps through chosen values, which lets a logarithmic slider have a true zero."""

    options: tuple[tuple[str, float], ...]

    def __init__(self, description: str, values: Iterable[float], value: float) -> None:
        self.values = list(values)
        super().__init__(description=description, options=self._labelled(value), value=value)

    def checked(self, value: Any) -> float:
        low, high = self.values[0], self.values[-1]
        is_count = all(isinstance(step, int) for step in self.values)
        if not isinstance(value, Real) or not low <= float(value) <= high or is_count and value % 1:
            kind = "a whole number" if is_count else "a number"
            raise ValueError(f"must be {kind} from {low:,g} to {high:,g}, not {value!r}")
        return int(float(value)) if is_count else float(value)

    def put(self, value: float) -> None:
        if (options := self._labelled(value)) != self.options:
            self.options = options
        self.value = value

    def _labelled(self, value: float) -> tuple[tuple[str, float], ...]:
        values = list(self.values)
        if value not in values:  # it replaces a neighbour: the browser's slider can't gain steps
            values[min(bisect(values, value), len(values) - 2)] = value
        return tuple((in_full(step), step) for step in values)


class Menu(widgets.Dropdown):
    def __init__(self, description: str, choices: Mapping[str, Any] | Iterable[str], value: Any):
        super().__init__(description=description)
        self.offer(choices, value)

    def offer(self, choices: Mapping[str, Any] | Iterable[str], value: Any) -> None:
        self.choices = dict(choices) if isinstance(choices, Mapping) else {c: c for c in choices}
        self.options = tuple(self.choices.items())
        self.value = value

    def checked(self, value: Any) -> Any:
        if value in list(self.choices.values()):
            return value
        if isinstance(value, str) and value in self.choices:
            return self.choices[value]
        raise ValueError(f"must be one of {list(self.choices.values())[:20]}, not {value!r}")

    def put(self, value: Any) -> None:
        self.value = value


class Switch(widgets.Checkbox):
    def __init__(self, description: str, value: bool) -> None:
        super().__init__(description=description, value=value, indent=False)

    def checked(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError(f"must be True or False, not {value!r}")
        return bool(value)

    def put(self, value: Any) -> None:
        self.value = value


Controls = dict[str, Any]  # Sliders, Menus and Switches, by the names that `set` takes


def descent_sliders(alpha: float, lam: float, epochs: int) -> Controls:
    return {
        "alpha": Slider("α (step)", ALPHAS, alpha),
        "lam": Slider("λ (penalty)", LAMBDAS, lam),
        "epochs": Slider("epochs", EPOCHS, epochs),
    }


def styled(widget: widgets.DOMWidget, css_class: str) -> Any:
    widget.add_class(css_class)
    return widget


def close_all(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget alive, with its layout and style, until each is closed."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *filter(None, parts)):
        close_all(part)
    widget.close()
