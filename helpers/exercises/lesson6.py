"""Lesson 6: the training loop, predictions, and three planted bugs to repair."""

import inspect
from typing import Any

import numpy as np

from helpers.exercises import cases, formulas, mistakes, probes, solutions
from helpers.exercises.cases import H, K, M, N
from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Exercise, Scope, Slips, Task, Trial
from helpers.exercises.judging import function_exercises
from helpers.exercises.running import Case
from helpers.exercises.shapes import clash_in
from helpers.exercises.starting import judge_start
from helpers.network import Array

WRONG_AXIS = {
    "wrong axis": "`argmax` runs down the columns, and finds the best example for each class. "
    "You need the best class for each example, which is along the row."
}
CHOICE = {
    "no axis": "`argmax` has no axis, so it searches the whole table and gives a single number. "
    "You need one class for each row.",
    "smallest output": "You pick the smallest output. The class is the one with the largest.",
}


def train_network(
    slips: Slips, thetas: list[Array], X: Array, Y: Array, alpha: float, lam: float, epochs: int
) -> Any:
    rate = alpha * formulas.factor(slips, {"gradient added": -1, "never updated": 0})
    lam_in_cost = 0 if "costs without λ" in slips else lam
    lam_in_step = 0 if "steps without λ" in slips else lam
    steps = formulas.pick(slips, {"an epoch short": epochs - 1, "one epoch only": 1}, epochs)
    history = [thetas]
    for _ in range(steps + 1):
        at = history[0] if "gradient found once" in slips else history[-1]
        start = history[0] if "always from the start" in slips else history[-1]
        gradients = solutions.backprop(at, X, Y, lam_in_step)
        history.append([Theta - rate * gradient for Theta, gradient in zip(start, gradients)])
    recorded = {
        "no first cost": history[1:-1],
        "no last cost": history[:-2],
        "first cost twice": history[:1] + history[:-2],
        "costs an epoch late": history[1:],
        "costs of the start": history[:1] * (steps + 1),
    }
    costs = [
        solutions.network_cost(weights, X, Y, lam_in_cost)
        for weights in formulas.pick(slips, recorded, history[:-1])
    ]
    ends = {"an epoch too many": history[-1], "start returned": thetas}
    result = formulas.pick(slips, ends, history[-2]), np.array(costs)
    return formulas.pick(slips, {"swapped": result[::-1], "weights only": result[0]}, result)


def choices(slips: Slips, outputs: Array) -> Any:
    if "largest value" in slips:
        return outputs.max(axis=1)
    axes: dict[str, int | None] = {"no axis": None, "wrong axis": 0}
    scores = -outputs if "smallest output" in slips else outputs
    shift = formulas.pick(slips, {"classes from 1": 1, "labels from 1": -1}, 0)
    return scores.argmax(axis=formulas.pick(slips, axes, 1)) + shift


def predict(slips: Slips, thetas: list[Array], X: Array) -> Any:
    return choices(slips, solutions.forward(thetas, X)[-1])


def accuracy(slips: Slips, outputs: Array, y: np.ndarray) -> float:
    share = np.mean(choices(slips, outputs) == y)
    share = 1 - share if "share wrong" in slips else share
    scales = {"percent": 100, "count": len(y), "divided by every output": 1 / outputs.shape[1]}
    return share * formulas.factor(slips, scales)


def classes_against_examples(trial: Trial) -> Mistakes:
    clash = clash_in(trial.outcomes[0].error)
    if clash and {clash.left, clash.right} == {(K,), (M,)}:
        return WRONG_AXIS
    if clash and {clash.left, clash.right} == {(M, K), (M,)}:
        message = "The whole table of outputs is compared with `y`. First choose one class a row."
        return {"no choice": message}
    return {}


