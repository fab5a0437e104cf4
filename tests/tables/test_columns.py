"""What becomes of each column: numbers, categories, IDs, gaps and the label."""

import numpy as np
import pandas as pd
import pytest

from helpers.tables import open_table, read_table
from tests.tables.samples import notes

SIZE = np.random.default_rng(0).uniform(1, 9, 60).round(2).tolist()
KIND = ["a", "b"] * 30


def table(sep=",", **columns):
    """60 rows of size, the given columns repeated to that length, and kind."""
    columns = {"size": SIZE, **columns, "kind": columns.get("kind", KIND)}
    frame = pd.DataFrame({name: (list(cells) * 60)[:60] for name, cells in columns.items()})
    return open_table(frame.to_csv(index=False, sep=sep).encode(), "t.csv")


@pytest.mark.parametrize(
    "sep, cells, numbers, note",
    [
        (",", ["1,234", "987", "12,345,678"], [1234, 987, 12345678], "thousands"),
        (",", ["1,234", "0,5", "2"], [1.234, 0.5, 2], ""),
        (",", ["$1,200.50", "-$3", "$0.125"], [1200.5, -3, 0.125], "'$'"),
        (",", ["45%", "7.5 %", "100%"], [45, 7.5, 100], "'%'"),
        (",", ["5 cm", "6.5cm", "7 cm"], [5, 6.5, 7], "'cm'"),
        (",", ["−1.5", "1e3", "２"], [-1.5, 1000, 2], ""),
        (",", ["(1.5)", "2.5-", "3-"], [-1.5, -2.5, -3], ""),
        (";", ["5,956e-06", "7,012E+02", "1"], [5.956e-06, 701.2, 1], ""),
        (";", ["1.234,5", "1.234", "7"], [1234.5, 1234, 7], "thousands"),
        (";", ["1\xa0234,5", "12,25", "7"], [1234.5, 12.25, 7], "thousands"),
        (";", ["1.234", "5.678", "9.125"], [1.234, 5.678, 9.125], ""),
        ("\t", ["1'234", "5", "6"], [1234, 5, 6], "thousands"),
    ],
)
def test_numbers_as_people_write_them(sep, cells, numbers, note):
    data = table(sep, x=cells).dataset("kind")
    assert data.X[:3, 1].tolist() == numbers
    assert note in notes(data)


@pytest.mark.parametrize("sep", ",;\t")
def test_a_point_is_thousands_in_a_file_of_decimal_commas(sep):
    data = table(sep, size=["0,5", "1,25", "3"], x=["1.234", "987", "2.000"]).dataset("kind")
    assert data.X[:3].tolist() == [[0.5, 1234], [1.25, 987], [3, 2000]]
    assert "'1.234' as thousands" in notes(data)


@pytest.mark.parametrize("slip", ["", "NA", "?", "-", "inf", "#DIV/0!", "about 5", "5 kg", "1.2.3"])
def test_a_slip_among_numbers_costs_its_row_only(slip):
    data = table(size=[slip, *SIZE[1:]]).dataset("kind")
    assert data.X[:, 0].tolist() == SIZE[1:]
    assert "row 2: a gap in 'size'" in notes(data)


def test_a_few_different_slips_do_not_turn_ratings_into_categories():
    data = table(stars=["x", "tbd", "ask", *[1, 2, 3] * 19]).dataset("kind")
    assert data.X[:, 1].tolist() == [1, 2, 3] * 19


def test_categories_are_encoded():
    data = table(doors=["2", "4", "5more"], big=[True, True, False]).dataset("kind")
    assert data.feature_names[1:] == ["doors = 2", "doors = 4", "doors = 5more", "big = True"]
    assert data.X[:3, 1:].tolist() == [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 0]]


@pytest.mark.parametrize(
    "name, cells, why",
    [
        ("PassengerId", range(900, 0, -7), "an ID"),
        ("Sample Number", range(1, 21), "an ID"),
        ("X", range(1, 61), "row number"),
        ("name", [f"person {i}" for i in range(60)], "names"),
        ("day", ["2024-01-31", "2024-02-01", "2024-02-02"], "dates"),
        ("day", ["31.01.2024", "01.02.2024", "02.02.2024"], "dates"),
        ("day", ["31 January 2024", "Feb 1, 2024", "2-Feb-24"], "dates"),
        ("Date", [45322, 45323, 45324], "dates"),
        ("Datum", [45322, 45323, 45324], "dates"),
        ("site", ["here"], "same value"),
        ("remark", [""], "empty"),
        ("weight", [1.5, 2.5, None, None, None], "gaps"),
        ("code", [7, 3], "gives the answer away"),
    ],
)
def test_columns_that_are_no_features(name, cells, why):
    opened = table(**{name: cells})
    data = opened.dataset("kind")
    assert data.feature_names == opened.usable_features("kind") == ["size"]
    assert len(data.y) == 60
    assert any(repr(name) in note and why in note for note in data.notes)


@pytest.mark.parametrize(
    "name, cells",
    [
        ("age", range(18, 78)),
        ("salary", range(30_000, 90_000, 997)),
        ("acid", [1, 2, 3]),
        ("glycemic index", range(10, 130, 2)),
        ("ID (mm)", [1.5, 2.5, 3.5]),
    ],
)
def test_measurements_that_resemble_ids_are_kept(name, cells):
    assert table(**{name: cells}).usable_features("kind") == ["size", name]


