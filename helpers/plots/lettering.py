"""How much room words take. Python has no fonts in a browser, so this is an estimate."""

from functools import lru_cache
from unicodedata import combining, east_asian_width

# Each letter's width in a plain sans-serif font, as a share of the type size.
_WIDTHS = {
    letter: share
    for letters, share in [
        ("ijl'|", 0.23),
        (" .,:;!Ift[]/·", 0.28),
        ("r()-₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻", 0.36),
        ("cksvxyzJ", 0.5),
        ("ABCDEFGHKLNOPQRSTUVXYZw", 0.7),
        ("mMW%…→✓✗", 0.88),
    ]
    for letter in letters
}


@lru_cache(maxsize=4096)
def width(words: str, size: float, bold: bool = False) -> float:
    """In screen pixels."""
    return sum(map(_width, words)) * size * (1.08 if bold else 1)


def _width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.0
    return 0.0 if combining(letter) else _WIDTHS.get(letter, 0.57)


@lru_cache(maxsize=256)
def fitted(words: str, size: float, room: float, bold: bool = False) -> str:
    """The words on one line, cut short with … where they need more room than there is."""
    words = " ".join(words[:200].split())
    while len(words) > 1 and (needed := width(words, size, bold)) > room:
        words = words[: max(0, min(len(words) - 2, int(len(words) * room / needed)))] + "…"
    return words


@lru_cache(maxsize=256)
def wrapped(words: str, size: float, room: float) -> tuple[str, ...]:
    """The words on as many lines as they need."""
    lines: list[str] = []
    for word in words.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, size, room))
    return tuple(lines)
