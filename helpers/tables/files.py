"""A file's bytes -> delimited text. A workbook's sheet becomes text too, so one reader does all."""

import csv
import io
import re
import warnings
import zipfile
from dataclasses import dataclass

import charset_normalizer
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from helpers.tables import limits
from helpers.tables.phrases import listed

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, xls
FILLED_CELL = rb'<c r="([A-Z]+)(\d+)"[^>/]*>'
SAVE_AGAIN = "Save the table as CSV UTF-8 or as xlsx."
HEAD_BYTES = 2**20  # the layout is judged from the start of a file
HEAD_ROWS = 200


@dataclass(frozen=True)
class Text:
    utf8: bytes  # with \n line ends
    separator: str
    quote: str
    notes: list[str]


def read_text(content: bytes) -> Text:
    limits.require_size(len(content))
    return _from_workbook(content) if content.startswith(WORKBOOK_STARTS) else _from_csv(content)


def _from_csv(content: bytes) -> Text:
    decoded = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1.0
    ).best()
    if decoded is None:
        raise ValueError(f"The file is not text in UTF-8, UTF-16 or Windows-1252. {SAVE_AGAIN}")
    text = str(decoded).replace("\0", "").replace("\ufeff", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    head = list(filter(str.strip, text[:HEAD_BYTES].split("\n", HEAD_ROWS)[:HEAD_ROWS]))
    if re.match(r'\s*(<[!?]|<html|<table|\[?\s*\{\s*"|%PDF|.PNG|PAR1|\x1f)', text, re.IGNORECASE):
        raise ValueError(f"The file starts {listed(head[:1])}, so it is not a table. {SAVE_AGAIN}")
    separator, quote = _dialect([line for line in head if not line.startswith("# ")])
    if separator == " ":
        text = text.replace("\t", " ")
    return Text(text.encode(), separator, quote, [])


def _dialect(head: list[str]) -> tuple[str, str]:
    # Lines from the middle are clear of titles and footnotes. Long samples are slow to sniff.
    count = max(3, min(20, len(head) // 2, 2000 * len(head) // sum(map(len, head), 1)))
    start = max(0, len(head) - count) // 2
    sample = "\n".join(line[:10_000] for line in head[start : start + count])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(",;\t| ")) if sample else None
    separator = (dialect and dialect.delimiter) or ","
    if separator == "\t" and _widths(head, None) == 1 < _widths(head, "\t"):
        separator = " "  # lined up by eye, with one tab here and two there
    return separator, (dialect and dialect.quotechar) or '"'


def _widths(lines: list[str], separator: str | None) -> int:
    return len({len(line.split(separator)) for line in lines})


def _from_workbook(content: bytes) -> Text:
    try:
        if content.startswith(b"PK"):
            _require_modest_workbook(zipfile.ZipFile(io.BytesIO(content)))
        # Newer calamine warns of a default for merged cells, with a keyword that older lacks.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            sheet = max(map(book.get_sheet_by_name, shown), key=lambda s: s.height * s.width)
    except (CalamineError, zipfile.BadZipFile, RuntimeError) as error:
        raise ValueError(
            "The file is an archive, or a workbook that is damaged or has a password. "
            f"Unpack or open it first. {SAVE_AGAIN}"
        ) from error
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(sheet.to_python(skip_empty_area=False))
    others = [name for name in book.sheet_names if name != sheet.name]
    note = (
        f"Read the largest sheet, {sheet.name!r}, and left out {listed(others)}. "
        "To use another, save it as a file of its own."
    )
    return Text(text.getvalue().replace("\r", "").encode(), ",", '"', [note] if others else [])


def _require_modest_workbook(archive: zipfile.ZipFile) -> None:
    limits.require_size(sum(part.file_size for part in archive.infolist()), "the unpacked file")
    # A sheet is loaded as a full rectangle, so one far-off cell could fill the memory.
    for name in archive.namelist():
        xml = archive.read(name) if "worksheets/" in name else b""
        if last := re.match(b"(?s).*" + FILLED_CELL, xml):
            columns = {cell[1] for cell in re.finditer(FILLED_CELL, xml)}
            width = max(
                sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
                for column in columns
            )
            cure = "Copy just the table into a new workbook."
            limits.require(width * int(last[2]), limits.MOST_SHEET_CELLS, "cells in a sheet", cure)
