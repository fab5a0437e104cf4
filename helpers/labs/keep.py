"""Downloads. A file is made when it is asked for, so they cost nothing during a drag."""

from base64 import b64encode
from functools import partial
from html import escape

import ipywidgets as widgets
import numpy as np

from helpers.labs.controls import styled
from helpers.labs.live import Lab
from helpers.training import Run

FILES = {
    "png": ("PNG", "figure.png", "image/png"),
    "svg": ("SVG", "figure.svg", "image/svg+xml"),
    "pdf": ("PDF", "figure.pdf", "application/pdf"),
    "gif": ("GIF of the training", "training.gif", "image/gif"),
    "csv": ("History as CSV", "history.csv", "text/csv"),
    "py": ("Python", "repeat_run.py", "text/x-python"),
}


def history_csv(run: Run) -> bytes:
    columns = {
        "epoch": np.arange(run.epochs + 1),
        "cost": run.costs,
        "train_loss": run.train_losses,
    }
    if run.test_losses is not None:
        columns["test_loss"] = run.test_losses
    rows = zip(*(column.tolist() for column in columns.values()))
    return "".join(",".join(map(str, row)) + "\n" for row in [columns, *rows]).encode()


class Downloads(widgets.VBox):
    def __init__(self, lab: Lab) -> None:
        self.link = widgets.HTML()
        buttons = [lab.button(FILES[kind][0], partial(self.offer, lab, kind)) for kind in FILES]
        super().__init__([styled(widgets.HBox([*buttons]), "lab-buttons"), self.link])

    def offer(self, lab: Lab, kind: str) -> None:
        _, name, media_type = FILES[kind]
        self.link.value = f"Making {name}…"
        try:
            content = lab.export(kind)
        finally:
            self.withdraw()
        address = f"data:{media_type};base64,{b64encode(content).decode()}"
        preview = f"<pre>{escape(content.decode()[:2000])}</pre>" if kind == "py" else ""
        self.link.value = f'<a download="{name}" href="{address}">Download {name}</a>{preview}'

    def withdraw(self) -> None:
        """A file made for other settings must not be taken for the run on show."""
        self.link.value = ""
