"""Picture: keeps a lab's Scene on its Canvas, and turns what is done there into settings."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.labs.canvas import Canvas
from helpers.labs.pointer import Pointer
from helpers.labs.subject import Subject
from helpers.plots.scene import Scene


class Picture:
    def __init__(self, subject: Subject, canvas: Canvas, move: Callable[..., None]) -> None:
        self._subject, self._canvas, self._move = subject, canvas, move
        self.scene, self._pointer, self._focus = Scene(), Pointer(), None

    @np.errstate(all="ignore")  # a run that blows up still gets its picture
    def redraw(self) -> None:
        scene = self._canvas.blank_scene()
        scene.note, scene.focus = self._subject.hint, self._focus
        self._subject.draw(scene)
        self.scene = scene
        with self._canvas.hold_sync():
            self._canvas.scene = scene.packed()
            self._read()

    @np.errstate(all="ignore")
    def follow(self, events: list[dict[str, Any]]) -> None:
        """The browser's events since its last report. They cost one picture at most."""
        changes, room = {}, self._canvas.room
        for event in events:
            if event["kind"] == "room":
                self._canvas.room = event["width"], event["height"]
            elif event["kind"] == "typed":
                changes[self._name_of(event["label"])] = _number(event["text"])
            else:
                changes |= self._pointer.follow(self.scene, event["kind"], event["x"], event["y"])
        if any(self._subject[name] != value for name, value in changes.items()):
            self._move(**changes)
        elif room != self._canvas.room:
            self.redraw()
        else:
            self._read()

    def _read(self) -> None:
        self._canvas.reading, self._focus = self._pointer.reading(self.scene)
        if self._focus != self.scene.focus:
            self.redraw()

    def _name_of(self, label: str) -> str:
        return next(name for name, one in self._subject.controls.items() if one.label == label)


def _number(typed: str) -> float | str:
    """A number as people type it. Anything else stays text, for the control to refuse."""
    text = "".join(typed.split()).replace("−", "-")
    has_thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", text)
    try:
        return float(text.replace(",", "" if has_thousands else "."))
    except ValueError:
        return typed[:40]
