"""The upload button, with pickers for the label and the features."""

import os
from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets

from helpers.labs.page import Page, close_all, row, styled
from helpers.tables import Table, open_table

MOST_UPLOAD_MB = 25
STOCK_JUPYTER_MB = 10  # a larger message is dropped in silence, unless the launcher allows it


class Choice(NamedTuple):
    """What the lab last accepted. The pickers never show anything else."""

    table: Table
    label: str
    features: list[str]

    @property
    def name(self) -> str:
        return f"{self.table.name} ({self.label})"


class Upload(widgets.VBox):
    """Calls `move(data=…)` with each Dataset that the file and the pickers give."""

    def __init__(self, page: Page, move: Callable[..., None]) -> None:
        self._guarded, self._move = page.guarded, move
        self._choice: Choice | None = None
        self._on_show, self._is_filling = "", False
        self.message = widgets.HTML()
        self.label = widgets.Dropdown(description="label")
        self.features = widgets.SelectMultiple(description="features", rows=4)
        for picker in (self.label, self.features):
            picker.observe(page.guarded(self._picked), "value")
        self.pickers = styled(widgets.Box([self.label, self.features]), "lab-controls")
        limit = MOST_UPLOAD_MB if "BACKPROP_COURSE" in os.environ else STOCK_JUPYTER_MB
        self._beside = [
            widgets.Label(f"CSV, TSV or xlsx, up to {limit} MB."),
            page.button("Nothing happened?", self._renew, "A file past the limit jams the button"),
        ]
        self._row = row()
        self.button: widgets.FileUpload | None = None
        self._renew()
        super().__init__([self._row, self.pickers, self.message])

    def follow(self, data_name: str) -> None:
        """Speak of the file only while the lab is on it."""
        if data_name != self._on_show:
            self._on_show = data_name
            self._show_choice("")

    def close(self) -> None:
        self._choice = None  # a table can be large, and a notebook keeps its closed labs
        super().close()

    def _renew(self) -> None:
        """A fresh button frees the last file, and replaces one that a huge file has jammed."""
        old, self.button = self.button, widgets.FileUpload(description="Choose a file")
        self.button.observe(self._guarded(self._received), "value")
        self._row.children = [self.button, *self._beside]
        if old:
            close_all(old)
            self._tell("Choose a file within the limit, or load a larger one with read_table.")

    def _received(self, change: Any) -> None:
        file = change.new[0]
        self._renew()
        self._tell(f"Reading {file['name']}…")
        try:
            if file["size"] > MOST_UPLOAD_MB * 2**20:
                raise ValueError(
                    f"It is over the upload limit of {MOST_UPLOAD_MB} MB. "
                    "Load it in a cell, with labs.playground(read_table(...))."
                )
            table = open_table(bytes(file["content"]), file["name"])
            self._use(table, table.guess_label(), None)
        except ValueError as error:
            self._refuse(f"Can't use {file['name']}. {error}")

    def _picked(self, change: Any) -> None:
        if self._choice and not self._is_filling:
            features = list(self.features.value) if change.owner is self.features else None
            try:
                self._use(self._choice.table, self.label.value, features)
            except ValueError as error:
                self._refuse(str(error))

    def _use(self, table: Table, label: str, features: list[str] | None) -> None:
        data = table.dataset(label, features)
        choice = Choice(table, label, features or table.usable_features(label))
        self._move(data=replace(data, name=choice.name), degree=1)
        self._choice = choice
        self._show_choice(f"Read {len(data.y):,} rows. Hold Ctrl or ⌘ to pick several features.")

    def _refuse(self, why: str) -> None:
        self._show_choice(f"{why} The lab keeps the data that it had.")

    def _show_choice(self, words: str) -> None:
        choice = self._choice
        self.pickers.layout.display = None if choice and choice.name == self._on_show else "none"
        self._tell(words)
        if choice:
            others = [name for name in choice.table.columns if name != choice.label]
            self._fill(self.label, choice.table.columns, choice.label)
            self._fill(self.features, others, tuple(choice.features))

    def _fill(self, picker: Any, options: list[str], value: Any) -> None:
        self._is_filling = True
        with picker.hold_sync():
            picker.options, picker.value = options, value
        self._is_filling = False

    def _tell(self, words: str) -> None:
        self.message.value = f'<div role="status">{escape(words)}</div>'
