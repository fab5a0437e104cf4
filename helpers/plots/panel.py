"""Panel: a rectangle of a picture, with its own coordinates and five ways to draw.

Panels draw straight on a matplotlib renderer. Building an Axes and its ticks takes longer than
a slider can wait, and this way a whole picture is drawn afresh in a few milliseconds.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from PIL import Image

from helpers.network import Array
from helpers.plots import lettering
from helpers.plots.style import INK

Limits = tuple[float, float]
Points = Any  # a pair: the x, then the y, of one point or of many
TYPE_SIZE = 14
_AS_IS = IdentityTransform()


@dataclass(frozen=True)
class Panel:
    """Sizes are in screen pixels. Without limits, so are x and y, from the top left corner."""

    renderer: RendererBase
    scale: float  # the renderer's pixels to one screen pixel
    left: float
    bottom: float
    width: float
    height: float
    xlim: Limits | None = None
    ylim: Limits | None = None

    def inset(
        self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Panel":
        width, height = self.width - left - right, self.height - top - bottom
        return Panel(
            self.renderer, self.scale, self.left + left, self.bottom + bottom, width, height
        )

    def box(self, x: float, y: float, width: float, height: float) -> "Panel":
        return self.inset(x, y, self.width - x - width, self.height - y - height)

    def columns(self, *shares: float) -> list["Panel"]:
        widths = np.array(shares) * self.width / sum(shares)
        return [self.box(x - w, 0, w, self.height) for x, w in zip(widths.cumsum(), widths)]

    def rows(self, *shares: float) -> list["Panel"]:
        heights = np.array(shares) * self.height / sum(shares)
        return [self.box(0, y - h, self.width, h) for y, h in zip(heights.cumsum(), heights)]

    def spanning(self, xlim: Limits, ylim: Limits) -> "Panel":
        return replace(self, xlim=xlim, ylim=ylim)

    def line(
        self,
        points: Points,
        colour: str = INK,
        width: float = 2,
        dashes: Sequence[float] | None = None,
    ) -> None:
        """A line through the points. A NaN lifts the pen."""
        with self._pen(colour, width) as pen:
            pen.set_dashes(0, dashes)
            self.renderer.draw_path(pen, Path(self._place(*points)), _AS_IS)

    def rectangle(self, x: Limits, y: Limits, fill: str | None, edge: str | None = None) -> None:
        corners = self._place([x[0], x[1], x[1], x[0], x[0]], [y[0], y[0], y[1], y[1], y[0]])
        with self._pen(edge or "none", 1 if edge else 0) as pen:
            face = to_rgba(fill) if fill else None
            self.renderer.draw_path(pen, Path(corners, closed=True), _AS_IS, face)

    def marks(
        self,
        points: Points,
        fill: str | None = INK,
        shape: str = "o",
        size: float = 8,
        edge: str = "white",
        edge_width: float = 0.7,
    ) -> None:
        if np.size(points):
            with self._pen(edge, edge_width) as pen:
                places, face = Path(self._place(*points)), to_rgba(fill) if fill else None
                outline = _outline(shape, size * self.scale)
                self.renderer.draw_markers(pen, outline, Affine2D(), places, _AS_IS, face)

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
        if words:
            back, down = align * lettering.width(words, size, bold), 0.36 * size
            offset = (down, -back) if upright else (-back, -down)
            start = self._place(x, y)[0] + np.add(offset, shift) * self.scale
            text = lettering.Lettering(words, size, colour, bold, upright)
            lettering.write(self.renderer, start[0], start[1], text, self.scale)

    def image(self, pixels: Array) -> None:
        """Fill the panel with RGBA pixels, whose first row is the bottom one."""
        zoom = self.scale * self.renderer.get_image_magnification()
        size = max(1, round(self.width * zoom)), max(1, round(self.height * zoom))
        enlarged = np.array(Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST))
        pen = self.renderer.new_gc()
        self.renderer.draw_image(pen, self.left * self.scale, self.bottom * self.scale, enlarged)
        pen.restore()

    @cached_property
    def _mapping(self) -> tuple[Array, Array]:
        (x0, x1), (y0, y1) = self.xlim or (0, self.width), self.ylim or (self.height, 0)
        stretch = np.array([self.width / (x1 - x0), self.height / (y1 - y0)])
        return stretch * self.scale, ([self.left, self.bottom] - stretch * [x0, y0]) * self.scale

    def _place(self, x: Any, y: Any) -> Array:
        points = np.empty((np.size(x), 2))
        points[:, 0], points[:, 1] = x, y
        return points * self._mapping[0] + self._mapping[1]

    @cached_property
    def _bounds(self) -> Bbox:
        box = np.array([self.left, self.bottom, self.width, self.height])
        return Bbox.from_bounds(*box * self.scale)

    @contextmanager
    def _pen(self, colour: str, width: float) -> Iterator[GraphicsContextBase]:
        pen = self.renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(width)
        if self.xlim:  # data stays inside its axes
            pen.set_clip_rectangle(self._bounds)
        yield pen
        pen.restore()


@lru_cache
def _outline(shape: str, size: float) -> Path:
    marker = MarkerStyle(shape)
    size *= {"^": 1.15, "v": 1.15, "D": 0.8}.get(shape, 1)  # so that all look equally large
    return marker.get_path().transformed(marker.get_transform() + Affine2D().scale(size))
