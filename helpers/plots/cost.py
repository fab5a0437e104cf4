"""Cost against epoch, with each curve named at its end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.network import Array
from helpers.numerals import short
from helpers.plots.axes import Ticks, axes, power_of_ten
from helpers.plots.panel import SMALL, Limits, Panel
from helpers.plots.scene import Reading
from helpers.plots.style import FAINT, GREY

LAST_EPOCH = 10_000
TOPS = (1, 2, 3, 5, 10, 20, 50, 100)  # few, so that the axis holds still during most of a drag
NAME_ROOM, NAME_HEIGHT = 54, 14

# Late epochs crowd together, so each sliver of the axis shows its lowest and its highest cost.
# Taking every nth cost would hide a zigzag.
SLIVERS = np.unique(np.geomspace(1, LAST_EPOCH + 1, 240).round().astype(int) - 1)


class Curve(NamedTuple):
    costs: Array
    name: str
    colour: str
    width: float = 2.5
    dashes: Sequence[float] = ()
    opacity: float = 1


def draw_costs(cell: Panel, heading: str, curves: Sequence[Curve], last: int = LAST_EPOCH) -> Panel:
    """The epoch axis is logarithmic, so the first steps and the long tail both show."""
    outlines = [_outline(curve.costs) for curve in curves]
    highest = max([0, *(np.max(h, where=np.isfinite(h), initial=0) for _, h in outlines)])
    is_huge = highest > TOPS[-1]
    top = min(top for top in (*TOPS, np.inf) if top >= highest)
    ylim, yticks = _powers(highest) if is_huge else ((-0.02 * top, top), None)
    names = {1000: "1k", 10_000: "10k"} if cell.width < 420 else {}
    xticks = {np.log1p(e): names.get(e, short(e)) for e in (0, 10, 100, 1000, 10_000) if e <= last}
    x = ("epoch (log scale)", (-0.25, 1.04 * np.log1p(last)))
    y = ("log scale" if is_huge else "", ylim)
    panel = axes(cell, heading, x, y, xticks, yticks, right=NAME_ROOM)

    if curves:
        panel.line(([np.log1p(len(curves[-1].costs) - 1)] * 2, ylim), FAINT, 1.5)
    ends = []
    for curve, (epochs, heights) in zip(curves, outlines):
        heights = (np.log10(heights.clip(1e-2)) if is_huge else heights).clip(max=ylim[1])
        panel.line((np.log1p(epochs), heights), *curve[2:])
        ends.append(panel.to_pixels(np.log1p(epochs[-1]), heights[-1]))
    _name_ends(panel, curves, ends)

    def read(x: float, y: float) -> Reading:
        epoch = epoch_at(x)
        lines = [f"{c.name}: {short(c.costs[epoch])}" for c in curves if epoch < len(c.costs)]
        rule = ([np.log1p(epoch)] * 2, ylim)
        words = "\n".join([f"Epoch {epoch:,}", *(lines or ["not trained this far"])])
        return Reading(words, lambda over: over.line(rule, GREY, 1))

    panel.on_hover(read)
    return panel


def epoch_at(x: float) -> int:
    return max(0, round(float(np.expm1(x))))


def _name_ends(panel: Panel, curves: Sequence[Curve], ends: Sequence[tuple[float, float]]) -> None:
    """Names that would overlap move apart, in the order of their curves."""
    sheet = panel.scene_panel()
    order = sorted(range(len(curves)), key=lambda k: ends[k][1])
    ys = np.array([ends[k][1] for k in order]) - NAME_HEIGHT * np.arange(len(order))
    lowest = panel.top + panel.height - 8 - NAME_HEIGHT * (len(order) - 1)
    packed = (np.maximum.accumulate(ys) + np.minimum.accumulate(ys[::-1])[::-1]) / 2
    for rank, (k, y) in enumerate(zip(order, packed.clip(panel.top, max(panel.top, lowest)))):
        curve, x = curves[k], ends[k][0]
        sheet.marks(ends[k], curve.colour, "D" if curve.dashes else "o", 8)
        sheet.text(x + 11, y + NAME_HEIGHT * rank, curve.name, curve.colour, SMALL, align=0)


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
