"""Calling the learner's function so that it ends, and nothing it does leaks into the notebook."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from time import perf_counter
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np

from helpers import supervision
from helpers.supervision import Printout, TooSlow, is_learners, supervised

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call

MEGABYTES = 200  # for one call; the cases are tiny


@dataclass
class Outcome:
    arguments: Case  # the copies that the function was given, as it left them
    value: Any = None
    error: BaseException | None = None
    printout: Printout = field(default_factory=Printout)
    overflowed: bool = False

    @property
    def stopped_at(self) -> tuple[FrameType, int] | None:
        """The learner's frame and line number that the error came from."""
        frames = walk_tb(self.error.__traceback__ if self.error else None)
        return next((found for found in reversed(list(frames)) if is_learners(found[0])), None)


class OutOfTime(Exception):
    """Its one argument is the Outcome of the call that was stopped."""


class Caller:
    """Makes all the calls of one `check`, which share one time limit."""

    def __init__(self) -> None:
        self.deadline = perf_counter() + supervision.SECONDS

    @property
    def is_out_of_time(self) -> bool:
        return perf_counter() > self.deadline

    def __call__(self, function: Function, case: Case) -> Outcome:
        outcome, seconds = Outcome(deepcopy(case)), self.deadline - perf_counter()
        with warnings.catch_warnings(), np.errstate(all="ignore", over="call"):
            warnings.simplefilter("ignore")
            before = np.seterrcall(lambda *_: setattr(outcome, "overflowed", True))
            try:
                outcome.value = supervised(
                    function, outcome.arguments, outcome.printout, seconds, MEGABYTES
                )
            except (Exception, SystemExit) as error:
                outcome.error = error
            finally:
                np.seterrcall(before)
        if isinstance(outcome.error, TooSlow):
            raise OutOfTime(outcome)
        return outcome


@contextmanager
def random_state_kept() -> Iterator[None]:
    state = np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002
