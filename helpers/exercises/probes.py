"""Experiments that call a wrong answer again, with other inputs, to find out what it does."""

from typing import Any

import numpy as np

from helpers.exercises import mistakes
from helpers.exercises.cases import M
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Trial
from helpers.exercises.formulas import with_ones
from helpers.exercises.running import Case, Function, run
from helpers.exercises.slips import matching_slips
from helpers.exercises.values import as_numbers, flat_numbers, is_finite, same


def ignored_argument(trial: Trial) -> Mistakes:
    """Change one argument at a time, and see whether the result follows."""
    ignored = [f"`{name}`" for i, name in enumerate(trial.task.parameters) if _ignores(trial, i)]
    if not ignored:
        return {}
    message = (
        f"Your result stays the same when {' or '.join(ignored)} changes. Either it is left out, "
        "or a notebook variable or a fixed number stands in its place, which can be right for "
        "one input only. Compare the names in the body with those in the `def` line."
    )
    return {"ignored argument": message}


def _ignores(trial: Trial, position: int) -> bool:
    task, tried = trial.task, False
    for case, outcome, expected in zip(task.cases, trial.outcomes, task.expected):
        if not flat_numbers(outcome.value).size or not is_finite(outcome.value):
            continue
        for turn in (1, 2, 3):  # a count can stay the same by chance, so one try is too few
            other = _replace(case, position, _varied(case[position], turn))
            if not same(task.solution(*other), expected, task.tolerance):
                again = run(trial.answer, other).value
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
        return rolled if is_labels else rolled * 0.9
    return argument if callable(argument) else argument + turn


def _replace(case: Case, position: int, argument: Any) -> Case:
    return (*case[:position], argument, *case[position + 1 :])


def expects_ones(trial: Trial) -> Mistakes:
    """Does the answer work once its second argument comes with the ones?"""

    def given_ones(weights: Any, inputs: Any, *rest: Any) -> Any:
        return trial.answer(weights, with_ones(inputs), *rest)

    others = matching_slips(Trial(trial.task, given_ones), pairs=False)
    return {} if others is None else mistakes.NO_ONES | others


def column_against_row(trial: Trial) -> Mistakes:
    """Follow the arrays that are computed from the arguments, and see whether one is m × m."""
    shapes = set()

    class Followed(np.ndarray):
        def __array_finalize__(self, source: Any) -> None:
            shapes.add(self.shape)

    case = trial.task.cases[0]
    run(trial.answer, tuple(a.view(Followed) if isinstance(a, np.ndarray) else a for a in case))
    return mistakes.COLUMN_AGAINST_ROW if (M, M) in shapes else {}


def fixed_m(trial: Trial) -> Mistakes:
    """Work out what the loss and the penalty were each divided by. Is it always the same?"""
    divisors: dict[str, dict[int, float]] = {"the average": {}, "the penalty": {}}
    task = trial.task
    for case, outcome, expected in zip(task.cases, trial.outcomes, task.expected):
        m, lam = len(case[1]), case[-1]
        if not lam:
            continue
        unpenalized = (*case[:-1], 0.0)
        got, wanted = flat_numbers(outcome.value), flat_numbers(expected)
        got_loss = flat_numbers(run(trial.answer, unpenalized).value)
        loss = flat_numbers(task.solution(*unpenalized))
        if not got.size == got_loss.size == wanted.size:
            return {}
        divisors["the average"][m] = m / ratio(got_loss, loss)
        divisors["the penalty"][m] = m / ratio(got - got_loss, wanted - loss)
    for part, by_m in divisors.items():
        found = np.array(list(by_m.values()))
        if 1.5 < found[0] < 1e6 and np.allclose(found, found[0].round(), rtol=1e-3):
            message = (
                f"In {part} you divide by {found[0]:.0f}, however many examples there are. "
                "That m is a notebook variable or a fixed number. Count the rows of the `X` "
                "that was passed in, with `len`."
            )
            return {"fixed m": message}
    return {}


def ratio(got: Any, expected: Any) -> np.float64:
    """The one factor that turns `expected` into `got`, or NaN if there is none."""
    got, expected = as_numbers(got), np.asarray(expected)
    if got is None or got.shape != expected.shape:
        return np.float64("nan")
    factor = np.float64(np.sum(got * expected) / np.sum(expected * expected))
    return factor if same(got, factor * expected, 1e-4) else np.float64("nan")


def log_of_negative(trial: Trial) -> Mistakes:
    if not np.isnan(flat_numbers(trial.outcomes[0].value)).any():
        return {}
    message = (
        "The cost is NaN on ordinary inputs, which is what the logarithm of a negative number "
        "gives. Both the prediction and 1 minus the prediction must lie between 0 and 1. They "
        "don't if the sigmoid is left out, or if its denominator has no brackets."
    )
    return {"log of a negative": message}


def log_of_zero(answer: Function, saturated: Case) -> str:
    """A tip for a right cost that breaks down once an output is rounded to exactly 0 or 1."""
    outcome = run(answer, saturated)
    if outcome.error is None and is_finite(outcome.value):
        return ""
    return (
        "on a very confident prediction the sigmoid rounds to exactly 0 or 1, and log(0) makes "
        "this cost NaN or infinite. That won't happen in the exercises. To rule it out, keep "
        "the probabilities just inside 0 and 1 with `np.clip`."
    )
