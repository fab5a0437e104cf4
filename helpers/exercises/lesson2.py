"""Lesson 2: the cost, its gradient and one step of descent."""

import numpy as np

from helpers.exercises import cases, formulas, mistakes, probes, solutions
from helpers.exercises.cases import M, N
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Slips, Task, Trial
from helpers.exercises.judging import function_exercises
from helpers.exercises.running import Function, run
from helpers.exercises.shapes import clash_in
from helpers.network import Array

PROBES = (probes.column_against_row, probes.expects_ones, probes.fixed_m)
SCOPES = (cases.WITHOUT_PENALTY, cases.TWO_FEATURES)

ONE_SLOPE = {
    "one number": "Everything is added up into one number. The gradient has a slope for each "
    "entry of `theta`, so add up over the examples only."
}
ONE_PER_EXAMPLE = {
    "wrong axis": "There is one number for each example. The gradient has a slope for each entry "
    "of `theta`: multiply each error by its inputs, and add up over the examples."
}


def cost(slips: Slips, theta: Array, X: Array, y: Array, lam: float) -> float:
    return formulas.cost(slips, [theta[None]], X, y[:, None], lam)


def gradient(slips: Slips, theta: Array, X: Array, y: Array, lam: float) -> Array:
    return formulas.gradients(slips, [theta[None]], X, y[:, None], lam)[0][0]


def step(slips: Slips, theta: Array, gradient: Array, alpha: float) -> Array:
    rate = formulas.pick(slips, {"α left out": 1, "divided by α": 1 / alpha}, alpha)
    move = -rate * gradient * formulas.factor(slips, {"gradient added": -1})
    if "bias kept" in slips:
        move[0] = 0
    starts = {"only the move": 0 * theta, "α on theta too": alpha * theta}
    return formulas.pick(slips, starts, theta) + move


def losses_plus_squares(trial: Trial) -> Mistakes:
    """The m losses are added to the n squared weights, so neither was summed first."""
    clash = clash_in(trial.outcomes[trial.failed[0]].error)
    if clash and {clash.left, clash.right} in ({(M,), (N,)}, {(M,), (N + 1,)}):
        return mistakes.PENALTY_NOT_SUMMED
    return {}


def table_of_errors(trial: Trial) -> Mistakes:
    """An m × m table of errors gives the same shape as `*` for `@`, but other numbers."""
    for m in (M, N, N + 1):  # if m equals one of these, adding the penalty doesn't raise
        theta, X, y, lam = cases.unit(m, N, 0.0)
        got = run(trial.answer, (theta, X, y, lam)).value
        table = solutions.layer(theta[None], X) - y
        sums = [formulas.with_ones(X).T @ errors for errors in (table, table.T)]
        if any(np.isfinite(probes.ratio(got, candidate)) for candidate in sums):
            return mistakes.COLUMN_AGAINST_ROW
    return {}


def when_confident(answer: Function) -> str:
    X, y = np.array([[-1.0], [1.0], [2.0]]), np.array([0, 1, 0])
    return probes.log_of_zero(answer, (np.array([0.5, 50.0]), X, y, 0.0))


EXERCISES = function_exercises(
    Task(
        solutions.logistic_cost,
        hints=(
            "Work in three steps: the m probabilities h, then their m losses, then the average "
            "of those plus the penalty.",
            "`X` has no column of ones, so z is `theta[0] + X @ theta[1:]`. One example's loss "
            "is −y·log(h) − (1 − y)·log(1 − h).",
            "The penalty is λ/(2m) times the sum of the squares of `theta[1:]`. "
            "In Python, the 2m needs brackets.",
        ),
        cases=cases.UNITS,
        formula=cost,
        mistakes=mistakes.COST | mistakes.BROADCAST,
        tolerance=cases.ROOM_FOR_EPSILON,
        wrong_shapes={"m": mistakes.NO_SUM, "m, m": mistakes.COLUMN_AGAINST_ROW}
        | dict.fromkeys(["n", "n+1"], mistakes.PENALTY_NOT_SUMMED),
        probes=[*PROBES, losses_plus_squares, probes.log_of_negative],
        scopes=SCOPES,
        at_extremes=when_confident,
    ),
    Task(
        solutions.logistic_gradient,
        hints=(
            "Each weight's slope is the error h − y times that weight's input, averaged over "
            "the examples. The bias's input is 1.",
            "Put a column of ones in front of `X`, which makes it (m, n + 1). Its transpose, `@` "
            "the m errors, gives all n + 1 sums at once.",
            "Divide those sums by m. Then add λ/m times the weight to every entry but the first.",
        ),
        cases=cases.UNITS,
        formula=gradient,
        mistakes=mistakes.GRADIENT | mistakes.BROADCAST,
        wrong_shapes={"": ONE_SLOPE, "m": ONE_PER_EXAMPLE, "n": mistakes.BIAS_ENTRY_MISSING}
        | dict.fromkeys(["m, n", "m, n+1", "n, m", "n+1, m"], mistakes.STAR_FOR_AT)
        | {"n+1, n+1": mistakes.COLUMN_AGAINST_THETA},
        probes=[*PROBES, table_of_errors],
        scopes=SCOPES,
    ),
    Task(
        solutions.descent_step,
        hints=(
            "The gradient points uphill. Move the other way, by α times the gradient.",
            "Return a new array. `theta -= ...` would change the caller's weights as well.",
        ),
        cases=[
            (cases.numbers(n + 1), cases.numbers(n + 1, seed=1), alpha)
            for n, alpha in ((N, 0.3), (2, 0.1), (1, 2.0))
        ],
        formula=step,
        mistakes=mistakes.STEP
        | {
            "α left out": "The step is the whole gradient. `alpha` should scale it.",
            "divided by α": "You divide by α. A larger α should make a larger step.",
            "only the move": "You return the step alone. Return the weights after that step.",
            "α on theta too": "α multiplies the weights as well. It scales only the gradient.",
            "bias kept": "The bias doesn't move. It is spared from the penalty, not from descent.",
        },
        scopes=[cases.TWO_FEATURES],
    ),
)
