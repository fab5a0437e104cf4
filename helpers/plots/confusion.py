"""The confusion matrix: which class was taken for which."""

from collections.abc import Sequence

import numpy as np

from helpers.plots.axes import title
from helpers.plots.panel import SMALL, Panel
from helpers.plots.scene import Reading
from helpers.plots.style import GREY, class_look
from helpers.training import Run


def draw_confusion(cell: Panel, run: Run, names: Sequence[str]) -> None:
    """Of the test rows, if there are any. Classes are named by their marks in the legend."""
    score, K = run.test_score or run.train_score, len(names)
    counts = np.bincount(K * score.truth + score.choices, minlength=K * K).reshape(K, K)
    title(cell, f"Confusion: {len(score.truth):,} {'test ' * bool(run.test_score)}rows")

    width, height = min(cell.width - 60, max(110, 30 * K)), min(cell.height - 64, max(60, 26 * K))
    left = (cell.width - width) / 2 + 14
    table = cell.box(left, 42, width, height).spanning((0, K), (K, 0))
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    table.image([GREY], 0, 0.4 * shares, smooth=False)
    cell.rectangle((left, left + width), (42, 42 + height), None, GREY)
    cell.text(left + width / 2, height + 53, "predicted", GREY, SMALL)
    cell.text(left - 28, 42 + height / 2, "true", GREY, SMALL, upright=True)
    for k in range(K):
        places = [left + (k + 0.5) * width / K, left - 11], [33, 42 + (k + 0.5) * height / K]
        cell.marks(places, *class_look(k), min(10, height / K))
    if height / K >= 12:
        for (true, chosen), count in np.ndenumerate(counts):
            table.text(chosen + 0.5, true + 0.5, str(count), size=min(SMALL, int(height / K)))

    def read(x: float, y: float) -> Reading:
        true, chosen = min(int(y), K - 1), min(int(x), K - 1)
        share = f"{counts[true, chosen]:,} of {counts[true].sum():,}"
        return Reading(f"{share} rows of {names[true]}\nwere taken for {names[chosen]}")

    table.on_hover(read)
