"""The plain facts about a wrong answer: what went in, what came back, what was expected."""

import numpy as np

from helpers.exercises.display import block, paragraphs
from helpers.exercises.exercise import Trial
from helpers.exercises.probes import ratio
from helpers.exercises.running import error_report
from helpers.exercises.values import flat_numbers, is_finite, is_list, leaves, outline, same, show


def smallest_failure(trial: Trial) -> str:
    task = trial.task
    index = min(trial.failed, key=lambda i: flat_numbers(task.cases[i]).size)
    outcome, expected = trial.outcomes[index], task.expected[index]
    inputs = block("\n".join(map(show, task.parameters, task.cases[index])))
    if outcome.error is not None:
        return paragraphs(error_report(outcome.error), "The smallest input that fails:", inputs)
    return paragraphs(
        _difference(trial, index),
        "The smallest input that fails:",
        inputs,
        "What came back, and what was expected:",
        block(f"{show('yours', outcome.value)}\n{show('expected', expected)}"),
    )


def _difference(trial: Trial, index: int) -> str:
    value, expected = trial.outcomes[index].value, trial.task.expected[index]
    got, wanted = flat_numbers(value), flat_numbers(expected)
    if outline(value) != outline(expected):
        numbers_right = same(got, wanted, trial.task.tolerance)
        opening = "The numbers are right, but your" if numbers_right else "Your"
        return f"{opening} function returns {outline(value)}. It should return {outline(expected)}."
    if not is_finite(value):
        return (
            "Your result holds NaN or infinity. Those come from dividing by zero, "
            "or from the logarithm of a number that isn't positive."
        )
    if same(value, expected, 0.005):
        return "Your result is close, but further off than the computer's own rounding explains."
    everywhere = [
        flat_numbers([o.value for o in trial.outcomes]),
        flat_numbers(trial.task.expected),
    ]
    factor = ratio(*everywhere)
    if np.isfinite(factor) and factor:
        return f"On every input, your result is {factor:.4g} times the right one."
    return "Your result differs from the right one."


def first_failure(trial: Trial) -> str:
    """The error or the wrong shape behind a named mistake, if there is one."""
    task, index = trial.task, trial.failed[0]
    outcome, expected = trial.outcomes[index], task.expected[index]
    shapes = [
        f"`{name}` {' and '.join(str(array.shape) for array in leaves(argument))}"
        for name, argument in zip(task.parameters, task.cases[index])
        if isinstance(argument, np.ndarray | list)
    ]
    call = f"The shapes in that call: {', '.join(shapes)}." if shapes else ""
    if outcome.error is not None:
        return paragraphs(error_report(outcome.error), call)
    if outline(outcome.value) == outline(expected):
        return ""
    return f"You returned {outline(outcome.value)}, where {outline(expected)} was expected. {call}"


def right_and_wrong_parts(trial: Trial) -> str:
    """For a result with several parts, such as one gradient a layer: which ones are off."""
    task, got = trial.task, trial.outcomes[0].value
    if not task.parts or not is_list(got) or len(got) != len(task.parts):
        return ""
    good = [same(part, wanted, task.tolerance) for part, wanted in zip(got, task.expected[0])]
    if all(good) or not any(good):
        return ""
    verdicts = [f"{part} is right." for part, ok in zip(task.parts, good) if ok]
    return " ".join(verdicts + [f"{part} is not." for part, ok in zip(task.parts, good) if not ok])
