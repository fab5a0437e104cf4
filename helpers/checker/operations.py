"""Watching the NumPy operations that an answer performs, and changing some of them.

This works on the arrays that the answer is given, so it needs none of the learner's source.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.checker.calling import Function
from helpers.supervision import is_learners

MOST_OPERATIONS = 2000
SYMBOLS = {"add": "+", "subtract": "-", "multiply": "*", "equal": "==", "matmul": "@", "dot": "@"}


@dataclass
class Operation:
    symbol: str  # "+", "@" and so on, or else NumPy's name, such as "log"
    operands: list[Any]
    place: object  # the same each time that one step of the learner's code is performed
    line: str  # in words, for a message
    failed: bool = True

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        return [getattr(operand, "shape", ()) for operand in self.operands]

    @property
    def joins_arrays(self) -> bool:
        return len(self.shapes) == 2 and all(self.shapes) and self.place is not None


Replacement = Callable[..., Any]  # (the NumPy function, *its operands) -> the result to use


def watching(
    answer: Function, seen: list[Operation], changes: dict[Any, Replacement] | None = None
) -> Function:
    """The answer, made to add its operations to `seen`.

    `changes` replaces operations on two arrays, given by (symbol, place) or (symbol, line).
    """

    def perform(function: Any, operands: Any, options: dict[str, Any]) -> Any:
        def original(*arrays: Any) -> Any:
            return function(*arrays, **{name: plain(value) for name, value in options.items()})

        operation = _describe(function, operands)
        if not changes and len(seen) < MOST_OPERATIONS:
            # Copies, because later steps may change the arrays, and a view would keep `seen` alive.
            operation.operands = _each_array(np.array, list(operands))
            seen.append(operation)
        targets = [(operation.symbol, operation.place), (operation.symbol, operation.line)]
        replacements = [changes[target] for target in targets if changes and target in changes]
        if replacements and operation.joins_arrays:
            result = replacements[0](original, *plain(operands))
        else:
            result = original(*plain(operands))
        operation.failed = False
        return watched(result)

    def plain(value: Any) -> Any:
        return _each_array(np.asarray, value)

    def watched(value: Any) -> Any:
        return _each_array(lambda array: array.view(Watched), value)

    class Watched(np.ndarray):
        def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
            function = ufunc if method == "__call__" else getattr(ufunc, method)
            return perform(function, operands, options)

        def __array_function__(self, function: Any, _: Any, operands: Any, options: Any) -> Any:
            return perform(function, operands, options)

        def dot(self, other: Any) -> Any:  # type: ignore[override]
            return np.dot(self, other)

    return lambda *case: answer(*watched(case))


def _describe(function: Any, operands: list[Any]) -> Operation:
    symbol = SYMBOLS.get(function.__name__, function.__name__)
    frame = inspect.currentframe()
    while frame and not is_learners(frame):
        frame = frame.f_back
    if frame is None:
        return Operation(symbol, operands, None, "")
    line = f"At line {frame.f_lineno} of `{frame.f_code.co_name}`"
    return Operation(symbol, operands, (frame.f_code, frame.f_lasti), line)


def _each_array(change: Function, value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_each_array(change, part) for part in value)
    return change(value) if isinstance(value, np.ndarray) else value
