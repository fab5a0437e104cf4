"""The projector view: every lab on one page, one at a time, with no code in sight."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers import labs
from helpers.labs.controls import styled
from helpers.labs.live import Lab

LABS: dict[str, Callable[[], Lab]] = {
    "0 · Slope": labs.slope,
    "1 · Sigmoid": labs.sigmoid,
    "2 · A line by hand": labs.line_by_hand,
    "2 · Logistic regression": labs.logistic,
    "2 · Cost contours": labs.contours,
    "3 · Logic gate": labs.gate,
    "3 · Hidden space": labs.hidden_space,
    "4 · Forward pass": labs.flow,
    "4 · Hidden units": labs.hidden_units,
    "5 · Nudge a weight": labs.nudge,
    "5 · Backprop steps": labs.backprop_steps,
    "5 · Vanishing gradients": labs.vanishing,
    "6 · Network": labs.network,
    "6 · Starting weights": labs.starts,
    "6 · λ sweep": labs.lambda_sweep,
    "7 · Playground": labs.playground,
    "7 · Digits": labs.digits,
}
SIZE = (900, 360)  # a flatter picture can be enlarged further on a wide screen


class Projector(widgets.VBox):
    """A lab is made when it is first chosen, and keeps its settings and pins from then on."""

    def __init__(self) -> None:
        self.labs: dict[str, Lab] = {}
        self.menu = widgets.Dropdown(description="Lab", options=LABS, value=labs.logistic)
        self.menu.observe(self._show, "value")
        css = Path(__file__).with_name("projector.css").read_text(encoding="utf-8")
        self._style = styled(widgets.HTML(f"<style>{css}</style>"), "lab-style")
        super().__init__()
        styled(self, "projector")
        self._show()

    def _show(self, change: Any = None) -> None:
        name = self.menu.label
        if name not in self.labs:
            lab = self.labs[name] = LABS[name]()
            lab.size = SIZE
            lab.move()
        self.children = [self._style, self.menu, self.labs[name].widget]
