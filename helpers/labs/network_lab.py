"""Lesson 6: α, λ, epochs and hidden units train a network."""

from collections.abc import Iterable
from typing import Any

from helpers.labs import presets
from helpers.labs.controls import Menu, Slider, Switch, descent_sliders
from helpers.labs.experiment import CLASSIC
from helpers.labs.training import TrainingLab

STARTS = {"all zero": 0, "tiny: ±0.05": 0.05, "sensible: ±1": 1, "large: ±10": 10}
ACTIVATIONS = {"sigmoid": "sigmoid", "tanh": "tanh", "ReLU": "relu"}


class Network(TrainingLab):
    """`gradient` is your own backprop(thetas, X, Y, lam), to train in place of ours."""

    title = "a network's decision boundary, hidden units, cost curves and confusion matrix"
    size = (900, 440)
    presets = presets.NETWORK
    first_controls = ("alpha", "lam", "epochs", "hidden")
    shows_insides = True

    def __init__(self, gradient: Any = None, show: Iterable[str] | None = None, **settings: Any):
        controls = descent_sliders(alpha=0.01, lam=0, epochs=3000) | {
            "hidden": Slider("hidden units", range(17), 4),
            "data": Menu("data", presets.READY_DATA, "classic iris"),
            "init_scale": Menu("start", {"classic": CLASSIC} | STARTS, CLASSIC),
            "seed": Slider("seed", range(21), 0),
            "standardize": Switch("standardize", False),
            # The backprop of lesson 5 knows only the sigmoid.
            "activation": Menu("activation", ["sigmoid"] if gradient else ACTIVATIONS, "sigmoid"),
        }
        super().__init__(controls, show, settings, gradient)
