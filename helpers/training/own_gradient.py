"""A learner's backprop, in place of the package's."""

from dataclasses import replace

import numpy as np

from helpers.network import Array
from helpers.supervision import SECONDS, Printout, supervised
from helpers.training.passes import Cost, Examples, Passes, flatten, unflatten
from helpers.training.settings import Gradient

SECONDS_A_PRODUCT = 1e-5  # on large data, a right function with plain loops is slow too
MEGABYTES = 300  # that one call may take on small data


class Unfinished(ValueError):
    """The learner's gradient function is still a stub."""


class OwnGradient:
    def __init__(
        self, function: Gradient, train: Examples, cost: Cost, lam: float, printout: Printout
    ) -> None:
        self._function, self._train, self._cost, self._lam = function, train, cost, lam
        self._printout = printout
        self._suits_the_activation = cost.activation == "sigmoid" or len(cost.sizes) == 2

    def __call__(self, weights: Array) -> Array:
        # Copies, so that a function that writes into its arguments harms nothing.
        thetas = unflatten(weights.copy(), self._cost.sizes)
        X, Y = self._train.columns[1:].T.copy(), self._train.targets.T.copy()
        wanted = [theta.shape for theta in thetas]
        seconds = SECONDS + SECONDS_A_PRODUCT * len(X) * len(weights)
        megabytes = MEGABYTES + 100 * len(X) * len(weights) / 2**20
        arguments = thetas, X, Y, self._lam
        returned = supervised(self._function, arguments, self._printout, seconds, megabytes)
        if returned is ...:
            raise Unfinished("The gradient function isn't written yet. Once it is, run this again.")
        shapes = [np.shape(part) for part in returned] if np.iterable(returned) else repr(returned)
        if shapes != wanted:
            raise ValueError(
                f"gradient must return one array a layer, shaped {wanted}, but it returned "
                f"{shapes}. Use check(...) on it to see why."
            )
        gradient = flatten(returned)
        if not self._suits_the_activation:
            self._refuse_sigmoid_slopes(weights, gradient)
        return gradient

    def _refuse_sigmoid_slopes(self, weights: Array, gradient: Array) -> None:
        """The function isn't told the activation, and lesson 5's knows only the sigmoid."""
        from_wanted, from_sigmoid = (
            np.linalg.norm(gradient - Passes(weights, self._train, cost).backprop())
            for cost in (self._cost, replace(self._cost, activation="sigmoid"))
        )
        if from_sigmoid < from_wanted / 10 and from_wanted > 1e-12:
            name = self._cost.activation
            raise ValueError(
                f"activation is {name!r}, but your gradient function is backprop for sigmoid "
                f"units. Leave out activation= or gradient=, or write one for {name} units."
            )
        self._suits_the_activation = True
