"""Columns -> a Dataset, for a chosen label and features."""

import os
from collections import defaultdict
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import Dataset
from helpers.network import Array
from helpers.tables import limits, roles
from helpers.tables.cells import spelling_key
from helpers.tables.columns import Column, read_columns
from helpers.tables.grid import Grid
from helpers.tables.phrases import listed, rows_left_out
from helpers.tables.rows import find_examples
from helpers.tables.text import read_text
from helpers.tables.workbooks import XLS, XLSX, read_workbook

Key = str | int  # a column's name or position


def read_table(
    path: str | os.PathLike[str], label: Key | None = None, features: Iterable[Key] | None = None
) -> Dataset:
    """Read a CSV, TSV or xlsx file. The result's `notes` say what was left out, and why.

    `label` and each of `features` is a column's name, or its position: 0 is the first and -1
    the last. By default the label is the last column that could be one, and the features are
    all the others that are of use.
    """
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path must be a file's name, not a {type(path).__name__}. Try 'my.csv'.")
    file = Path(path).expanduser()
    try:
        limits.require_size(file.stat().st_size)
        content = file.read_bytes()
    except FileNotFoundError:
        raise FileNotFoundError(
            f"There is no file {os.fspath(path)!r}. Put it in {Path.cwd()}, or give its full path."
        ) from None
    except OSError as error:
        raise ValueError(
            f"Can't read {os.fspath(path)!r}: {error.strerror}. Give the path of a file, "
            "and close it in other programs."
        ) from None
    return open_table(content, os.fspath(path)).dataset(label, features)


def open_table(content: bytes, name: str) -> "Table":
    """Parse a file's bytes once, so that its label and features can be picked afterwards."""
    limits.require_size(len(content))
    read = read_workbook if content[:4] in (XLSX, XLS) else read_text
    return Table(str(name), Grid(read(bytes(content))))


class Table:
    """A file's columns, before a label is chosen."""

    def __init__(self, name: str, grid: Grid) -> None:
        rows, self._file_rows, row_notes = find_examples(grid)
        self._columns, column_notes = read_columns(grid, rows)
        self._row_numbers = grid.row_numbers[rows]
        self._notes = grid.notes + row_notes + column_notes
        self.name, self.columns = name, [column.name for column in self._columns]

    def guess_label(self) -> str:
        return roles.guess_label(self._columns).name

    def usable_features(self, label: Key) -> list[str]:
        target = self._find(label)
        unused = roles.left_out(self._columns, target)
        return [c.name for c in self._columns if c is not target and c not in unused]

    def dataset(self, label: Key | None = None, features: Iterable[Key] | None = None) -> Dataset:
        target = self._find(self.guess_label() if label is None else label)
        notes = self._notes + target.notes
        if label is None:
            notes.insert(0, f"Took {target.name!r} as the label. Choose another with label=.")
        if why := roles.why_no_label(target):
            raise ValueError(" ".join([f"The label {target.name!r} {why}", *target.notes]))
        chosen, feature_notes = self._choose(target, features)
        kept, row_notes = self._complete_rows(target, chosen)
        y, class_names, class_notes = _labels(target, kept, row_notes)
        X, feature_names, encoding_notes = _encode(chosen, kept)
        notes += feature_notes + row_notes + class_notes + encoding_notes
        asked = "" if features is None else f", features={[c.name for c in chosen]!r}"
        recipe = f"read_table({self.name!r}, label={target.name!r}{asked})"
        return Dataset(X, y, feature_names, class_names, notes, recipe, file_rows=self._file_rows)

    def _find(self, key: Key) -> Column:
        count = len(self.columns)
        if isinstance(key, str):
            if key in self.columns:
                return self._columns[self.columns.index(key)]
            alike = [c for c in self._columns if spelling_key(c.name) == spelling_key(key)]
            if len(alike) == 1:
                return alike[0]
        elif isinstance(key, Integral) and not isinstance(key, bool) and -count <= key < count:
            return self._columns[key]
        raise ValueError(
            f"There is no column {key!r}. Give a position from 0 to {count - 1}, "
            f"or one of the names {listed(self.columns, 30)}."
        )

    def _choose(
        self, target: Column, features: Iterable[Key] | None
    ) -> tuple[list[Column], list[str]]:
        reasons = roles.left_out(self._columns, target)
        if features is None:
            chosen = [c for c in self._columns if c is not target and c not in reasons]
        else:
            several = isinstance(features, Iterable) and not isinstance(features, str)
            keys: Any = features if several else [features]
            chosen = list(dict.fromkeys(map(self._find, keys)))
        notes = []
        for column in chosen:
            if why := "the label" if column is target else roles.why_unreadable(column):
                raise ValueError(f"{column.name!r} can't be a feature: it is {why}. Leave it out.")
            notes += column.notes
            if features is None and (doubt := roles.doubt(column)):
                notes.append(doubt)
            notes += roles.unknown_codes(column)

        unused, used = defaultdict(list), {target, *chosen}
        for column in self._columns:
            if column not in used:
                unused[reasons.get(column, "not among the chosen features")].append(column.name)
        notes = [f"Left out {listed(names, 12)}: {why}." for why, names in unused.items()] + notes
        if not chosen:
            raise ValueError(" ".join(["There are no features. Name some in features=.", *notes]))
        return chosen, notes

    def _complete_rows(self, target: Column, chosen: list[Column]) -> tuple[np.ndarray, list[str]]:
        kept = target.present
        notes = rows_left_out(self._row_numbers[~kept], "no label")
        gappy = [column for column in chosen if (kept & ~column.present).any()]
        for column in gappy:
            kept = kept & column.present
        why = f"a gap in {listed(column.name for column in gappy)}"
        return kept, notes + rows_left_out(self._row_numbers[target.present & ~kept], why)


