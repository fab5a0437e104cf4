"""Lesson 2: the cost, its gradient and one step of descent."""

from functools import partial

import numpy as np

from helpers import network
from helpers.checker.exercise import Exercise
from helpers.checker.mistake import Mistake, Sign
from helpers.checker.trial import Trial
from helpers.lessons.lesson00_start.exercises import BIAS, NO_ONES, PRODUCTS, TWO_FEATURES
from helpers.lessons.lesson01_sigmoid.exercises import NO_BRACKETS, SIGN_OF_Z
from helpers.lessons.lesson02_logistic import cost_mistakes, gradient_mistakes
from helpers.lessons.lesson02_logistic.average_and_penalty_mistakes import AVERAGE, PENALTY
from helpers.lessons.sample_inputs import UNITS, M, N, numbers

CONFIDENT = (np.array([0.5, 50.0]), np.array([[-1.0], [1.0], [2.0]]), np.array([0, 1, 0]), 0.0)


def flat_times_table(trial: Trial) -> bool:
    shapes = set(trial.clash.shapes) if trial.clash and trial.clash.symbol == "*" else set()
    return shapes in ({(M,), (M, N)}, {(M,), (M, N + 1)})


BIAS_OUTSIDE = Mistake(
    "bias outside the sigmoid",
    "The bias is added after the sigmoid. It is part of z, so it goes inside.",
    {"sigmoid(theta[0] + ": "theta[0] + sigmoid("},
    {"Theta[:, 0] + ": "", "sigmoid(Z)": "Theta[:, 0] + sigmoid(Z)"},
)
IN_BOTH = [
    BIAS_OUTSIDE,
    cost_mistakes.COLUMN_AGAINST_ROW,
    cost_mistakes.NO_SIGMOID,
    NO_ONES,
    *PRODUCTS,
    *BIAS,
    *AVERAGE,
    *PENALTY,
    TWO_FEATURES,
]
GRADIENT_ADDED = Mistake(
    "gradient added",
    "The step goes uphill, so the cost would rise. The gradient points towards higher cost, "
    "and the step must go against it.",
    {"- alpha": "+ alpha"},
)

EXERCISES = [
    Exercise(
        network.logistic_cost,
        hints=(
            "Work in three steps: the m probabilities h, then their m losses, then the average "
            "of those plus the penalty.",
            "`X` has no column of ones, so z is `theta[0] + X @ theta[1:]`. One example's loss "
            "is −y·log(h) − (1 − y)·log(1 − h).",
            "The penalty is λ/(2m) times the sum of the squares of `theta[1:]`. "
            "In Python, the 2m needs brackets.",
        ),
        cases=UNITS,
        mistakes=[*IN_BOTH, *cost_mistakes.COST],
        tolerance=cost_mistakes.ROOM_FOR_EPSILON,
        at_extremes=partial(cost_mistakes.log_of_zero, saturated=CONFIDENT),
    ),
    Exercise(
        network.logistic_gradient,
        hints=(
            "Each weight's slope is the error h − y times that weight's input, averaged over "
            "the examples. The bias's input is 1.",
            "Put a column of ones in front of `X`, which makes it (m, n + 1). Its transpose, `@` "
            "the m errors, gives all n + 1 sums at once.",
            "Divide those sums by m. Then add λ/m times the weight to every entry but the first.",
        ),
        cases=UNITS,
        mistakes=[
            gradient_mistakes.TARGET_MINUS_OUTPUT,
            *IN_BOTH,
            SIGN_OF_Z,
            NO_BRACKETS,
            *gradient_mistakes.OUTPUT_DELTA,
            *gradient_mistakes.BIAS_GRADIENT,
            *gradient_mistakes.PULL,
            Mistake(
                "flat times table",
                "m numbers are multiplied, entry by entry, with a table of m rows. NumPy lines a "
                "flat array up with a table's columns, not its rows. `@` can do this sum.",
                Sign(flat_times_table),
            ),
            Mistake(
                "summed the wrong way",
                "The result is one number, or has entries for each example. The gradient has one "
                "slope for each entry of `theta`: add up over the examples, and only over them.",
                Sign(lambda trial: trial.shape == () or M in (trial.shape or ())),
            ),
            Mistake(
                "column against theta",
                "A column of shape (n + 1, 1) meets a flat array of shape (n + 1,), and NumPy "
                "broadcasts the two into a square table. Keep everything flat, like `theta`.",
                Sign(lambda t: {(N + 1,), (N + 1, 1)} in [set(op.shapes) for op in t.operations]),
            ),
        ],
    ),
    Exercise(
        network.descent_step,
        hints=(
            "The gradient points uphill. Move the other way, by α times the gradient.",
            "Return a new array. `theta -= ...` would change the caller's weights as well.",
        ),
        cases=[
            (numbers(n + 1), numbers(n + 1, seed=1), alpha)
            for n, alpha in ((N, 0.3), (2, 0.1), (1, 2.0))
        ],
        mistakes=[
            GRADIENT_ADDED,
            TWO_FEATURES,
            Mistake(
                "α left out",
                "The step is the whole gradient. `alpha` should scale it.",
                {"alpha * ": ""},
            ),
            Mistake(
                "divided by α",
                "You divide by α. A larger α should make a larger step.",
                {"alpha * gradient": "gradient / alpha"},
            ),
            Mistake(
                "only the move",
                "You return the step alone. Return the weights after that step.",
                {"return theta": "return 0"},
                {"return theta - ": "return "},
            ),
            Mistake(
                "α on theta too",
                "α multiplies the weights as well. It scales only the gradient.",
                {"return theta": "return alpha * theta"},
            ),
            Mistake(
                "bias kept",
                "The bias doesn't move. It is spared from the penalty, not from descent.",
                {"* gradient": "* np.append(0, gradient[1:])"},
            ),
        ],
    ),
]
