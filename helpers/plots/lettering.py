"""Text is the slowest thing to draw, so each piece is rendered once and then stamped."""

import re
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, get_font

from helpers.network import Array


@lru_cache
def _font(size: float, bold: bool) -> FontProperties:
    weight = "bold" if bold else "normal"
    return FontProperties(family="DejaVu Sans", style="normal", weight=weight, size=size)


@lru_cache(maxsize=4096)
def width(words: str, size: float, bold: bool = False, scale: float = 1.5) -> float:
    """In screen pixels. Letters are fitted to whole pixels, so it varies a little with scale."""
    pieces = re.findall(r" |[^ ]+", words)
    if len(pieces) > 1:  # most words of a changing title are known already
        return sum(width(piece, size, bold, scale) for piece in pieces)
    # matplotlib measures only the ink, so measure the gap that the word makes between two bars.
    measure, font = RendererAgg(1, 1, 72 * scale).get_text_width_height_descent, _font(size, bold)
    return (measure(f"|{words}|", font, False)[0] - measure("||", font, False)[0]) / scale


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


@lru_cache(maxsize=1024)
def _stamp(text: Lettering, scale: float) -> tuple[Array, int]:
    """The text as pixels, bottom row first, and the margin before it and under its baseline."""
    words, size, colour, bold, upright = text
    wide, margin = (width(words, size, bold, scale) + size) * scale, round(0.4 * size * scale)
    renderer = RendererAgg(ceil(wide), ceil(1.5 * size * scale), 72 * scale)
    if " " in words:
        for word in re.finditer(r"\S+", words):
            x = margin + width(words[: word.start()], size, bold, scale) * scale
            write(renderer, x, margin, Lettering(word[0], size, colour, bold, False), scale)
    else:
        _draw(renderer, margin, margin, text._replace(upright=False))
    return np.rot90(np.asarray(renderer.buffer_rgba()), upright)[::-1].copy(), margin
