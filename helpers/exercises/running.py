"""Calling the learner's function so that nothing it does leaks into the notebook."""

import io
import linecache
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np

from helpers.exercises.display import block, paragraphs
from helpers.exercises.values import tidy

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call

LIBRARIES = {"helpers", "numpy", "pandas", "scipy", *sys.stdlib_module_names}


@dataclass
class Outcome:
    arguments: Case  # the copies that the function was given, as it left them
    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    overflowed: bool = False


def run(function: Function, case: Case) -> Outcome:
    outcome, output = Outcome(deepcopy(case)), io.StringIO()
    with (
        redirect_stdout(output),
        redirect_stderr(output),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="ignore", over="warn"),
        _random_state_kept(),
    ):
        warnings.simplefilter("always")
        try:
            outcome.value = function(*outcome.arguments)
        except (Exception, SystemExit) as error:
            outcome.error = error
    outcome.printed = bool(output.getvalue())
    outcome.overflowed = any("overflow" in str(warning.message) for warning in caught)
    return outcome


@contextmanager
def _random_state_kept() -> Iterator[None]:
    state = np.random.get_state()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(state)  # noqa: NPY002


def first_stub_called(function: Function, case: Case) -> str | None:
    """The name of the first function that gives back `...` or raises NotImplementedError."""
    names = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and value is ...:
            names.append(frame.f_code.co_name)

    if sys.getprofile() is not None:  # a profiler is at work, and Python has room for only one
        return None
    sys.setprofile(watch)
    try:
        error = run(function, case).error
    finally:
        sys.setprofile(None)
    if isinstance(error, NotImplementedError):
        names += [frame.f_code.co_name for frame, _ in _own_frames(error)[-1:]]
    return names[0] if names else None


def error_report(error: BaseException) -> str:
    """The error and the learner's line that raised it."""
    lines, where = [tidy(f"{type(error).__name__}: {error}")], "Your code stopped with an error:"
    if frames := _own_frames(error):
        frame, number = frames[-1]
        where = f"Your code stopped at line {number}, in `{frame.f_code.co_name}`:"
        lines.insert(0, tidy(linecache.getline(frame.f_code.co_filename, number)))
    return paragraphs(where, block("\n".join(line for line in lines if line)))


def _own_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    return [
        (frame, number)
        for frame, number in walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in LIBRARIES
    ]
