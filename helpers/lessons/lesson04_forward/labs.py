"""Lesson 4: numbers flowing through a network, and what hidden units add."""

import numpy as np

from helpers import datasets
from helpers.labs.controls import Slider, Switch, steps
from helpers.labs.opening import Opener
from helpers.labs.subject import Subject
from helpers.lessons.lesson04_forward.worked_example import THETAS, Trace
from helpers.lessons.lesson04_forward.worked_picture import draw_numbers
from helpers.network import Array
from helpers.numerals import fixed, percent, short
from helpers.plots import boundary
from helpers.plots.axes import Key, legend
from helpers.plots.diagram import EDGE_KEYS, HEAT_KEY, draw_network
from helpers.plots.panel import Panel
from helpers.plots.style import INK
from helpers.training import choose, layers


class Flow(Subject):
    name = "4 · Forward pass"
    title = "one input's numbers flowing through a 2-2-1 network"
    size = (900, 350)
    reach = datasets.Dataset(np.array([[-2.0, -2], [2, 2]]), np.arange(2), ["x₁", "x₂"], [])
    plane = boundary.Plane(reach)
    controls = {
        "x1": Slider("input x₁", steps(-2, 2, 0.1), 1),
        "x2": Slider("input x₂", steps(-2, 2, 0.1), 0.5),
    }

    def work(self, seconds: float) -> bool:
        self.trace = Trace(THETAS, np.array([self["x1"], self["x2"]], dtype=float))
        return True

    def draw(self, sheet: Panel) -> None:
        keys = [*EDGE_KEYS, Key("this input", INK, "X", size=12), boundary.BOUNDARY_KEY]
        left, right = legend(sheet, [*keys, boundary.shading_key(1)]).columns(64, 36)
        units = [
            [[f"z = {fixed(z)}", f"a = {fixed(a)}"] for z, a in zip(*layer)]
            for layer in zip(self.trace.z, self.trace.a)
        ]
        draw_numbers(left, "One input, layer by layer", self.trace, units)
        z = layers(THETAS, self.plane.grid)[-1]
        panel = self.plane.draw(right, "The output for every input", z)
        panel.marks(self.trace.x, INK, "X", 15)

    def describe(self) -> list[str]:
        (a1, a2), (output,) = self.trace.a
        return [
            f"The input ({short(self['x1'])}, {short(self['x2'])}) becomes ({fixed(a1)}, "
            f"{fixed(a2)}) in the hidden layer, and that becomes {fixed(output)} at the output."
        ]


class HiddenUnits(Subject):
    """A network built by hand: each unit is a fence, and the output fires inside all of them."""

    name = "4 · Hidden units"
    title = "hidden units that fence in a class, with a switch for their activations"
    plane = boundary.Plane(datasets.shape("circles", 120, 0.05), margin=0.15)
    controls = {
        "hidden": Slider("hidden units", range(1, 9), 3),
        "activations": Switch("sigmoid in the hidden units", True),
    }

    def layers(self, X: Array) -> list[Array]:
        return layers(self.thetas, X, self.activation)

    def work(self, seconds: float) -> bool:
        count = self["hidden"]
        angles = 0.5 + 2 * np.pi * np.arange(count) / count
        distances = np.minimum(0.85, 0.46 + 0.04 * count) + 0.05 * np.cos(angles)
        fences = 10 * np.column_stack([-distances, np.cos(angles), np.sin(angles)])
        outputs = np.append(4, -8 * (1 + 0.25 * np.cos(angles)))[None]
        self.activation = "sigmoid" if self["activations"] else "none"
        if not self["activations"]:  # another bias, so that the line falls inside the picture
            outputs[0, 0] = -outputs[0, 1:] @ fences[:, 0]
        self.thetas = [fences, outputs]
        self.choices = choose(self.layers(self.plane.data.X)[-1])
        self.accuracy = percent(np.mean(self.choices == self.plane.data.y))
        return True

    def draw(self, sheet: Panel) -> None:
        data, maps = self.plane.data, self.layers(self.plane.grid)
        keys = [*boundary.class_keys(data.class_names), boundary.WRONG_KEY, boundary.BOUNDARY_KEY]
        left, right = legend(sheet, [HEAT_KEY, *EDGE_KEYS, *keys]).columns(55, 45)
        draw_network(left.inset(20, 0, 30), self.thetas, self.plane, maps, self.activation)
        panel = self.plane.draw(right, f"The output: {self.accuracy} right", maps[-1])
        self.plane.points(panel, data.X, data.y, self.choices)

    def describe(self) -> list[str]:
        does = (
            "rises in a soft step along its own line" if self["activations"] else "is a flat ramp"
        )
        return [
            f"Each hidden unit {does}. The network gets {self.accuracy} of the points right.",
            "" if self["activations"] else "The output's bias is shifted to keep the line in view.",
        ]


LABS = {"flow": Opener(Flow), "hidden_units": Opener(HiddenUnits)}
