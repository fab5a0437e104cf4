"""The forward pass, the cost and backprop.

These are the formulas of lessons 4 and 5, arranged for speed. On small data the time goes into
calling NumPy, not into arithmetic, so every array is made once and then written over: the last
argument of `multiply(a, b, c)` is where the result goes. Examples run along the last axis here,
so that each layer can keep its row of ones for the bias.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy import add, divide, exp, multiply, negative, subtract
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

ZERO, ONE = np.array(0.0), np.array(1.0)  # NumPy takes these faster than Python's numbers


def _sigmoid(z: Array) -> None:
    negative(z, z)
    exp(z, z)
    add(z, ONE, z)
    divide(ONE, z, z)


def _sigmoid_slope(a: Array, slope: Array) -> None:
    subtract(ONE, a, slope)
    multiply(slope, a, slope)


def _tanh(z: Array) -> None:
    np.tanh(z, z)


def _tanh_slope(a: Array, slope: Array) -> None:
    multiply(a, a, slope)
    subtract(ONE, slope, slope)


def _relu(z: Array) -> None:
    np.maximum(z, ZERO, out=z)


def _relu_slope(a: Array, slope: Array) -> None:
    np.greater(a, ZERO, slope)


# Each activation turns z into a in place, and finds its own slope from a.
ACTIVATIONS = {
    "sigmoid": (_sigmoid, _sigmoid_slope),
    "tanh": (_tanh, _tanh_slope),
    "relu": (_relu, _relu_slope),
    "none": (lambda z: None, lambda a, slope: slope.fill(1.0)),
}


def flatten(thetas: Sequence[ArrayLike]) -> Array:
    """Copy every weight into one array, so that one subtraction can update them all."""
    return np.concatenate([np.ravel(theta) for theta in thetas], dtype=float)


def unflatten(weights: Array, sizes: Sequence[int]) -> list[Array]:
    """View flat weights as one matrix a layer. `sizes` counts the inputs, then each layer."""
    thetas, start = [], 0
    for inputs, units in pairwise(sizes):
        end = start + units * (inputs + 1)
        thetas.append(weights[..., start:end].reshape(*weights.shape[:-1], units, inputs + 1))
        start = end
    return thetas


def layer_sizes(thetas: Sequence[Array]) -> tuple[int, ...]:
    return (thetas[0].shape[1] - 1, *(len(theta) for theta in thetas))


def penalized(sizes: Sequence[int]) -> Array:
    """1 for each flat weight that the penalty counts, and 0 for each bias."""
    return flatten([np.tile(np.arange(n + 1) > 0, units) for n, units in pairwise(sizes)])


def as_columns(X: Array) -> Array:
    """One example a column, under a row of ones."""
    columns = np.ones((X.shape[1] + 1, len(X)))
    columns[1:] = X.T
    return columns


def as_signs(Y: Array) -> Array:
    """One example a column: −1 where the target is 1, and +1 where it is 0."""
    return np.ascontiguousarray(1.0 - 2.0 * Y.T)


class Forward:
    """A forward pass that can be repeated as `thetas` change in place.

    With a stack of matrices for each layer, it runs that many networks at once.
    """

    def __init__(self, thetas: Sequence[Array], columns: Array, activation: str) -> None:
        stack, m = thetas[0].shape[:-2], columns.shape[1]
        self.thetas = thetas
        self.activate, self.slope = ACTIVATIONS[activation]
        self.a = [columns] + [np.ones((*stack, t.shape[-2] + 1, m)) for t in thetas[:-1]]
        self.z = np.empty((*stack, thetas[-1].shape[-2], m))
        self._hidden = [(t, a, b[..., 1:, :]) for t, (a, b) in zip(thetas, pairwise(self.a))]
        self._output = (thetas[-1], self.a[-1], self.z)
        self._product = np.matmul if stack else np.ndarray.dot  # dot starts faster

    def run(self) -> Array:
        """Fill in every hidden layer's a, and return the output layer's z."""
        for theta, inputs, units in self._hidden:
            self._product(theta, inputs, units)
            self.activate(units)
        return self._product(*self._output)


def compare(z: Array, signs: Array, miss: Array, surprise: Array) -> None:
    """Compare the outputs with the targets, for both the loss and δ to use.

    `miss` is how far z lies on the wrong side of zero. `surprise`, 1 + e^miss, is one over the
    probability that the output gives to the right answer, so the loss is its logarithm.
    """
    multiply(z, signs, miss)
    exp(miss, surprise)
    add(surprise, ONE, surprise)


def log_losses(miss: Array, surprise: Array) -> Array:
    """The average loss of each network in a stack."""
    rows = surprise.reshape(len(surprise), -1)
    # Logarithms are slow, and log a + log b = log ab: take one for every 128 outputs.
    products = multiply.reduceat(rows, np.arange(0, rows.shape[1], 128), axis=1)
    totals = np.log(products).sum(axis=1)
    huge = np.isinf(totals)
    if huge.any():  # past 40, log(1 + e^miss) is miss to the last digit, and that stays finite
        totals[huge] = np.where(miss[huge] > 40, miss[huge], np.log(surprise[huge])).sum((1, 2))
    return totals / miss.shape[-1]


def stack_losses(stack: Sequence[Array], columns: Array, signs: Array, activation: str) -> Array:
    """Run a stack of networks on the same examples, and return each one's average loss."""
    miss = Forward(stack, columns, activation).run()
    surprise = np.empty_like(miss)
    compare(miss, signs, miss, surprise)
    return log_losses(miss, surprise)


