"""Lesson 4: a layer, the forward pass, one-hot targets and the network's cost."""

import numpy as np

from helpers.exercises import cases, formulas, mistakes, probes, solutions
from helpers.exercises.cases import H, K, M, N
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Slips, Task, Trial
from helpers.exercises.judging import function_exercises
from helpers.exercises.running import Function, run
from helpers.exercises.shapes import Clash, clash_in
from helpers.network import Array

ON_ITS_SIDE = {"transposed": "The result is transposed. It should have a row for each example."}
FROM_ONE = (
    "The columns are shifted by one, as if the labels ran from 1 to K. "
    "They run from 0 to K − 1, as NumPy's columns do."
)
K_FROM_LABELS = (
    "The number of columns comes from the labels that happen to occur. A class can be absent "
    "from `y`, so take it from `K`."
)


def layer(slips: Slips, Theta: Array, A: Array) -> Array:
    outputs = formulas.forward(slips, [Theta], A)[1][-1]
    if "ones kept" in slips:
        outputs = formulas.with_ones(outputs)
    return outputs.T if "transposed" in slips else outputs


def forward(slips: Slips, thetas: list[Array], X: Array) -> list[Array] | Array:
    zs, activations = formulas.forward(slips, thetas, X)
    if "z stored" in slips:
        activations = [X, *zs]
    if "ones kept" in slips or "ones kept after X" in slips:
        start = int("ones kept after X" in slips)
        activations[start:-1] = map(formulas.with_ones, activations[start:-1])
    pieces: dict[str, list[Array] | Array] = {
        "output only": activations[-1],
        "X left out": activations[1:],
        "output left out": activations[:-1],
        "first layer only": activations[:2],
    }
    return formulas.pick(slips, pieces, activations)


def one_hot(slips: Slips, y: np.ndarray, classes: int) -> Array:
    columns = {
        "labels from 1": (np.arange(classes) + 1) % classes,
        "columns from 1": np.arange(classes) + 1,
        "K from the largest label": np.arange(y.max() + 1),
        "K from the labels present": np.unique(y),
    }
    Y = y[:, None] == formulas.pick(slips, columns, np.arange(classes))
    if "whole columns" in slips:
        Y[:] = Y.any(axis=0)
    return (Y.T if "transposed" in slips else Y).astype(float)


def past_the_last_column(trial: Trial) -> Mistakes:
    clash = clash_in(trial.outcomes[trial.failed[0]].error)
    if clash == Clash("index", (K,), (K,)):
        return {"labels from 1": FROM_ONE}
    if trial.failed == [2] and clash == Clash("index", (2,), (2,)):  # two labels of five occur
        return {"K from the labels present": K_FROM_LABELS}
    return {}


def always_from_x(trial: Trial) -> Mistakes:
    """The first layer works, and the second is handed n inputs where it takes h."""
    clash = clash_in(trial.outcomes[0].error)
    if clash is None or {*clash.left, *clash.right} not in ({N, H}, {N + 1, H + 1}):
        return {}
    thetas, X = trial.task.cases[0]
    if run(trial.answer, (thetas[:1], X)).error is not None:
        return {}
    return {"always from X": "Every layer is fed `X`. Each should read the layer before it."}


def when_confident(answer: Function) -> str:
    thetas, X, Y, lam = cases.NETWORKS[3]
    return probes.log_of_zero(answer, ([100 * Theta for Theta in thetas], X, Y, lam))


# Every z lies between 0 and 1, so that the cost is finite even without a sigmoid.
ALWAYS_FINITE = (
    [
        np.array([[0.5, 0.2, -0.1], [0.4, -0.1, 0.2]]),
        np.array([[0.3, 0.4, -0.2], [0.6, -0.3, 0.1]]),
    ],
    cases.numbers(4, 2, largest=1),
    np.eye(2)[[0, 1, 1, 1]],
    3.0,
)
ONES_KEPT = (
    "A column of ones is left in the activations. The ones are only a device for the bias, "
    "and aren't part of the result."
)

