"""read_table on clean files of growing size, in CPU time."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from benchmarks.report import header, row
from helpers import read_table


def tables():
    rng = np.random.default_rng(0)
    for rows in 1000, 50_000, 500_000:
        yield "4 decimals", rng.normal(size=(rows, 12)), "%.4f"
    for rows in 50_000, 500_000:
        yield "all different", rng.normal(size=(rows, 12)), "%.15f"
    pixels = rng.integers(256, size=(70_000, 784), dtype=np.uint8)
    yield "pixels, 81% zeros as in MNIST", pixels * (rng.random(pixels.shape) < 0.19), "%d"


def main():
    header("Rows × features", "Cells", "File", "CPU time")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for kind, X, form in tables():
            rows, features = X.shape
            names = ",".join([*(f"x{j}" for j in range(features)), "label"])
            table = np.column_stack([X, np.arange(rows) % 3])
            np.savetxt(path, table, [form] * features + ["%d"], ",", header=names, comments="")
            start = process_time()
            read_table(path)
            seconds, megabytes = process_time() - start, path.stat().st_size / 2**20
            row(f"{rows:,} × {features}", kind, f"{megabytes:.1f} MB", f"{seconds:.2f} s")
