"""Mistakes that any function can have, whatever it is meant to compute."""

import dis
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from helpers.checker.calling import Case, Function
from helpers.checker.mistake import Mistake, Repair, Sign
from helpers.checker.repairs import calling_instead, functions_called
from helpers.checker.trial import Trial
from helpers.checker.values import flat_numbers, same, says_something, shapes_in


def _error_says(pattern: str) -> Sign:
    return Sign(lambda trial: trial.failure.error and re.search(pattern, str(trial.failure.error)))


def _with_arguments_swapped(trial: Trial) -> Iterator[tuple[Function, str]]:
    def swapped(function: Function, i: int, j: int, *arguments: Any) -> Any:
        order = list(arguments)
        order[i], order[j] = order[j], order[i]
        return function(*order)

    for name, function in functions_called(trial.answer).items():
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
        for i, j in combinations(range(len(parameters)), 2):
            mended = calling_instead(trial.answer, name, partial(swapped, function, i, j))
            yield mended, f"`{name}({', '.join(parameters)})`"


def _array_attribute_of_list(trial: Trial) -> bool:
    error = trial.failure.error
    is_on_list = isinstance(error, AttributeError) and isinstance(error.obj, list)
    return is_on_list and hasattr(np.ndarray, getattr(error, "name", ""))


def _decides_on_an_array(trial: Trial) -> bool:
    """NumPy's own functions give this error too, so it must come from the learner's test."""
    if "truth value of an array" not in str(trial.failure.error) or not trial.failure.stopped_at:
        return False
    frame, _ = trial.failure.stopped_at
    steps = {step.offset: step.opname for step in dis.get_instructions(frame.f_code)}
    is_test = re.search("JUMP|NOT|BOOL", steps.get(frame.f_lasti, ""))
    return bool(is_test or {"max", "min"} & set(frame.f_code.co_names))


def _one_past_the_end(trial: Trial) -> bool:
    pattern = r"index (\d+) is out of bounds for axis \d with size \1$"
    return all(re.search(pattern, str(outcome.error)) for outcome in trial.outcomes)


def list_method_used_as_value(trial: Trial) -> str:
    """The name of a method such as `append` whose result, None, is stored or returned."""
    error, code = trial.failure.error, getattr(trial.answer, "__code__", None)
    if code is None or not ("NoneType" in str(error) if error else trial.failure.value is None):
        return ""
    steps, methods = list(dis.get_instructions(code)), {}
    for before, step in zip(steps, steps[1:]):
        start = before.positions and (before.positions.lineno, before.positions.col_offset)
        is_local = before.opname.startswith(("LOAD_FAST", "LOAD_DEREF"))  # not `np.append`
        if is_local and step.argval in ("append", "insert", "extend", "reverse"):
            methods[start] = step.argval
        is_used = step.opname.startswith(("STORE_", "RETURN_VALUE"))
        if before.opname == "CALL" and start in methods and is_used:
            return methods[start]
    return ""


def _ignored_arguments(trial: Trial) -> str:
    return " or ".join(f"`{name}`" for i, name in enumerate(trial.parameters) if _ignores(trial, i))


def _ignores(trial: Trial, position: int) -> bool:
    """Change one argument, and see whether the result follows."""
    tried = False
    for case, outcome, expected in zip(trial.cases, trial.outcomes, trial.expected):
        if not says_something(outcome.value):
            continue
        for turn in (1, 2, 3):  # a count can stay the same by chance, so one try is too few
            other = (*case[:position], _varied(case[position], turn), *case[position + 1 :])
            if not same(trial.solution(*other), expected, trial.tolerance):
                again = trial.call(trial.answer, other).value
                if not np.array_equal(flat_numbers(again), flat_numbers(outcome.value)):
                    return False
                tried = True
    return tried


def _varied(argument: Any, turn: int) -> Any:
    if isinstance(argument, list):
        return [_varied(part, turn) for part in argument]
    if isinstance(argument, np.ndarray):
        is_labels = np.array_equal(argument, argument.round())
        rolled = np.roll(argument, turn, axis=0)
        rolled[:turn] = rolled[-1]
        return rolled if is_labels else rolled * 0.9
    return argument if callable(argument) else argument + turn


