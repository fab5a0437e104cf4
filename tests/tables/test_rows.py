"""Which rows are examples, and that the reason given for each other row is true."""

import numpy as np
import pytest

from tests.tables.samples import NAMES, ROWS, X, Y, notes, read, saved, workbook


def test_ragged_rows_are_left_out_by_number():
    data = read(saved([ROWS[0] + [7], *ROWS[:5], [1, 5, 2.5, "café"], [1.5, "café"], *ROWS[5:]]))
    np.testing.assert_array_equal(data.X, X)
    assert "numbers 2, 8: more cells" in data.notes[0]
    assert any("row 9" in note for note in data.notes)


@pytest.mark.parametrize("padding", [[], [""] * 5])
@pytest.mark.parametrize("filled", [range(12), range(20, 30), range(0, 25, 2)])
def test_unused_columns_cost_no_rows(filled, padding):
    rows = [row + ([i, 2, 3, 4, 5] if i in filled else padding) for i, row in enumerate(ROWS)]
    data = read(saved(rows, names=[*NAMES, *"abcde"]), "kind")
    np.testing.assert_array_equal(data.X, X)
    assert "Left out row" not in notes(data)


def test_file_rows_counts_examples_and_nothing_else():
    faulty = [["", 2.5, "café"], [1.5, 2.5, ""], [1, 5, 2.5, "café"], ["NA", "NA", "NA"]]
    others = [[""], NAMES, ["Second batch"]]
    end = [["Total", 150.5, ""], ["Source: Ann"]]
    data = read("Drinks\n" + saved([["cm", "cm", ""], *faulty, *others, *ROWS, *end]))
    assert (len(data.y), data.file_rows, data.split().file_rows) == (30, 34, 34)


@pytest.mark.parametrize("between", [[[""]], [[""], ["Last year"]]])
@pytest.mark.parametrize("names", [["mass", "age", "sort"], ["length", "age", "kind"], NAMES[::-1]])
def test_a_second_table_is_not_read_as_more_rows(names, between):
    data = read(saved([*ROWS, *between, names, *[[70.5, 31, "café"]] * 4]))
    np.testing.assert_array_equal(data.X, X)
    assert "a second table" in notes(data)
    assert data.file_rows == 30


@pytest.mark.parametrize("between", [[[""], NAMES], [[""], ["Batch 2", " in May"]]])
def test_a_table_goes_on_after_a_break(between):
    np.testing.assert_array_equal(read(saved([*ROWS[:9], *between, *ROWS[9:]])).X, X)


BESIDE = [ROWS[0], [*ROWS[1], "ask Ann"], *ROWS[2:]]


@pytest.mark.parametrize(
    "content",
    [
        saved([ROWS[0], [*ROWS[1], "", "ask Ann"], *ROWS[2:]]),
        saved([[*row, ""][:4] for row in BESIDE], names=[*NAMES, ""]),
        workbook(data=[NAMES, *BESIDE]),
    ],
    ids=["apart", "saved by a spreadsheet", "xlsx"],
)
def test_a_remark_in_the_margin_is_named_and_its_row_kept(content):
    data = read(content)
    np.testing.assert_array_equal(data.X, X)
    assert "right of the table, in row 3" in notes(data)


def test_max_in_the_last_row_is_a_person():
    rows = [["Max" if i == 29 else f"Ann {i}", *row] for i, row in enumerate(ROWS)]
    assert read(saved(rows, names=["name", *NAMES])).y.tolist() == Y
