"""Lesson 3: weights for logic gates. Any weights with the right truth table are right."""

from functools import partial
from typing import Any

import numpy as np

from helpers.checker.display import Findings, Result, block, paragraphs, right, wrong
from helpers.checker.exercise import OpenExercise
from helpers.checker.mistake import Mistake
from helpers.checker.unfinished import has_blank, not_attempted
from helpers.checker.values import as_numbers, is_list, outline
from helpers.network import Array, forward

ONE_INPUT = np.array([[0.0], [1.0]])
TWO_INPUTS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
TRUTH = {
    "AND": [0, 0, 0, 1],
    "OR": [0, 1, 1, 1],
    "NAND": [1, 1, 1, 0],
    "NOR": [1, 0, 0, 0],
    "XOR": [0, 1, 1, 0],
    "XNOR": [1, 0, 0, 1],
    "NOT": [1, 0],
}
TIMID = (
    "some outputs are still far from 0 and 1. Multiply every weight and bias by 10: "
    "the lines stay where they are, and the sigmoid gets steeper."
)

FORM = Mistake("form", "{}")
TOO_SMALL = Mistake(
    "weights too small",
    "The idea is right, but the hidden weights are too small for those units to act as gates. "
    "Their outputs stay near 0.5, while the output unit counts on 0 or 1. Scale them up.",
)
UNDECIDED = Mistake(
    "undecided",
    "An output is exactly 0.5, because z is 0 there: the line runs through that corner. "
    "Move the bias so that the line passes between the corners.",
)
OPPOSITE = Mistake(
    "opposite",
    "Every row is the opposite of {}. The output is 1 where z is positive, so look at the signs "
    "of the output unit's weights and bias.",
)
BIAS_LAST = Mistake("bias last", "These would work with the bias last. Here the bias comes first.")
ANOTHER_GATE = Mistake("another gate", "These weights compute {}.")
CONSTANT = Mistake(
    "constant",
    "The output rounds to {} for every input, so the output unit's z never changes sign. "
    "Compare its bias with what its weights can add.",
)
MISTAKES = [FORM, TOO_SMALL, UNDECIDED, OPPOSITE, BIAS_LAST, ANOTHER_GATE, CONSTANT]


def judge_gate(gate: str, answer: Any) -> Result:
    if has_blank(answer):
        return not_attempted(f"{gate.lower()}_gate")
    form, count = ("[θ₀, θ₁]", 2) if gate == "NOT" else ("[θ₀, θ₁, θ₂]", 3)
    theta = as_numbers(answer)
    if theta is None or theta.size != count or not np.isfinite(theta).all():
        needed = f"This gate is {count} ordinary numbers, `{form}`."
        return wrong(FORM.told(needed), after=f"You gave {outline(answer)}.")
    return _judge_table(gate, [theta.reshape(1, count)])


def judge_xor(answer: Any) -> Result:
    if has_blank(answer):
        return not_attempted("xor_network")
    layers = [as_numbers(part) for part in answer] if is_list(answer) else []
    thetas = [np.atleast_2d(Theta) for Theta in layers if Theta is not None]
    if len(thetas) == len(layers) == 2 and all(np.isfinite(Theta).all() for Theta in thetas):
        hidden, output = thetas
        if hidden.shape[1:] == (3,) and output.shape == (1, len(hidden) + 1):
            return _judge_table("XOR", thetas)
    message = (
        "The network is `[hidden, output]`. `hidden` has a row `[θ₀, θ₁, θ₂]` for each hidden "
        "unit. `output` has one row: a bias, then a weight for each hidden unit."
    )
    return wrong(FORM.told(message), after=f"You gave {outline(answer)}.")


def _outputs(gate: str, thetas: list[Array]) -> Array:
    with np.errstate(all="ignore"):
        return forward(thetas, _inputs(gate))[-1][:, 0]


def _inputs(gate: str) -> Array:
    return ONE_INPUT if gate == "NOT" else TWO_INPUTS


def _decisions(outputs: Array) -> list[int | None]:
    return [1 if a > 0.5 + 1e-12 else 0 if a < 0.5 - 1e-12 else None for a in outputs]


