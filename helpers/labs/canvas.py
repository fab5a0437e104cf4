"""Canvas: the widget that shows a Scene in the browser. painter.js is its other half."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from helpers.plots.scene import WIDTH, Scene
from helpers.plots.style import IN_THE_DARK

FULL_HEIGHT = 385  # a picture that fills a screen is enlarged from about this
NARROWEST = 280


class Canvas(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("painter.js").read_text(encoding="utf-8")
    scene = traitlets.Dict(Scene(height=1).packed()).tag(sync=True)
    reading = traitlets.Dict({"words": "", "cursor": "", "marks": None}).tag(sync=True)
    answered = traitlets.Int().tag(sync=True)  # counts the browser's reports
    about = traitlets.Unicode().tag(sync=True)
    in_the_dark = traitlets.Dict(IN_THE_DARK).tag(sync=True)

    def __init__(self, about: str) -> None:
        super().__init__(about=about)
        self.room = WIDTH, 0
        self.on_events: Callable[[list[dict[str, Any]]], object] = lambda events: None
        self.on_msg(self._reported)

    def blank_scene(self) -> Scene:
        """One of the right size. The type never shrinks, and on a large screen it grows."""
        width, height = self.room
        zoom = max(1, min(width / WIDTH, height / FULL_HEIGHT))
        return Scene(max(NARROWEST, width / zoom), height / zoom)

    def _reported(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        with self.hold_sync():  # the scene, the reading and the answer go in one message
            self.answered += 1
            self.on_events(message["events"])
