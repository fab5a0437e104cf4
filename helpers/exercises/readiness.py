"""Answers that can't be compared yet: stubs, and functions that can't be called or return None."""

import inspect
from typing import Any

from helpers.exercises.display import Result, wrong
from helpers.exercises.running import Case, Function, Outcome, first_stub_called, run
from helpers.exercises.values import leaves, outline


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


def unfinished(key: str, answer: Function, case: Case, outcome: Outcome) -> Result | None:
    """Why a failed call left nothing to compare, if it did."""
    stub = first_stub_called(answer, case)
    if stub not in (None, key, getattr(answer, "__name__", None)):
        message = (
            f"Your `{key}` calls `{stub}`, which isn't written yet. Finish `{stub}` first, or "
            "copy in its solution. Run that cell, then check this one again."
        )
        return Result("not attempted", message)
    if has_blank(outcome.value) or isinstance(outcome.error, NotImplementedError):
        return not_attempted(key)
    if outcome.error is not None:
        if "'ellipsis'" in str(outcome.error):
            return Result(
                "not attempted", "Your code uses a value that is still `...`. Fill it in."
            )
        return None
    if outcome.value is not None:
        return None
    if outcome.printed:
        message = (
            "Your function prints, but it returns None. `print` only shows a value on the "
            "screen; `return` hands it to the code that called the function."
        )
        return wrong({"print for return": message})
    # Any arithmetic on a bare object raises, so only an empty body gets through this call.
    on_bare_objects = run(answer, tuple(object() for _ in case))
    if on_bare_objects.error is None:
        return not_attempted(key)
    message = (
        "Your function does its work and then returns None. "
        "Every way through it must end in `return`, followed by the result."
    )
    return wrong({"no return": message})
