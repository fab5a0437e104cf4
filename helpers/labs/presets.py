"""The data sets on the training labs' menus, and the settings that show each classic effect."""

from collections.abc import Callable
from functools import cache
from typing import Any

from helpers import datasets
from helpers.datasets import Dataset

Presets = dict[str, dict[str, Any]]

_MAKERS: dict[str, Callable[[], Dataset]] = {
    "classic line": datasets.classic_line,
    "classic iris": datasets.classic_iris,
    "overlapping irises": lambda: datasets.iris(("versicolor", "virginica")),
    "three irises": lambda: datasets.iris().split(0.3),
    "XOR corners": datasets.corners,
    "noisy moons": lambda: datasets.shape("moons", size=200, noise=0.3, seed=3).split(0.8),
}
READY_DATA = list(_MAKERS)


@cache
def ready_data(name: str) -> Dataset:
    return _MAKERS[name]()


_LINE = {
    "data": "classic line",
    "alpha": 0.8,
    "lam": 0.001,
    "epochs": 5000,
    "standardize": False,
    "degree": 1,
}
_CURVED = _LINE | {"data": "noisy moons", "standardize": True, "degree": 6, "alpha": 1}
LOGISTIC: Presets = {
    "α too small": _LINE | {"alpha": 0.001},
    "α too large": _LINE | {"data": "overlapping irises", "alpha": 3, "epochs": 300},
    "λ too large": _LINE | {"lam": 30},
    "blow-up": _LINE | {"alpha": 50, "lam": 30},
    "overfitting": _CURVED | {"lam": 0},
    "overfitting cured": _CURVED | {"lam": 1},
}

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
NETWORK: Presets = {
    "α too small": _NETWORK | {"alpha": 0.001},
    "α too large": _NETWORK | {"alpha": 50},
    "λ too large": _NETWORK | {"lam": 30},
    "overfitting": _ROOMY | {"epochs": 8000},
    "overfitting cured": _ROOMY | {"epochs": 8000, "lam": 0.1},
    "zero start": _XOR | {"init_scale": 0},
    "XOR solved": _XOR,
    "XOR stuck": _XOR | {"init_scale": 0.05},
}
