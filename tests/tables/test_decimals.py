"""Only real numbers decide what the mark in 1.234 means."""

import pytest

from helpers.tables import open_table
from tests.tables.samples import Y, notes, saved

NO_NUMBERS = [
    ("when", ["29.07.2024", "1.12.24"]),
    ("when", ["29.07.", "1.12."]),
    ("when", ["07.2024", "11.2023"]),
    ("start", ["08.30", "12.45"]),
    ("start", ["12:30:01.25", "12:30:02.5"]),
    ("Uhrzeit", ["10.30", "12.45"]),
    ("start", ["8.30 Uhr", "12.45 Uhr"]),
    ("app", ["1.2.3", "1.10"]),
    ("app", ["v1.2", "v1.10"]),
    ("Version", ["1.2", "3.11"]),
    ("host", ["10.0.0.1", "192.168.100.200"]),
    ("part", ["A1.5", "B2.25"]),
    ("Case ID", ["12.3456", "12.3457"]),
]


def beside(name, cells, rents, sep):
    rows = zip(cells * 30, rents * 30, Y)
    return open_table(saved(rows, sep, [name, "rent", "kind"]).encode(), "t").dataset(-1, ["rent"])


@pytest.mark.parametrize("name, cells", NO_NUMBERS)
def test_dates_times_versions_and_ids_have_no_vote(name, cells):
    data = beside(name, cells, ["2.083", "960"], ";")
    assert data.X[:2, 0].tolist() == [2083, 960]
    assert "'2.083' as thousands" in notes(data)


def test_a_point_that_only_another_column_shows_is_noted_in_a_file_with_semicolons():
    data = beside("opens", ["8.30", "12.45"], ["2.083", "960"], ";")
    assert "'2.083' as decimals" in notes(data)


def test_addresses_that_look_like_thousands_have_no_vote():
    data = beside("host", ["192.168.100.200", "172.116.254.101"], ["2.083", "1.125"], "\t")
    assert data.X[:2, 0].tolist() == [2.083, 1.125]
    assert "'2.083' as decimals" in notes(data)


@pytest.mark.parametrize("sep", "\t;")
@pytest.mark.parametrize("slip, first", [("7,5", 1.125), ("960,5", 1125), ("3.5", 1.125)])
def test_one_witness_decides_by_its_size(sep, slip, first):
    other = ["1.5", "2.5"] if slip == "7,5" else [1, 2]
    assert beside("x", other, ["1.125"] * 29 + [slip], sep).X[0, 0] == first