EXERCISES = function_exercises(
    Task(
        solutions.layer,
        hints=(
            "Each row of `Theta` is a logistic regressor: a bias in column 0, then its weights.",
            "`A` is (m, inputs) and `Theta[:, 1:]` is (units, inputs). Transpose one of them so "
            "that `@` gives (m, units).",
            "Add the biases `Theta[:, 0]`, which broadcast down the rows, and apply the sigmoid.",
        ),
        cases=[
            (cases.weights((n, units))[0], cases.numbers(m, n))
            for m, n, units in ((M, N, H), (3, 1, 2), (1, 2, 4), (5, 3, 1))
        ],
        formula=layer,
        mistakes=mistakes.UNIT | ON_ITS_SIDE | {"ones kept": ONES_KEPT},
        wrong_shapes={"h, m": ON_ITS_SIDE, "m, h-1": mistakes.ROW_DROPPED},
        probes=[probes.expects_ones],
    ),
    Task(
        solutions.forward,
        hints=(
            "Start a list with `X`. Each matrix in `thetas` adds one more item to it.",
            "A layer's input is the item that was added last, `activations[-1]`.",
        ),
        cases=[(thetas, X) for thetas, X, _, lam in cases.NETWORKS if lam],
        formula=forward,
        mistakes=mistakes.UNIT
        | mistakes.BETWEEN_LAYERS
        | dict.fromkeys(["ones kept", "ones kept after X"], ONES_KEPT)
        | {
            "z stored": "The list holds each layer's z. It should hold the activations, σ(z).",
            "output only": "You return the output layer alone. Backprop will need every layer, "
            "so return the whole list, from `X` on.",
            "X left out": "The list lacks its first item, `X` itself.",
            "output left out": "The list stops one layer early: the output is missing.",
            "first layer only": "The list stops after one layer. Is `return` inside the loop?",
        },
        probes=[always_from_x],
        scopes=cases.DEPTHS,
    ),
    Task(
        solutions.one_hot,
        hints=(
            "Start from zeros, with a row for each example and a column for each class.",
            "Row i needs a single 1, in column `y[i]`. A loop over the rows will do.",
        ),
        cases=[(cases.labels(M, K), K), (np.array([2, 0, 1, 2]), 3), (np.array([2, 0, 2]), 5)],
        formula=one_hot,
        mistakes=ON_ITS_SIDE
        | dict.fromkeys(["labels from 1", "columns from 1"], FROM_ONE)
        | dict.fromkeys(["K from the largest label", "K from the labels present"], K_FROM_LABELS)
        | {
            "whole columns": "Whole columns are set to 1. `Y[:, y]` picks those columns in every "
            "row; each row should get only its own."
        },
        probes=[past_the_last_column],
    ),
    Task(
        solutions.network_cost,
        hints=(
            "The outputs are the last item of `forward(thetas, X)`. Each of the m × K outputs "
            "has a log loss, as in lesson 2.",
            "Add up all m × K losses and divide by m. `np.mean` would divide by m × K.",
            "For the penalty, add up the squares of `Theta[:, 1:]` over every layer, and "
            "multiply by λ/(2m).",
        ),
        cases=[*cases.NETWORKS, ALWAYS_FINITE],
        formula=formulas.cost,
        mistakes=mistakes.COST
        | mistakes.BETWEEN_LAYERS
        | mistakes.AVERAGE_OF_OUTPUTS
        | mistakes.PENALTY_OF_LAYERS,
        tolerance=cases.ROOM_FOR_EPSILON,
        wrong_shapes=dict.fromkeys(["m", "K", "m, K"], mistakes.NO_SUM),
        probes=[probes.expects_ones, probes.fixed_m, probes.log_of_negative],
        scopes=[cases.WITHOUT_PENALTY, *cases.DEPTHS],
        at_extremes=when_confident,
    ),
)
