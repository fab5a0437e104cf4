"""Where the table starts, and what its columns are called."""

import numpy as np
import pytest

from helpers.tables import open_table
from tests.tables.samples import ROWS, X, Y, read, saved


@pytest.mark.parametrize(
    "text",
    [
        saved(names=[]),
        saved(names=[], sep=";").replace(".", ","),
        saved(names=[], sep="\t").replace(".", ","),
        "Drinks\n\n" + saved(names=[]),
        saved(names=[], sep="\t").replace(" vert", "").replace("\t", "\t\t", 3),
    ],
)
def test_no_header(text):
    data = read(text)
    np.testing.assert_array_equal(data.X, X)
    assert data.feature_names == ["column 0", "column 1"]


@pytest.mark.parametrize("names", [["2019", "2020", "kind"], ["0", "1", "2"], ["950", "1000", "y"]])
@pytest.mark.parametrize("labels", [Y, [0, 1] * 15])
def test_numbers_as_names(names, labels):
    data = read(saved([[*x, y] for x, y in zip(X.tolist(), labels)], names=names))
    np.testing.assert_array_equal(data.X, X)
    assert data.feature_names == names[:2]


@pytest.mark.parametrize("names", [["sky", "wind", "play"], []])
def test_a_table_of_words_only(names):
    rows = [["sun", "weak", "yes"], ["rain", "weak", "no"], ["rain", "strong", "yes"]] * 2
    assert read(saved(rows, names=names)).X.tolist() == [[1, 1], [0, 1], [0, 0]] * 2


@pytest.mark.parametrize("header", ["a,b,xor\n", ""])
def test_four_rows_are_enough(header):
    data = read(header + "0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    assert data.X.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert data.y.tolist() == [0, 1, 1, 0]


def test_a_last_column_without_a_name():
    assert read(saved(names=["length", "width", ""]), "column 2").y.tolist() == Y


def test_first_examples_with_many_gaps_are_no_titles():
    rows = [[*row, *([""] * 4 if i < 5 else [i, 2, 3, 4])] for i, row in enumerate(ROWS)]
    data = open_table(saved(rows, names=[]).encode(), "t").dataset(2, [0, 1])
    np.testing.assert_array_equal(data.X, X)


def test_one_long_row_adds_no_column_to_a_file_without_a_header():
    assert read(saved([*ROWS[:4], [1, 5, 2.5, "café"], *ROWS[4:]], names=[])).y.tolist() == Y


def test_a_first_example_with_a_class_of_its_own_is_no_header():
    assert read(saved([[5.5, 4.5, "cocoa"], *ROWS], names=[])).y.tolist() == ["cocoa", *Y]
