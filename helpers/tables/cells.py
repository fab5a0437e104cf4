"""Cells as people type them: gaps, decimal commas, thousands marks and units."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from helpers.network import Array

GAPS = {"", "?", ".", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# Among words these may be real categories, so they are gaps only among numbers.
GAPS_IN_NUMBERS = GAPS | {"-", "--", "–", "—", "n.a."}

DIGITS = r"[-+−]?[.,]?\d(?:[\d.,'’ ]*\d)?\.?(?:[eE][-+]?\d+)?"
QUANTITY = re.compile(rf"(-?)([$€£¥₹]?) ?({DIGITS}) ?([^\d\s]{{0,8}}[23]?)")
ACCOUNTING_MINUS = re.compile(r"^\(([^()]*\d)\)$|^(.*\d)-$")  # (12.5) and 12.5-
# 1,234 and 1.234 prove nothing; 1,23 and 0,234 and 1.234,5 prove that the comma is the decimal.
PROOF = r"\{0}(?:\d\d?|\d{{4,}})(?![\d.,])|\{0}(?:(?<=\b0.)|(?<=\d{{4}}.)|(?<=\{1}\d{{3}}.))\d+\b"
OTHER_MARK = {".": ",", ",": "."}


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def spelling_key(cell: str) -> str:
    """The same for 'Yes', 'YES' and 'yes.'."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().rstrip(".")


def is_number(cell: str) -> bool:
    """Whether it is a number, perhaps with a unit. '2nd' passes, and 'x2' doesn't."""
    return _quantity(cell) is not None


def _quantity(cell: str) -> re.Match[str] | None:
    if cell.endswith((")", "-")):
        cell = ACCOUNTING_MINUS.sub(r"-\1\2", cell)
    return QUANTITY.fullmatch(unicodedata.normalize("NFKC", cell))


def proven_decimal(numbers: list[str]) -> str | None:
    """The decimal mark that most of these numbers prove, if any does."""
    lines = "\n".join(numbers)
    points, commas = (len(re.findall(PROOF.format(*marks), lines)) for marks in OTHER_MARK.items())
    return None if points == commas else "." if points > commas else ","


def read_numbers(cells: list[str], counts: Array, decimal: str) -> tuple[Array, str, list[str]]:
    """A column's distinct cells -> numbers or NaN, its unit as in '# cm', and what was assumed."""
    found = list(map(_quantity, cells))
    units = [match and f"{match[2]}# {match[4]}".strip() for match in found]
    uses: Counter[str] = Counter()
    for unit, count in zip(units, counts.tolist()):
        if unit:
            uses[unit] += count
    # A cell in another unit than the rest is on another scale, so it stays unread.
    unit = max(uses, key=uses.__getitem__, default="#")
    digits = [m[1] + m[3] if m and used == unit else "" for m, used in zip(found, units)]

    decimal = proven_decimal(digits) or decimal
    thousands = f"[{OTHER_MARK[decimal]}'’ ]"
    grouped = rf"(?m)^[-+]?[1-9]\d{{0,2}}(?:{thousands}\d{{2,3}})*{thousands}\d{{3}}(?!\d)"
    lines = "\n".join(digits).replace("−", "-")
    example = re.search(grouped + ".*", lines)
    lines = re.sub(grouped, lambda match: re.sub(thousands, "", match[0]), lines)
    plain = np.array(lines.replace(",", ".").split("\n"), dtype=object)
    numbers = np.asarray(pd.to_numeric(plain, errors="coerce"), dtype=float)

    assumed = [f"dropped the unit {unit.replace('#', '', 1).strip()!r}"] if unit != "#" else []
    if example:
        assumed.append(f"read the mark in {example[0]!r} as thousands, not as decimals")
    return numbers, unit, assumed
