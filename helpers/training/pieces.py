"""The parts of training that can be swapped: activation, output layer, penalty and optimizer.

They are tuned as passes.py is. The last argument of `multiply(a, b, c)` is where the result goes.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import add, divide, exp, multiply, negative, subtract

from helpers import network
from helpers.network import Array

ZERO, ONE = np.array(0.0), np.array(1.0)  # NumPy takes these faster than Python's numbers


class Activation(NamedTuple):
    apply: Callable[[Array], object]  # turns z into a, in place
    slope: Callable[[Array, Array], object]  # reads a, and writes the slope there


def _sigmoid(z: Array) -> None:
    negative(z, z)
    exp(z, z)
    add(z, ONE, z)
    divide(ONE, z, z)


def _sigmoid_slope(a: Array, slope: Array) -> None:
    subtract(ONE, a, slope)
    multiply(slope, a, slope)


def _tanh_slope(a: Array, slope: Array) -> None:
    multiply(a, a, slope)
    subtract(ONE, slope, slope)


ACTIVATIONS = {
    "sigmoid": Activation(_sigmoid, _sigmoid_slope),
    "tanh": Activation(lambda z: np.tanh(z, z), _tanh_slope),
    "relu": Activation(lambda z: np.maximum(z, ZERO, out=z), lambda a, s: np.greater(a, ZERO, s)),
    "none": Activation(lambda z: None, lambda a, slope: slope.fill(1.0)),
}


class SigmoidOutput:
    """An output layer of sigmoids, with the log loss.

    The loss and δ both follow from the odds that an output gives to the right answer. Those are
    e^margin, where the margin is z for a target of 1 and −z for a target of 0.
    """

    activations = staticmethod(network.sigmoid)

    def __init__(self, targets: Array, slots: int) -> None:
        self.delta = np.empty_like(targets)  # (A − Y) / m, for the latest z
        self._signs = 2 * targets - 1
        self._full_error = -self._signs / targets.shape[1]
        self._margins, self._odds = np.empty((2, slots, *targets.shape))
        self._slots = list(zip(self._margins, self._odds))

    def compare(self, z: Array, slot: int) -> None:
        """Find δ, and note in a slot what `losses` needs."""
        (margin, odds), delta = self._slots[slot], self.delta
        multiply(z, self._signs, margin)
        exp(margin, odds)
        add(odds, ONE, delta)
        divide(self._full_error, delta, delta)

    def losses(self, slots: int) -> Array:
        """The average loss of each of the first slots, which this uses up."""
        return _log_losses(self._margins[:slots], self._odds[:slots])

    @staticmethod
    def losses_of(z: Array, targets: Array) -> Array:
        """The average loss of each z in a stack."""
        margins = z * (2 * targets - 1)
        return _log_losses(margins, exp(margins))


def _log_losses(margins: Array, odds: Array) -> Array:
    surprises = divide(ONE, odds, odds)
    surprises += ONE  # one over the right answer's probability, so the loss is its logarithm
    rows = surprises.reshape(len(odds), -1)
    # Logarithms are slow, and log a + log b = log ab: take one for every 128 outputs.
    products = multiply.reduceat(rows, np.arange(0, rows.shape[1], 128), axis=1)
    totals = np.log(products).sum(axis=1)
    huge = np.isinf(totals)
    if huge.any():  # below −40, the loss is −margin to the last digit, and that stays finite
        losses = np.where(margins[huge] < -40, -margins[huge], np.log(surprises[huge]))
        totals[huge] = losses.sum(axis=(1, 2))
    return totals / odds.shape[-1]


class L2Penalty:
    """λ/(2m) times the sum of the squared weights. `strengths` is λ/m for each, or 0 for a bias."""

    def __init__(self, strengths: Array) -> None:
        self._strengths, self._pull = strengths, np.empty_like(strengths)

    def costs(self, weights: Array) -> Array:
        # Not `@`, whose rounding depends on how many epochs are costed together.
        return (weights * weights * self._strengths).sum(axis=-1) / 2

    def add_slope(self, weights: Array, gradient: Array) -> None:
        multiply(weights, self._strengths, self._pull)
        add(gradient, self._pull, gradient)


class PlainSteps:
    """An optimizer turns the gradient into the direction of the next step.

    What it carries from step to step goes in `memory`, which is saved with each checkpoint.
    """

    memory_rows = 0  # each has a number for every weight

    def __init__(self, memory: Array) -> None:
        self.memory = memory

    def direction(self, gradient: Array) -> Array:
        return gradient