def _judge_table(gate: str, thetas: list[Array]) -> Result:
    outputs, truth = _outputs(gate, thetas), TRUTH[gate]
    rows = [f"{'inputs':8}{'output':9}{gate}"]
    for x, a, decision, wanted in zip(_inputs(gate), outputs, _decisions(outputs), truth):
        remark = "" if decision == wanted else "undecided" if decision is None else "wrong"
        inputs = " ".join(f"{value:.0f}" for value in x)
        rows.append(f"{inputs:8}{a:<9.3f}{wanted:<5}{remark}".rstrip())
    table = block("\n".join(rows))
    if _decisions(outputs) == truth:
        timid = np.abs(outputs - truth).max() > 0.1
        return right(paragraphs(f"These weights compute {gate}.", table), TIMID if timid else "")
    found = _recognize(gate, thetas)
    return wrong(found, "" if found else f"These weights don't compute {gate}.", after=table)


def _recognize(gate: str, thetas: list[Array]) -> Findings:
    def is_right_with(changed: list[Array]) -> bool:
        return _decisions(_outputs(gate, changed)) == TRUTH[gate]

    decisions = _decisions(_outputs(gate, thetas))
    if len(thetas) == 2 and is_right_with([1000 * thetas[0], thetas[1]]):
        return TOO_SMALL.told()
    if None in decisions:
        return UNDECIDED.told()
    if is_right_with([*thetas[:-1], -thetas[-1]]):
        return OPPOSITE.told(gate)
    if is_right_with([np.roll(Theta, 1, axis=1) for Theta in thetas]):
        return BIAS_LAST.told()
    for other, table in TRUTH.items():
        if decisions == table:
            return ANOTHER_GATE.told(f"{other}, not {gate}")
    return CONSTANT.told(str(decisions[0])) if len(set(decisions)) == 1 else {}


def gate_exercise(gate: str, weights: list[int], reason: str, *hints: str) -> OpenExercise:
    key = f"{gate.lower()}_gate"
    source = f"# {reason}\n{key} = {weights}\n"
    return OpenExercise(key, source, hints, partial(judge_gate, gate), MISTAKES)


XOR_SOLUTION = """\
# XOR is "at least one, but not both": AND(OR, NAND).
xor_network = [
    [
        [-30, 40, 40],  # the first hidden unit is OR
        [30, -20, -20],  # the second is NAND
    ],
    [[-30, 20, 20]],  # the output is the AND of those two
]
"""

EXERCISES = [
    gate_exercise(
        "AND",
        [-30, 20, 20],
        "z is −30 with no input on, −10 with one, and +10 with both.",
        "The output is near 1 where z = θ₀ + θ₁x₁ + θ₂x₂ is well above 0, and near 0 where "
        "z is well below. Write z out for the four inputs.",
        "Take two equal positive weights, and a negative bias that one of them can't overcome "
        "but both together can.",
    ),
    gate_exercise(
        "OR",
        [-30, 40, 40],
        "z is −30 with no input on, +10 with one, and +50 with both.",
        "With both inputs 0, z is just the bias. What sign must it have?",
        "Each weight must be large enough to overcome the bias by itself.",
    ),
    gate_exercise(
        "NAND",
        [30, -20, -20],
        "AND with every sign flipped: z is +30, +10 with one input on, and −10 with both.",
        "NAND is 1 exactly where AND is 0.",
        "Changing the sign of z reverses the output. What turns AND's z into −z for every input?",
    ),
    gate_exercise(
        "NOT",
        [10, -20],
        "z is +10 when the input is 0, and −10 when it is 1.",
        "With the input at 0, z is just the bias, and the output must be near 1.",
        "With the input at 1, the weight must take z from there to well below 0.",
    ),
    OpenExercise(
        "xor_network",
        XOR_SOLUTION,
        (
            "In the lab, which two gates gave the corners their new addresses? And which gate is "
            "on only at the address (1, 1)?",
            "The hidden rows are OR and NAND. The output row is the gate for “and”.",
        ),
        judge_xor,
        MISTAKES,
    ),
]
