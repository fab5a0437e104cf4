"""Drawers keep a lab's other controls out of the way until they are wanted."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from helpers.labs.controls import styled


def drawer_buttons(drawers: Mapping[str, widgets.Box]) -> list[widgets.ToggleButton]:
    """Close the drawers, and return a button for each. At most one is open at a time."""
    contents = {widgets.ToggleButton(description=f"{n} ▾"): box for n, box in drawers.items()}

    def toggled(change: Any) -> None:
        contents[change.owner].layout.display = None if change.new else "none"
        for button in contents:
            if change.new and button is not change.owner:
                button.value = False

    for button, box in contents.items():
        styled(box, "lab-drawer").layout.display = "none"
        button.observe(toggled, "value")
    return list(contents)
