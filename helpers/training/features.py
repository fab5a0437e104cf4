"""From measurements to a network's inputs: standardizing and polynomial features."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np

from helpers.network import Array

MOST_POLYNOMIAL_FEATURES = 1000


def centre_and_spread(X: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation. A constant column gets a spread of 1."""
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)


class Features:
    """Learns its scaling from the training rows, then treats any rows the same way."""

    def __init__(self, X: Array, standardize: bool, degree: int) -> None:
        self.measured = X.shape[1]
        self.count = comb(self.measured + degree, degree) - 1
        if degree > 1 and self.count > MOST_POLYNOMIAL_FEATURES:
            raise ValueError(
                f"degree {degree} would turn {self.measured} features into {self.count:,}, and "
                f"the limit is {MOST_POLYNOMIAL_FEATURES:,}. Lower it or use fewer features."
            )
        self.products = [
            list(columns)
            for power in range(2, degree + 1)
            for columns in combinations_with_replacement(range(self.measured), power)
        ]
        self.scaling = centre_and_spread(X) if standardize else None
        self.product_scaling = None
        if standardize and self.products:  # powers of a scaled column are out of scale again
            self.product_scaling = centre_and_spread(self(X))

    def __call__(self, X: Array) -> Array:
        X = _scaled(X, self.scaling)
        if self.products:
            columns = np.ascontiguousarray(X.T)
            X = np.vstack([columns, *(columns[p].prod(axis=0) for p in self.products)]).T
        return _scaled(X, self.product_scaling)


def _scaled(X: Array, scaling: tuple[Array, Array] | None) -> Array:
    return X if scaling is None else (X - scaling[0]) / scaling[1]
