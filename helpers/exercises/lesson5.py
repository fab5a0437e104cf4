"""Lesson 5: the two kinds of δ, backprop, and a numerical gradient to check it with."""

from dataclasses import dataclass

import numpy as np

from helpers.exercises import cases, formulas, mistakes, probes, solutions
from helpers.exercises.cases import H, K, M, N
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Scope, Slips, Task, Trial
from helpers.exercises.judging import function_exercises
from helpers.exercises.running import Case, Function, run
from helpers.exercises.values import same
from helpers.network import Array

PER_EXAMPLE = {
    "δ divided by m": "δ is divided by m. It belongs to one example; the average comes later, "
    "in the gradient."
}
NOT_PER_EXAMPLE = {"δ summed": "δ is added up. Keep one number for each example and each unit."}


def at_output(m: int, sizes: tuple[int, ...]) -> Case:
    thetas, X, Y, _ = cases.network(m, sizes, 0)
    return solutions.forward(thetas, X)[-1], Y


def at_hidden(m: int, sizes: tuple[int, ...]) -> Case:
    thetas, X, Y, _ = cases.network(m, sizes, 0)
    _, A, outputs = solutions.forward(thetas, X)
    return thetas[1], outputs - Y, A


def z_behind(A: Array) -> Array:
    return np.log(A / (1 - A))


def output_delta(slips: Slips, A: Array, Y: Array) -> Array:
    scale = formulas.factor(slips, {"δ divided by m": 1 / len(A)})
    A = formulas.sigmoid((), A) if "sigmoid again" in slips else A
    return scale * formulas.output_delta(slips, z_behind(A), A, Y)


def hidden_delta(slips: Slips, Theta: Array, delta: Array, A: Array) -> Array:
    scale = formulas.factor(slips, {"δ divided by m": 1 / len(A), "δ negated": -1})
    return scale * formulas.hidden_delta(slips, Theta, delta, z_behind(A), A)


@dataclass(frozen=True)
class Curve:
    """A function to differentiate. Each entry's slope depends on all the other entries."""

    power: int

    @property
    def formula(self) -> str:
        return f"lambda t: np.sum(t**{self.power}) + np.sin(np.sum(t))"

    def __call__(self, theta: Array) -> float:
        return np.sum(np.power(theta, self.power)) + np.sin(np.sum(theta))


def numerical_gradient(slips: Slips, f: Curve, theta: Array) -> Array:
    slopes = solutions.numerical_gradient(f, theta)
    if "all at once" in slips:
        slopes = np.full_like(slopes, slopes.sum())
    if "whole rows" in slips:
        slopes.T[:] = slopes.reshape(len(slopes), -1).sum(axis=1)
    if "nudge not reset" in slips:
        slopes = slopes.cumsum().reshape(theta.shape)
    factors = {
        "divided by ε": 2,
        "half the distance": 1 / 2,
        "difference negated": -1,
        "same point twice": 0,
    }
    slopes = slopes * formulas.factor(slips, factors)
    return slopes.ravel() if "flattened" in slips else slopes


def epsilon_left_in(trial: Trial) -> Mistakes:
    """Is the result too small by ε² or by 2ε, for any of the usual choices of ε?"""
    factor = probes.ratio(trial.outcomes[0].value, trial.task.expected[0])
    epsilons = 10.0 ** -np.arange(3, 8)
    if np.isclose(factor / epsilons**2, 1, rtol=0.01).any():
        return {
            "/2*ε": "The difference is multiplied by ε. Python reads `/ 2 * eps` from left to "
            "right, so the denominator needs brackets."
        }
    if np.isclose(factor / (2 * epsilons), 1, rtol=0.01).any():
        return {
            "not divided": "You return the difference in `f`. A slope is that difference over "
            "the distance moved."
        }
    return {}


def is_central(answer: Function) -> str:
    # At the bottom of a steep, even valley, a central difference is 0 and a one-sided one isn't.
    outcome = run(answer, (lambda t: 1e9 * np.sum(np.square(t)) + np.sum(t), np.zeros(2)))
    if same(outcome.value, np.ones(2), 0.01):
        return ""
    return (
        "your difference seems to be one-sided, so its error is about ε. Nudging both ways and "
        "dividing by 2ε brings that down to about ε², which makes a much sharper check."
    )


ALL_AT_ONCE = {
    "all at once": "Every weight is nudged at once, which gives the sum of all the slopes. "
    "Nudge one weight at a time."
}

