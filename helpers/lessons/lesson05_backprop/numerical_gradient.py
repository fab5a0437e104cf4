"""Lesson 5's last exercise: measuring a gradient by nudging each weight."""

from dataclasses import dataclass

import numpy as np

from helpers import network
from helpers.checker.exercise import Exercise
from helpers.checker.mistake import Mistake, RightOnly, Sign
from helpers.checker.trial import Trial
from helpers.checker.values import ratio, same
from helpers.lessons.sample_inputs import numbers
from helpers.network import Array

USUAL_EPSILONS = 10.0 ** -np.arange(3, 8)


@dataclass(frozen=True)
class Curve:
    """A function to differentiate. Each entry's slope depends on all the other entries."""

    power: int

    @property
    def formula(self) -> str:
        return f"lambda t: np.sum(t**{self.power}) + np.sin(np.sum(t))"

    def __call__(self, theta: Array) -> float:
        return np.sum(np.power(theta, self.power)) + np.sin(np.sum(theta))


def too_small_by(factors: Array) -> Sign:
    def seen(trial: Trial) -> bool:
        factor = ratio(trial.outcomes[0].value, trial.expected[0])
        return bool(np.isclose(factor / factors, 1, rtol=0.01).any())

    return Sign(seen)


def f_sees_one_point(trial: Trial) -> bool:
    (f, theta), points = trial.arguments, []

    def recording(point: Array) -> float:
        points.append(np.array(point))
        return f(point)

    outcome = trial.call(trial.answer, (recording, theta))
    are_twins = [same(up, down, 1e-12) for up, down in zip(points[::2], points[1::2])]
    return outcome.error is None and len(are_twins) == theta.size and all(are_twins)


def is_central(trial: Trial) -> str:
    # At the bottom of a steep, even valley, a central difference is 0 and a one-sided one isn't.
    valley = (lambda t: 1e9 * np.sum(np.square(t)) + np.sum(t), np.zeros(2))
    if same(trial.call(trial.answer, valley).value, np.ones(2), 0.01):
        return ""
    return (
        "your difference seems to be one-sided, so its error is about ε. Nudging both ways and "
        "dividing by 2ε brings that down to about ε², which makes a much sharper check."
    )


NUMERICAL_GRADIENT = Exercise(
    network.numerical_gradient,
    hints=(
        "For one weight: move it up by ε, and down by ε. The slope is the difference in `f` "
        "over the distance between the two, 2ε.",
        "`np.ndindex(theta.shape)` visits every position in an array of any shape.",
        "For each position, make an array of zeros with ε at that position. Add it to "
        "`theta` and subtract it from `theta`, so that `theta` itself never changes.",
    ),
    cases=[(Curve(3), numbers(3)), (Curve(2), numbers(2, 3)), (Curve(4), numbers(2, 2, 3))],
    mistakes=[
        Mistake(
            "all at once",
            "Every weight is nudged at once, which gives the sum of all the slopes. "
            "Nudge one weight at a time.",
            {"nudge[index]": "nudge[...]"},
            {"return gradient": "return gradient.sum()"},
        ),
        Mistake(
            "whole rows",
            "In a matrix, a whole row is nudged at once, since a single index picks a row. "
            "Visit every entry by itself.",
            {"np.ndindex(theta.shape)": "range(len(theta))"},
        ),
        Mistake(
            "nudge not reset",
            "Each slope includes all those before it, because the earlier nudges are still in "
            "place. Start each weight from a fresh nudge.",
            {"nudge = np.zeros(theta.shape)": "nudge = epsilon * (gradient != 0)"},
        ),
        Mistake(
            "divided by ε",
            "The slopes are twice too large. A step of ε each way puts the two points 2ε apart.",
            {"(2 * epsilon)": "epsilon"},
        ),
        Mistake(
            "half the distance",
            "The slopes are half what they should be: you divide by twice the distance between "
            "the two points that `f` is given.",
            {"f(theta - nudge)": "f(theta)"},
        ),
        Mistake(
            "difference negated",
            "The sign is flipped. A slope is the value after the step up, minus the value after "
            "the step down.",
            {"gradient[index] = ": "gradient[index] = -"},
        ),
        Mistake(
            "flattened",
            "The slopes come in one flat row. Shape them like `theta`.",
            {"return gradient": "return gradient.ravel()"},
        ),
        Mistake(
            "same point twice",
            "`f` is given the same point twice, so each difference is zero. One point must be "
            "nudged up and one down, each in its own array: a second name is not a copy.",
            Sign(f_sees_one_point),
        ),
        Mistake(
            "/2*ε",
            "The difference is multiplied by ε. Python reads `/ 2 * eps` from left to right, "
            "so the denominator needs brackets.",
            too_small_by(USUAL_EPSILONS**2),
        ),
        Mistake(
            "not divided",
            "You return the difference in `f`. A slope is that difference over the distance moved.",
            too_small_by(2 * USUAL_EPSILONS),
        ),
        Mistake(
            "one shape only",
            "Your code works for some shapes of `theta` only. It must visit every entry of any.",
            RightOnly(lambda f, theta: theta.ndim == 1),
            RightOnly(lambda f, theta: theta.ndim == 2),
        ),
    ],
    tolerance=1e-3,  # any sensible ε is right
    at_extremes=is_central,
)
