"""The play button of an epochs slider."""

import asyncio
from typing import TYPE_CHECKING

import ipywidgets as widgets

if TYPE_CHECKING:
    from helpers.labs.live import Lab

PAUSE = 0.12  # seconds from one step of the slider to the next


class Player(widgets.Button):
    """Plays on to the epoch that the lab opened with. From there or later, it replays from 0."""

    def __init__(self, lab: "Lab") -> None:
        super().__init__(description="▶ Play", tooltip="Watch the training, epoch by epoch")
        self._playing: object | None = None
        self.on_click(lab.guarded(lambda _: self._toggle(lab)))

    def stop(self) -> None:
        self._playing, self.description = None, "▶ Play"

    def _toggle(self, lab: "Lab") -> None:
        if self._playing:
            return self.stop()
        goal = max(lab["epochs"], lab.opening["epochs"]) or lab.controls["epochs"].values[-1]
        if lab["epochs"] == goal:
            lab.move(epochs=0)
        self._playing, self.description = object(), "❚❚ Pause"
        if not lab.later(self._play(lab, goal, self._playing)):
            self.stop()
            lab.set(epochs=goal)

    async def _play(self, lab: "Lab", goal: int, turn: object) -> None:
        step = lab.guarded(self._step)
        while turn is self._playing:
            await asyncio.sleep(PAUSE)
            step(lab, goal, turn)

    def _step(self, lab: "Lab", goal: int, turn: object) -> None:
        if turn is not self._playing or lab.is_busy:
            return
        if lab["epochs"] >= goal or lab.error:
            return self.stop()
        later = (epoch for epoch in lab.controls["epochs"].values if epoch > lab["epochs"])
        lab.move(epochs=min(goal, next(later)))
