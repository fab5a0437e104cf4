"""Checks on what callers pass in. Each message names the argument and the cure."""

from numbers import Real
from typing import Any

import numpy as np

from helpers.network import Array

MOST_CLASSES = 1000


def number(name: str, value: Any, example: float) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a number, 0 or more, not {value!r}. Try {example}.")
    return float(value)


def count(name: str, value: Any, least: int, most: float = np.inf) -> int:
    if not isinstance(value, Real) or value % 1 or not least <= float(value) <= most:
        allowed = f"{least} or more" if most == np.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {allowed}, not {value!r}.")
    return int(value)  # type: ignore[call-overload]


def examples(name: str, X: Any, features: int | None = None) -> Array:
    try:
        casting: Any = "same_kind" if np.iscomplexobj(X) else "unsafe"
        X = np.asarray(X).astype(float, casting=casting, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a table of numbers with rows of equal length ({error}). "
            "Fill or drop gaps and text, or load the file with read_table."
        ) from None
    if X.size == 0:
        raise ValueError(f"{name} has no rows or no columns. Pass at least one example.")
    if X.ndim != 2:
        raise ValueError(
            f"{name} has shape {X.shape}, but must be (examples, features). Use "
            f"{name}.reshape(-1, 1) for one feature, or {name}.reshape(1, -1) for one example."
        )
    if features is not None and X.shape[1] != features:
        raise ValueError(
            f"{name} has {X.shape[1]} columns, but the training data has {features}. "
            "Pass the same features in the same order."
        )
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        raise ValueError(
            f"{name} holds NaN or infinity, first at row {row}, column {column}. "
            "Drop those rows or fill them in."
        )
    return X


def labels(name: str, y: Any, rows: int) -> Array:
    # Left to itself, NumPy would turn [1, "a"] into text, and a NaN among words into "nan".
    mixed = isinstance(y, list | tuple) and len({isinstance(label, str) for label in y}) > 1
    y = np.asarray(y, dtype=object if mixed else None)
    if y.shape[1:] == (1,):
        y = y[:, 0]
    if y.ndim != 1:
        raise ValueError(
            f"{name} has shape {y.shape}, but must hold one label for each example. "
            f"For one-hot rows, pass {name}.argmax(axis=1)."
        )
    if len(y) != rows:
        raise ValueError(
            f"{name} has {len(y)} labels, but its X has {rows} rows. Give one label for each row."
        )
    known = [_is_known(label) for label in y] if y.dtype == object else y == y
    if not np.all(known):
        raise ValueError(f"{name} is missing (NaN) at row {np.argmin(known)}. Drop such rows.")
    return y


def labelled(ending: str, X: Any, y: Any) -> tuple[Array, Array]:
    X = examples(f"X{ending}", X)
    return X, labels(f"y{ending}", y, len(X))


def _is_known(label: Any) -> bool:
    same = label == label  # False for NaN, and neither True nor False for pandas' NA
    return label is not None and (same is True or same is np.True_)


def distinct(y: Array) -> Array:
    """The different labels, sorted. Labels that can't be compared sort by how they print."""
    try:
        return np.unique(y)
    except TypeError:
        return np.array(sorted(set(y), key=repr), dtype=object)


def classes(y: Array) -> Array:
    found = distinct(y)
    if len(found) < 2:
        raise ValueError(f"y has only one class, {found[0]}. Add examples of a second class.")
    if len(found) > MOST_CLASSES or _is_measurement(found, len(y)):
        raise ValueError(
            f"y has {len(found):,} different values in {len(y):,} rows, so it looks like a "
            "measurement or an ID, and train needs classes. Cut it into a few first, as in "
            f"y > np.median(y). Real classes, up to {MOST_CLASSES:,}, can be numbered 0, 1, 2 …"
        )
    return found


def _is_measurement(found: Array, rows: int) -> bool:
    count, seldom_repeat = len(found), len(found) > max(3, 0.6 * rows)
    if not all(isinstance(label, Real) for label in found.tolist()):
        return count > 50 and seldom_repeat
    values = found.astype(float)
    if (values % 1).any():
        return count > 10 or seldom_repeat
    if values[0] in (0, 1) and values[-1] <= 1.25 * count:  # numbered, with a few absent at most
        return count > 50 and seldom_repeat
    return count > 50 or (count > 10 and seldom_repeat)


def class_numbers(name: str, y: Array, known: Array) -> Array:
    numbers = np.full(len(y), -1)
    for position, label in enumerate(known):
        numbers[y == label] = position
    if (numbers < 0).any():
        raise ValueError(
            f"{name} has the label {y.tolist()[numbers.argmin()]!r}, which the training labels "
            "lack. Split the data so that every class is in the training rows."
        )
    return numbers