EXERCISES = function_exercises(
    Task(
        solutions.output_delta,
        hints=(
            "By the chain rule, δ is ∂loss/∂a times ∂a/∂z.",
            "∂loss/∂a is (a − y) / (a(1 − a)), and ∂a/∂z is a(1 − a). Multiply, and cancel.",
        ),
        cases=[at_output(M, (N, K)), at_output(3, (2, 2)), at_output(4, (2, 1))],
        formula=output_delta,
        mistakes=mistakes.OUTPUT_DELTA
        | PER_EXAMPLE
        | {
            "sigmoid again": "`A` goes through the sigmoid again. It holds activations already.",
        },
        wrong_shapes=dict.fromkeys(["", "m", "K"], NOT_PER_EXAMPLE),
    ),
    Task(
        solutions.hidden_delta,
        hints=(
            "A hidden unit collects the δ of each unit that it feeds, times the weight between "
            "them. Then it scales the total by its own slope.",
            "Drop the bias column of `Theta_next`, which leaves (units, hidden). `delta_next` is "
            "(m, units), so `@` gives (m, hidden).",
            "`A` is σ(z) already, so the slope is `A * (1 - A)`. Multiply entry by entry.",
        ),
        cases=[at_hidden(M, (N, H, K)), at_hidden(3, (1, 2, 1)), at_hidden(5, (2, 4, 2))],
        formula=hidden_delta,
        mistakes=mistakes.HIDDEN_DELTA
        | PER_EXAMPLE
        | {"δ negated": "The sign is flipped. Is the slope a(a − 1) where it should be a(1 − a)?"},
        wrong_shapes={"m, h+1": mistakes.BIAS_NOT_DROPPED, "h, m": mistakes.PRODUCT_ORDER}
        | dict.fromkeys(["", "m", "h"], NOT_PER_EXAMPLE),
    ),
    Task(
        solutions.backprop,
        hints=(
            "Run `forward`, and start from the output's δ. Then walk the layers from last to "
            "first: find this layer's gradient, then the δ of the layer before.",
            "`thetas[i]` reads `activations[i]`. Put a column of ones in front of those, and the "
            "gradient is `delta.T @` that, divided by m. Its shape is that of `thetas[i]`.",
            "Add λ/m times the weights to every column but the first. While i > 0, the next δ "
            "is `hidden_delta(thetas[i], delta, activations[i])`. List the first layer first.",
        ),
        cases=cases.NETWORKS,
        formula=formulas.gradients,
        mistakes=mistakes.BACKWARD
        | mistakes.GRADIENT
        | mistakes.AVERAGE_OF_OUTPUTS
        | mistakes.PENALTY_OF_LAYERS
        | mistakes.REVERSED
        | mistakes.TRANSPOSED,
        wrong_shapes={
            "h+1, n+1": mistakes.BIAS_NOT_DROPPED,
            "h, n": mistakes.BIAS_ENTRY_MISSING,
            "K, h": mistakes.BIAS_ENTRY_MISSING,
            "K, h+1": mistakes.REVERSED,
            "n+1, h": mistakes.TRANSPOSED,
            "h+1, K": mistakes.TRANSPOSED,
        },
        probes=[probes.expects_ones, probes.fixed_m],
        scopes=[cases.WITHOUT_PENALTY, *cases.DEPTHS],
        parts=["The hidden layer's gradient", "The output layer's gradient"],
    ),
    Task(
        solutions.numerical_gradient,
        hints=(
            "For one weight: move it up by ε, and down by ε. The slope is the difference in `f` "
            "over the distance between the two, 2ε.",
            "`np.ndindex(theta.shape)` visits every position in an array of any shape.",
            "For each position, make an array of zeros with ε at that position. Add it to "
            "`theta` and subtract it from `theta`, so that `theta` itself never changes.",
        ),
        cases=[
            (Curve(3), cases.numbers(3)),
            (Curve(2), cases.numbers(2, 3)),
            (Curve(4), cases.numbers(2, 2, 3)),
        ],
        formula=numerical_gradient,
        mistakes=ALL_AT_ONCE
        | {
            "whole rows": "In a matrix, a whole row is nudged at once: `theta[i]` is a row. "
            "Visit every entry by itself.",
            "nudge not reset": "Each slope includes all those before it, because the earlier "
            "nudges are still in place. Start each weight from a fresh nudge.",
            "divided by ε": "The slopes are twice too large. The two points are 2ε apart.",
            "half the distance": "The slopes are half what they should be: you divide by 2ε, but "
            "the points are only ε apart. One of them is still `theta` itself.",
            "difference negated": "The sign is flipped. A slope is the value after the step up, "
            "minus the value after the step down.",
            "same point twice": "Every slope is zero, as it is when `f` sees the same point "
            "twice. `plus = theta` makes no copy, so a nudge up and a nudge down cancel.",
            "flattened": "The slopes are right, but in one flat row. Shape them like `theta`.",
        },
        tolerance=1e-3,  # any sensible ε is right
        wrong_shapes={"": ALL_AT_ONCE},
        probes=[epsilon_left_in],
        scopes=[
            Scope(
                "flat theta only",
                "Your code works for a flat `theta` only. It must visit every entry of any shape.",
                lambda f, theta: theta.ndim == 1,
            ),
            Scope(
                "matrices only",
                "Your code works for a matrix only. It must visit every entry of any shape.",
                lambda f, theta: theta.ndim == 2,
            ),
        ],
        at_extremes=is_central,
    ),
)
