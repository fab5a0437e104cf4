"""Inputs that expose mistakes: no weight or bias is zero, and no unit is saturated."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from helpers.checker.calling import Case
from helpers.network import Array

# Examples, inputs, hidden units and outputs. They are far enough apart that n + 1 is never
# taken for h − 1, and larger than the small examples that a notebook leaves in its variables.
M, N, H, K = 19, 6, 10, 14
WITH_A_BIAS = (N + 1, H + 1)


def numbers(*shape: int, largest: float = 1.5, seed: int = 0) -> Array:
    """Numbers of either sign that stay clear of zero, short enough to read in a message."""
    rng = np.random.default_rng([seed, *shape])
    return (rng.uniform(0.2, 1, shape) * rng.choice([-largest, largest], shape)).round(2)


def with_ones(A: Array) -> Array:
    return np.concatenate([np.ones((*A.shape[:-1], 1)), A], axis=-1)


def labels(m: int, classes: int) -> np.ndarray:
    return np.random.default_rng([m, classes]).permutation(np.arange(m) % classes)


def weights(sizes: Sequence[int], spread: float = 2.2) -> list[Array]:
    return [
        numbers(units, n + 1, largest=spread / np.sqrt(n + 1), seed=layer + 1)
        for layer, (n, units) in enumerate(pairwise(sizes))
    ]


def network_case(m: int, sizes: Sequence[int], lam: float) -> Case:
    """thetas, X, Y and lam."""
    outputs = sizes[-1]
    Y = np.eye(max(outputs, 2))[labels(m, max(outputs, 2))][:, -outputs:]
    return weights(sizes), numbers(m, sizes[0]), Y, lam


def unit_case(m: int, n: int, lam: float) -> Case:
    """theta, X, y and lam."""
    return weights((n, 1))[0][0], numbers(m, n), labels(m, 2), lam


UNITS = [
    unit_case(M, N, 0.0),
    unit_case(M, N, 2.5),
    unit_case(5, 2, 0.7),
    unit_case(7, 2, 0.0),
    unit_case(3, 1, 1.5),
    # Every z lies between 0 and 1, so that the cost is finite even without the sigmoid.
    (np.array([0.3, 0.15, -0.1]), numbers(4, 2, largest=1), np.array([1, 0, 1, 1]), 3.0),
]
NETWORKS = [
    network_case(M, (N, H, K), 0.0),
    network_case(M, (N, H, K), 2.5),
    network_case(3, (1, 2, 1), 1.5),
    network_case(5, (2, 3), 0.7),
    network_case(4, (2, 3), 0.0),
    network_case(7, (2, 5, 4, 3), 0.0),
    network_case(6, (2, 3, 3, 3, 2), 0.4),
    network_case(4, (2, 5, 3), 0.9),
]
