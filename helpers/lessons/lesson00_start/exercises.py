"""Lesson 0: a weighted sum, and the mistakes with a bias or a product that later lessons share."""

from typing import Any

import numpy as np

from helpers import network
from helpers.checker.exercise import Exercise
from helpers.checker.mistake import Mistake, Repair, RightOnly
from helpers.checker.repairs import at_one
from helpers.checker.trial import Trial
from helpers.lessons.sample_inputs import WITH_A_BIAS, N, numbers, with_ones


def given_ones(trial: Trial) -> list[Any]:
    return [(lambda weights, X, *rest: trial.answer(weights, with_ones(X), *rest), "")]


def given_x_one_place_later(trial: Trial) -> list[Any]:
    # The NaN spoils the result if the answer does read the place in front.
    return [(lambda theta, x: trial.answer(theta, np.append(np.nan, x)), "")]


BIAS = [
    Mistake(
        "bias left out",
        "The bias is left out of the weighted sum z.",
        {"theta[0] + ": "", "Theta[:, 0] + ": ""},
    ),
    Mistake(
        "bias last",
        "The last weight is used as the bias. In this course the bias comes first, at index 0.",
        {
            "theta[0] + theta[1:]": "theta[-1] + theta[:-1]",
            "theta[0] + X @ theta[1:]": "theta[-1] + X @ theta[:-1]",
            "Theta[:, 0] + A @ Theta[:, 1:]": "Theta[:, -1] + A @ Theta[:, :-1]",
        },
    ),
    Mistake(
        "bias times an input",
        "The bias is multiplied by the first input, and every weight is one place out. The bias "
        "is at index 0 and stands alone; the first input's weight is at index 1.",
        *(
            {
                "theta[0] + theta[1:]": f"{alone} * theta[0] + theta[:-1]",
                "theta[0] + X @ theta[1:]": f"{alone} * theta[0] + X @ theta[:-1]",
                "Theta[:, 0] + A @ Theta[:, 1:]": f"{alone} * Theta[:, 0] + A @ Theta[:, :-1]",
            }
            for alone in (0, 1)
        ),
    ),
    Mistake(
        "bias for every input",
        "The bias is added once for every input. It belongs in z just once.",
        {"theta[0] + ": "(len(theta) - 1) * theta[0] + "},
        {"Theta[:, 0] + ": "A.shape[1] * Theta[:, 0] + "},
    ),
]
NO_ONES = Mistake(
    "no column of ones",
    "The weights and the inputs don't line up, by one: only one of the two has a place for the "
    "bias. Either put a 1 in front of each example's inputs and use all the weights, or leave "
    "the bias out of the product and add it separately.",
    Repair(given_ones),
    at_one(
        "@",
        lambda product, P, Q: product(with_ones(P), Q),
        lambda product, P, Q: product(P, with_ones(Q.T).T),
        lambda product, P, Q: product(P[..., 1:], Q),
        lambda product, P, Q: product(P, Q[1:]),
        sizes=WITH_A_BIAS,
    ),
)
PRODUCTS = [
    Mistake(
        "product order",
        "{}, two arrays meet the wrong way round. In `P @ Q`, the columns of P must match the "
        "rows of Q. Write down both shapes and the shape that you want, and turn them to fit.",
        at_one(
            "@",
            lambda product, P, Q: product(Q, P),
            lambda product, P, Q: product(P.T, Q),
            lambda product, P, Q: product(P, Q.T),
            lambda product, P, Q: product(P.T, Q.T),
            lambda product, P, Q: product(Q.T, P),
            lambda product, P, Q: product(Q, P.T),
            lambda product, P, Q: product(P, Q).T,
        ),
    ),
    Mistake(
        "* for @",
        "{}, two arrays are multiplied entry by entry where a matrix product is needed. "
        "`*` only multiplies; `@` multiplies and adds up along the size that the two share.",
        at_one(
            "*",
            lambda _, P, Q: P @ Q,
            lambda _, P, Q: P @ Q.T,
            lambda _, P, Q: P.squeeze().T @ Q.squeeze(),
            lambda _, P, Q: np.outer(P, Q),
        ),
    ),
]
AT_FOR_STAR = Mistake(
    "@ for *",
    "{}, there is a matrix product where the two arrays should be multiplied entry by entry, "
    "with `*`.",
    at_one("@", lambda _, P, Q: P * Q),
)
TWO_FEATURES = Mistake(
    "two features only",
    "Your code works for two features, but not for other numbers of them.",
    RightOnly(lambda theta, *rest: len(theta) == 3),
)

EXERCISES = [
    Exercise(
        network.weighted_sum,
        hints=(
            "`theta` has one entry more than `x`. The extra one, `theta[0]`, is the bias.",
            "`theta[1:]` lines up with `x`, and `@` multiplies two such arrays and adds up.",
        ),
        cases=[(numbers(n + 1), numbers(n)) for n in (N, 2, 3)],
        mistakes=[
            *BIAS,
            TWO_FEATURES,
            Mistake(
                "products not added",
                "The products are not added up, so the result is an array. z is one number.",
                {"@": "*"},
                {"theta[0] + theta[1:] @ x": "theta * np.append(1, x)"},
            ),
            Mistake(
                "first input only",
                "Only the first input counts. If you use a loop, `return` belongs after it.",
                {"theta[1:] @ x": "theta[1] * x[0]"},
            ),
            Mistake(
                "last input only",
                "Only the last input counts. Each product must be added to those before it.",
                {"theta[1:] @ x": "theta[-1] * x[-1]"},
            ),
            Mistake(
                "an input skipped",
                "The input at one end of `x` is left out. `x` runs from `x[0]` to `x[n - 1]`, "
                "and its weights run from `theta[1]` to `theta[n]`.",
                {"theta[1:] @ x": "theta[1:-1] @ x[:-1]"},
                {"theta[1:] @ x": "theta[2:] @ x[1:]"},
            ),
            Mistake(
                "weights one place out",
                "Each weight meets the input after its own. `theta[1]` belongs to `x[0]`.",
                {"theta[1:] @ x": "theta[1:-1] @ x[1:]"},
                Repair(given_x_one_place_later),
            ),
            NO_ONES,
        ],
    )
]
