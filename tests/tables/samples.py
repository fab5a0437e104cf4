"""One small table, and ways to save it."""

import io
import zipfile

import numpy as np
import openpyxl

from helpers.tables import open_table

NAMES = ["length", "width", "kind"]
X = np.random.default_rng(0).uniform(1, 9, (30, 2)).round(2)
Y = ["café", "thé vert", "maté"] * 10
ROWS = [[*x, y] for x, y in zip(X.tolist(), Y)]


def saved(rows=ROWS, sep=",", names=NAMES):
    return "".join(sep.join(map(str, row)) + "\n" for row in [names, *rows] if row)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def read(content, label=-1):
    content = content.encode() if isinstance(content, str) else content
    return open_table(content, "drinks.csv").dataset(label)


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def notes(data):
    return " ".join(data.notes)
