"""Answers with no result to compare: stubs, and functions that can't be called or never return."""

import inspect
import sys
from types import FrameType
from typing import Any

from helpers import supervision
from helpers.checker.calling import MEGABYTES, Caller, Case, Function, Outcome
from helpers.checker.display import Result, block, paragraphs, wrong
from helpers.checker.failure_report import failing_line, prints
from helpers.checker.values import leaves, outline


def has_blank(value: Any) -> bool:
    return any(leaf is ... for leaf in leaves(value))


def not_attempted(key: str) -> Result:
    advice = f'Replace the `...` with your answer and run both cells. `hint("{key}")` gives a hint.'
    return Result("not attempted", advice)


def uncallable(solution: Function, answer: Any) -> Result | None:
    """Why the answer can't be called as the solution is, if it can't."""
    key, wanted = solution.__name__, list(inspect.signature(solution).parameters)
    if answer is ...:
        return not_attempted(key)
    if not callable(answer):
        message = (
            f"`check` needs your function itself, and it got {outline(answer)}. "
            f'Pass the name with no brackets after it: `check("{key}", {key})`.'
        )
        return wrong({"not a function": message})
    try:
        signature = inspect.signature(answer)
    except (TypeError, ValueError):  # NumPy's own functions may not tell
        return None
    call = f"The lessons call this function as `{key}({', '.join(wanted)})`."
    names = list(signature.parameters)
    try:
        signature.bind(*wanted)
    except TypeError:
        return wrong({"arguments": f"{call} Yours takes `({', '.join(names)})`."})
    if names != wanted and sorted(names) == sorted(wanted):
        return wrong({"arguments": f"{call} Yours takes the same arguments in another order."})
    return None


def out_of_time(outcome: Outcome) -> Result:
    message = (
        f"Your code did not finish within {supervision.SECONDS:.0f} seconds and {MEGABYTES} MB of "
        "memory, so it was stopped. Look for a loop that never ends."
    )
    where, line = failing_line(outcome)
    return wrong({"endless loop": message}, after=paragraphs(where, block(line), prints(outcome)))


def unfinished(
    key: str, answer: Function, case: Case, outcome: Outcome, call: Caller
) -> Result | None:
    """Why a failed call left nothing to compare, if it did."""
    if isinstance(outcome.error, RecursionError):
        name = outcome.stopped_at[0].f_code.co_name if outcome.stopped_at else key
        message = f"`{name}` is called again and again from inside itself, and never finishes."
        return wrong({"endless recursion": message}, after=prints(outcome))
    stub = _first_stub_called(answer, case, call)
    if stub not in (None, key, getattr(answer, "__name__", None)):
        message = (
            f"Your `{key}` calls `{stub}`, which isn't written yet. Finish `{stub}` first, or "
            "copy in its solution. Run that cell, then check this one again."
        )
        return Result("not attempted", paragraphs(message, prints(outcome)))
    if has_blank(outcome.value) or isinstance(outcome.error, NotImplementedError):
        return Result("not attempted", paragraphs(not_attempted(key).message, prints(outcome)))
    if "'ellipsis'" in str(outcome.error):
        return Result("not attempted", "Your code uses a value that is still `...`. Fill it in.")
    if outcome.error is not None or outcome.value is not None:
        return None
    if str(outcome.printout):
        message = (
            "Your function prints, but it returns None. `print` only shows a value on the "
            "screen; `return` hands it to the code that called the function."
        )
        return wrong({"print for return": message}, after=prints(outcome))
    # Any arithmetic on a bare object raises, so only an empty body gets through this call.
    if call(answer, tuple(object() for _ in case)).error is None:
        return not_attempted(key)
    message = "Your function returns None. Every way through it must end by returning the result."
    return wrong({"no return": message})


def _first_stub_called(answer: Function, case: Case, call: Caller) -> str | None:
    """The name of the first function that gives back `...` or raises NotImplementedError."""
    names = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and value is ... and supervision.is_learners(frame):
            names.append(frame.f_code.co_name)

    if sys.getprofile() is not None:  # a profiler is at work, and Python has room for only one
        return None
    sys.setprofile(watch)
    try:
        outcome = call(answer, case)
    finally:
        sys.setprofile(None)
    if isinstance(outcome.error, NotImplementedError) and outcome.stopped_at:
        names.append(outcome.stopped_at[0].f_code.co_name)
    return names[0] if names else None
