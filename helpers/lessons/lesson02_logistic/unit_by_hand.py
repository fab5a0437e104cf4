"""One unit whose weights are set by hand: with sliders, or by dragging its boundary."""

from typing import Any

import numpy as np

from helpers.labs.subject import Subject
from helpers.network import Array
from helpers.plots.boundary import Plane
from helpers.plots.panel import FINGER, Panel
from helpers.plots.scene import Drag
from helpers.training import layers


class UnitByHand(Subject):
    hint = "Drag the line to shift it, or a handle to turn it."
    plane: Plane

    def theta(self) -> Array:
        return np.array([self[f"theta{j}"] for j in range(3)], dtype=float)

    def scores(self, X: Array) -> Array:
        return layers([self.theta()[None]], X)[-1]

    def make_draggable(self, panel: Panel) -> None:
        _make_draggable(panel, self.plane, self.theta(), self.controls["theta0"].steps[-1])


def _make_draggable(panel: Panel, plane: Plane, theta: Array, largest: float) -> None:
    """The weights keep their size, so the shading stays as steep as it was."""
    line = plane.contour(theta[0] + plane.grid @ theta[1:]).T
    line = line[~np.isnan(line[:, 0])]
    if len(line) < 2:
        return
    along = np.linspace(line[0], line[-1], 101)
    handles = along[[22, 78]]
    for x, y in handles:
        panel.handle(x, y)

    def through(point: Array, weights: Array) -> dict[str, Any]:
        new = np.array([-weights @ point, *weights])
        new *= min(1, largest / abs(new).max())
        return {f"theta{j}": round(float(value), 2) for j, value in enumerate(new)}

    def turned(held: Array, pivot: Array, to: Array) -> dict[str, Any]:
        turn = complex(*(to - pivot)) / complex(*(held - pivot))
        weights = complex(*theta[1:]) * np.exp(1j * np.angle(turn))
        return through(pivot, np.array([weights.real, weights.imag]))

    def grab(x: float, y: float) -> Drag | None:
        if (k := panel.nearest(handles.T, x, y, FINGER)) is not None:
            held, pivot = handles[k], handles[1 - k]
            return lambda *to: turned(held, pivot, held + to - np.array([x, y]))
        if (k := panel.nearest(along.T, x, y, FINGER)) is not None:
            return lambda *to: through(along[k] + to - np.array([x, y]), theta[1:])
        return None

    panel.on_press(grab)
