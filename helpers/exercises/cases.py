"""Inputs that expose mistakes: no weight or bias is zero, and no unit is saturated."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from helpers.exercises.exercise import Scope
from helpers.exercises.running import Case
from helpers.network import Array

# Examples, inputs, hidden units and outputs. They are far enough apart that n + 1 is never
# taken for h − 1, and larger than the small examples that a notebook leaves in its variables.
M, N, H, K = 19, 6, 10, 14
SIZES = {"m": M, "n": N, "h": H, "K": K}

ROOM_FOR_EPSILON = 1e-4  # the tolerance for a cost, which may have a small ε inside its logarithms


def numbers(*shape: int, largest: float = 1.5, seed: int = 0) -> Array:
    """Numbers of either sign that stay clear of zero, short enough to read in a message."""
    rng = np.random.default_rng([seed, *shape])
    return (rng.uniform(0.2, 1, shape) * rng.choice([-largest, largest], shape)).round(2)


def labels(m: int, classes: int) -> np.ndarray:
    return np.random.default_rng([m, classes]).permutation(np.arange(m) % classes)


def weights(sizes: Sequence[int], spread: float = 2.2) -> list[Array]:
    return [
        numbers(units, n + 1, largest=spread / np.sqrt(n + 1), seed=layer + 1)
        for layer, (n, units) in enumerate(pairwise(sizes))
    ]


def network(m: int, sizes: Sequence[int], lam: float) -> Case:
    """thetas, X, Y and lam."""
    outputs = sizes[-1]
    Y = np.eye(max(outputs, 2))[labels(m, max(outputs, 2))][:, -outputs:]
    return weights(sizes), numbers(m, sizes[0]), Y, lam


def unit(m: int, n: int, lam: float) -> Case:
    """theta, X, y and lam."""
    return weights((n, 1))[0][0], numbers(m, n), labels(m, 2), lam


UNITS = [
    unit(M, N, 0.0),
    unit(M, N, 2.5),
    unit(5, 2, 0.7),
    unit(7, 2, 0.0),
    unit(3, 1, 1.5),
    # Every z lies between 0 and 1, so that the cost is finite even without the sigmoid.
    (np.array([0.5, 0.2, -0.1]), numbers(4, 2, largest=1), np.array([1, 0, 1, 1]), 3.0),
]
NETWORKS = [
    network(M, (N, H, K), 0.0),
    network(M, (N, H, K), 2.5),
    network(3, (1, 2, 1), 1.5),
    network(5, (2, 3), 0.7),
    network(4, (2, 3), 0.0),
    network(7, (2, 5, 4, 3), 0.0),
    network(6, (2, 3, 3, 3, 2), 0.4),
]

WITHOUT_PENALTY = Scope(
    "penalty",
    "Something goes wrong only when λ is above zero, so look at the penalty.",
    lambda weights, X, Y, lam: lam == 0,
)
TWO_FEATURES = Scope(
    "two features only",
    "Your code works for two features only. Let the arguments say how many there are.",
    lambda theta, *rest: len(theta) == 3,
)
DEPTHS = (
    Scope(
        "needs a hidden layer",
        "Your code needs a hidden layer. With none, `thetas` holds a single matrix.",
        lambda thetas, *rest: len(thetas) > 1,
    ),
    Scope(
        "one hidden layer only",
        "Your code handles one hidden layer, but not every depth. Nothing in it should be "
        "tied to a fixed layer number: `thetas` can have any length.",
        lambda thetas, *rest: len(thetas) == 2,
    ),
)
