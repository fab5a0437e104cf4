"""Judging `starting_weights`, which has no single right result: any sensible random start does."""

from itertools import pairwise
from typing import Any

import numpy as np

from helpers.exercises import solutions
from helpers.exercises.display import Mistakes, Result, right, wrong
from helpers.exercises.readiness import uncallable, unfinished
from helpers.exercises.running import error_report, run
from helpers.exercises.values import as_numbers, flat_numbers, is_list, outline

NETWORKS = ((2, 4, 2), (3, 6, 5, 1), (5, 3))


def judge_start(answer: Any) -> Result:
    if problem := uncallable(solutions.starting_weights, answer):
        return problem
    for sizes in NETWORKS:
        case = (sizes, np.random.default_rng(0))
        outcome, call = run(answer, case), f"In that call, `sizes` was {sizes}."
        if problem := unfinished("starting_weights", answer, case, outcome):
            return problem
        if outcome.error is not None:
            return wrong({}, error_report(outcome.error), call)
        if found := _wrong_shapes(outcome.value, sizes) or _poor_start(outcome.value):
            return wrong(found, after=call)

    first, again, other = (
        flat_numbers(run(answer, (NETWORKS[0], np.random.default_rng(seed))).value)
        for seed in (0, 0, 1)
    )
    if np.array_equal(first, other) or not np.array_equal(first, again):
        message = (
            "The weights don't come from `rng`. Draw them from that argument, so that the same "
            "seed repeats a run and another seed gives another start."
        )
        return wrong({"ignored argument": message})
    tip = "weights this small make the units nearly alike, so learning starts slowly. Try ±1."
    return right("Every unit starts out different.", tip if np.abs(first).max() < 0.1 else "")


def _wrong_shapes(thetas: Any, sizes: tuple[int, ...]) -> Mistakes:
    wanted = [(units, n + 1) for n, units in pairwise(sizes)]
    layers = [as_numbers(Theta) for Theta in thetas] if is_list(thetas) else []
    shapes = [None if Theta is None else Theta.shape for Theta in layers]
    if shapes == wanted:
        return {}
    facts = f"You returned {outline(thetas)}. The shapes should be {', '.join(map(str, wanted))}."
    if shapes == [shape[::-1] for shape in wanted]:
        return {"transposed": f"The matrices are transposed: each unit needs a row. {facts}"}
    if shapes == [(units, columns - 1) for units, columns in wanted]:
        return {"no bias column": f"The matrices lack a column for the biases. {facts}"}
    return {"shapes": f"Each layer needs one matrix, (units out, units in + 1). {facts}"}


def _poor_start(thetas: Any) -> Mistakes:
    weights = flat_numbers(thetas)
    if not weights.any():
        return {
            "zeros": "Every weight is zero. The hidden units then compute the same thing and get "
            "the same gradient, so they stay identical however long you train."
        }
    # Output units have targets of their own to tell them apart. Hidden units have only their start.
    if any(len(np.unique(np.asarray(Theta)[:, 1:], axis=0)) < len(Theta) for Theta in thetas[:-1]):
        return {
            "identical units": "Hidden units start with identical weights. They get the same "
            "gradient at every step, so the layer acts as one unit. Each weight needs a random "
            "number of its own."
        }
    if not np.abs(weights).mean() < 4:
        return {
            "too large": "The weights are so large that the units start saturated, where σ′ is "
            "nearly zero and they hardly learn. Keep them around ±1."
        }
    return {}
