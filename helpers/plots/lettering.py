"""Text is the slowest thing to draw, so each piece is rendered once and then stamped."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, get_font

from helpers.network import Array

_RULER = RendererAgg(1, 1, 144)


@lru_cache
def _font(size: float, bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family="DejaVu Sans", style="normal", weight=weight, size=size)


@lru_cache(maxsize=4096)
def width(words: str, size: float, bold: bool = False) -> float:
    return _RULER.get_text_width_height_descent(words, _font(size, bold), ismath=False)[0] / 2


@lru_cache(maxsize=256)
def fitted(words: str, size: float, room: float, bold: bool = False) -> str:
    """The words on one line, cut short with … where they need more room than there is."""
    has_letter = get_font(findfont(_font(size, bold))).get_char_index
    words = "".join(c if has_letter(ord(c)) else "□" for c in " ".join(words[:200].split()))
    while len(words) > 1 and (needed := width(words, size, bold)) > room:
        words = words[: max(0, min(len(words) - 2, int(len(words) * room / needed)))] + "…"
    return words


class Lettering(NamedTuple):
    words: str
    size: float
    colour: str
    bold: bool
    upright: bool  # reads from bottom to top


def write(renderer: RendererBase, x: float, y: float, text: Lettering, scale: float) -> None:
    """Draw text from the start of its baseline. Dollar signs and the like stay plain text."""
    if not isinstance(renderer, RendererAgg):  # SVG and PDF get real text
        return _draw(renderer, x, y, text)
    pixels, margin = _stamp(text, scale)
    left = pixels.shape[1] - margin if text.upright else margin
    renderer.draw_image(renderer.new_gc(), round(x) - left, round(y) - margin, pixels)


def _draw(renderer: RendererBase, x: float, y: float, text: Lettering) -> None:
    pen = renderer.new_gc()
    pen.set_foreground(text.colour)
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    renderer.draw_text(pen, x, y, text.words, _font(text.size, text.bold), 90 * text.upright)
    pen.restore()


@lru_cache(maxsize=512)
def _stamp(text: Lettering, scale: float) -> tuple[Array, int]:
    """The text as pixels, bottom row first, and the margin before it and under its baseline."""
    wide = (width(text.words, text.size, text.bold) + text.size) * scale
    renderer = RendererAgg(ceil(wide), ceil(1.5 * text.size * scale), 72 * scale)
    margin = round(0.4 * text.size * scale)
    _draw(renderer, margin, margin, text._replace(upright=False))
    pixels = np.asarray(renderer.buffer_rgba())
    return np.rot90(pixels, text.upright)[::-1].copy(), margin