def _size_from_outside(trial: Trial) -> str:
    """A size that stands in two cases' shape errors, and that their arguments can't explain."""
    sizes: Counter[int] = Counter()
    for case, outcome in zip(trial.cases, trial.outcomes):
        text = str(outcome.error)
        if re.search("broadcast|mismatch|not aligned|must match|reshape", text):
            sizes.update({int(size) for size in re.findall(r"\b\d+\b", text)} - _sizes_from(case))
    return next((str(size) for size, count in sizes.most_common(1) if count > 1), "")


def _sizes_from(case: Case) -> set[int]:
    given = {size for shape in shapes_in(case) for size in shape}
    near = {0, 1} | {size + step for size in given for step in (-1, 0, 1)}
    return {a * b for a in near for b in near} | {a + b for a in near for b in near}


def changed_argument(trial: Trial) -> str:
    for case, outcome in zip(trial.cases, trial.outcomes):
        for name, before, after in zip(trial.parameters, case, outcome.arguments):
            # Adding ε and taking it away again may leave the last digit changed.
            if isinstance(before, np.ndarray | list) and not same(after, before, 1e-12):
                return name
    return ""


CHANGED_ARGUMENT = Mistake(
    "changed argument",
    "Your function changes the `{}` that it was given, so the caller's own numbers change too. "
    "Another name for an array, or a slice of it, still shares its numbers. Build a new array, "
    "or `.copy()` each array before you change it. Copying a list doesn't copy the arrays in it.",
)
NONE_FROM_A_LIST = Mistake(
    "None from a list method",
    "`{}` changes the list itself and returns None, and your code goes on with that None. "
    "Call `{}` on a line of its own, with no `=` or `return` in front.",
)
ERRORS = [
    Mistake(
        "arguments swapped",
        "In your call of {}, two of the arguments have changed places.",
        Repair(_with_arguments_swapped),
    ),
    Mistake(
        "math on an array",
        "A whole array reached a function that takes one number at a time. NumPy's own "
        "functions work on every entry at once, and those of `math` don't.",
        _error_says("arrays can be converted to Python scalars"),
    ),
    Mistake(
        "if on an array",
        "Python needs one True or False here, and it got a whole array of them. Use arithmetic, "
        "or a NumPy function that treats each entry by itself.",
        Sign(_decides_on_an_array),
    ),
    Mistake(
        "^ for **",
        "In Python, `^` is not a power. A power is written `**`.",
        _error_says(r"bitwise_xor|operand type\(s\) for \^"),
    ),
    Mistake(
        "array called",
        "A number or an array is followed by a round bracket, which Python reads as a call. "
        "To multiply, write `*`. To pick an entry, use square brackets.",
        _error_says(r"'(numpy\.\w+|int|float)' object is not callable"),
    ),
    Mistake(
        "no e",
        "Python has no `e`. e to the power t is `np.exp(t)`.",
        _error_says("name 'e' is not defined"),
    ),
    Mistake(
        "shape without brackets",
        "NumPy takes a shape as one argument, so the sizes need brackets of their own, "
        "as in `np.zeros((rows, columns))`.",
        _error_says(r"Cannot interpret '\d+' as a data type"),
    ),
    Mistake(
        "list for array",
        "A Python list is used as if it were an array. If the list holds one array a layer, "
        "loop over it or pick a layer, and do the arithmetic on the arrays.",
        _error_says("operand type.*'list'|can't multiply sequence|list indices .* not tuple"),
        Sign(_array_attribute_of_list),
    ),
    Mistake(
        "uneven join",
        "A flat array is joined to a table, and NumPy needs both to be flat or both to be tables. "
        "A column for a table has the shape (m, 1), not (m,).",
        _error_says("must have same number of dimensions"),
    ),
    Mistake(
        "past the end",
        "An index goes one past the end. Positions count from 0, so the last of n entries is "
        "number n − 1.",
        Sign(_one_past_the_end),
    ),
]
# These say less than an exercise's own mistakes do, so they are tried after them.
OUTSIDE_VALUES = [
    Mistake(
        "ignored argument",
        "Your result stays the same when {} changes. Check that the body really uses every name "
        "in the `def` line.",
        Sign(_ignored_arguments),
    ),
    Mistake(
        "outside value",
        "Your code uses an array or a count of size {}, whatever it is given. Take everything, "
        "sizes included, from the function's own arguments.",
        Sign(_size_from_outside),
    ),
]
