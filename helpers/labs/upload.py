"""The upload button, with pickers for the label and the features."""

import os
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from helpers.datasets import Dataset
from helpers.labs.controls import close_all, styled
from helpers.labs.live import Lab

if TYPE_CHECKING:
    from helpers.tables import Table

MOST_UPLOAD_MB = 25
STOCK_JUPYTER_MB = 10  # a larger message is dropped in silence, unless the launcher allows it


class Upload(widgets.VBox):
    """Calls `use(name, data)` with each Dataset that the file and the pickers give."""

    def __init__(self, lab: Lab, use: Callable[[str, Dataset], None]) -> None:
        self._lab, self._use = lab, use
        self._table: Table | None = None
        self.message = widgets.HTML()
        self.label = widgets.Dropdown(description="label")
        self.features = widgets.SelectMultiple(description="features", rows=4)
        self.label.observe(lab.guarded(self._label_picked), "value")
        self.features.observe(lab.guarded(self._features_picked), "value")
        self._pickers = styled(widgets.Box([self.label, self.features]), "lab-controls")
        self._pickers.layout.display = "none"
        limit = MOST_UPLOAD_MB if "BACKPROP_COURSE" in os.environ else STOCK_JUPYTER_MB
        self._beside = [
            widgets.Label(f"CSV, TSV or xlsx, up to {limit} MB."),
            lab.button("Nothing happened?", self.renew, "A file past the limit jams the button"),
        ]
        self._row = styled(widgets.HBox(), "lab-buttons")
        self.button: widgets.FileUpload | None = None
        self.renew()
        super().__init__([self._row, self._pickers, self.message])

    def renew(self) -> None:
        """A fresh button frees the last file, and replaces one that a huge file has jammed."""
        old, self.button = self.button, widgets.FileUpload(description="Choose a file")
        self.button.observe(self._lab.guarded(self._received), "value")
        self._row.children = [self.button, *self._beside]
        if old:
            close_all(old)
            self._tell("Choose a file within the limit, or load a larger one with read_table.")

    def _received(self, change: Any) -> None:
        from helpers.tables import open_table  # pandas is slow to import

        file = change.new[0]
        self.renew()
        self._tell(f"Reading {file['name']}…")
        try:
            if file["size"] > MOST_UPLOAD_MB * 2**20:
                raise ValueError(
                    f"{file['name']} is over the upload limit of {MOST_UPLOAD_MB} MB. "
                    "Load it in a cell, with labs.playground(read_table(...))."
                )
            table = open_table(bytes(file["content"]), file["name"])
        except ValueError as error:
            return self._refuse(error)
        self._table, self._name = table, file["name"]
        self._pickers.layout.display = None
        self._fill(self.label, table.columns, table.guess_label())
        self._label_picked()

    def _label_picked(self, change: Any = None) -> None:
        if self._table and not self._lab.is_muted:
            others = [name for name in self._table.columns if name != self.label.value]
            self._fill(self.features, others, ())
            self._load(None)

    def _features_picked(self, change: Any) -> None:
        if not self._lab.is_muted:
            self._load(list(self.features.value))

    def _load(self, features: list[str] | None) -> None:
        assert self._table
        try:
            data = self._table.dataset(self.label.value, features)
            if features is None:
                usable = self._table.usable_features(self.label.value)
                self._fill(self.features, self.features.options, tuple(usable))
        except ValueError as error:
            return self._refuse(error)
        self._tell(f"Read {len(data.y):,} rows. Hold Ctrl or ⌘ to pick several features.")
        self._use(f"{self._name} ({self.label.value})", data)

    def _fill(self, picker: Any, options: Any, value: Any) -> None:
        with self._lab.muted():
            picker.options = options
            picker.value = value

    def _refuse(self, error: ValueError) -> None:
        self._tell(f"{error} The lab keeps the data that it had.")

    def _tell(self, words: str) -> None:
        self.message.value = f'<div role="status">{escape(words)}</div>'
