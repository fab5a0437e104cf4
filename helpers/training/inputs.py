"""Checks on what callers pass in. Each message names the argument and the cure."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.network import Array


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
        X = np.asarray(X).astype(float, casting="same_kind" if np.iscomplexobj(X) else "unsafe")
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


def labels(name: str, y: Any, rows: int) -> NDArray[Any]:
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


def _is_known(label: Any) -> bool:
    same = label == label  # False for NaN, and neither True nor False for pandas' NA
    return label is not None and (same is True or same is np.True_)


def classes(y: NDArray[Any]) -> NDArray[Any]:
    """The distinct labels, sorted. Labels that can't be compared sort by how they print."""
    try:
        found = np.unique(y)
    except TypeError:
        found = np.array(sorted(set(y), key=repr), dtype=object)
    if len(found) < 2:
        raise ValueError(f"y has only one class, {found[0]}. Add examples of a second class.")
    if y.dtype.kind == "f" and len(found) > 50 and (found % 1).any():
        raise ValueError(
            f"y has {len(found)} different values, so it looks like a measurement. "
            "Cut it into classes first, as in y > np.median(y)."
        )
    return found


def class_numbers(name: str, y: NDArray[Any], known: NDArray[Any]) -> NDArray[np.intp]:
    numbers = np.full(len(y), -1)
    for position, label in enumerate(known):
        numbers[y == label] = position
    if numbers.min() < 0:
        raise ValueError(
            f"{name} has the label {y.tolist()[numbers.argmin()]!r}, which the training labels "
            "lack. Split the data so that every class is in the training rows."
        )
    return numbers


def hidden_sizes(hidden: Any) -> tuple[int, ...]:
    widths = hidden if np.iterable(hidden) else [hidden]
    return tuple(count("Each size in hidden, as in hidden=(4,),", width, 1) for width in widths)


def start(thetas: Any, features: int, class_count: int) -> list[Array]:
    try:
        matrices = [np.array(theta, dtype=float) for theta in thetas]
    except (TypeError, ValueError):
        matrices = []
    if not matrices or any(theta.ndim != 2 or not theta.size for theta in matrices):
        raise ValueError(
            "thetas must be a list with one matrix a layer, each (units out, units in + 1). "
            "For a single unit, pass [theta.reshape(1, -1)]."
        )
    inputs = features
    for position, theta in enumerate(matrices):
        if theta.shape[1] != inputs + 1:
            raise ValueError(
                f"thetas[{position}] has shape {theta.shape}, but must be "
                f"{(len(theta), inputs + 1)}: a bias column, then one for each of {inputs} inputs."
            )
        if not np.isfinite(theta).all():
            raise ValueError(f"thetas[{position}] holds NaN or infinity. Start from real numbers.")
        inputs = len(theta)
    if inputs != class_count and (inputs, class_count) != (1, 2):
        raise ValueError(
            f"thetas[-1] has {inputs} rows, but y has {class_count} classes. "
            "Give it one row a class, or a single row for two classes."
        )
    return matrices


class Unfinished(ValueError):
    """The learner's gradient function is still a stub."""


def gradients(returned: Any, thetas: Sequence[Array]) -> Any:
    """What a learner's gradient function returned, if it has the shape of the weights."""
    if returned is ...:
        raise Unfinished("The gradient function isn't written yet. Once it is, run this again.")
    wanted = [theta.shape for theta in thetas]
    shapes = [np.shape(part) for part in returned] if np.iterable(returned) else repr(returned)
    if shapes != wanted:
        raise ValueError(
            f"gradient must return one array a layer, shaped {wanted}, but it returned {shapes}. "
            "Use check(...) on it to see why."
        )
    return returned