def _labels(
    label: Column, kept: np.ndarray, row_notes: list[str]
) -> tuple[NDArray[Any], list[str], list[str]]:
    positions = np.searchsorted(label.distinct, label.values[kept])
    sizes = np.bincount(positions, minlength=len(label.distinct))
    if np.count_nonzero(sizes) < 2:
        problem = "Fewer than two classes are left. Fill the gaps, or choose other features."
        raise ValueError(" ".join([problem, *row_notes]))
    are_integers = label.whole and label.unit == "#" and abs(label.distinct).max() < 2**53
    names = np.array([label.text(value) for value in label.distinct])
    classes = label.distinct.astype(int) if are_integers else names
    notes = [
        f"{what}: {listed(classes[sizes == size].tolist())}."
        for size, what in enumerate(["Classes with no complete row", "Classes with only one row"])
        if size in sizes
    ]
    if not label.categories and len(classes) > 20:
        notes.append(f"Read {label.name!r} as {len(classes)} classes. Is it really a measurement?")
    return classes[positions], list(map(str, np.unique(classes[sizes > 0]))), notes


def _encode(chosen: list[Column], kept: np.ndarray) -> tuple[Array, list[str], list[str]]:
    """Numbers stay as they are. Each category gets a feature of 0 or 1; two need only one."""
    features: list[tuple[str, Column, float | None]] = []
    notes = []
    for column in chosen:
        if not column.categories:
            features.append((column.name, column, None))
            continue
        codes = np.flatnonzero(np.bincount(column.values[kept].astype(int))).tolist()
        codes = codes[1:] if len(codes) == 2 else codes
        features += [(f"{column.name} = {column.text(code)}", column, code) for code in codes]
        notes.append(f"Encoded {column.name!r} as 0 or 1 for {listed(map(column.text, codes))}.")
    rows, cure = np.count_nonzero(kept), "Choose fewer features; each category counts as one."
    limits.require(len(features), limits.MOST_FEATURES, "features", cure)
    limits.require(len(features) * int(rows), limits.MOST_CELLS, "values", cure)
    X = np.empty((len(features), rows))
    for feature, (_, column, code) in zip(X, features):
        feature[:] = column.values[kept] if code is None else column.values[kept] == code
    return X.T, [name for name, _, _ in features], notes
