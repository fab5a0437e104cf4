"""Pointer: what a mouse, a finger or the arrow keys are doing in a Scene."""

from collections.abc import Sequence
from math import dist
from typing import Any

from helpers.plots.panel import Panel
from helpers.plots.scene import Drag, Reading, Region, Scene

TREMOR = 3  # pixels that a hand may move during a click


class Pointer:
    def __init__(self) -> None:
        self.place: tuple[float, float] | None = None
        self._drag: tuple[Panel, Drag] | None = None  # the panel as it was at the press
        self._pressed_at: tuple[float, float] | None = None  # until the hand moves away

    def follow(self, scene: Scene, kind: str, x: float, y: float) -> dict[str, Any]:
        """Take in one event, and return the settings that it changes."""
        self.place = None if kind == "leave" else (x, y)
        if kind == "down":
            self._drag, self._pressed_at = self._found(scene.draggable), (x, y)
        changes = {}
        if self._pressed_at and dist(self._pressed_at, (x, y)) > TREMOR:
            self._pressed_at = None
        # A press alone changes nothing, since a finger may be about to scroll the page.
        if self._drag and (kind == "up" or (kind == "move" and not self._pressed_at)):
            panel, drag = self._drag
            changes = drag(*panel.from_pixels(*(self._pressed_at or (x, y))))
        if kind in ("up", "leave"):
            self._drag = None
        return changes

    def reading(self, scene: Scene) -> tuple[dict[str, Any], Any]:
        """What the browser shows at the pointer, and what the picture should focus on."""
        is_dragging = self._drag and not self._pressed_at
        panel, reading = (not is_dragging and self._found(scene.readable)) or (None, Reading(""))
        cursor = "grabbing" if is_dragging else "grab" if self._found(scene.draggable) else ""
        marks = None
        if panel and reading.mark:
            reading.mark(panel._replace(scene=(overlay := Scene(scene.width, scene.height))))
            marks = overlay.packed()
        return {"words": reading.words, "cursor": cursor, "marks": marks}, reading.focus

    def _found(self, regions: Sequence[Region]) -> tuple[Panel, Any] | None:
        """The last region that is under the pointer and has something there."""
        x, y = self.place or (-1, -1)
        for panel, at in reversed(regions):
            is_inside = 0 <= x - panel.left <= panel.width and 0 <= y - panel.top <= panel.height
            if is_inside and (found := at(*panel.from_pixels(x, y))):
                return panel, found
        return None
