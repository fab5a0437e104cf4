"""Mistakes that show in a shape: one that is returned, or two that NumPy refuses to combine.

A task's first case has sizes that all differ, so each number in an error message says where it
came from: 19 can only be m, and 7 can only be n + 1.
"""

import re
from typing import NamedTuple

import numpy as np

from helpers.exercises import mistakes
from helpers.exercises.cases import SIZES
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Task, Trial
from helpers.exercises.running import Case
from helpers.exercises.values import Shape, as_numbers, is_list, leaves, same_shape

SHAPE = r"\(([\d, ]*)\)"
ERRORS = (
    ("*", rf"broadcast together with shapes {SHAPE} {SHAPE}"),
    ("*", rf"from shape {SHAPE} into shape {SHAPE}"),
    ("*", rf"with shape {SHAPE} doesn't match the broadcast shape {SHAPE}"),
    ("@", r"size (\d+) is different from (\d+)"),
    ("@", r"not aligned: (\d+) \(dim \d\) != (\d+)"),
    ("index", r"index (\d+) is out of bounds for axis \d with size (\d+)"),
    ("stack", r"has size (\d+) and the array at index \d+ has size (\d+)"),
    ("reshape", rf"array of size (\d+) into shape {SHAPE}"),
)


class Clash(NamedTuple):
    operation: str
    left: Shape
    right: Shape


def clash_in(error: BaseException | None) -> Clash | None:
    for operation, pattern in ERRORS:
        if found := re.search(pattern, str(error)):
            left, right = (tuple(map(int, re.findall(r"\d+", text))) for text in found.groups())
            return Clash(operation, left, right)
    return None


def size_names(task: Task) -> dict[int, str]:
    """{19: "m", 6: "n", 7: "n+1", …}, for the letters that occur in this task."""
    present = {size for shape in _shapes((*task.cases[0], task.expected[0])) for size in shape}
    return {1: "1"} | {
        size + step: f"{letter}{step:+}" if step else letter
        for letter, size in SIZES.items()
        if present & {size, size + 1}
        for step in (-1, 0, 1, 2)
    }


def telling_failure(trial: Trial) -> int | None:
    """The first failed case, provided that its sizes all differ."""
    cases, index = trial.task.cases, trial.failed[0]
    return index if _shapes(cases[index]) == _shapes(cases[0]) else None


def clashing_shapes(trial: Trial) -> Mistakes:
    index, names = telling_failure(trial), size_names(trial.task)
    clash = None if index is None else clash_in(trial.outcomes[index].error)
    if clash is None or not names.keys() >= {*clash.left, *clash.right}:
        return {}
    left, right = ("".join(names[size][0] for size in shape if size > 1) for shape in clash[1:])
    if clash.operation == "*":
        return _entry_by_entry(clash, left, right)
    if clash.operation == "@" and left != right:
        return mistakes.PRODUCT_ORDER
    if clash.operation == "@" and left != "m":
        return mistakes.ROW_DROPPED if left == "K" else mistakes.NO_ONES
    if clash.operation == "index" and left == right == "m":
        return mistakes.PAST_THE_EXAMPLES
    return {}


def _entry_by_entry(clash: Clash, left: str, right: str) -> Mistakes:
    """`left` and `right` spell the two shapes in letters: "mh" is (m, h) or (m, h + 1)."""
    if left == right:
        differing = {letter for letter, a, b in zip(left, clash.left, clash.right) if a != b}
        if "h" in differing and "K" not in left:
            return mistakes.BIAS_NOT_DROPPED
        if "m" in left:
            return {}
        return mistakes.BIAS_ENTRY_MISSING if left[-1] in differing else mistakes.ROW_DROPPED
    if left == right[::-1]:
        return mistakes.PRODUCT_ORDER if "m" in left else mistakes.TRANSPOSED
    if len(left) == len(right) == 2 and left[0] == right[0] == "m":
        return mistakes.LAYERS_MIXED
    if len(left) == len(right) == 2 and "m" not in left + right:
        return mistakes.MATRICES_MIXED
    return {} if "m" in (left, right) and len(left) == len(right) else mistakes.STAR_FOR_AT


def foreign_size(trial: Trial) -> Mistakes:
    index, names = telling_failure(trial), size_names(trial.task)
    clash = None if index is None else clash_in(trial.outcomes[index].error)
    if clash is None or len(names) == 1:
        return {}
    flattened = {a * b for a in names for b in names}
    if not (foreign := [size for size in clash.left + clash.right if size not in flattened | {0}]):
        return {}
    message = (
        f"Your code uses an array or a count of size {foreign[0]}, and none of the arguments in "
        "this call has that size. It comes from a notebook variable or a fixed number. "
        "Take everything, sizes included, from the function's own arguments."
    )
    return {"outside value": message}


def returned_shape(trial: Trial) -> Mistakes:
    if not trial.task.wrong_shapes or (index := telling_failure(trial)) is None:
        return {}
    got, expected = trial.outcomes[index].value, trial.task.expected[index]
    pairs = [(got, expected)]
    if isinstance(expected, list):
        pairs = list(zip(got, expected)) if is_list(got) and len(got) == len(expected) else []
    names = size_names(trial.task)
    for part, wanted in pairs:
        numbers = as_numbers(part)
        if numbers is not None and not same_shape(numbers, wanted):
            spelt = ", ".join(names.get(size, "?") for size in numbers.shape if size > 1)
            return trial.task.wrong_shapes.get(spelt, {})
    return {}


def _shapes(case: Case) -> list[Shape]:
    return [leaf.shape for leaf in leaves(case) if isinstance(leaf, np.ndarray)]
