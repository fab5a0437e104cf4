"""Watching the NumPy operations that an answer performs, and changing one of them.

This works on the arrays that the answer is given, so it needs none of the learner's source.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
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
    place: tuple[CodeType, int] | None  # the learner's code, and the instruction in it
    line: int
    failed: bool = True

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        return [getattr(operand, "shape", ()) for operand in self.operands]


Replacement = Callable[..., Any]  # (the NumPy function, *its operands) -> the result to use


def watching(
    answer: Function,
    seen: list[Operation],
    change: tuple[Operation, Replacement] | None = None,
) -> Function:
    """The answer, made to add its operations to `seen`. `change` replaces one of them."""

    def perform(function: Any, operands: Any, options: dict[str, Any]) -> Any:
        def original(*arrays: Any) -> Any:
            return function(*arrays, **{name: plain(value) for name, value in options.items()})

        operation = _describe(function, plain(list(operands)))
        if len(seen) < MOST_OPERATIONS:
            seen.append(operation)
        if change and (change[0].place, change[0].symbol) == (operation.place, operation.symbol):
            result = change[1](original, *operation.operands)
        else:
            result = original(*operation.operands)
        operation.failed = False
        return _viewed_as(Watched, result)

    def plain(value: Any) -> Any:
        return _viewed_as(np.ndarray, value)

    class Watched(np.ndarray):
        def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
            function = ufunc if method == "__call__" else getattr(ufunc, method)
            return perform(function, operands, options)

        def __array_function__(self, function: Any, _: Any, operands: Any, options: Any) -> Any:
            return perform(function, operands, options)

        def dot(self, other: Any) -> Any:  # type: ignore[override]
            return np.dot(self, other)

    return lambda *case: answer(*_viewed_as(Watched, case))


def _describe(function: Any, operands: list[Any]) -> Operation:
    symbol = SYMBOLS.get(function.__name__, function.__name__)
    frame = inspect.currentframe()
    while frame and not is_learners(frame):
        frame = frame.f_back
    if frame is None:
        return Operation(symbol, operands, None, 0)
    return Operation(symbol, operands, (frame.f_code, frame.f_lasti), frame.f_lineno)


def _viewed_as(kind: type[np.ndarray], value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_viewed_as(kind, part) for part in value)
    return value.view(kind) if isinstance(value, np.ndarray) else value
