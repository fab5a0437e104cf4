"""A text file's bytes -> rows of cells, split at the separator that suits them best."""

import csv
import re
from collections.abc import Iterator
from math import isnan
from typing import Any

import numpy as np
from bs4 import UnicodeDammit

from helpers.tables.cells import Row, read_number
from helpers.tables.grid import HEAD_ROWS, Sheet
from helpers.tables.header import usual_length
from helpers.tables.phrases import SAVE_AGAIN, listed

SEPARATORS = "\t;|, "  # in a tie, the first wins: it is the least likely to stand inside a cell
OTHER_FORMAT = re.compile(r'(?i)\s*(<[!?]|<html|<table|\[?\s*\{\s*"|%PDF|.PNG|PAR1|\x1f)')
UNCLOSED = "The file can't be split into cells. Look for a {} that is opened and never closed."


def read_text(content: bytes) -> Sheet:
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = text.replace("\0", "").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.removesuffix("\n").split("\n")
    head = [line[:20_000] for line in lines[:HEAD_ROWS] if line.strip()]
    if OTHER_FORMAT.match(text):
        raise ValueError(f"The file starts {listed(head[:1])}, so it is not a table. {SAVE_AGAIN}")
    if len(re.findall("[\x01-\x08\x0e-\x19]", "".join(head))) > max(2, len(head) / 10):
        raise ValueError(f"The file is not text, or is UTF-16 that doesn't say so. {SAVE_AGAIN}")
    head = [line for line in head if not line.startswith("# ")]
    quote = _quote("\n".join(head))
    separator = _separator(head, quote)
    return Sheet(_split(lines, separator, quote), len(lines), separator, [])


def _reader(lines: list[str], separator: str, quote: str) -> Any:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True)


def _split(lines: list[str], separator: str, quote: str) -> Iterator[Row]:
    # The empty line at the end comes out as a row of its own, unless an open quote swallows it.
    reader = _reader([*lines, ""], separator, quote)
    try:
        for row in reader:
            if reader.line_num <= len(lines):
                yield row
            elif row:
                raise ValueError(UNCLOSED.format(quote))
    except csv.Error as error:
        raise ValueError(UNCLOSED.format(quote)) from error


def _quote(head: str) -> str:
    opened = re.findall(r"(?m)(?:^|[,;\t| ])'([^'\n]*)('(?=$|[,;\t| ]))?", head)
    are_closed = all(closing for _, closing in opened)
    return "'" if are_closed and 2 * len(opened) > head.count('"') else '"'


def _separator(head: list[str], quote: str) -> str:
    """The one that gives many rows of one length, from the header on, and clean cells."""
    fits, scores = {}, {}
    for separator in SEPARATORS:
        rows = [next(_reader([line], separator, quote)) for line in head]
        width = usual_length(list(map(len, rows)))
        fits[separator] = [len(row) == width > 1 for row in rows]
        fitting = [row for row in rows if len(row) == width > 1]
        sample = [cell for row in fitting[:: len(fitting) // 20 + 1] for cell in row[:50]]
        scores[separator] = len(fitting) * np.mean([*map(_cleanness, sample)] or 0)
    starts = {separator: _start(fit) for separator, fit in fits.items()}
    for separator, start in starts.items():
        # One that stands only inside the cells misses the header.
        if any(starts[other] < start < len(head) and fits[other][start] for other in fits):
            scores[separator] /= 2
    scores[" "] *= 0.85  # spaces stand in most text
    best = max(scores, key=scores.__getitem__)
    is_lined_up = best == "\t" and all(fits[" "]) and not all(fits["\t"])  # by one tab or two
    return " " if is_lined_up else best


def _start(fits: list[bool]) -> int:
    """Where the first run of fitting lines begins."""
    run = max(1, min(5, sum(fits)))
    return next((i for i in range(len(fits)) if sum(fits[i : i + run]) == run), len(fits))


def _cleanness(cell: str) -> float:
    """A number is the best sign of a right split, and a left-over separator the worst."""
    with_point, with_comma, unit = read_number(cell)
    if not (isnan(with_point) and isnan(with_comma)):
        return 1 if unit == "#" else 0.8
    return 0.2 if re.search(r'[,;|\t"]|\d +-?\d', cell) else 0.6
