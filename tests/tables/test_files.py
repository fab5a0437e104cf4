"""However a table is saved, it reads the same; what can't be read is refused with its cause."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest

from helpers.tables import MOST_BYTES, open_table, read_table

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


CLEAN = saved()
SAME = {
    "clean": CLEAN,
    "semicolons": saved(sep=";"),
    "tabs": saved(sep="\t"),
    "bars": saved(sep="|"),
    "space after commas": saved(sep=", "),
    "spaces around": saved(sep=" ; "),
    "lined up": saved(sep="   ").replace("thé vert", '"thé vert"').replace("\n", "\n  "),
    "decimal commas": saved(sep=";").replace(".", ","),
    "decimal commas and tabs": saved(sep="\t").replace(".", ","),
    "quoted decimal commas": saved([[f'"{c}"' for c in row] for row in ROWS]).replace(".", ","),
    "one decimal comma": saved(sep=";").replace(".", ",", 1),
    "single quotes": saved([[a, b, f"'{y}'"] for a, b, y in ROWS]),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": saved(sep="\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "separate accents": CLEAN.replace("é", "e\u0301", 2),
    "sep line": "sep=;\n" + saved(sep=";"),
    "title": "Drinks, by size\n\n" + CLEAN,
    "padded title": "Drinks,,\nRows,30,\n,,\n" + CLEAN,
    "long preamble": "# measured in the spring of that year\n" * 40 + CLEAN,
    "commented header": "# " + CLEAN,
    "group names": "size,size,\n" + CLEAN,
    "units row": saved([["cm", "cm", ""], *ROWS]),
    "repeated header": saved(ROWS[:9]) + saved(ROWS[9:20]) + "\ufeff" + saved(ROWS[20:]),
    "repeated header in capitals": saved(ROWS[:9]) + saved(ROWS[9:], names=["LENGTH", "W", "KIND"]),
    "empty rows": saved(ROWS[:9] + [[""], ["  "], ["", "", ""]] + ROWS[9:]) + ",,\n" * 300,
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "separator after rows only": saved([[*row, ""] for row in ROWS]),
    "footnote": CLEAN + "\nSource: our own kitchen\n",
    "footnote with commas": CLEAN + "Source: Ann, Ben, Cy, and Di, 2020\n",
    "total as a label": saved([*ROWS, [150.2, 149.1, "Total"], [5.0, 4.9, "Average"]]),
    "total in a number column": saved([*ROWS, ["Total", 149.1, ""]]),
    "r row names": saved([[i + 1, *row] for i, row in enumerate(ROWS)]),
    "pandas index": saved([[i, *row] for i, row in enumerate(ROWS)], names=["", *NAMES]),
    "letter case": CLEAN.replace("café", " CAFÉ ", 2).replace("maté", "maté.", 1),
    "xlsx": workbook(data=[NAMES, *ROWS]),
    "xlsx with a margin": workbook(data=[["Drinks"], [], *([None, *r] for r in [NAMES, *ROWS])]),
    "xlsx with numbers as text": workbook(data=[NAMES, *(list(map(str, r)) for r in ROWS)]),
}


@pytest.mark.parametrize("form", SAME)
def test_reads_the_same_as_a_clean_file(form):
    data = read(SAME[form])
    np.testing.assert_array_equal(data.X, X)
    assert data.y.tolist() == Y
    assert data.feature_names == NAMES[:2]
    assert data.class_names == ["café", "maté", "thé vert"]


@pytest.mark.parametrize(
    "form, note",
    [
        ("title", "Drinks"),
        ("units row", "row 2"),
        ("repeated header", "header"),
        ("empty rows", "empty"),
        ("empty columns", "no values"),
        ("footnote", "row 33"),
        ("total as a label", "32, 33: a total"),
        ("r row names", "row names"),
        ("letter case", "'CAFÉ'"),
    ],
)
def test_says_what_it_left_out_or_changed(form, note):
    assert note in " ".join(read(SAME[form]).notes)


def test_a_clean_file_needs_no_notes():
    assert read(CLEAN).notes == []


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


def test_ragged_rows_are_left_out_by_number():
    data = read(saved([ROWS[0] + [7], *ROWS[:5], [1, 5, 2.5, "café"], [1.5, "café"], *ROWS[5:]]))
    np.testing.assert_array_equal(data.X, X)
    assert "numbers 2, 8: more cells" in data.notes[0]
    assert any("row 9" in note for note in data.notes)


def test_line_breaks_in_quotes():
    data = read(CLEAN.replace("thé vert", '"thé\nvert"').replace("width", '"width\n(cm)"'))
    assert data.y.tolist() == Y
    assert data.feature_names == ["length", "width (cm)"]


def test_the_largest_sheet_is_read_and_the_others_are_named():
    data = read(workbook(about=[["Our", "drinks"]], data=[NAMES, *ROWS], empty=[]))
    np.testing.assert_array_equal(data.X, X)
    assert "'about', 'empty'" in data.notes[0]


def test_quirks_first_seen_at_the_end_of_a_long_file():
    # Long enough for pandas to read it in several stretches.
    rows = "1.125;2;a\n3.5;4;b\n" * 140_000
    data = read(f"x;z;y\n{rows}7,5;oops;a\n8,25;2;é\n1;2;3;4\nThe end\n".encode("cp1252"))
    assert data.X[[0, -2, -1]].tolist() == [[1.125, 2], [3.5, 4], [8.25, 2]]
    assert (len(data.y), data.class_names) == (280_001, ["a", "b", "é"])


@pytest.mark.parametrize("names", [[], ["label", *(f"{i // 28}x{i % 28}" for i in range(784))]])
def test_images_with_the_label_first(names):
    pixels = np.random.default_rng(0).integers(0, 256, (200, 784))
    pixels[:, :30] = pixels[:, -30:] = 0
    pixels[7, -5] = 255
    labels = np.arange(200) % 10
    data = read(saved(np.column_stack([labels, pixels]).tolist(), names=names), label=None)
    np.testing.assert_array_equal(data.y, labels)
    np.testing.assert_array_equal(data.X, pixels[:, pixels.any(axis=0)])


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


REFUSED = {
    "empty": "",
    "only one column": "length\n1.5\n2.5\n",
    "no rows": "length,width,kind\n",
    "decimal comma": CLEAN.replace(".", ","),
    "4 names": saved(sep=" ", names=["petal length", "width", "kind"]).replace(" vert", ""),
    "never closed": CLEAN.replace("maté", '"maté', 1),
    "not a table": '[{"length": 1.5, "kind": "a"},\n{"length": 2.5, "kind": "b"}]',
    "not text": bytes(range(255, -1, -1)) * 3 + b"\x81",
    "archive": zipped("drinks.csv", CLEAN),
    "damaged": SAME["xlsx"][:900],
    "2,000 columns": ("1," * 1999 + "1\n") * 3,
    "cells, and the limit": ("1," * 999 + "1\n") * 3 + "\n" * 200_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])


def test_a_file_past_the_limit_is_refused(tmp_path):
    with open(tmp_path / "large.csv", "wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(ValueError, match="201 MB .* limit is 200"):
        read_table(tmp_path / "large.csv")


def test_a_workbook_that_is_small_only_when_packed_is_refused(monkeypatch):
    monkeypatch.setattr("helpers.tables.limits.MOST_BYTES", 2**20)
    with pytest.raises(ValueError, match="unpacked"):
        read(zipped("xl/worksheets/sheet1.xml", b" " * 2**21))


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(ValueError, match="cells in a sheet"):
        read(workbook(data=[NAMES, *ROWS, *[[]] * 2000, {"XFD": 1}]))


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere.csv"):
        read_table(tmp_path / "nowhere.csv")
    with pytest.raises(ValueError, match="path of a file"):
        read_table(tmp_path)
