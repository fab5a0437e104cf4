"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from helpers.exercises.display import Mistakes, Result
from helpers.exercises.running import Case, Function, Outcome, run
from helpers.exercises.values import same

Slips = tuple[str, ...]  # the names of the mistakes that a formula is asked to make


@dataclass(frozen=True)
class Exercise:
    key: str
    source: str
    hints: Sequence[str]
    judge: Callable[[Any], Result]


@dataclass(frozen=True)
class Scope:
    """Some of the cases, and what it means when an answer is right on those alone."""

    name: str
    message: str
    covers: Callable[..., bool]


@dataclass(frozen=True, eq=False)
class Task:
    """A function to write, and how to recognize the ways in which it goes wrong."""

    solution: Function
    hints: Sequence[str]
    cases: Sequence[Case]  # the first has the sizes in `cases.SIZES`, and λ = 0
    formula: Function  # formula(slips, *case): the solution, with a switch for each mistake
    mistakes: Mistakes
    tolerance: float = 1e-6
    wrong_shapes: dict[str, Mistakes] = field(default_factory=dict)  # "(m,)" -> what it means
    probes: Sequence[Callable[["Trial"], Mistakes]] = ()  # experiments on a wrong answer
    scopes: Sequence[Scope] = ()
    parts: Sequence[str] = ()  # what to call each item of the first case's result
    at_extremes: Callable[[Function], Mistakes | str] | None = None  # a mistake, or else a tip

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @cached_property
    def expected(self) -> list[Any]:
        return [self.solution(*case) for case in self.cases]


class Trial:
    """An answer, and what it did on each of a task's cases."""

    def __init__(self, task: Task, answer: Function) -> None:
        self.task, self.answer = task, answer
        self.outcomes: list[Outcome] = [run(answer, case) for case in task.cases]
        self.failed = [i for i, value in enumerate(task.expected) if not self.gave(i, value)]

    def gave(self, index: int, value: Any) -> bool:
        return same(self.outcomes[index].value, value, self.task.tolerance)
