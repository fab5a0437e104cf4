"""The Points drawer: what a click on the plane does."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from helpers.labs.page import Page, row, styled
from helpers.labs.points import MOVE, REMOVE
from helpers.labs.training import Training

MOST_CLASSES = 8
HINTS = {
    MOVE: "Point at anything to read it. Drag a point, or along the cost curve.",
    REMOVE: "Click or tap a point to remove it.",
}


class PointTools:
    def __init__(
        self, page: Page, subject: Training, redraw: Callable[[], None], clear: Callable[[], None]
    ) -> None:
        self._subject, self._redraw, self._clear = subject, redraw, clear
        self._is_following = False
        self.tool = styled(widgets.ToggleButtons(), "lab-tools")
        self.tool.observe(page.guarded(self._picked), "value")
        self._blank = page.button("Blank plane", self._start_blank, "Reset brings the points back")
        self._drawer = page.add_drawer("Points", row(self.tool, self._blank))
        self._drawer.observe(page.guarded(self._put_down), "value")

    def follow(self) -> None:
        """Offer the classes of the data on show."""
        subject = self._subject
        names = subject.data.class_names[:MOST_CLASSES]
        adding = ((f"Add {name}", number) for number, name in enumerate(names))
        options = (("Move", MOVE), *adding, ("Remove", REMOVE))
        self._is_following = True
        self._drawer.disabled = not subject.can_edit
        self._drawer.value &= subject.can_edit
        if options != self.tool.options:
            self.tool.options, subject.tool = options, MOVE
        self.tool.value = subject.tool
        self._is_following = False
        self._explain()

    def _explain(self) -> None:
        subject = self._subject
        if not subject.can_edit:
            subject.hint = type(subject).hint
        elif isinstance(subject.tool, str):
            subject.hint = HINTS[subject.tool]
        else:
            subject.hint = (
                f"Click or tap to add a point of {subject.data.class_names[subject.tool]}."
            )

    def _picked(self, change: Any) -> None:
        if not self._is_following:
            self._subject.tool = change.new
            self._explain()
            self._redraw()

    def _put_down(self, change: Any) -> None:
        if not change.new and not self._is_following:  # out of sight, a tool would surprise
            self.tool.value = MOVE

    def _start_blank(self) -> None:
        self._subject.tool = 0
        self._clear()
