"""Lesson 5: one example forward and back through the 2-2-1 network, a number at a time."""

from typing import NamedTuple

from helpers.labs.controls import Slider
from helpers.labs.subject import Subject
from helpers.lessons.lesson04_forward.worked_example import THETAS, Trace, X
from helpers.lessons.lesson04_forward.worked_picture import draw_numbers, height_for
from helpers.network import Array
from helpers.numerals import fixed, short
from helpers.plots import lettering
from helpers.plots.layout import cells
from helpers.plots.scene import Scene

ALPHA = 0.5
BEFORE = Trace(THETAS, X[0])
AFTER = Trace([theta - ALPHA * g for theta, g in zip(THETAS, BEFORE.gradients)], X[0])


class Step(NamedTuple):
    heading: str
    working: str
    finds: str = ""  # "z", "a", "δ" or "slopes"
    unit: tuple[int, int] | None = None  # its layer and its place there


def _factor(value: float) -> str:
    return f"({short(value)})" if value < 0 else short(value)


def _forward(name: str, layer: int, unit: int, inputs: Array) -> list[Step]:
    (bias, *weights), z = THETAS[layer][unit], BEFORE.z[layer][unit]
    terms = " + ".join(f"{_factor(w)} × {_factor(a)}" for w, a in zip(weights, inputs))
    weighted_sum = f"z = {short(bias)} + {terms} = {fixed(z)}"
    activation = f"a = σ({fixed(z)}) = {fixed(BEFORE.a[layer][unit])}"
    return [
        Step(f"Forward: the weighted sum of {name}", weighted_sum, "z", (layer, unit)),
        Step(f"Forward: the activation of {name}", activation, "a", (layer, unit)),
    ]


def _hidden_delta(unit: int) -> Step:
    a, outgoing = BEFORE.a[0][unit], THETAS[1][0, unit + 1]
    factors = f"{_factor(outgoing)} × {_factor(BEFORE.delta[1][0])} × {fixed(a)} × {fixed(1 - a)}"
    working = f"δ = weight × next δ × a × (1 − a) = {factors} = {fixed(BEFORE.delta[0][unit])}"
    return Step(f"Back: δ of hidden {unit + 1}", working, "δ", (0, unit))


def _steps() -> list[Step]:
    output, rule = fixed(BEFORE.a[1][0]), "slope = the unit's δ × the weight's input"
    output_delta = f"δ = a − y = {output} − 1 = {fixed(BEFORE.delta[1][0])}"
    return [
        Step(
            "The example and the weights", "The input is (1, 0.5), and the right answer is y = 1."
        ),
        *_forward("hidden 1", 0, 0, BEFORE.x),
        *_forward("hidden 2", 0, 1, BEFORE.x),
        *_forward("the output", 1, 0, BEFORE.a[0]),
        Step("The cost", f"J = −log({output}) = {fixed(BEFORE.cost)}"),
        Step("Back: δ of the output", output_delta, "δ", (1, 0)),
        Step(
            "Back: slopes of the output's weights", f"{rule}; a bias's slope is δ", "slopes", (1, 0)
        ),
        _hidden_delta(0),
        _hidden_delta(1),
        Step(
            "Back: slopes of the hidden weights", f"{rule}; a bias's slope is δ", "slopes", (0, -1)
        ),
        Step(
            "The update", f"new weight = weight − α × slope, for all nine at once, with α = {ALPHA}"
        ),
        Step(
            "Forward again, with the new weights",
            f"J = −log({fixed(AFTER.a[1][0])}) = {fixed(AFTER.cost)}. It was {fixed(BEFORE.cost)}.",
        ),
    ]


STEPS = _steps()


class BackpropSteps(Subject):
    name = "5 · Backprop steps"
    title = "every number of one forward and backward pass through a 2-2-1 network"
    controls = {"step": Slider("step", range(len(STEPS)), 0)}

    def draw(self, scene: Scene) -> None:
        number, step = self["step"], STEPS[self["step"]]
        trace, found = BEFORE, {(s.finds, s.unit) for s in STEPS[: number + 1]}
        if number >= len(STEPS) - 2:  # new weights outdate every number found with the old ones
            trace, found = AFTER, {f for f in found if f[0] in ("z", "a") and step is STEPS[-1]}
        values = {"z": trace.z, "a": trace.a, "δ": trace.delta}
        units = [
            [
                [f"{n} = {fixed(v[k][u])}" for n, v in values.items() if (n, (k, u)) in found]
                for u in range(len(theta))
            ]
            for k, theta in enumerate(THETAS)
        ]
        sloped = {unit[0] for finds, unit in found if finds == "slopes" and unit}
        gradients = [g if k in sloped else None for k, g in enumerate(trace.gradients)]
        heading = f"Step {number}. {step.heading}"
        (cell,) = cells(scene, [1], height=height_for(scene) + 48)
        draw_numbers(cell.inset(bottom=48), heading, trace, units, gradients, step.unit)
        size = 17 if cell.width > 600 else 14
        for line, words in enumerate(lettering.wrapped(step.working, size, cell.width - 10)):
            cell.text(cell.width / 2, cell.height - 32 + 20 * line, words, size=size)

    def describe(self) -> list[str]:
        step = STEPS[self["step"]]
        return [f"{step.heading}.", step.working]
