"""Lesson 2: α, λ and epochs train a logistic regressor."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.datasets import Dataset
from helpers.labs.controls import Controls, DataMenu, Slider, Switch, descent_sliders
from helpers.labs.run_settings import CLASSIC
from helpers.lessons.menus import READY_DATA, OnReadyData
from helpers.network import Array
from helpers.numerals import short
from helpers.training import Gradient, Run

_LINE = {
    "data": "classic line",
    "alpha": 0.8,
    "lam": 0.001,
    "epochs": 5000,
    "standardize": False,
    "degree": 1,
}
_CURVED = _LINE | {"data": "noisy moons", "standardize": True, "degree": 6, "alpha": 1}
PRESETS = {
    "α too small": _LINE | {"alpha": 0.001},
    "α too large": _LINE | {"data": "overlapping irises", "alpha": 3, "epochs": 300},
    "λ too large": _LINE | {"lam": 30},
    "blow-up": _LINE | {"alpha": 50, "lam": 30},
    "overfitting": _CURVED | {"lam": 0},
    "overfitting cured": _CURVED | {"lam": 1},
}


class Logistic(OnReadyData):
    """`gradient` is your own logistic_gradient(theta, X, y, lam), to train in place of ours."""

    name = "2 · Logistic regression"
    title = "logistic regression, with its decision boundary and cost curve"
    presets, fixed = PRESETS, {"init_scale": CLASSIC}
    controls = descent_sliders(alpha=0.8, lam=0.001, epochs=5000) | {
        "data": DataMenu("data", [n for n in READY_DATA if n != "three irises"], "classic line"),
        "degree": Slider("polynomial degree", range(1, 7), 1),
        "standardize": Switch("standardize", False),
    }
    gradient_code = "lambda Ts, X, Y, lam: [np.reshape({}(Ts[0][0], X, Y[:, 0], lam), (1, -1))]"

    def dataset(self, controls: Controls) -> Dataset:
        data = super().dataset(controls)
        if len(data.class_names) > 2:
            raise ValueError(
                "One unit parts two classes, and this data has more. Use labs.network."
            )
        return data

    @staticmethod
    def as_backprop(gradient: Callable[..., Any]) -> Gradient:
        def backprop(thetas: list[Array], X: Array, Y: Array, lam: float) -> Any:
            theta = thetas[0][0]
            slopes = gradient(theta, X, Y[:, 0], lam)
            if slopes is ...:
                return slopes
            if np.size(slopes) != theta.size:
                raise ValueError(
                    f"Your gradient function must return {theta.size} numbers, one for each "
                    'weight. check("logistic_gradient", ...) can say what is wrong.'
                )
            return [np.reshape(slopes, (1, -1))]

        return backprop

    def facts(self, run: Run) -> list[str]:
        theta = run.thetas[0][0]
        if len(theta) > 3 or self["standardize"]:
            return super().facts(run)
        return [*super().facts(run), f"θ = ({', '.join(short(weight, 4) for weight in theta)})."]
