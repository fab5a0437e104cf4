"""The plane of two features: shading, the decision boundary and the examples."""

from collections.abc import Sequence

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from helpers import network
from helpers.datasets import Dataset
from helpers.network import Array
from helpers.plots.axes import Key, Ticks, axes
from helpers.plots.panel import Limits, Panel
from helpers.plots.style import CLASS_COLOURS, GREY, INK, class_look, tinted, tints
from helpers.training import choose

MOST_POINTS = 600  # of the training rows, and of the test rows
MOST_CLASSES_IN_LEGEND = 10
SHADES = tints(CLASS_COLOURS, 0.36)

BOUNDARY_KEY = Key("boundary")
WRONG_KEY = Key("misclassified", shape="o", hollow=True, size=15)
TEST_KEY = Key("test row", GREY, "o", hollow=True, size=7)


class Plane:
    """A grid over two of a data set's features. Any others are held at their mean."""

    def __init__(self, data: Dataset, shown: tuple[int, int] = (0, 1), margin: float = 0.06):
        self.data, self.shown = data, shown
        X = np.vstack([data.X, data.test[0]]) if data.test else data.X
        self.xlim, self.ylim = (_padded(X[:, column], margin) for column in shown)
        self.side = int(np.clip((400_000 / X.shape[1]) ** 0.5, 24, 96))
        self.xs, self.ys = np.linspace(*self.xlim, self.side), np.linspace(*self.ylim, self.side)
        self.grid = np.tile(data.X.mean(axis=0), (self.side**2, 1))
        self.grid[:, shown[1]] = np.repeat(self.ys, self.side)
        self.grid[:, shown[0]] = np.tile(self.xs, self.side)
        self.is_flat = shown[0] == shown[1]  # one feature: the height then only spreads the rows

    def square(self, values: Array) -> Array:
        """Values for the grid's points, arranged as on the picture."""
        return values.reshape(self.side, self.side, *values.shape[1:])

    def contour(self, values: Array, level: float = 0.0) -> Array:
        """The x and y of the lines where the values cross the level."""
        values = self.square(np.nan_to_num(values).clip(-1e150, 1e150))
        return contour_lines(self.xs, self.ys, values, [level])

    def boundary(self, z: Array) -> Array:
        """Where the prediction changes: one output's z crosses 0, or another becomes largest."""
        if z.shape[1] == 1:
            return self.contour(z[:, 0])
        winners, first, second = _ranked(z)
        leads = [z[:, k] - np.where(winners == k, second, first) for k in np.unique(winners)[1:]]
        return np.hstack([np.empty((2, 0)), *map(self.contour, leads)])

    def draw(self, cell: Panel, heading: str, z: Array, ticks: Ticks | None = None) -> Panel:
        """Axes, shading and boundary, for the output layer's z on the grid."""
        xname, yname = (self.data.feature_names[column] for column in self.shown)
        y = ("rows, spread out", self.ylim) if self.is_flat else (yname, self.ylim)
        panel = axes(cell, heading, (xname, self.xlim), y, ticks, {} if self.is_flat else ticks)
        panel.image(self.square(shading(z)))
        panel.line(self.boundary(z), INK, 2.5)
        return panel

    def points(
        self,
        panel: Panel,
        X: Array,
        classes: NDArray[np.intp],
        choices: NDArray[np.intp],
        hollow: bool = False,
        size: float = 8,
    ) -> None:
        rows = np.random.default_rng(0).permutation(len(X))[:MOST_POINTS]
        x, y = X[rows, self.shown[0]], X[rows, self.shown[1]]
        if self.is_flat:
            y = np.linspace(*self.ylim, len(rows) + 8)[4:-4]
        examples(panel, x, y, classes[rows], hollow, size)
        wrong = (choices != classes)[rows]
        panel.marks((x[wrong], y[wrong]), None, "o", size + 7, INK, 1.1)


def contour_lines(xs: Array, ys: Array, heights: Array, levels: Sequence[float]) -> Array:
    tracer = contour_generator(xs, ys, heights, line_type="ChunkCombinedNan")
    lines = [tracer.lines(level)[0][0] for level in levels]
    gap = np.full((1, 2), np.nan)
    return np.vstack([gap, *(np.vstack([line, gap]) for line in lines if line is not None)]).T


def examples(
    panel: Panel, x: Array, y: Array, classes: NDArray[np.intp], hollow: bool, size: float
) -> None:
    for number in np.unique(classes):
        (colour, shape), own = class_look(number), classes == number
        if hollow:
            panel.marks((x[own], y[own]), "white", shape, size - 1.5, colour, 1.3)
        else:
            panel.marks((x[own], y[own]), colour, shape, size)


def shading(z: Array) -> Array:
    """The predicted class's colour, deeper the further its output leads."""
    if z.shape[1] == 1:
        winners, lead = choose(z), abs(2 * network.sigmoid(z[:, 0]) - 1)
    else:
        winners, first, second = _ranked(z)
        lead = network.sigmoid(first) - network.sigmoid(second)
    return tinted(SHADES, winners % len(CLASS_COLOURS), lead)


def class_keys(names: Sequence[str]) -> list[Key]:
    shown = [name if len(name) <= 24 else name[:23] + "…" for name in names]
    keys = [Key(name, *class_look(k)) for k, name in enumerate(shown[:MOST_CLASSES_IN_LEGEND])]
    if more := len(names) - len(keys):
        keys.append(Key(f"and {more} more classes", "white", "o"))
    return keys


def shading_key(outputs: int) -> Key:
    if outputs == 1:
        return Key("output 0 to 1", pixels=shading(np.linspace(-3, 3, 32)[:, None])[None])
    return Key("deeper: surer", pixels=SHADES[-1:])


def _ranked(z: Array) -> tuple[NDArray[np.intp], Array, Array]:
    """Each row's winner, with its largest and second largest z."""
    first = second = np.full(len(z), -np.inf)
    for column in z.T:
        first, second = np.maximum(first, column), np.maximum(second, np.minimum(first, column))
    return choose(z), first, second


def _padded(values: Array, margin: float) -> Limits:
    low, high = float(values.min()), float(values.max())
    room = margin * (high - low) or max(1.0, abs(high) / 10)
    return low - room, high + room
