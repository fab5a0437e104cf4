"""The network, with a heat map in each unit and its edges drawn by weight."""

from collections.abc import Sequence

import numpy as np

from helpers import network
from helpers.network import Array
from helpers.plots import lettering
from helpers.plots.axes import SMALL, Key, title
from helpers.plots.boundary import SHADES, Plane, shading
from helpers.plots.panel import Panel
from helpers.plots.style import CLASS_COLOURS, GREY, PURPLE, tinted, tints
from helpers.training.passes import layer_sizes

MOST_UNITS = 16
POSITIVE, NEGATIVE = "#4d4d4d", "#e377b0"
HEAT = tints([PURPLE], 0.9)
EDGE_KEYS = [Key("weight > 0", POSITIVE), Key("weight < 0", NEGATIVE)]
HEAT_KEY = Key("unit low to high", pixels=HEAT)


def draw_edges(
    panel: Panel, sources: Array, targets: Array, weights: Array, thickest: float
) -> None:
    """A line from every source to every target, thicker for a larger weight."""
    steps = np.ceil(6 * abs(weights) / (abs(weights) + 2)) * np.sign(weights)
    for step in sorted(np.unique(steps), key=abs):
        to, start = np.nonzero(steps == step)
        path = np.stack([sources[start], targets[to], np.full((len(to), 2), np.nan)], axis=1)
        colour = "#e6e6e6" if step == 0 else POSITIVE if step > 0 else NEGATIVE
        panel.line(path.reshape(-1, 2).T, colour, thickest * max(abs(step) / 6, 0.25) ** 1.5)


def draw_network(
    cell: Panel, thetas: Sequence[Array], plane: Plane, layers: Sequence[Array], activation: str
) -> None:
    """`layers` holds the inputs, the hidden activations and the output z, on the plane's grid."""
    sizes = layer_sizes(thetas)
    title(cell, "Network " + "-".join(map(str, sizes)))
    panel = cell.inset(10, 30, 10, 24)
    counts = [min(size, MOST_UNITS) for size in sizes]
    widest = min(64, panel.width / (1.7 * len(sizes) - 0.7))
    sides = [min(widest, panel.height / count - 2) for count in counts]
    xs = np.linspace(widest / 2, panel.width - widest / 2, len(sizes))
    centres = [
        np.column_stack([np.full(count, x), (np.arange(count) + 0.5) * panel.height / count])
        for x, count in zip(xs, counts)
    ]
    for k, theta in enumerate(thetas):
        weights = theta[:MOST_UNITS, 1 : MOST_UNITS + 1]
        sources, targets = centres[k] + [sides[k] / 2, 0], centres[k + 1] - [sides[k + 1] / 2, 0]
        draw_edges(panel, sources, targets, weights, np.clip(20 / weights.size**0.5, 1.2, 5))

    for k, (values, side) in enumerate(zip(layers, sides)):
        stride = 2 if side > 40 else 4
        maps = plane.square(values[:, :MOST_UNITS])[::stride, ::stride].transpose(2, 0, 1)
        tiles = _output_tiles(maps) if k == len(thetas) else _heat(maps, activation if k else "")
        for (x, y), tile in zip(centres[k], tiles):
            panel.box(x - side / 2, y - side / 2, side, side).image(tile)
        panel.marks(centres[k].T, None, "s", side, GREY, 1)
        name = "in" if k == 0 else "out" if k == len(thetas) else "hidden"
        name = name if sizes[k] <= MOST_UNITS else f"first {MOST_UNITS}"
        name = lettering.fitted(name, SMALL, xs[1] - xs[0])
        panel.text(xs[k], panel.height + 12, name, GREY, SMALL)


def _heat(maps: Array, activation: str) -> Array:
    """Sigmoid and tanh units use their own range. Others run from their lowest to their highest."""
    own_range = maps.min(axis=(1, 2), keepdims=True), maps.max(axis=(1, 2), keepdims=True)
    low, high = {"sigmoid": (0, 1), "tanh": (-1, 1)}.get(activation, own_range)
    return tinted(HEAT, 0, (maps - low) / (high - low + 1e-300))


def _output_tiles(z: Array) -> Array:
    if len(z) == 1:
        return shading(z.reshape(-1, 1)).reshape(*z.shape, 4)
    classes = np.arange(len(z))[:, None, None] % len(CLASS_COLOURS)
    return tinted(SHADES, classes, network.sigmoid(z))
