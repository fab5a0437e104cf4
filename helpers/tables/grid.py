"""Delimited text -> a grid of cells, without the rows that are not examples."""

import csv
import io
import re
import warnings
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from helpers.tables import limits
from helpers.tables.cells import GAPS_IN_NUMBERS, is_number, proven_decimal, tidy
from helpers.tables.files import HEAD_BYTES, HEAD_ROWS, Text
from helpers.tables.header import Header, Row, find_header
from helpers.tables.phrases import listed, rows_left_out

SUMMARY = re.compile(
    r"(?i)\s*((grand |sub)?totals?|summe|sum|gesamt|mean|average|avg|median|std|sd|min|max|count)"
    r"\W*(\(.*\))?"
)
LAST_ROWS = 20  # where totals are looked for


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame  # indexed by row number, as a spreadsheet shows it
    names: list[str]  # empty if there is no header
    decimal: str
    notes: list[str]


def read_grid(text: Text) -> Grid:
    try:
        rows, starts = _head(text)
        header = find_header(rows, spaced=text.separator == " ")
        first = header.row + bool(header.names)
        numbers = [c for row in rows[first : first + 50] for c in row[:50] if is_number(c)]
        decimal = proven_decimal(numbers) or ("," if text.separator == ";" else ".")
        body = text.utf8[starts[first] :]
        header_line = text.utf8[starts[header.row] : starts[first]]
        repeats = body.count(b"\n" + header_line) if header.names else 0
        if repeats:
            body = body.replace(b"\n" + header_line, b"\n\n")
        cells, parse_notes = _parse(body, text, header, decimal)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"The file can't be split into cells ({str(error).strip()}). "
            f"Look for a {text.quote} that is opened and never closed."
        ) from error
    cells.index += first + 1

    above = [" ".join(filter(None, row)) for row in rows[: header.row] if any(row)]
    notes = [f"Left out the text above the table: {listed(above, 3)}."] if above else []
    notes += header.notes + parse_notes
    if repeats:
        notes.append(f"Left out {repeats:,} more of the header, counted as empty rows.")
    cells, row_notes = _examples_only(cells)
    return Grid(cells, header.names, decimal, text.notes + notes + row_notes)


def _head(text: Text) -> tuple[list[Row], list[int]]:
    """The first rows, and the byte at which each starts."""
    stream = io.BytesIO(text.utf8[:HEAD_BYTES])
    lines = (line.decode(errors="ignore") for line in stream)
    reader = csv.reader(
        lines, delimiter=text.separator, quotechar=text.quote, skipinitialspace=True
    )
    rows, starts = [], [0]
    for cells in islice(reader, HEAD_ROWS):
        rows.append(list(map(str.strip, cells)))
        starts.append(stream.tell())
    return rows, starts


def _parse(body: bytes, text: Text, header: Header, decimal: str) -> tuple[pd.DataFrame, list[str]]:
    lines = np.count_nonzero(np.frombuffer(body, np.uint8) == ord("\n")) + (body[-1:] != b"\n")
    limits.require(int(lines) * header.width, limits.MOST_CELLS, "cells", "Save fewer rows.")
    # One spare column catches what spills from a row with too many cells.
    positions = range(header.width + 1)
    numbered = text.separator.join(map(str, positions)).encode() + b"\n"
    gaps = {j: list(GAPS_IN_NUMBERS) if j in header.numeric else [""] for j in positions}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = pd.read_csv(
            io.BytesIO(numbered + body),
            sep=text.separator,
            quotechar=text.quote,
            decimal=decimal,
            usecols=positions,
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            dtype={str(j): object for j in range(header.width) if j not in header.numeric},
            keep_default_na=False,
            na_values={str(j): gaps[j] for j in positions},
        )
    note = (
        f"Line breaks between quotes ({lines - len(cells):,}) were read as part of a cell. "
        f"If rows are missing, look for a stray {text.quote}."
    )
    return cells, [note] if lines > len(cells) > 0 else []


def _examples_only(cells: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    present = cells.notna().to_numpy()
    filled, spilled = present.sum(axis=1), present[:, -1]
    usual = np.bincount(filled, weights=filled, minlength=1).argmax()
    full = np.flatnonzero((filled > usual / 2) & ~spilled)
    below = np.arange(len(cells)) > full.max(initial=-1)
    reasons = {
        "empty": filled == 0,
        "more cells than there are columns; put quotes around text with separators": spilled,
        "a note or a fragment below the table": below,
        "a total or another summary": cells.index.isin(_summaries(cells, full[-LAST_ROWS:])),
    }
    kept, notes = np.ones(len(cells), dtype=bool), []
    for why, rows in reasons.items():
        notes += rows_left_out(cells.index[rows & kept].to_numpy(), why)
        kept &= ~rows
    if not kept.any():
        raise ValueError(" ".join(["No rows of data are left.", *notes]))
    return cells.iloc[slice(None) if kept.all() else kept, :-1], notes


def _summaries(cells: pd.DataFrame, last: np.ndarray) -> list[int]:
    """The rows at the very end that say 'Total' or the like, where no other row does."""
    words = cells.select_dtypes(exclude="number")
    found = []
    for row, *values in words.iloc[last[::-1]].itertuples():
        if not any(
            SUMMARY.fullmatch(tidy(str(value))) and (words[column] == value).sum() == 1
            for column, value in zip(words, values)
        ):
            break
        found.append(row)
    return found
