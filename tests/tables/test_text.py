"""However a table is saved, it reads the same; what can't be read is refused with its cause."""

import subprocess
import sys

import numpy as np
import pytest

from helpers.tables import MOST_BYTES, read_table
from tests.tables.samples import NAMES, ROWS, X, Y, read, saved, workbook, zipped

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


def test_line_breaks_in_quotes():
    data = read(CLEAN.replace("thé vert", '"thé\nvert"').replace("width", '"width\n(cm)"'))
    assert data.y.tolist() == Y
    assert data.feature_names == ["length", "width (cm)"]


def test_quirks_first_seen_at_the_end_of_a_long_file():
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


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere.csv"):
        read_table(tmp_path / "nowhere.csv")
    with pytest.raises(ValueError, match="path of a file"):
        read_table(tmp_path)


@pytest.mark.parametrize(
    "encoding, classes",
    [("utf-8", ["✓", "✗"]), ("cp1252", ["AÇÃO", "não"]), ("utf-16", ["да", "нет"])],
)
def test_short_texts_keep_their_letters(encoding, classes):
    rows = [[*row[:2], classes[i % 2]] for i, row in enumerate(ROWS)]
    assert read(saved(rows).encode(encoding)).class_names == classes


def test_utf_16_without_a_mark_is_refused_rather_than_garbled():
    with pytest.raises(ValueError, match="UTF-16"):
        read(CLEAN.replace("café", "кофе").encode("utf-16-le"))


@pytest.mark.parametrize("names", [["tags", *NAMES], []])
@pytest.mark.parametrize(
    "sep, inside",
    [("\t", "|"), ("\t", ","), ("\t", " "), (",", ";"), (",", " "), (",", "|"), (";", ",")],
)
def test_a_separator_inside_the_cells_is_not_the_files(sep, inside, names):
    rows = [[inside.join(["abcdef", "ghijkl"][i % 2]), *row] for i, row in enumerate(ROWS)]
    data = read(saved(rows, sep, names))
    np.testing.assert_array_equal(data.X[:, 1:], X)
    assert data.y.tolist() == Y


def test_the_header_decides_between_two_separators():
    data = read(
        saved([[f"{i % 2} 2 3 4 5 6 7 8", *r] for i, r in enumerate(ROWS)], ",", ["t", *NAMES])
    )
    assert data.feature_names == ["t = 1 2 3 4 5 6 7 8", "length", "width"]


@pytest.mark.slow
def test_reading_needs_no_pandas():
    code = "import sys, helpers.tables; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_title_does_not_make_spaces_the_separator():
    data = read(
        "My drinks\n" + saved([[f"{r[0]} kg", r[2][:3]] for r in ROWS], ",", ["net mass", "kind"])
    )
    assert (data.feature_names, len(data.y)) == (["net mass"], 30)


def test_a_very_long_cell_is_no_open_quote():
    rows = [[*row, "x" * (200_000 if i == 3 else i)] for i, row in enumerate(ROWS)]
    assert read(saved(rows, names=[*NAMES, "review"]), "kind").y.tolist() == Y


def test_quotes_show_which_separator_is_the_files():
    rows = [[f'"Lee, Ann {i}"', *row[:2], f'"{row[2]}"'] for i, row in enumerate(ROWS)]
    assert read(saved(rows, " ", names=[])).y.tolist() == Y


def test_one_word_in_single_quotes_does_not_make_them_the_files_quotes():
    rows = [[*ROWS[0][:2], "a 'good' one"], *ROWS * 7, [1, 2, '"tea, green"']]
    assert read(saved(rows)).y[-1] == "tea, green"
