"""The projector view: every lab on one page, one at a time, with no code in sight."""

import os
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers import catalogue
from helpers.labs import links
from helpers.labs.lab import Lab
from helpers.labs.page import styled
from helpers.labs.training import Training


class Projector(widgets.VBox):
    """A lab is made when it is first chosen, and keeps its settings and pins from then on.

    It opens on the lab of a link: the one given, or else the one that Voilà was asked for.
    """

    def __init__(self, link: str | None = None) -> None:
        self.labs: dict[str, Lab] = {}
        self.notice = styled(widgets.HTML(), "lab-notice")
        first = self._follow(os.environ.get("QUERY_STRING", "") if link is None else link)
        options = {opener.subject.name: name for name, opener in catalogue.labs().items()}
        self.menu = widgets.Dropdown(description="Lab", options=options, value=first)
        self.menu.observe(self._chosen, "value")
        css = Path(__file__).with_name("projector.css").read_text(encoding="utf-8")
        self._style = styled(widgets.HTML(f"<style>{css}</style>"), "lab-style")
        super().__init__()
        styled(self, "projector")
        self._show()

    def _follow(self, link: str) -> str:
        """Open the link's lab, and return its name. A bad link gives way to the default."""
        openers = catalogue.labs()
        name = next(name for name, one in openers.items() if issubclass(one.subject, Training))
        try:
            given = links.parts(link)
            if (wanted := given.pop("lab", name)) not in openers:
                raise ValueError(f"There is no lab {wanted[:40]!r}.")
            name = wanted
            self.labs[name] = openers[name](**links.arguments(openers[name].subject, given))
        except ValueError as error:
            words = f"The link can't be followed, so this is the default. {error}"
            self.notice.value = f'<div role="alert" class="lab-error">{escape(words)}</div>'
        return name

    def _chosen(self, change: Any) -> None:
        self.notice.value = ""
        self._show()

    def _show(self) -> None:
        name = self.menu.value
        if name not in self.labs:
            self.labs[name] = catalogue.labs()[name]()
        notice = [self.notice] * bool(self.notice.value)
        self.children = [self._style, self.menu, *notice, self.labs[name].widget]
