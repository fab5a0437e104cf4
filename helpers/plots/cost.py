"""Cost against epoch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.network import Array
from helpers.numerals import short
from helpers.plots.axes import Key, Ticks, axes, power_of_ten
from helpers.plots.panel import Limits, Panel
from helpers.plots.style import FAINT

LAST_EPOCH = 10_000
TOPS = (1, 2, 3, 5, 10, 20, 50, 100)  # few, so that the axis holds still during most of a drag

# Late epochs crowd together, so each sliver of the axis shows its lowest and its highest cost.
# Taking every nth cost would hide a zigzag.
SLIVERS = np.unique(np.geomspace(1, LAST_EPOCH + 1, 330).round().astype(int) - 1)


class Curve(NamedTuple):
    costs: Array
    key: Key
    width: float = 2.5


def draw_costs(
    cell: Panel, heading: str, curves: Sequence[Curve], label: str = "cost", last: int = LAST_EPOCH
) -> None:
    """The epoch axis is logarithmic, so the first steps and the long tail both show."""
    highest = max(np.max(c.costs, where=np.isfinite(c.costs), initial=0) for c in curves)
    is_huge = highest > TOPS[-1]
    ylim, yticks = (
        _powers(highest) if is_huge else ((0, min(t for t in TOPS if t >= highest)), None)
    )
    marked = [e for e in (0, 10, 100, 1000, 10_000) if e <= last]
    names = {1000: "1k", 10_000: "10k"} if cell.width < 380 else {}
    xticks = {float(np.log1p(e)): names.get(e, short(e)) for e in marked}
    x = ("epoch (log scale)", (-0.15, 1.03 * np.log1p(last)))
    y = (f"{label} (log scale)" if is_huge else label, ylim)
    panel = axes(cell, heading, x, y, xticks, yticks)

    now = np.log1p(len(curves[-1].costs) - 1)
    panel.line(([now, now], ylim), FAINT, 1.5)
    for costs, key, width in curves:
        epochs, heights = _outline(costs)
        if is_huge:
            heights = np.log10(heights.clip(1e-2))
        heights = heights.clip(max=ylim[1])
        panel.line((np.log1p(epochs), heights), key.colour, width, key.dashes)
        panel.marks((np.log1p(epochs[-1]), heights[-1]), key.colour, size=4 * width + 1)


def _outline(costs: Array) -> tuple[Array, Array]:
    starts = SLIVERS[: np.searchsorted(SLIVERS, len(costs))]
    ends = np.append(starts[1:], len(costs)) - 1
    extremes = [np.maximum.reduceat(costs, starts), np.minimum.reduceat(costs, starts)]
    heights = np.where(costs[starts] >= costs[ends], extremes, extremes[::-1])
    epochs = np.column_stack([starts, ends]).ravel()
    return np.append(epochs, epochs[-1]), np.append(heights.T.ravel(), costs[-1])


def _powers(highest: float) -> tuple[Limits, Ticks]:
    step = next(s for s in (1, 2, 5, 10, 25, 50, 80) if 4 * s >= np.log10(highest))
    return (-2, 4.2 * step), {power: power_of_ten(power) for power in range(0, 5 * step, step)}
