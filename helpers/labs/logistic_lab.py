"""Lesson 2: α, λ and epochs train a logistic regressor."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from helpers.labs import presets
from helpers.labs.controls import Menu, Slider, Switch, descent_sliders
from helpers.labs.experiment import CLASSIC
from helpers.labs.training import TrainingLab
from helpers.network import Array
from helpers.plots.style import short
from helpers.training import Run
from helpers.training.descent import Gradient


class Logistic(TrainingLab):
    """`gradient` is your own logistic_gradient(theta, X, y, lam), to train in place of ours."""

    title = "logistic regression, with its decision boundary and cost curve"
    presets = presets.LOGISTIC

    def __init__(self, gradient: Any = None, show: Iterable[str] | None = None, **settings: Any):
        two_classes = [name for name in presets.READY_DATA if name != "three irises"]
        controls = descent_sliders(alpha=0.8, lam=0.001, epochs=5000) | {
            "data": Menu("data", two_classes, "classic line"),
            "degree": Slider("polynomial degree", range(1, 7), 1),
            "standardize": Switch("standardize", False),
        }
        super().__init__(controls, show, settings, gradient)

    def options(self) -> dict[str, Any]:
        return super().options() | {"init_scale": CLASSIC}

    def as_backprop(self, gradient: Any) -> Gradient:
        def backprop(thetas: list[Array], X: Array, Y: Array, lam: float) -> Any:
            theta = thetas[0][0]
            slopes = gradient(theta, X, Y[:, 0], lam)
            if slopes is ...:
                return slopes
            if np.size(slopes) != theta.size:
                raise ValueError(
                    f"Your {self.gradient_name} must return {theta.size} numbers, one for each "
                    'weight. check("logistic_gradient", ...) can say what is wrong.'
                )
            return [np.reshape(slopes, (1, -1))]

        return backprop

    def gradient_code(self) -> str:
        return f"lambda thetas, X, Y, lam: [[{self.gradient_name}(thetas[0][0], X, Y[:, 0], lam)]]"

    def facts(self, run: Run) -> list[str]:
        theta = run.thetas[0][0]
        if len(theta) > 3 or self["standardize"]:
            return super().facts(run)
        return [*super().facts(run), f"θ = ({', '.join(short(weight, 4) for weight in theta)})."]
