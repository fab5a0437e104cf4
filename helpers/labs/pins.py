"""Pinned runs, and how they are labelled."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from helpers.labs.experiment import Experiment
from helpers.plots.style import PIN_STYLES, in_full
from helpers.plots.training import Ghost
from helpers.training import Run

MOST_PINS = len(PIN_STYLES)
_WORDS = {"alpha": "α", "lam": "λ", "init_scale": "start", "test_share": "test share"}


class Pin(NamedTuple):
    run: Run
    experiment: Experiment
    settings: dict[str, Any]


def ghosts(pins: Sequence[Pin], now: Pin) -> list[Ghost]:
    """Each is labelled with the settings in which the runs on show differ."""
    differing = [n for n in now.settings if any(p.settings[n] != now.settings[n] for p in pins)]
    return [
        Ghost(
            pin.run,
            ", ".join(_phrase(name, pin.settings[name]) for name in differing) or "pinned",
            pin.settings["data"] == now.settings["data"]
            and pin.experiment.data.feature_names == now.experiment.data.feature_names,
        )
        for pin in pins
    ]


def _phrase(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "standardized" if value else "raw"
    if isinstance(value, tuple):
        return f"{name} = {'+'.join(map(str, value)) or 'none'}"
    if name in ("data", "activation"):
        return str(value)
    return f"{_WORDS.get(name, name)} = {value if isinstance(value, str) else in_full(value)}"
