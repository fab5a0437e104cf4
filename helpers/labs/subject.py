"""Subject: what a lab shows. A lesson writes one for each lab, and it needs no widgets."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers.labs.controls import Controls, changed, has_widget
from helpers.plots.scene import Scene


class Subject:
    """It lists its controls, and writes `draw` and `describe`. A slow one adds `work`."""

    name = ""  # on the projector's menu
    title = ""  # the picture in a few words, for those who can't see it
    hint = ""  # what the pointer can do
    patience = np.inf  # seconds that a cell waits, so that its still picture is final
    controls: Controls = {}
    buttons: Mapping[str, Mapping[str, Any]] = {}  # each with the settings that it makes
    link_words: tuple[str, ...] = ()  # what a link may name beside the controls
    opened_on: dict[str, Any]  # what Reset goes back to
    shown: Sequence[str] | None = None  # the only controls to show, unless `show=` names others

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def opening(self, settings: dict[str, Any]) -> dict[str, Any]:
        """What to open on, given the settings in the call."""
        return settings

    def resolve(self, changes: Mapping[str, Any]) -> Controls:
        """What the controls would become. It changes nothing, and raises what is not allowed."""
        return changed(self.controls, changes)

    def for_a_link(self) -> dict[str, Any]:
        """All of the settings, so that the link holds even if the lab's defaults change."""
        controls = self.controls.items()
        return {name: one.value for name, one in controls if has_widget(one) and not one.disabled}

    def work(self, seconds: float) -> bool:
        """Compute for about this long, and say whether the result is final."""
        return True

    def look_ahead(self, name: str, seconds: float) -> bool:
        """Use idle time to prepare for this control's next step. Says whether more is to do."""
        return False

    def draw(self, scene: Scene) -> None:
        raise NotImplementedError

    def describe(self) -> list[str]:
        """What the picture shows, as lines of plain text."""
        raise NotImplementedError