def training_step(slips: Slips, thetas: list[Array], X: Array, Y: Array, alpha: float) -> Any:
    gradients = formulas.gradients(slips, thetas, X, Y, 0, alpha)
    hidden, output = (Theta - alpha * gradient for Theta, gradient in zip(thetas, gradients))
    if "gradient found again" in slips:
        hidden = thetas[0] - alpha * formulas.gradients(slips, [thetas[0], output], X, Y, 0)[0]
    return [hidden, output]


def untrained(m: int, sizes: tuple[int, ...]) -> Case:
    """Weights large enough, and inputs varied enough, that the rows get different classes."""
    return cases.weights(sizes, spread=6), cases.numbers(m, sizes[0], largest=3)


def scored(y: list[int], chosen: list[int], classes: int) -> Case:
    """Outputs that choose these classes, some of them without reaching 0.5."""
    heights = np.linspace(0.9, 0.3, len(y)).round(2)[:, None]
    return np.where(np.eye(classes)[chosen], heights, (heights * 0.7).round(2)), np.array(y)


TOO_EARLY = (
    "The hidden layer's step matches what you get if the output weights are updated before the "
    "hidden δ is computed. Every gradient must be measured at the same, old weights."
)
ONE_APART = (
    "The class numbers and the labels are one apart: one side counts from 1, the other from 0. "
    "`argmax` counts from 0 to K − 1, and so does `y`."
)

