"""Lesson 6: α, λ, epochs and hidden units train a network."""

from collections.abc import Callable
from typing import Any

from helpers.labs.controls import DataMenu, Menu, Slider, Switch, descent_sliders
from helpers.labs.run_settings import CLASSIC
from helpers.lessons.menus import ACTIVATIONS, READY_DATA, OnReadyData

STARTS = {"all zero": 0, "tiny: ±0.05": 0.05, "sensible: ±1": 1, "large: ±10": 10}

_NETWORK = {
    "data": "classic iris",
    "hidden": (4,),
    "degree": 1,
    "alpha": 0.8,
    "lam": 0,
    "epochs": 3000,
    "init_scale": 1,
    "seed": 0,
    "activation": "sigmoid",
    "standardize": False,
}
_XOR = _NETWORK | {"data": "XOR corners", "epochs": 5000}
_ROOMY = _NETWORK | {"data": "noisy moons", "standardize": True, "hidden": (12,), "alpha": 2}
PRESETS = {
    "α too small": _NETWORK | {"alpha": 0.001},
    "α too large": _NETWORK | {"alpha": 50},
    "λ too large": _NETWORK | {"lam": 30},
    "overfitting": _ROOMY | {"epochs": 8000},
    "overfitting cured": _ROOMY | {"epochs": 8000, "lam": 0.1},
    "zero start": _XOR | {"init_scale": 0},
    "XOR solved": _XOR,
    "XOR stuck": _XOR | {"init_scale": 0.05},
}


class Network(OnReadyData):
    """`gradient` is your own backprop(thetas, X, Y, lam), to train in place of ours."""

    name = "6 · Network"
    title = "a network's decision boundary, hidden units, cost curves and confusion matrix"
    presets, shows_insides = PRESETS, True
    first_controls = ("alpha", "lam", "epochs", "hidden")
    controls = descent_sliders(alpha=0.01, lam=0, epochs=3000) | {
        "hidden": Slider("hidden units", range(17), 4),
        "data": DataMenu("data", READY_DATA, "classic iris"),
        "init_scale": Menu("start", {"classic": CLASSIC} | STARTS, CLASSIC),
        "seed": Slider("seed", range(21), 0),
        "standardize": Switch("standardize", False),
        "activation": Menu("activation", ACTIVATIONS, "sigmoid"),
    }

    def __init__(self, gradient: Callable[..., Any] | None = None) -> None:
        super().__init__(gradient)
        if gradient is not None:  # the backprop of lesson 5 knows only the sigmoid
            only_sigmoid = Menu("activation", ["sigmoid"], "sigmoid")
            self.controls = self.controls | {"activation": only_sigmoid}
