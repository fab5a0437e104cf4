"""The 2-2-1 network with its numbers written on it."""

from collections.abc import Sequence

import numpy as np

from helpers.lessons.lesson04_forward.worked_example import Trace
from helpers.network import Array
from helpers.numerals import short
from helpers.plots import lettering
from helpers.plots.axes import SMALL, title
from helpers.plots.diagram import draw_edges
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, BLUE, GREY, INK

UNIT_NAMES = [["hidden 1", "hidden 2"], ["output"]]
HALF_WIDTH, HALF_HEIGHT = 54, 44


def draw_numbers(
    cell: Panel,
    heading: str,
    trace: Trace,
    units: Sequence[Sequence[list[str]]],
    gradients: Sequence[Array | None] = (None, None),
    active: tuple[int, int] | None = None,
) -> None:
    """`units` holds the lines to write in each unit, by layer. `active` is the unit to frame."""
    title(cell, heading)
    panel = cell.inset(4, 34, 4, 4)
    upper, lower = HALF_HEIGHT + 18, panel.height - HALF_HEIGHT - 18
    middle, last = 0.5 * panel.width, panel.width - HALF_WIDTH - 2
    inputs = np.array([[38, upper], [38, lower]])
    centres = [np.array([[middle, upper], [middle, lower]]), np.array([[last, panel.height / 2]])]
    exits = [inputs + [36, 0], centres[0] + [HALF_WIDTH, 0]]

    for k, (theta, gradient) in enumerate(zip(trace.thetas, gradients)):
        entries = centres[k] - [HALF_WIDTH, 0]
        draw_edges(panel, exits[k], entries, theta[:, 1:], 6)
        for (to, start), weight in np.ndenumerate(theta[:, 1:]):
            along = 0.5 if k or to == start else 0.27
            x, y = (1 - along) * exits[k][start] + along * entries[to]
            _tag(panel, x, y, short(weight), None if gradient is None else gradient[to, start + 1])
        for unit, ((x, y), lines) in enumerate(zip(centres[k], units[k])):
            _unit(panel, x, y, HALF_WIDTH, HALF_HEIGHT, active == (k, unit))
            panel.text(x, y - HALF_HEIGHT - 10, UNIT_NAMES[k][unit], GREY, SMALL)
            for row, words in enumerate([f"bias {short(theta[unit, 0])}", *lines]):
                panel.text(x, y - 30 + 20 * row, words, (GREY, INK, INK, BLUE)[row])
    for (x, y), name, value in zip(inputs, ("x₁", "x₂"), trace.x):
        _unit(panel, x, y, 36, 18, False)
        panel.text(x, y, f"{name} = {short(value)}", size=SMALL)


def _unit(panel: Panel, x: float, y: float, wide: float, high: float, active: bool) -> None:
    fill, edge = ("#fde9f2", ACCENT) if active else ("#f6f6f6", GREY)
    panel.rectangle((x - wide, x + wide), (y - high, y + high), fill, edge)


def _tag(panel: Panel, x: float, y: float, weight: str, gradient: float | None) -> None:
    """A weight on its edge, with its gradient under it."""
    slope = "" if gradient is None else f"slope {short(gradient)}"
    wide = max(lettering.width(weight, 14, True), lettering.width(slope, SMALL)) / 2 + 5
    panel.rectangle((x - wide, x + wide), (y - 10, y + (26 if slope else 10)), "white", "#cccccc")
    panel.text(x, y, weight, bold=True)
    panel.text(x, y + 16, slope, BLUE, SMALL)
