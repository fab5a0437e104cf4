"""A workbook's cells keep their types, and a damaged one is refused."""

import datetime
import io
import zipfile

import numpy as np
import pytest

from tests.tables.samples import NAMES, ROWS, X, Y, notes, read, workbook, zipped


def test_the_largest_sheet_is_read_and_the_others_are_named():
    data = read(workbook(about=[["Our", "drinks"]], data=[NAMES, *ROWS], empty=[]))
    np.testing.assert_array_equal(data.X, X)
    assert "'about', 'empty'" in data.notes[0]


def test_a_workbook_that_is_small_only_when_packed_is_refused(monkeypatch):
    monkeypatch.setattr("helpers.tables.limits.MOST_BYTES", 2**20)
    with pytest.raises(ValueError, match="unpacked"):
        read(zipped("xl/worksheets/sheet1.xml", b" " * 2**21))


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(ValueError, match="cells in a sheet"):
        read(workbook(data=[NAMES, *ROWS, *[[]] * 2000, {"XFD": 1}]))


@pytest.mark.parametrize("typed, value", [("7,5", 7.5), ("1.234,5", 1234.5), ("1,125", 1.125)])
def test_a_text_cell_never_changes_the_true_numbers(typed, value):
    rows = [[typed if i == 0 else 1.125 + i, 2.375 + i, y] for i, y in enumerate(Y)]
    data = read(workbook(data=[NAMES, *rows]))
    assert data.X[:2].tolist() == [[value, 2.375], [2.125, 3.375]]


@pytest.mark.parametrize(
    "cells, classes",
    [
        ([1, "1", 2, "2.0", "unrated"], ["1", "2", "unrated"]),
        ([0.5, "0,5", "0.50", 2, "unrated"], ["0.5", "2", "unrated"]),
        ([0, "0", 1, "1", 1], ["0", "1"]),
        ([True, True, "TRUE", False, False], ["False", "True"]),
    ],
)
def test_a_value_and_the_same_value_as_text_are_one_class(cells, classes):
    data = read(workbook(data=[NAMES, *([*x, y] for x, y in zip(X.tolist(), cells * 6))]))
    assert (data.class_names, len(data.y)) == (classes, 30)


@pytest.mark.parametrize(
    "moment",
    [
        lambda i: datetime.date(2024, 1, 1 + i),
        lambda i: datetime.datetime(2024, 1, 1 + i, 8, 30),
        lambda i: datetime.time(8, 30, i, 500_000),
        lambda i: datetime.timedelta(hours=20 + 9 * i),
    ],
)
def test_dates_and_times_are_no_features(moment):
    data = read(workbook(data=[["at", *NAMES], *([moment(i % 4), *r] for i, r in enumerate(ROWS))]))
    np.testing.assert_array_equal(data.X, X)
    assert "'at': dates or times" in notes(data)


BOOK = workbook(data=[NAMES, *ROWS])


def test_a_cut_or_flipped_workbook_is_refused_or_unharmed():
    for at in range(8, len(BOOK), 41):
        for content in BOOK[:at], BOOK[:at] + bytes([BOOK[at] ^ 255]) + BOOK[at + 1 :]:
            try:
                np.testing.assert_array_equal(read(content).X, X)
            except ValueError as error:
                assert "damaged" in str(error) or "limit" in str(error)


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/workbook.xml"])
def test_a_part_with_broken_xml_is_refused(part):
    whole, broken = zipfile.ZipFile(io.BytesIO(BOOK)), io.BytesIO()
    with zipfile.ZipFile(broken, "w") as archive:
        for name in whole.namelist():
            xml = whole.read(name)
            archive.writestr(name, xml[: len(xml) // 2] if name == part else xml)
    with pytest.raises(ValueError, match="damaged"):
        read(broken.getvalue())


def test_a_panic_in_the_library_is_explained(monkeypatch):
    class Panicking:
        def from_filelike(file):
            raise BaseException("index out of bounds")

    monkeypatch.setattr("helpers.tables.workbooks.CalamineWorkbook", Panicking)
    with pytest.raises(ValueError, match="damaged"):
        read(BOOK)
