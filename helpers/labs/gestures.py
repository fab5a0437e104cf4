"""A gesture that several labs share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.labs.controls import EPOCHS
from helpers.plots.panel import Panel


def drag_epochs(costs: Panel, epoch: int, steps: Sequence[float] = EPOCHS) -> None:
    """The cost curve's epoch axis works as a second epochs slider."""

    def nearest_step(x: float, y: float) -> dict[str, Any]:
        return {"epochs": min(steps, key=lambda step: abs(np.log1p(step) - x))}

    costs.on_press(lambda x, y: nearest_step)
    costs.handle(np.log1p(epoch), costs.from_pixels(0, costs.top + 7)[1])
