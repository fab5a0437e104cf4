"""A grid's cells -> columns of numbers or of categories."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from helpers.network import Array
from helpers.tables.cells import GAPS, GAPS_IN_NUMBERS, is_number, read_numbers, spelling_key, tidy
from helpers.tables.grid import Grid
from helpers.tables.phrases import listed

FREE_TEXT = 1_000  # more different words than this are never categories, so are not tidied


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Array  # numbers, or positions in `categories`; NaN for a gap
    categories: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth saying only if the column is used
    unit: str = "#"  # as in "# cm"

    @cached_property
    def present(self) -> np.ndarray:
        return np.isfinite(self.values)

    @cached_property
    def whole(self) -> bool:
        fractions = (self.values != np.round(self.values)) & self.present
        return not self.categories and not fractions.any()

    @cached_property
    def distinct(self) -> Array:
        values = pd.unique(self.values)
        return np.sort(values[np.isfinite(values)])

    def text(self, value: float) -> str:
        if self.categories:
            return self.categories[int(value)]
        return self.unit.replace("#", repr(float(value)).removesuffix(".0"), 1)


def read_columns(grid: Grid) -> tuple[list[Column], list[str]]:
    """Columns with names of their own, and notes on those that were renamed or left out."""
    columns: dict[str, Column] = {}
    notes, blank = [], 0
    for position, (_, cells) in enumerate(grid.cells.items()):
        given = tidy(grid.names[position]) if grid.names else ""
        if not given and cells.isna().all():
            blank += 1
            continue
        name = wanted = given or f"column {len(columns)}"
        copy = 1
        while name in columns or (name != given and name in grid.names):
            copy += 1
            name = f"{wanted} ({copy})"
        if name != wanted:
            notes.append(f"Another column is called {wanted!r} too, so it became {name!r}.")
        columns[name] = _read_column(name, cells, grid.decimal)
    if blank:
        notes.append(f"Left out columns with no name and no values ({blank:,}).")
    return list(columns.values()), notes


def _read_column(name: str, cells: pd.Series, decimal: str) -> Column:
    if cells.dtype.kind in "iuf":
        return Column(name, cells.to_numpy(dtype=float))
    # Each different cell is read once. A gap has the code -1, which picks the NaN appended below.
    codes, distinct = pd.factorize(np.asarray(cells, dtype=object))
    if not len(distinct):
        return Column(name, np.full(len(cells), np.nan))
    counts = np.bincount(codes + 1)[1:].astype(float)
    sample = distinct[:: len(distinct) // 50 + 1]
    if len(distinct) > FREE_TEXT and np.mean([is_number(tidy(str(c))) for c in sample]) < 0.5:
        return Column(name, np.where(codes < 0, np.nan, codes), list(map(str, distinct)))

    # In a long file, pandas has already read the stretches that hold only numbers.
    texts = [tidy(c) if isinstance(c, str) else str(c).replace(".", decimal) for c in distinct]
    numbers, unit, assumed = read_numbers(texts, counts, decimal)
    read = np.isfinite(numbers)
    stray = ~read & np.array([text not in GAPS_IN_NUMBERS for text in texts], dtype=bool)
    # In 2, 3, 4, "5 or more" the words are one more category, not a slip.
    is_scale = len(set(numbers[read])) <= 10 and (counts[stray] > max(2, 0.02 * len(cells))).any()
    if counts[read].sum() > counts[stray].sum() and not is_scale:
        if stray.any():
            words = listed(text for text, is_stray in zip(texts, stray) if is_stray)
            assumed.append(f"took {words} for gaps, being unlike the column's numbers")
        notes = [f"In {name!r}, {what}." for what in assumed]
        return Column(name, np.append(numbers, np.nan)[codes], [], notes, unit)
    positions, categories, notes = _read_categories(name, texts, counts)
    return Column(name, np.append(positions, np.nan)[codes], categories, notes)


def _read_categories(
    name: str, texts: list[str], counts: Array
) -> tuple[Array, list[str], list[str]]:
    # Beside EU and SA, NA is North America or Namibia.
    are_codes = all(re.fullmatch("[A-Z]{2}", text) for text in texts if text not in GAPS)
    gaps = GAPS - {"NA"} if are_codes and len(set(texts) - GAPS) else GAPS
    spellings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text, count in zip(texts, counts):
        if text not in gaps:
            spellings[spelling_key(text)][text] += count
    usual = {text: max(uses, key=uses.__getitem__) for uses in spellings.values() for text in uses}
    categories = sorted(set(usual.values()))
    position = {category: i for i, category in enumerate(categories)}
    positions = np.array([position[usual[text]] if text in usual else np.nan for text in texts])

    notes = []
    if merged := [text for text in usual if usual[text] != text]:
        into = listed(usual[text] for text in merged)
        notes.append(f"In {name!r}, read {listed(merged)} as {into}.")
    if missing := sorted(set(texts) & gaps - {""}):
        notes.append(f"In {name!r}, took {listed(missing)} for gaps.")
    return positions, categories, notes
