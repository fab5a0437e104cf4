"""A picture's cells and its legend. Cells that don't fit side by side go one under another."""

from collections.abc import Sequence
from typing import NamedTuple

from helpers.plots import lettering
from helpers.plots.panel import SMALL, Panel
from helpers.plots.scene import Scene
from helpers.plots.style import GREY, INK

LINE = 19  # pixels from one line of the legend to the next
STACKED = 300  # the most height that a cell takes once they have wrapped


class Key(NamedTuple):
    """A legend entry: a line, unless it has a shape."""

    words: str
    colour: str = INK
    shape: str | None = None
    hollow: bool = False
    size: float = 10
    dashes: Sequence[float] = ()

    @property
    def swatch(self) -> float:
        return self.size + 7 if self.shape else 31


def cells(
    scene: Scene,
    *rows: Sequence[float],
    keys: Sequence[Sequence[Key]] = (),
    height: float = 340,
    first_height: float = 0,
) -> list[Panel]:
    """Each row lists the least width of its cells. Each group of keys starts a new line.

    `first_height` is for a first cell that needs more than the others once they have wrapped.
    """
    lines = [line for row in rows for line in _wrapped(row, scene.width)]
    legend = [line for group in keys for line in _legend_lines(group, scene.width - 8)]
    note = lettering.wrapped(scene.note, SMALL, scene.width - 8)
    foot = LINE * (len(legend) + len(note)) + 4
    heights = [height] * len(lines)
    if len(lines) > len(rows):
        heights = [first_height or min(height, STACKED), *[min(height, STACKED)] * len(lines[1:])]
    scene.height = scene.height or sum(heights) + foot

    sheet = Panel(scene, 0, 0, scene.width, scene.height)
    bands = sheet.inset(bottom=foot).rows(*heights)
    # Once the cells have wrapped, the keys stay with the first, which they mostly belong to.
    above = 1 if len(lines) > len(rows) else len(lines)
    top = sum(band.height for band in bands[:above]) + 2 + LINE / 2
    for number, keys_in_line in enumerate(legend):
        _draw_keys(sheet, keys_in_line, top + LINE * number)
    for number, words in enumerate(note, len(legend)):
        sheet.text(sheet.width / 2, top + LINE * number, words, GREY, SMALL)
    bands[above:] = [band._replace(top=band.top + foot) for band in bands[above:]]
    return [cell for band, line in zip(bands, lines) for cell in band.columns(*line)]


def _wrapped(widths: Sequence[float], room: float) -> list[list[float]]:
    lines: list[list[float]] = []
    for width in widths:
        if not lines or sum(lines[-1]) + width > room:
            lines.append([])
        lines[-1].append(width)
    return lines


def _legend_lines(keys: Sequence[Key], room: float) -> list[list[Key]]:
    """A long key goes on over several lines, so that none of it is lost."""
    pieces = [
        key._replace(words=words) if k == 0 else Key(words, "")
        for key in keys
        for k, words in enumerate(lettering.wrapped(key.words, SMALL, room - 50))
    ]
    rest = iter(pieces)
    return [[next(rest) for _ in line] for line in _wrapped(list(map(_room, pieces)), room)]


def _room(key: Key) -> float:
    return key.swatch + 1.05 * lettering.width(key.words, SMALL) + 16


def _draw_keys(sheet: Panel, keys: Sequence[Key], y: float) -> None:
    x = (sheet.width - sum(map(_room, keys)) + 16) / 2
    for key in keys:
        if key.shape:
            fill = None if key.hollow else key.colour
            sheet.marks((x + key.size / 2, y), fill, key.shape, key.size, key.colour, 1.3)
        elif key.colour:
            sheet.line(([x, x + 26], [y, y]), key.colour, 2.5, key.dashes)
        sheet.text(x + key.swatch, y, key.words, size=SMALL, align=0)
        x += _room(key)
