"""Comparing and describing whatever an answer returns."""

import re
from typing import Any

import numpy as np

from helpers.network import Array

Shape = tuple[int, ...]


def as_numbers(value: Any) -> Array | None:
    """A number, list or array as an array of floats. None if it is anything else."""
    try:
        array = np.asarray(value)
        if array.dtype == object:
            array = np.asarray(array.tolist())
    except Exception:  # rows of different lengths, or an object with ideas of its own
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def is_list(value: Any) -> bool:
    """Whether the value holds its parts side by side, as `thetas` holds one matrix a layer."""
    if isinstance(value, np.ndarray):
        return value.ndim > 2 or (value.dtype == object and value.ndim > 0)
    return isinstance(value, list | tuple)


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Equal in shape, and in value to within a share of the largest expected number."""
    if isinstance(expected, list | tuple):
        has_parts = is_list(got) or (isinstance(got, np.ndarray) and got.ndim > 0)
        if not has_parts or len(got) != len(expected):
            return False
        return all(same(part, wanted, tolerance) for part, wanted in zip(got, expected))
    if expected is None:
        return got is None
    got, expected = as_numbers(got), np.asarray(expected, float)
    if got is None or not (got.shape == expected.shape or (got.size, expected.ndim) == (1, 0)):
        return False
    finite = np.isfinite(expected)
    if not finite.all():  # some mistakes give NaN, and then the answer must give it too
        alike = np.array_equal(np.isfinite(got).ravel(), finite.ravel())
        return alike and same(got.ravel()[finite.ravel()], expected[finite], tolerance)
    allowed = tolerance * np.abs(expected).max(initial=0) + 1e-15
    return bool((np.abs(got - expected) <= allowed).all())


def ratio(got: Any, expected: Any) -> np.float64:
    """The one factor that turns `expected` into `got`, or NaN if there is none."""
    got, expected = as_numbers(got), np.asarray(expected)
    if got is None or got.shape != expected.shape:
        return np.float64("nan")
    factor = np.float64(np.sum(got * expected) / np.sum(expected * expected))
    return factor if same(got, factor * expected, 1e-4) else np.float64("nan")


def resembles(got: Any, *arrays: Array) -> bool:
    """Whether `got` is one of these arrays, perhaps transposed or scaled."""
    return any(abs(ratio(got, turned)) > 0 for array in arrays for turned in (array, array.T))


def shapes_in(value: Any) -> list[Shape]:
    return [leaf.shape for leaf in leaves(value) if isinstance(leaf, np.ndarray)]


def leaves(value: Any, depth: int = 4) -> list[Any]:
    """Everything inside nested lists. The depth is limited because a list can hold itself."""
    if is_list(value) and depth:
        return [leaf for part in value for leaf in leaves(part, depth - 1)]
    return [value]


def flat_numbers(value: Any) -> Array:
    """Every number in the value, in one row."""
    arrays = [as_numbers(leaf) for leaf in leaves(value)]
    return np.concatenate([[], *(array.ravel() for array in arrays if array is not None)])


def is_finite(value: Any) -> bool:
    return bool(np.isfinite(flat_numbers(value)).all())


def says_something(value: Any) -> bool:
    """NaN, and nothing but zeros, have too many causes to be evidence of one."""
    return is_finite(value) and bool(flat_numbers(value).any())


def outline(value: Any, depth: int = 2) -> str:
    """What kind of thing the value is: "a number", "an array of shape (3, 2)"."""
    if isinstance(value, list) and not value:
        return "an empty list"
    if is_list(value) and len(value) and all(isinstance(part, np.ndarray) for part in value):
        return f"a list of arrays shaped [{', '.join(str(part.shape) for part in value[:5])}]"
    if is_list(value) and depth and (_holds_arrays(value) or as_numbers(value) is None):
        parts = "; ".join(outline(part, depth - 1) for part in value[:5])
        return f"a list of {len(value)} ({parts})"
    if (numbers := as_numbers(value)) is None:
        return "None" if value is None else f"something of type {type(value).__name__}"
    return f"an array of shape {numbers.shape}" if numbers.ndim else "a number"


def show(name: str, value: Any, depth: int = 2) -> str:
    """`name = value`, with each matrix of a list on lines of its own."""
    if is_list(value) and depth and _holds_arrays(value):
        return "\n".join(show(f"{name}[{i}]", part, depth - 1) for i, part in enumerate(value[:5]))
    prefix = f"{name} = "
    if as_numbers(value) is None:
        return prefix + tidy(getattr(value, "formula", None) or outline(value))
    return prefix + np.array2string(
        np.asarray(value),
        max_line_width=88,
        threshold=60,
        edgeitems=3,
        separator=", ",
        prefix=prefix,
        formatter={"float_kind": "{:.6g}".format},
    )


def _holds_arrays(value: Any) -> bool:
    return any(isinstance(leaf, np.ndarray) for leaf in leaves(value))


def tidy(text: str) -> str:
    """Shorten text from the learner's code, and drop addresses, which change at every run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text).strip()
    return text if len(text) <= 300 else text[:300] + "…"
