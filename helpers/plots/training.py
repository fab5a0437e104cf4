"""The picture of a Run: boundary and cost curve, and for a network its insides too."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from helpers.network import Array
from helpers.numerals import percent, short
from helpers.plots import boundary
from helpers.plots.axes import Key, legend
from helpers.plots.boundary import Plane
from helpers.plots.confusion import draw_confusion
from helpers.plots.cost import Curve, draw_costs
from helpers.plots.diagram import EDGE_KEYS, HEAT_KEY, draw_network
from helpers.plots.panel import Panel
from helpers.plots.style import ACCENT, AMBER, BLUE, PIN_STYLES
from helpers.training import Run

TRAINING_KEY, TEST_KEY = Key("training loss", AMBER), Key("test loss", BLUE, dashes=(5, 2))


class Ghost(NamedTuple):
    """A pinned run. Its boundary means nothing on other data, so there it has none."""

    run: Run
    label: str
    style: int
    has_boundary: bool


def ghost_keys(ghosts: Sequence[Ghost]) -> list[Key]:
    return [Key(g.label, PIN_STYLES[g.style][0], dashes=PIN_STYLES[g.style][1]) for g in ghosts]


def run_curves(run: Run) -> list[Curve]:
    curves = [Curve(run.costs, Key("cost J", ACCENT))]
    if run.test_losses is not None:
        curves.append(Curve(run.test_losses, TEST_KEY, 2))
        if (run.costs - run.train_losses).max() > 0.01:  # or else it hides under the cost
            curves.insert(0, Curve(run.train_losses, TRAINING_KEY, 1.8))
    return curves


def draw_run_costs(cell: Panel, run: Run, ghosts: Sequence[Ghost]) -> None:
    pinned = [Curve(ghost.run.costs, key, 1.8) for ghost, key in zip(ghosts, ghost_keys(ghosts))]
    settings = f"α = {short(run.settings.alpha)}, λ = {short(run.settings.lam)}"
    draw_costs(cell, f"{settings}: J = {short(run.costs[-1])}", pinned + run_curves(run))


def draw_run_boundary(
    cell: Panel, heading: str, run: Run, plane: Plane, z: Array, ghosts: Sequence[Ghost] = ()
) -> None:
    panel = plane.draw(cell, heading, z)
    for ghost, key in zip(ghosts, ghost_keys(ghosts)):
        if ghost.has_boundary:
            panel.line(_ghost_boundary(ghost.run, plane), key.colour, 2, key.dashes)
    data, train, test = plane.data, run.train_score, run.test_score
    if data.test and test:
        plane.points(panel, data.test[0], test.truth, test.choices, hollow=True)
    size = 14 if len(data.y) < 10 else 8
    plane.points(panel, data.X, train.truth, train.choices, size=size)


def plane_keys(run: Run, plane: Plane) -> list[Key]:
    keys = boundary.class_keys(plane.data.class_names)
    keys += [boundary.TEST_KEY] * bool(plane.data.test) + [boundary.WRONG_KEY]
    return [*keys, boundary.BOUNDARY_KEY, boundary.shading_key(run.sizes[-1])]


def draw_run(sheet: Panel, run: Run, plane: Plane, ghosts: Sequence[Ghost], insides: bool) -> None:
    keys, more_keys = plane_keys(run, plane), [curve.key for curve in run_curves(run)]
    layers = run.layers(plane.grid)
    if insides:
        space = legend(sheet, keys, [HEAT_KEY, *EDGE_KEYS, *more_keys], ghost_keys(ghosts))
        left, middle, right = space.columns(38, 28, 34)
        right, corner = right.rows(2, 1 if len(run.classes) < 4 else 1.6)
        draw_network(middle, run.thetas, plane, layers, run.settings.activation)
        draw_confusion(corner, run)
    else:
        left, right = legend(sheet, keys + more_keys, ghost_keys(ghosts)).columns(1, 1)
    score, rows = (run.test_score, " of test rows") if run.test_score else (run.train_score, "")
    heading = f"Epoch {run.epochs:,}: {percent(score.accuracy)}{rows} right"
    if plane.data.file_rows:
        heading = f"{percent(score.accuracy)}{rows} right, guessing {percent(score.baseline)}"
    if plane.data.X.shape[1] > 2:
        heading = f"Slice through {plane.data.X.shape[1]} features, epoch {run.epochs:,}"
    draw_run_boundary(left, heading, run, plane, layers[-1], ghosts)
    draw_run_costs(right, run, ghosts)


@lru_cache(maxsize=8)
def _ghost_boundary(run: Run, plane: Plane) -> Array:
    return plane.boundary(run.layers(plane.grid)[-1])
