"""Scene: a picture as a list of things to paint, and what the pointer finds in it.

Everything is in screen pixels, from the top left corner. painter.js lists each thing's fields.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

WIDTH = 900  # of stills and files

Box = tuple[float, float, float, float]  # left, top, width and height
Drag = Callable[[float, float], dict[str, Any]]  # from where the pointer is, to a lab's settings


class Reading(NamedTuple):
    """What the pointer is over."""

    words: str
    mark: Callable[[Any], object] | None = None  # draws on the region's Panel, over the picture
    focus: Any = None  # the picture is drawn again when this changes


class Region(NamedTuple):
    """A Panel, and what happens at a place in it: a Reading, or the start of a Drag."""

    panel: Any
    at: Callable[[float, float], Any]


@dataclass(eq=False)
class Scene:
    width: float = WIDTH
    height: float = 0  # with 0, the drawing takes what it needs
    note: str = ""  # a line at the foot
    focus: Any = None  # that of the latest Reading
    things: list[dict[str, Any]] = field(default_factory=list)
    readable: list[Region] = field(default_factory=list)
    draggable: list[Region] = field(default_factory=list)
    grips: list[Box] = field(default_factory=list)  # where a finger drags, and doesn't scroll

    def packed(self) -> dict[str, Any]:
        """For the browser: JSON, in which each array is a place in one block of bytes."""
        blocks, end = [], 0

        def place(array: Any) -> Any:
            nonlocal end
            if not isinstance(array, np.ndarray):  # one of NumPy's own numbers
                return array.item()
            blocks.append(array.tobytes() + bytes(-array.nbytes % 4))
            start, end = end, end + len(blocks[-1])
            return start, array.size

        whole = {key: getattr(self, key) for key in ("width", "height", "things", "grips")}
        return {"json": json.dumps(whole, default=place), "bytes": b"".join(blocks)}
