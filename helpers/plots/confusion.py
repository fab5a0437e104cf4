"""The confusion matrix: which class was taken for which."""

import numpy as np

from helpers.plots.axes import SMALL, title
from helpers.plots.panel import Panel
from helpers.plots.style import GREY, class_look, tinted, tints
from helpers.training import Run

FILL = tints([GREY], 0.45)


def draw_confusion(cell: Panel, run: Run) -> None:
    """Of the test rows, if there are any. Classes are named by their marks in the legend."""
    score = run.test_score or run.train_score
    K = len(run.classes)
    counts = np.bincount(K * score.truth + score.choices, minlength=K * K).reshape(K, K)
    title(cell, f"Confusion: {len(score.truth):,} {'test ' * bool(run.test_score)}rows")

    width = min(cell.width - 90, max(130, 30 * K))
    left = (cell.width - width) / 2 + 16
    table = cell.box(left, 44, width, cell.height - 68).spanning((0, K), (K, 0))
    table.image(tinted(FILL, 0, (counts / counts.sum(axis=1, keepdims=True).clip(1))[::-1]))
    cell.rectangle((left, left + width), (44, 44 + table.height), None, GREY)
    cell.text(left + width / 2, cell.height - 11, "predicted", size=SMALL)
    cell.text(left - 30, 44 + table.height / 2, "true", size=SMALL, upright=True)
    row_height = table.height / K
    for k in range(K):
        look, size = class_look(k), min(10, row_height)
        cell.marks(
            ([left + (k + 0.5) * width / K, left - 11], [35, 44 + (k + 0.5) * row_height]),
            *look,
            size,
        )
    if row_height >= 10:
        for (true, chosen), count in np.ndenumerate(counts):
            table.text(chosen + 0.5, true + 0.5, str(count), size=min(SMALL, int(row_height)))
