"""Panel: a rectangle of a Scene, with its own coordinates, five ways to draw and two to touch."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from helpers.network import Array
from helpers.plots import lettering
from helpers.plots.scene import Drag, Reading, Region, Scene
from helpers.plots.style import INK, PAPER

Limits = tuple[float, float]
Points = Any  # a pair: the x, then the y, of one point or of many
TYPE_SIZE, SMALL = 14, 13
FINGER = 20  # pixels from a handle's centre within which a finger is on it

_PLUS = np.array([-1 - 3j, 1 - 3j, 1 - 1j]) / 6
OUTLINES = {  # each shape's corners as complex numbers, for a size of 1; "o" has none
    "^": 0.66j * np.exp(2j * np.pi * np.array([1, 3, 5]) / 6),
    "v": 0.66j * np.exp(2j * np.pi * np.array([0, 2, 4]) / 6),
    "s": np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) * 0.45,
    "D": np.array([1, 1j, -1, -1j]) * 0.6,
    "P": np.concatenate([_PLUS * 1j**turn for turn in range(4)]) * 1.1,
    "X": np.concatenate([_PLUS * 1j ** (turn + 0.5) for turn in range(4)]) * 1.1,
    "*": -1j * np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([0.55, 0.22], 5),
}


class Panel(NamedTuple):
    """Sizes are in screen pixels. Without limits, so are x and y, from the top left corner."""

    scene: Scene
    left: float
    top: float
    width: float
    height: float
    xlim: Limits | None = None
    ylim: Limits | None = None

    def inset(
        self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Panel":
        return self.box(left, top, self.width - left - right, self.height - top - bottom)

    def box(self, x: float, y: float, width: float, height: float) -> "Panel":
        return Panel(self.scene, self.left + x, self.top + y, max(1, width), max(1, height))

    def columns(self, *shares: float) -> list["Panel"]:
        return [self.box(x, 0, size, self.height) for x, size in _parts(self.width, shares)]

    def rows(self, *shares: float) -> list["Panel"]:
        return [self.box(0, y, self.width, size) for y, size in _parts(self.height, shares)]

    def square(self) -> "Panel":
        side = min(self.width, self.height)
        return self.box((self.width - side) / 2, (self.height - side) / 2, side, side)

    def scene_panel(self) -> "Panel":
        return Panel(self.scene, 0, 0, self.scene.width, self.scene.height)

    def spanning(self, xlim: Limits, ylim: Limits) -> "Panel":
        return self._replace(xlim=xlim, ylim=ylim)

    @property
    def limits(self) -> tuple[Limits, Limits]:
        """From left to right, and from bottom to top."""
        return self.xlim or (0, self.width), self.ylim or (self.height, 0)

    def to_pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        (x0, x1), (y0, y1) = self.limits
        across, down = self.width / (x1 - x0), self.height / (y0 - y1)
        return self.left + (x - x0) * across, self.top + (y - y1) * down

    def from_pixels(self, x: float, y: float) -> tuple[float, float]:
        """The nearest place inside the panel."""
        (x0, x1), (y0, y1) = self.limits
        across = min(1, max(0, (x - self.left) / self.width))
        down = min(1, max(0, (y - self.top) / self.height))
        return x0 + across * (x1 - x0), y1 + down * (y0 - y1)

    def nearest(self, points: Points, x: float, y: float, within: float) -> int | None:
        """Which of the points is nearest to this place, if any is within so many pixels."""
        (xs, ys), (x, y) = self.to_pixels(*np.asarray(points)), self.to_pixels(x, y)
        distances = np.hypot(xs - x, ys - y)
        return int(distances.argmin()) if (distances <= within).any() else None

    # Drawing

    def line(
        self,
        points: Points,
        colour: str = INK,
        width: float = 2,
        dashes: Sequence[float] = (),
        opacity: float = 1,
    ) -> None:
        """A line through the points. A NaN lifts the pen."""
        look = {"edge": colour, "width": width, "dashes": dashes, "opacity": opacity}
        self._add("line", points=self._place(*points), **look)

    def rectangle(self, x: Limits, y: Limits, fill: str | None, edge: str | None = None) -> None:
        corners = self._place([x[0], x[1], x[1], x[0], x[0]], [y[0], y[0], y[1], y[1], y[0]])
        self._add("line", points=corners, fill=fill, edge=edge, width=1, dashes=(), opacity=1)

    def marks(
        self,
        points: Points,
        fill: str | None = INK,
        shape: str = "o",
        size: float = 8,
        edge: str = PAPER,
        edge_width: float = 0.7,
    ) -> None:
        if np.size(points):
            outline = (size * OUTLINES.get(shape, np.empty(0))).astype("complex64").view("float32")
            look = {"fill": fill, "edge": edge, "width": edge_width, "radius": size / 2}
            self._add("marks", points=self._place(*points), outline=outline, **look)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        colour: str = INK,
        size: float = TYPE_SIZE,
        align: float = 0.5,
        bold: bool = False,
        upright: bool = False,
        shift: tuple[float, float] = (0, 0),
    ) -> None:
        """`align` is 0 to start at x, 0.5 to centre and 1 to end there. `shift` is right and up."""
        x, y = self.to_pixels(x, y)
        if words and isfinite(x + y):
            baseline = 0.36 * size
            x, y = x + shift[0] + baseline * upright, y - shift[1] + baseline * (not upright)
            self.scene.things.append(
                {
                    "kind": "text",
                    "at": (round(float(x), 1), round(float(y), 1)),
                    "words": words,
                    "room": round(1.1 * lettering.width(words, size, bold) + 2),
                    "fill": colour,
                    "size": size,
                    "align": ("left", "center", "right")[int(2 * align)],
                    "bold": bold,
                    "upright": upright,
                }
            )

    def image(self, colours: Sequence[str], which: Any, depth: Array, smooth: bool = True) -> None:
        """Fill the panel with pixels, top row first: which colour, and how deep, from 0 to 1."""
        pixels = np.empty((*depth.shape, 2), np.uint8)
        pixels[..., 0], pixels[..., 1] = which, 255 * np.fmin(np.fmax(depth, 0), 1)
        look = {"colours": colours, "columns": depth.shape[1], "smooth": smooth}
        self._add("image", box=self[1:5], pixels=pixels, **look)

    # Touching

    def on_hover(self, read: Callable[[float, float], Reading | None]) -> None:
        self.scene.readable.append(Region(self, read))

    def on_press(self, grab: Callable[[float, float], Drag | None]) -> None:
        self.scene.draggable.append(Region(self, grab))

    def grip(self, x: float, y: float) -> None:
        x, y = self.to_pixels(x, y)
        self.scene.grips.append((x - FINGER, y - FINGER, 2 * FINGER, 2 * FINGER))

    def handle(self, x: float, y: float, colour: str = INK) -> None:
        """Every lab marks what can be dragged in this one way."""
        whole, place = self.scene_panel(), self.to_pixels(x, y)  # it may stand on the panel's edge
        whole.marks(place, PAPER, "o", 16, colour, 2)
        whole.marks(place, colour, "o", 7)
        self.grip(x, y)

    def _add(self, kind: str, **fields: Any) -> None:
        clip = self[1:5] if self.xlim else None  # data stays inside its axes
        self.scene.things.append({"kind": kind, "clip": clip, **fields})

    def _place(self, x: Any, y: Any) -> Array:
        points = np.empty((np.size(x), 2))
        points[:, 0], points[:, 1] = self.to_pixels(np.asarray(x), np.asarray(y))
        return points.clip(-1e5, 1e5).astype("float32")


def _parts(length: float, shares: Sequence[float]) -> list[tuple[float, float]]:
    unit = length / sum(shares)
    return [(unit * sum(shares[:k]), unit * share) for k, share in enumerate(shares)]