def test_a_short_count_with_a_name_is_a_measurement():
    text = "hours,passed\n" + "".join(f"{hours},{int(hours > 4)}\n" for hours in range(1, 11))
    assert open_table(text.encode(), "t.csv").dataset().X[:, 0].tolist() == list(range(1, 11))


def test_an_unnamed_first_column_of_large_numbers_is_pointed_out():
    text = "".join(f"{1000025 + i * i},{SIZE[i]},{KIND[i]}\n" for i in range(60))
    assert "'column 0', which may be an ID" in notes(open_table(text.encode(), "t").dataset())


def test_a_left_out_column_can_be_asked_for():
    data = table(Id=range(60)).dataset("kind", ["id", 0])
    assert data.feature_names == ["Id", "size"]
    assert data.X[:, 0].tolist() == list(range(60))


@pytest.mark.parametrize(
    "cells, classes",
    [
        (["None", "mild"], ["None", "mild"]),
        (["NA", "EU"], ["EU", "NA"]),
        (["Na", "K"], ["K", "Na"]),
        (["+", "-"], ["+", "-"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["M", "M", "m", "F"], ["F", "M"]),
        (["1", "1", "1.0", "2", "unrated"], ["1", "2", "unrated"]),
        (["good", "average"], ["average", "good"]),
        (["10", "2.0", "-1"], [-1, 2, 10]),
        (["0.5", "1.5"], ["0.5", "1.5"]),
        (["1", "2", "None"], ["1", "2", "None"]),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["5 mg", "10 mg"], ["10 mg", "5 mg"]),
        (["<=50K", ">50K"], ["<=50K", ">50K"]),
        (["<script>", "$x^$", '="a"'], ["$x^$", "<script>", '="a"']),
    ],
)
def test_labels_keep_their_meaning(cells, classes):
    data = table(kind=cells).dataset("kind")
    assert len(data.y) == 60
    assert np.unique(data.y).tolist() == classes
    assert data.class_names == list(map(str, classes))


def test_a_gap_among_labels_is_no_class():
    data = table(kind=["NA", "?", "", *KIND[3:]]).dataset("kind")
    assert data.class_names == ["a", "b"]
    assert "numbers 2, 3, 4: no label" in notes(data)


def test_the_label_is_guessed_and_said():
    opened = table(group=["p", "q", "r"], kind=SIZE[::-1])
    assert opened.guess_label() == "group"
    assert "Took 'group' as the label" in opened.dataset().notes[0]


@pytest.mark.parametrize(
    "kind, label, features, cause",
    [
        (["a"], "kind", None, "only one class"),
        (KIND, "size", None, "measurement"),
        (np.arange(15) / 10, "kind", None, "measurement"),
        (KIND, "sort", None, "'size', 'kind'"),
        (KIND, 2, None, "from 0 to 1"),
        (KIND, 1.5, None, "no column 1.5"),
        (KIND, "kind", ["size", -1], "it is the label"),
        (KIND, "kind", [], "no features"),
    ],
)
def test_a_bad_choice_is_explained(kind, label, features, cause):
    with pytest.raises(ValueError, match=cause):
        table(kind=kind).dataset(label, features)


def test_an_empty_label_is_explained():
    with pytest.raises(ValueError, match="'kind' is empty"):
        table(x=SIZE[::-1], kind=[""]).dataset("kind")


def test_columns_with_one_name_are_told_apart():
    opened = open_table(b"x,x,x (2),y\n1.5,2,3,a\n4.5,5,6,b\n", "t.csv")
    assert opened.columns == ["x", "x (3)", "x (2)", "y"]


def test_the_recipe_makes_the_data_again(tmp_path):
    path = tmp_path / "Ann's.csv"
    pd.DataFrame({'it\'s "$x^$"': SIZE, "z": SIZE[::-1], "=y\\": KIND}).to_csv(path, index=False)
    data = read_table(path, np.int64(-1), np.array([0]))
    again = eval(data.recipe, {"read_table": read_table})
    assert again.X.tolist() == data.X.tolist() == [[size] for size in SIZE]
    assert again.y.tolist() == KIND


@pytest.mark.parametrize("code", ["PC {}", "A/5 {}", "{}B", "x{}f"])
def test_codes_that_are_often_all_digits_are_text_with_no_gaps(code):
    tickets = [code.format(n) if n % 3 == 0 else n for n in range(11_300, 11_720, 7)]
    data = table(ticket=tickets).dataset("kind")
    assert (data.feature_names, len(data.y)) == (["size"], 60)
    assert "'ticket': text" in notes(data)
    assert "gap" not in notes(data)


def test_cells_in_another_unit_are_not_just_called_gaps():
    data = table(mass=["1 kg", "2 kg", "3 kg"] * 12 + [f"{i} g" for i in range(24)]).dataset("kind")
    assert "'0 g' among its numbers" in notes(data)


@pytest.mark.parametrize("cells, is_named", [([-999, 3, 4.5, 7], True), ([999, 300, 850], False)])
def test_a_code_for_unknown_is_pointed_out(cells, is_named):
    assert ("may stand for 'unknown'" in notes(table(x=cells).dataset("kind"))) == is_named
