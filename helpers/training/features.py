"""From measurements to a network's inputs: standardizing and polynomial features."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from helpers.network import Array
from helpers.numerals import raised
from helpers.training import inputs

MOST_PRODUCTS = 1000


def centre_and_spread(X: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation. A constant column gets a spread of 1."""
    return X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)


class Features:
    """Learns its scaling from the training rows, then treats any rows the same way."""

    def __init__(self, X: Any, standardize: bool, degree: int) -> None:
        self.names = list(X.columns) if hasattr(X, "columns") else None
        X = inputs.examples("X", X)
        self.measured = X.shape[1]
        if degree > 1 and (count := feature_count(self.measured, degree)) > MOST_PRODUCTS:
            raise ValueError(
                f"degree {degree} would turn {self.measured} features into {count:,}, and "
                f"the limit is {MOST_PRODUCTS:,}. Lower it or use fewer features."
            )
        self.products = [
            list(columns)
            for power in range(2, degree + 1)
            for columns in combinations_with_replacement(range(self.measured), power)
        ]
        self.scaling = centre_and_spread(X) if standardize else None
        self.product_scaling = None
        if standardize and self.products:  # powers of a scaled column are out of scale again
            self.product_scaling = centre_and_spread(self("X", X))

    def __call__(self, name: str, X: Any) -> Array:
        """The network's inputs for the argument with this name."""
        X = _scaled(inputs.examples(name, self._in_order(name, X), self.measured), self.scaling)
        if self.products:
            columns = np.ascontiguousarray(X.T)
            X = np.vstack([columns, *(columns[p].prod(axis=0) for p in self.products)]).T
        return _scaled(X, self.product_scaling)

    def product_names(self, names: list[str]) -> list[str]:
        return [
            "·".join(
                names[k] + raised(power) * (power > 1) for k, power in Counter(columns).items()
            )
            for columns in self.products
        ]

    def _in_order(self, name: str, X: Any) -> Any:
        """A DataFrame's columns are matched by name, so their order can't cause a wrong answer."""
        if self.names is None or not hasattr(X, "columns") or list(X.columns) == self.names:
            return X
        if missing := [column for column in self.names if column not in X.columns]:
            raise ValueError(f"{name} lacks the training columns {missing}. Add or rename them.")
        return X[self.names]


def feature_count(measured: int, degree: int) -> int:
    return comb(measured + degree, degree) - 1


def _scaled(X: Array, scaling: tuple[Array, Array] | None) -> Array:
    return X if scaling is None else (X - scaling[0]) / scaling[1]
