"""Colours and shapes."""

INK, GREY, FAINT, WASH, PAPER = "#1a1a1a", "#666666", "#dddddd", "#f5f5f5", "#ffffff"
ACCENT, GREEN, PURPLE = "#b5236b", "#007a5a", "#5e3c99"
BLUE, ORANGE, BROWN = "#0072b2", "#d55e00", "#8a6000"
POSITIVE, NEGATIVE = "#4d4d4d", "#d9569b"

# What each becomes in a dark theme. The others read well on both.
IN_THE_DARK = {
    INK: "#eeeeee",
    GREY: "#aaaaaa",
    FAINT: "#404040",
    WASH: "#212121",
    PAPER: "#111111",
    ACCENT: "#f572ae",
    GREEN: "#3fc9a0",
    PURPLE: "#b79df0",
    BLUE: "#45a6ea",
    ORANGE: "#ff8a3d",
    BROWN: "#d9b44a",
    POSITIVE: "#c4c4c4",
}

# The first seven are Okabe and Ito's colour-blind-safe set. Eight colours and seven shapes give
# each of up to 56 classes a pair of its own.
CLASS_COLOURS = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#c9bc1f", GREY]
CLASS_SHAPES = "o^sDvPX"
PIN_COLOURS = [PURPLE, GREEN, BROWN, GREY]
DASHES, DOTS = (6, 4), (2, 3)


def class_look(number: int) -> tuple[str, str]:
    return CLASS_COLOURS[number % len(CLASS_COLOURS)], CLASS_SHAPES[number % len(CLASS_SHAPES)]
