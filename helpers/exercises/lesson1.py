"""Lesson 1: the sigmoid and its slope."""

from functools import partial

import numpy as np

from helpers.exercises import formulas, mistakes, solutions
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Scope, Slips, Task
from helpers.exercises.judging import function_exercises
from helpers.exercises.running import Function, run
from helpers.exercises.values import flat_numbers, is_finite
from helpers.network import Array

CASES = [
    (np.array([-6.0, -2.0, -0.5, 0.25, 1.0, 3.0, 7.0]),),
    (2.0,),
    (0.0,),
    (-1.5,),
    (np.array([[-1.0, 0.5, 2.0], [4.0, -3.0, 0.0]]),),
]
SCOPES = (
    Scope(
        "arrays only",
        "Your code works on arrays, but not on a single number.",
        lambda z: np.ndim(z) > 0,
    ),
    Scope(
        "not for matrices",
        "Your code doesn't work on a matrix. NumPy's arithmetic needs no loop, whatever the shape.",
        lambda z: np.ndim(z) == 1,
    ),
    Scope(
        "numbers only",
        "Your code works on a single number, but not on an array.",
        lambda z: np.ndim(z) == 0,
    ),
)


def far_from_zero(answer: Function, limits: list[float]) -> Mistakes | str:
    """Try z = ±1000, where e to the power of one or the other is too large for a float."""
    outcome = run(answer, (np.array([-1000.0, 1000.0]),))
    if not is_finite(outcome.value):
        message = (
            "Your formula is right on paper, but far from zero it gives NaN. At z = 1000 or "
            "−1000 the exponential overflows to infinity, and infinity over infinity has no "
            "value. Use the lesson's final form, which has no exponential above the fraction bar."
        )
        return {"overflow": message}
    if isinstance(outcome.error, OverflowError):
        return "at z = −1000 your code raises OverflowError. With `np.exp` it would carry on."
    got = flat_numbers(outcome.value)
    if got.size != 2 or not np.allclose(got, limits, atol=0.01):
        return {"far from zero": f"At z = −1000 and 1000 the values should be {limits}."}
    if outcome.overflowed:
        return (
            "far from zero, as at z = −1000, NumPy will warn of an overflow. The value is still "
            "right; the last section of lesson 1 says why."
        )
    return ""


def sigmoid(slips: Slips, z: Array) -> Array:
    return formulas.sigmoid(slips, np.asarray(z))


def slope(slips: Slips, z: Array) -> Array:
    sign = formulas.factor(slips, {"slope negated": -1})
    return sign * formulas.slope(slips, np.asarray(z), sigmoid(slips, z))


EXERCISES = function_exercises(
    Task(
        solutions.sigmoid,
        hints=(
            "σ(z) is 1 divided by (1 + e to the power −z). At z = 0 it must give 0.5.",
            "`np.exp(t)` is e to the power t, for a number or for every entry of an array.",
            "Python divides before it adds, so the denominator needs brackets: `1 / (1 + ...)`.",
        ),
        cases=CASES,
        formula=sigmoid,
        mistakes=mistakes.SIGMOID
        | mistakes.E_ROUNDED
        | {
            "minus in the denominator": "The denominator has a minus where it needs a plus, "
            "so it is zero at z = 0.",
            "no 1 in the denominator": "The denominator is the exponential alone, or the 1 has "
            "slipped inside it. Without “1 +”, nothing keeps the result below 1.",
        },
        scopes=SCOPES,
        at_extremes=partial(far_from_zero, limits=[0, 1]),
    ),
    Task(
        solutions.sigmoid_slope,
        hints=(
            "The slope at z can be written with nothing but the sigmoid's value there.",
            "Compute `a = sigmoid(z)` first. The slope is a times what a still lacks to reach 1.",
        ),
        cases=CASES,
        formula=slope,
        mistakes=mistakes.SLOPE
        | mistakes.E_ROUNDED
        | {
            "no brackets": mistakes.SIGMOID["no brackets"],
            "σ′ without brackets": "The slope is zero everywhere. Without brackets, "
            "σ × 1 − σ is just σ − σ.",
            "slope negated": "The sign is flipped. The sigmoid always rises, so its slope is "
            "positive.",
        },
        scopes=SCOPES,
        at_extremes=partial(far_from_zero, limits=[0, 0]),
    ),
)
