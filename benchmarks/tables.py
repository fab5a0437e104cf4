"""read_table, beside pandas.read_csv on the same clean file."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.report import header, race, row, times
from helpers import read_table


def main():
    rng = np.random.default_rng(0)
    header("Rows × features", "Ours", "pandas", "Ours against pandas")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, features in [(1000, 12), (50_000, 3), (50_000, 12), (50_000, 40), (500_000, 12)]:
            table = pd.DataFrame(rng.normal(size=(rows, features)).round(4)).add_prefix("size ")
            table["kind"] = rng.choice(["ant", "bee", "moth"], rows)
            table.to_csv(path, index=False)
            ours, theirs = race(partial(read_table, path, "kind"), partial(pd.read_csv, path))
            ratio = times(ours / theirs, rows < 50_000 or ours <= 3 * theirs)
            row(f"{rows:,} × {features}", f"{ours:.0f} ms", f"{theirs:.0f} ms", ratio)
