"""An answer, and what it did on each of an exercise's cases."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from helpers.checker.calling import Caller, Case, Function, Outcome
from helpers.checker.operations import Operation, watching
from helpers.checker.values import Shape, as_numbers, same, shapes_in


class Trial:
    def __init__(
        self, answer: Function, solution: Function, cases: Sequence[Case], tolerance: float
    ) -> None:
        self.answer, self.solution, self.cases, self.tolerance = answer, solution, cases, tolerance
        self.parameters = list(inspect.signature(solution).parameters)
        self.expected = [solution(*case) for case in cases]
        self.call = Caller()
        self.outcomes = [self.call(answer, case) for case in cases]
        self.failed = [i for i, value in enumerate(self.expected) if not self.gave(i, value)]
        # The first case has sizes that all differ, so a shape says which array it belongs to.
        self.telling = [i for i, case in enumerate(cases) if shapes_in(case) == shapes_in(cases[0])]

    def gave(self, index: int, value: Any) -> bool:
        return same(self.outcomes[index].value, value, self.tolerance)

    @property
    def failure(self) -> Outcome:
        return self.outcomes[self.failed[0]]

    @property
    def arguments(self) -> Case:
        """The telling case that `operations`, `clash` and `shape` describe."""
        return self.cases[self.telling[-1]]

    @cached_property
    def operations(self) -> list[Operation]:
        return self.operations_on(self.telling[-1])

    def operations_on(self, index: int) -> list[Operation]:
        seen: list[Operation] = []
        self.call(watching(self.answer, seen), self.cases[index])
        return seen

    @cached_property
    def clash(self) -> Operation | None:
        return self.clash_on(self.telling[-1])

    def clash_on(self, index: int) -> Operation | None:
        """The operation that stopped the answer because two shapes didn't fit, if one did."""
        if not isinstance(self.outcomes[index].error, ValueError) or self.call.is_out_of_time:
            return None
        last = self.operations_on(index)[-1:]
        return next((one for one in last if one.failed and len(one.operands) == 2), None)

    @property
    def shape(self) -> Shape | None:
        """The shape of the array that came back, without its sizes of 1."""
        numbers = as_numbers(self.outcomes[self.telling[-1]].value)
        return None if numbers is None else numbers.squeeze().shape