EXERCISES = [
    *function_exercises(
        Task(
            solutions.train_network,
            hints=(
                "Record the cost once before the loop. Then each epoch does three things: find "
                "the gradients, step every matrix, and record the new cost.",
                "`zip(thetas, gradients)` pairs each matrix with its gradient. Build a new list "
                "from them: `-=` would change the caller's matrices.",
            ),
            cases=[
                (*cases.network(m, sizes, 0)[:3], alpha, lam, epochs)
                for m, sizes, alpha, lam, epochs in (
                    (M, (N, H, K), 0.3, 0.0, 2),
                    (3, (1, 2, 1), 0.8, 1.5, 3),
                    (5, (2, 3), 0.5, 0.7, 1),
                    (7, (2, 5, 4, 3), 1.2, 0.4, 4),
                )
            ],
            formula=train_network,
            mistakes=mistakes.STEP
            | {
                "never updated": "The weights never change. In `for Theta in thetas`, assigning "
                "to `Theta` only moves that name; the list keeps its old matrix.",
                "gradient found once": "Every epoch reuses the first gradient. Find it again, "
                "at the new weights, each time round.",
                "always from the start": "Every epoch steps from the starting weights. Each "
                "should go on from where the one before ended.",
                "an epoch short": "The loop takes one step fewer than `epochs`.",
                "an epoch too many": "The weights have taken one step more than `epochs`.",
                "one epoch only": "Training stops after one epoch. Is `return` inside the loop?",
                "no first cost": "`costs` lacks its first entry, the cost before any training.",
                "no last cost": "`costs` lacks its last entry, the cost after the final step.",
                "first cost twice": "The starting cost is recorded twice, and the final one "
                "never. Inside the loop, record the cost after the step.",
                "costs an epoch late": "`costs[0]` is the cost after a step. It should be the "
                "cost before any training.",
                "costs of the start": "Every cost is measured at the starting weights.",
                "start returned": "You return the starting weights, not the trained ones.",
                "costs without λ": "The recorded costs leave out the penalty. Pass `lam` on.",
                "steps without λ": "The gradients leave out the penalty. Pass `lam` on.",
                "swapped": "The two results are swapped. Return the weights first, then the costs.",
                "weights only": "You return the weights alone. Return the costs with them.",
            },
            scopes=cases.DEPTHS,
            parts=["The list of weights", "The list of costs"],
        ),
        Task(
            solutions.predict,
            hints=(
                "The last item of `forward(thetas, X)` has a row for each example and a column "
                "for each class.",
                "`np.argmax` gives the position of the largest entry. Give it the axis that runs "
                "along a row.",
            ),
            cases=[
                untrained(M, (N, H, K)),
                untrained(5, (2, 2)),
                untrained(9, (2, 5, 4, 3)),
                untrained(12, (3, 4, 2)),
            ],
            formula=predict,
            mistakes=CHOICE
            | WRONG_AXIS
            | {
                "classes from 1": "Your classes run from 1 to K. The labels run from 0 to K − 1.",
                "largest value": "You return the largest output itself. The class is its position.",
            },
            wrong_shapes={
                "m, K": {
                    "no choice": "You return K numbers for each example. Choose one class a "
                    "row, by the largest output: rounding can pick several classes, or none."
                }
            },
            scopes=cases.DEPTHS,
        ),
        Task(
            solutions.accuracy,
            hints=(
                "The cost fell, so the network learned. Print the predicted classes beside `y`.",
                "Which numbers can the predictions take, and which can the labels?",
            ),
            cases=[
                scored(
                    [i % K for i in range(M)],
                    [*range(9), 8, 9, 10, 13, 0, 1, 2, 3, 4, 4],
                    K,
                ),
                scored([0, 1, 1, 1, 0], [0, 1, 0, 1, 0], 2),
                scored([1, 2, 1, 0, 2, 1, 1], [1, 2, 0, 0, 2, 0, 2], 3),
            ],
            formula=accuracy,
            mistakes=CHOICE
            | dict.fromkeys(["classes from 1", "labels from 1"], ONE_APART)
            | {
                "percent": "You return a percentage. Return the share, from 0 to 1.",
                "count": "You return how many are right. Return their share of the m examples.",
                "share wrong": "You return the share that is wrong.",
                "divided by every output": "You divide by m × K. There are only m predictions.",
            },
            wrong_shapes={"m": {"no mean": "You return a verdict for each example. Average them."}},
            probes=[classes_against_examples, probes.column_against_row],
            scopes=[
                Scope(
                    "two classes only",
                    "Your code is right for two classes, but not for more. Look at all K outputs.",
                    lambda outputs, y: outputs.shape[1] == 2,
                )
            ],
        ),
    ),
    Exercise(
        "starting_weights",
        inspect.getsource(solutions.starting_weights),
        (
            "Compare the rows of the hidden layer's matrix, before and after training. What "
            "could ever make two equal rows differ?",
            "Give every weight its own random number: `rng.uniform(low, high, shape)`.",
            "A layer with n inputs needs the shape (units, n + 1). `zip(sizes, sizes[1:])` gives "
            "n and units for each layer.",
        ),
        judge_start,
    ),
    *function_exercises(
        Task(
            solutions.training_step,
            hints=(
                "Compare the step with `backprop`'s gradients, layer by layer. Which layer is off?",
                "The hidden δ is computed from the output weights. Which output weights does it "
                "see: the old ones, or the new?",
                "Compute both gradients first, and update both matrices afterwards.",
            ),
            cases=[
                (*cases.network(m, sizes, 0)[:3], alpha)
                for m, sizes, alpha in (
                    (M, (N, H, K), 0.8),
                    (3, (1, 2, 1), 2.0),
                    (5, (2, 4, 2), 0.5),
                )
            ],
            formula=training_step,
            mistakes=dict.fromkeys(["updated too early", "gradient found again"], TOO_EARLY)
            | mistakes.OUTPUT_DELTA
            | mistakes.BACKWARD
            | mistakes.AVERAGE
            | mistakes.BIAS_GRADIENT
            | {
                "y − a": "The step goes uphill, so the cost would rise. Either the gradient is "
                "added where it should be subtracted, or the output's δ is Y − A.",
                "mean over outputs": mistakes.AVERAGE_OF_OUTPUTS["mean over outputs"],
                "σ′ without brackets": "The hidden layer's weights come back unchanged. They are "
                "never updated, or their δ is zero, as it is when σ′ comes out as a × 1 − a.",
            },
            parts=["The hidden layer's matrix", "The output layer's matrix"],
        )
    ),
]
