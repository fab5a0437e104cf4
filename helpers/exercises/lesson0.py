"""Lesson 0: a one-line warm-up."""

from helpers.exercises import cases, formulas, mistakes, probes, solutions
from helpers.exercises.exercise import Task
from helpers.exercises.judging import function_exercises

NOT_ADDED = {
    "no sum": "The products are not added up, so the result is an array. "
    "`*` only multiplies; `@` multiplies and adds up."
}

EXERCISES = function_exercises(
    Task(
        solutions.weighted_sum,
        hints=(
            "`theta` has one entry more than `x`. The extra one, `theta[0]`, is the bias.",
            "`theta[1:]` lines up with `x`, and `@` multiplies two such arrays and adds up.",
        ),
        cases=[(cases.numbers(n + 1), cases.numbers(n)) for n in (cases.N, 2, 3)],
        formula=formulas.weighted_sums,
        mistakes=mistakes.BIAS,
        wrong_shapes=dict.fromkeys(["n", "n+1"], NOT_ADDED),
        probes=[probes.expects_ones],
        scopes=[cases.TWO_FEATURES],
    )
)
