"""Colours, shapes and how numbers are written."""

import numpy as np
from matplotlib.colors import to_rgba_array

from helpers.network import Array

INK, GREY, FAINT = "#1a1a1a", "#666666", "#dddddd"
ACCENT, GREEN, PURPLE = "#b5236b", "#007a5a", "#5e3c99"
BLUE, ORANGE, AMBER = "#0072b2", "#d55e00", "#d99100"

# The first seven are Okabe and Ito's colour-blind-safe set. Eight colours and seven shapes give
# each of up to 56 classes a pair of its own.
CLASS_COLOURS = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#c9bc1f", "#555555"]
CLASS_SHAPES = "o^sDvPX"

PIN_STYLES = [
    (PURPLE, (7, 3)),
    (GREEN, (2, 3)),
    ("#8a6000", (9, 3, 2, 3)),
    (GREY, (14, 4)),
]


def class_look(number: int) -> tuple[str, str]:
    return CLASS_COLOURS[number % len(CLASS_COLOURS)], CLASS_SHAPES[number % len(CLASS_SHAPES)]


def tints(colours: list[str], deepest: float) -> Array:
    """For each colour, 256 pixels that run from white towards it."""
    depth = np.linspace(0, deepest, 256)[:, None]
    return (255 * (1 - depth + depth * to_rgba_array(colours)[:, None])).round().astype(np.uint8)


def tinted(palette: Array, which: Array | int, depth: Array) -> Array:
    """Pixels from a palette of tints: which colour, and how deep, from 0 to 1."""
    level = (255 * np.nan_to_num(depth).clip(0, 1)).astype(np.intp)
    return palette.reshape(-1, 4).take(256 * which + level, axis=0)