def penalties(weights: Array, counted: Array, lam: float, m: int) -> Array:
    return lam / (2 * m) * ((weights * weights) @ counted)


class Backward:
    """The backward pass over a Forward's activations. It finds `scale` times the gradient."""

    def __init__(
        self, forward: Forward, weights: Array, signs: Array, lam: float, scale: float
    ) -> None:
        sizes, m = layer_sizes(forward.thetas), signs.shape[1]
        self.gradient = np.empty_like(weights)
        self.deltas = [np.empty((units, m)) for units in sizes[1:]]
        # Every δ is proportional to the output's, so scale/m is multiplied in once, here.
        self._signs = signs * (scale / m)
        self._decay = penalized(sizes) * (scale * lam / m) if lam else None
        self._weights, self._pull, self._slope = weights, np.empty_like(weights), forward.slope
        self._hidden = [
            (theta[:, 1:].T, after, delta, a[1:], np.empty_like(delta))
            for theta, (delta, after), a in zip(
                forward.thetas[1:], pairwise(self.deltas), forward.a[1:]
            )
        ][::-1]
        gradients = unflatten(self.gradient, sizes)
        self._layers = list(zip(self.deltas, [a.T for a in forward.a], gradients))

    def run(self, surprise: Array) -> Array:
        delta, signs = self.deltas[-1], self._signs
        divide(signs, surprise, delta)
        subtract(signs, delta, delta)  # the output's δ = a − y
        for outgoing, delta_after, delta, a, slope in self._hidden:
            outgoing.dot(delta_after, delta)  # a hidden δ = (Θᵀ δ of the next layer) · slope
            self._slope(a, slope)
            multiply(delta, slope, delta)
        for delta, inputs, gradient in self._layers:
            delta.dot(inputs, gradient)  # a weight's gradient = its unit's δ · its input
        if self._decay is not None:
            multiply(self._weights, self._decay, self._pull)
            add(self.gradient, self._pull, self.gradient)
        return self.gradient


# The same passes with the lessons' signatures: one example a row, and nothing written over.


@np.errstate(over="ignore")
def sigmoid(z: ArrayLike) -> Any:
    a = np.array(z, dtype=float)
    _sigmoid(a)
    return a[()]


@np.errstate(all="ignore")
def layers(thetas: Sequence[Array], X: Array, activation: str = "sigmoid") -> list[Array]:
    """X, each hidden layer's activations, and last the output layer's z."""
    network = Forward([np.asarray(t, float) for t in thetas], as_columns(X), activation)
    z = network.run()
    return [a[1:].T for a in network.a] + [z.T]


def forward(thetas: Sequence[Array], X: Array, activation: str = "sigmoid") -> list[Array]:
    """The activations of every layer, from X to the output."""
    *activations, z = layers(thetas, X, activation)
    return [*activations, sigmoid(z)]


def choose(z: Array) -> NDArray[np.intp]:
    """The predicted class numbers: by the sign of a single z, or else by the largest."""
    return (z[:, 0] >= 0).astype(np.intp) if z.shape[1] == 1 else z.argmax(axis=1)


@np.errstate(all="ignore")
def network_cost(
    thetas: Sequence[Array], X: Array, Y: Array, lam: float, activation: str = "sigmoid"
) -> float:
    weights, sizes = flatten(thetas)[None], layer_sizes(thetas)
    loss = stack_losses(unflatten(weights, sizes), as_columns(X), as_signs(Y), activation)
    return (loss + penalties(weights, penalized(sizes), lam, len(X))).item()


@np.errstate(all="ignore")
def backprop(
    thetas: Sequence[Array], X: Array, Y: Array, lam: float, activation: str = "sigmoid"
) -> list[Array]:
    """The gradient of the cost: one matrix a layer, shaped like `thetas`."""
    weights, sizes, signs = flatten(thetas), layer_sizes(thetas), as_signs(Y)
    network = Forward(unflatten(weights, sizes), as_columns(X), activation)
    miss, surprise = np.empty((2, *signs.shape))
    compare(network.run(), signs, miss, surprise)
    return unflatten(Backward(network, weights, signs, lam, scale=1.0).run(surprise), sizes)
