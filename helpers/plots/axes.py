"""Axes with ticks and labels, and legends."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from helpers.network import Array
from helpers.numerals import short
from helpers.plots import lettering
from helpers.plots.panel import TYPE_SIZE, Limits, Panel
from helpers.plots.style import GREY, INK

Ticks = Mapping[Any, str]
SMALL = TYPE_SIZE - 1


@lru_cache
def round_ticks(limits: Limits, most: int) -> Ticks:
    values = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(*limits)
    slack = 1e-9 * (limits[1] - limits[0])
    return {v: short(v, 8) for v in values if limits[0] - slack <= v <= limits[1] + slack}


def power_of_ten(power: int) -> str:
    return (
        "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")) if power else "1"
    )


def title(cell: Panel, words: str, centre: float | None = None) -> None:
    words = lettering.fitted(words, TYPE_SIZE, cell.width - 6, bold=True)
    half = lettering.width(words, TYPE_SIZE, True) / 2
    cell.text(min(centre or cell.width / 2, cell.width - half - 3), 14, words, bold=True)


def axes(
    cell: Panel,
    heading: str,
    x: tuple[str, Limits],
    y: tuple[str, Limits],
    xticks: Ticks | None = None,
    yticks: Ticks | None = None,
) -> Panel:
    """Draw labelled axes in the cell, and return the panel inside them."""
    (xlabel, xlim), (ylabel, ylim) = x, y
    xticks = round_ticks(xlim, int(cell.width / 70)) if xticks is None else xticks
    yticks = round_ticks(ylim, int(cell.height / 45)) if yticks is None else yticks
    left = 32 + max([30, *(lettering.width(words, SMALL) for words in yticks.values())])
    inner = cell.inset(left, 30, 16, 44)
    right, bottom = left + inner.width, 30 + inner.height
    title(cell, heading, left + inner.width / 2)

    strokes = [(left, 30), (left, bottom), (right, bottom)]
    for value, words in xticks.items():
        at = left + inner.width * (value - xlim[0]) / (xlim[1] - xlim[0])
        strokes += [(np.nan, np.nan), (at, bottom), (at, bottom + 4)]
        cell.text(at, bottom + 14, words, size=SMALL)
    for value, words in yticks.items():
        at = bottom - inner.height * (value - ylim[0]) / (ylim[1] - ylim[0])
        strokes += [(np.nan, np.nan), (left - 4, at), (left, at)]
        cell.text(left - 7, at, words, size=SMALL, align=1)
    cell.line(np.transpose(strokes), GREY, 1)
    xlabel = lettering.fitted(xlabel, TYPE_SIZE, inner.width + 20)
    ylabel = lettering.fitted(ylabel, TYPE_SIZE, inner.height + 40)
    cell.text(left + inner.width / 2, bottom + 33, xlabel)
    cell.text(13, 30 + inner.height / 2, ylabel, upright=True)
    return inner.spanning(xlim, ylim)


class Key(NamedTuple):
    """A legend entry: a line, unless it has a shape or pixels."""

    words: str
    colour: str = INK
    shape: str | None = None
    hollow: bool = False
    size: float = 10
    dashes: Sequence[float] | None = None
    pixels: Array | None = None

    @property
    def swatch(self) -> float:
        return self.size + 2 if self.shape else 30


def legend(sheet: Panel, *groups: Sequence[Key]) -> Panel:
    """Draw a legend along the bottom, each group from a new row. Returns the space above it."""
    rows: list[list[tuple[Key, float]]] = []
    for group in filter(None, groups):
        rows.append([])
        for key in group:
            key = key._replace(words=lettering.fitted(key.words, SMALL, sheet.width / 2 - 64))
            room = key.swatch + 5 + lettering.width(key.words, SMALL) + 16
            if sum(taken for _, taken in rows[-1]) + room > sheet.width:
                rows.append([])
            rows[-1].append((key, room))
    for number, row in enumerate(rows):
        x = (sheet.width - sum(room for _, room in row) + 16) / 2
        y = sheet.height - 20 * (len(rows) - number) + 7
        for key, room in row:
            _swatch(sheet, key, x, y)
            sheet.text(x + key.swatch + 5, y, key.words, size=SMALL, align=0)
            x += room
    return sheet.inset(bottom=20 * len(rows) + 6)


def _swatch(sheet: Panel, key: Key, x: float, y: float) -> None:
    if key.pixels is not None:
        sheet.box(x, y - 6, key.swatch, 12).image(key.pixels)
    elif key.shape:
        fill = None if key.hollow else key.colour
        sheet.marks((x + key.swatch / 2, y), fill, key.shape, key.size, key.colour, 1.3)
    else:
        sheet.line(([x, x + key.swatch], [y, y]), key.colour, 2.5, key.dashes)
