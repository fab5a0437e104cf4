"""The 2-2-1 network with its numbers written on it."""

from collections.abc import Sequence

import numpy as np

from helpers.lessons.lesson04_forward.worked_example import Trace
from helpers.network import Array
from helpers.numerals import short
from helpers.plots import lettering
from helpers.plots.axes import title
from helpers.plots.diagram import draw_edges
from helpers.plots.panel import SMALL, Panel
from helpers.plots.scene import Scene
from helpers.plots.style import ACCENT, BLUE, FAINT, GREY, INK, PAPER, WASH

UNIT_NAMES = [["hidden 1", "hidden 2"], ["output"]]
WIDE = 500  # in a narrower cell, the layers go from top to bottom
UPRIGHT_HEIGHT = 500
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
    inputs, *centres = _places(panel, is_wide := cell.width >= WIDE)
    half = np.array([HALF_WIDTH, 0] if is_wide else [0, HALF_HEIGHT])
    exits = [inputs + ([36, 0] if is_wide else [0, 18]), centres[0] + half]

    for k, (theta, gradient) in enumerate(zip(trace.thetas, gradients)):
        entries = centres[k] - half
        draw_edges(panel, exits[k], entries, theta[:, 1:], 6)
        for (to, start), weight in np.ndenumerate(theta[:, 1:]):
            along = 0.5 if k or (to == start and is_wide) else 0.7 if to == start else 0.27
            x, y = (1 - along) * exits[k][start] + along * entries[to]
            _tag(panel, x, y, short(weight), None if gradient is None else gradient[to, start + 1])
        for unit, ((x, y), lines) in enumerate(zip(centres[k], units[k])):
            _unit(panel, x, y, HALF_WIDTH, HALF_HEIGHT, active == (k, unit))
            name, bias = UNIT_NAMES[k][unit], f"bias {short(theta[unit, 0])}"
            if is_wide:
                panel.text(x, y - HALF_HEIGHT - 10, name, GREY, SMALL)
            else:
                side = 1 if unit else -1
                panel.text(x + side * (HALF_WIDTH + 11), y, name, GREY, SMALL, upright=True)
            for row, words in enumerate([bias, *lines]):
                panel.text(x, y - 30 + 20 * row, words, (GREY, INK, INK, BLUE)[row])
    for (x, y), name, value in zip(inputs, ("x₁", "x₂"), trace.x):
        _unit(panel, x, y, 36, 18, False)
        panel.text(x, y, f"{name} = {short(value)}", size=SMALL)


def height_for(scene: Scene) -> float:
    return 320 if scene.width >= WIDE else UPRIGHT_HEIGHT


def _places(panel: Panel, is_wide: bool) -> list[Array]:
    """The centres of the inputs, of the hidden units and of the output."""
    if is_wide:
        along = 38, panel.width / 2, panel.width - HALF_WIDTH - 2
        low, high = HALF_HEIGHT + 18, panel.height - HALF_HEIGHT - 8
    else:
        along = 20, 0.5 * panel.height, panel.height - HALF_HEIGHT - 2
        low, high = HALF_WIDTH + 22, panel.width - HALF_WIDTH - 22
    places = [[(along[0], low), (along[0], high)], [(along[1], low), (along[1], high)]]
    places.append([(along[2], (low + high) / 2)])
    return [np.array(layer)[:, :: 1 if is_wide else -1] for layer in places]


def _unit(panel: Panel, x: float, y: float, wide: float, high: float, active: bool) -> None:
    panel.rectangle((x - wide, x + wide), (y - high, y + high), WASH, GREY)
    if active:
        corners = np.array([[-1, 1, 1, -1, -1, 1], [-1, -1, 1, 1, -1, -1]])
        panel.line(corners * [[wide], [high]] + [[x], [y]], ACCENT, 3)


def _tag(panel: Panel, x: float, y: float, weight: str, gradient: float | None) -> None:
    """A weight on its edge, with its gradient under it."""
    slope = "" if gradient is None else f"slope {short(gradient)}"
    wide = max(lettering.width(weight, 14, True), lettering.width(slope, SMALL)) / 2 + 5
    panel.rectangle((x - wide, x + wide), (y - 10, y + (26 if slope else 10)), PAPER, FAINT)
    panel.text(x, y, weight, bold=True)
    panel.text(x, y + 16, slope, BLUE, SMALL)
