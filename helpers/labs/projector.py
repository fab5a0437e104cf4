"""The projector view: every lab on one page, one at a time, with no code in sight."""

from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers import catalogue
from helpers.labs.lab import Lab
from helpers.labs.page import styled


class Projector(widgets.VBox):
    """A lab is made when it is first chosen, and keeps its settings and pins from then on."""

    def __init__(self, first: str = "logistic") -> None:
        self.labs: dict[str, Lab] = {}
        options = {opener.subject.name: name for name, opener in catalogue.labs().items()}
        self.menu = widgets.Dropdown(description="Lab", options=options, value=first)
        self.menu.observe(self._show, "value")
        css = Path(__file__).with_name("projector.css").read_text(encoding="utf-8")
        self._style = styled(widgets.HTML(f"<style>{css}</style>"), "lab-style")
        super().__init__()
        styled(self, "projector")
        self._show()

    def _show(self, change: Any = None) -> None:
        name = self.menu.value
        if name not in self.labs:
            lab = self.labs[name] = catalogue.labs()[name]()
            lab.page.canvas.fills = True
        self.children = [self._style, self.menu, self.labs[name].widget]
