"""Is there anything left to learn? Look for a pattern in the errors that a network still makes.

Errors that are only noise have nothing to do with the features, or with the errors next door.
"""

from functools import cached_property

import numpy as np

from helpers.network import Array

MOST_ROWS = 2000  # a sample of this size shows any pattern that is worth a sentence
MOST_COMPARED, NEIGHBOURS = 600, 5  # finding neighbours compares every row with every other


class Leftovers:
    """`columns` has a row for each feature and `errors` one for each output, as in passes.py."""

    def __init__(self, columns: Array, errors: Array) -> None:
        if columns.shape[1] > MOST_ROWS:
            sample = _sample(columns.shape[1], MOST_ROWS)
            columns, errors = columns.take(sample, axis=1), errors.take(sample, axis=1)
        columns = columns[np.ptp(columns, axis=1) > 0]
        centres = columns.mean(axis=1)
        offsets = columns - centres[:, None]
        spreads = np.sqrt(np.mean(offsets**2, axis=1))
        self._scaled = offsets / spreads[:, None]
        self._errors = errors - errors.mean(axis=1, keepdims=True)
        # Large or far-off features make the valley narrow. Tiny ones need enormous weights.
        self.large = (np.hypot(centres, spreads) > 10) | (abs(centres) > 12 * spreads + 0.5)
        mostly_constant = np.abs(self._scaled).mean(axis=1) < 0.5  # like a digit's corner pixel
        self.tiny = (spreads < 0.1) & (np.ptp(columns, axis=1) < 0.5) & ~mostly_constant
        # A truth table is too short for statistics, and has no noise: every error counts.
        self._truth_table = errors.shape[1] <= 16 and all(len(set(c)) == 2 for c in columns)

    @property
    def show_a_pattern(self) -> bool:
        return bool(self.trends.any() or self.clustered)

    @cached_property
    def trends(self) -> Array:
        """For each feature, whether the errors rise or fall with it."""
        return _follows(self._errors, self._scaled)

    @cached_property
    def curved(self) -> bool:
        """Whether the errors rise or fall with a product of two of the first few features."""
        few = self._scaled[:10]
        first, second = np.triu_indices(len(few))
        return self._truth_table or bool(_follows(self._errors, few[first] * few[second]).any())

    @cached_property
    def clustered(self) -> bool:
        """Whether rows that lie close together have like errors, more than chance allows."""
        points, errors = self._scaled.T, self._errors.T
        if len(points) > MOST_COMPARED:
            sample = _sample(len(points), MOST_COMPARED)
            points, errors = points[sample], errors[sample] - errors[sample].mean(axis=0)
        rows, others = _neighbours(points)
        agreement = np.sum(errors[rows] * errors[others], axis=1)
        return self._truth_table or bool(agreement.sum() > 3 * np.linalg.norm(agreement))


def _sample(rows: int, size: int) -> Array:
    return np.random.default_rng(0).choice(rows, size, replace=False)


def _follows(errors: Array, columns: Array) -> Array:
    """For each column, whether some output's errors go with it more than chance allows."""
    columns = columns - columns.mean(axis=1, keepdims=True)
    totals, squares, squared_errors = columns @ errors.T, columns**2, errors**2
    # Two estimates of a total's variance by chance. Rare classes can fool either, but not both.
    overall = np.outer(squares.mean(axis=1), squared_errors.sum(axis=1))
    variance = np.maximum(overall, squares @ squared_errors.T)
    return (totals**2 > 2 * np.log(100 * totals.size) * variance).any(axis=1)


def _neighbours(points: Array) -> tuple[Array, Array]:
    """The row numbers of each pair in which one point is among the nearest to the other."""
    count, rows = len(points), np.arange(len(points))
    distances = points @ (-2 * points.T)
    distances += np.sum(points**2, axis=1)  # squared, less a constant in each row
    nearest, pairs = rows, []
    for _ in range(min(NEIGHBOURS, count - 1)):
        distances[rows, nearest] = np.inf
        nearest = distances.argmin(axis=1)
        pairs.append(np.minimum(rows, nearest) * count + np.maximum(rows, nearest))
    return np.divmod(np.unique(pairs), count)
