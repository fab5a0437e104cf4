"""The play button of an epochs slider."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from helpers.labs.page import close_all
from helpers.labs.scheduling import LOCK, Repeater
from helpers.labs.subject import Subject

PAUSE = 0.12  # seconds from one step of the slider to the next


class Player:
    """Plays on to the epoch that the lab or its preset opened with. From there, it replays."""

    def __init__(self, subject: Subject, play_to: Callable[[int], object]) -> None:
        self._subject, self._play_to = subject, play_to
        self._home = subject["epochs"] if "epochs" in subject.controls else 0
        self._goal = 0  # it outlasts a pause
        self._steps = Repeater(self._step, PAUSE)
        self.button = widgets.Button(description="▶ Play", tooltip="Watch it train, epoch by epoch")
        self.button.on_click(lambda _: self._toggle())

    def pause(self) -> None:
        self._steps.stop()
        self.button.description = "▶ Play"

    def give_way(self, changes: Mapping[str, Any]) -> None:
        """Whoever moves a control takes over."""
        if changes:
            self.pause()
        if {"epochs", "preset"} & set(changes):
            self._goal = 0
            if set(changes) != {"epochs"}:
                self._home = self._subject["epochs"]

    def close(self) -> None:
        self.pause()
        close_all(self.button)

    def _toggle(self) -> None:
        with LOCK:
            if self._steps.is_running:
                return self.pause()
            slider = self._subject.controls["epochs"]
            self._goal = self._goal or max(slider.value, self._home) or slider.steps[-1]
            if slider.value == self._goal:
                self._play_to(0)
            if self._steps.start():
                self.button.description = "❚❚ Pause"
            else:
                self._play_to(self._goal)

    def _step(self) -> bool:
        slider = self._subject.controls["epochs"]
        if slider.value < self._goal:
            self._play_to(min(self._goal, *(step for step in slider.steps if step > slider.value)))
        else:
            self.pause()
        return self._steps.is_running
