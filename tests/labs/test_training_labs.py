"""Presets, pins, exports and the learner's own gradient."""

from io import BytesIO
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from helpers import datasets, labs
from helpers.exercises import solutions
from helpers.labs import presets
from helpers.labs.playground_lab import BUILT_IN
from helpers.plots import cost
from helpers.plots.boundary import Plane
from tests.widgets import click, download, words

pytestmark = pytest.mark.filterwarnings("error")

EFFECTS = {
    "α too small": "crawling",
    "α too large": "oscillating",
    "λ too large": "underfitting",
    "blow-up": "diverged",
    "overfitting": "overfitting",
    "overfitting cured": "converged",
    "zero start": "stuck",
    "XOR solved": "still falling",
    "XOR stuck": "stuck",
}


@pytest.mark.parametrize("make", [labs.logistic, labs.network, labs.playground])
def test_each_preset_shows_its_effect_whatever_came_before(make):
    lab, runs = make(), {}
    for name in lab.presets:
        lab.set(
            **{
                n: c.options[-1][1]
                for n, c in lab.controls.items()
                if n not in ("standardize", "epochs", "x_axis", "y_axis")
            },
            epochs=1,
        )
        click(lab, name)
        runs[name] = lab.run
        assert lab.run.judgement.kind == EFFECTS[name], name
        assert lab.verdict in words(lab.status)
    assert runs["overfitting cured"].test_losses[-1] < runs["overfitting"].test_losses[-1] / 2
    if "XOR solved" in runs:
        assert runs["XOR solved"].train_accuracy == 1 and runs["XOR solved"].costs[-1] < 0.01
        assert np.ptp(runs["zero start"].thetas[0], axis=0).max() == 0


def test_the_labs_open_on_the_classic_runs():
    assert labs.logistic().run.costs[-1] == pytest.approx(0.077541, abs=5e-7)
    assert labs.network().run.costs[[0, -1]] == pytest.approx([2.5317, 0.7524], abs=5e-5)


def test_the_epochs_slider_rewinds_and_continues_one_descent():
    lab = labs.logistic(alpha=50, lam=30)
    descent = lab.run.descent
    assert lab.verdict.startswith("Diverged")
    assert lab.set(epochs=0).run.descent is descent and not lab.verdict.startswith("Diverged")
    assert lab.set(epochs=8000).run.descent is descent
    assert lab.set(lam=0.001).run.train_accuracy == 1


CORNERS = [(labs.logistic, name) for name in presets.READY_DATA if name != "three irises"]
CORNERS += [(labs.network, name) for name in presets.READY_DATA]
CORNERS += [(labs.playground, name) for name in BUILT_IN if name not in presets.READY_DATA]


@pytest.mark.parametrize(("make", "data"), CORNERS)
def test_every_corner_of_the_sliders_gives_a_picture_and_a_true_verdict(make, data):
    lab = make(data=data, epochs=0)
    for alpha, lam, epochs in product((0.001, 100), (0, 100), (0, 10_000)):
        run = lab.set(alpha=alpha, lam=lam, epochs=epochs).run
        assert lab.error is None and lab.verdict in words(lab.status)
        assert run.diverged == bool(epochs and alpha * lam / len(run.train_choices) > 2)
        if run.judgement.kind == "converged":
            assert run.at(30_000).costs[-1] > 0.95 * run.costs[-1] - 0.005


def test_pins_are_labelled_by_what_differs_and_can_be_cleared():
    lab = labs.logistic(epochs=50)
    bare = lab.image.value
    for alpha in (0.01, 0.02, 0.03, 0.05, 0.08):
        lab.set(alpha=alpha)
        click(lab, "Pin")
    svg = lab.set(alpha=0.8).export("svg").decode()
    assert [f"<!-- α = {a} -->" in svg for a in (0.01, 0.02, 0.08)] == [False, True, True]
    assert "<!-- α = 0.02, λ = 0.001 -->" in lab.set(lam=1).export("svg").decode()
    lab.set(lam=0.001)
    click(lab, "Clear pins")
    assert lab.image.value == bare


def test_a_pin_survives_other_data_and_other_networks():
    lab = labs.playground("iris, three species", epochs=20)
    lab.pin()
    lab.set(hidden=(2, 3), degree=2, x_axis="sepal width (cm)").pin()
    assert lab.set(data="moons").error is None and len(lab.pins) == 2


@pytest.mark.parametrize(
    "make",
    [
        lambda: labs.logistic(alpha=0.123, epochs=77),
        lambda: labs.logistic(preset="overfitting", epochs=77),
        lambda: labs.logistic(gradient=solutions.logistic_gradient, epochs=77),
        lambda: labs.network(alpha=100, epochs=777),
        lambda: labs.network(hidden=3, seed=2, activation="relu", epochs=77),
        lambda: labs.network(gradient=solutions.backprop, epochs=77),
        lambda: labs.playground("spiral", hidden=(3, 2), noise=0.25, test_share=0.5, epochs=77),
        lambda: labs.playground("iris, two species", degree=2, epochs=77),
        lambda: labs.playground(
            datasets.Dataset(np.eye(4), np.array(list("a'b\"")), list("wxyz"), list("\"'ab")),
            epochs=77,
        ),
        lambda: labs.digits(epochs=7),
    ],
)
def test_the_exported_python_repeats_the_run_exactly(make):
    lab, names = make(), dict(vars(solutions))
    exec(download(lab, "Python"), names)
    assert_array_equal(names["run"].costs, lab.run.costs)
    assert_array_equal(names["run"].test_losses, lab.run.test_losses)


def test_downloads_hold_the_run_on_show_and_go_when_it_changes():
    lab = labs.network(lam=0.1).set(epochs=12)
    header, *rows = download(lab, "History as CSV").decode().splitlines()
    assert header == "epoch,cost,train_loss,test_loss"
    columns = np.loadtxt(rows, delimiter=",").T
    assert_array_equal(columns[1:], [lab.run.costs, lab.run.train_losses, lab.run.test_losses])
    assert Image.open(BytesIO(download(lab, "GIF of the training"))).n_frames == 12
    assert Image.open(BytesIO(download(lab, "PNG"))).size == (1800, 880)
    assert lab.set(alpha=1).downloads.link.value == ""


def test_a_bad_file_ending_leaves_the_file_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="can't save a '.txt' file"):
        labs.logistic(epochs=1).save(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("make", "right"),
    [(labs.logistic, solutions.logistic_gradient), (labs.network, solutions.backprop)],
)
def test_the_learners_gradient_drives_the_lab_and_is_never_swapped(make, right):
    settings = {"lam": 0.3, "epochs": 200}
    lab = make(gradient=right, **settings)
    assert_allclose(lab.run.costs, make(**settings).run.costs)
    assert f"Your {right.__name__} is training" in words(lab.status)

    uphill = make(gradient=lambda *args: [-part for part in right(*args)], **settings)
    assert (np.diff(uphill.run.costs) > 0).all() and "gradient" in uphill.verdict

    for broken, message in [
        (lambda *_: ..., "isn't written yet"),
        (lambda *_: None, "must return"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
    ]:
        lab = make(gradient=broken, **settings)
        assert message in words(lab.status) and lab.image.value
        with pytest.raises(ValueError, match="no run"):
            _ = lab.run


@pytest.mark.parametrize("data", ["classic iris", "three irises", "XOR corners"])
def test_the_drawn_boundary_lies_where_predict_changes(data):
    run = labs.network(data=data, alpha=0.5, init_scale=1).run
    plane = Plane(presets.ready_data(data))
    line = plane.boundary(run.layers(plane.grid)[-1]).T
    line = line[~np.isnan(line[:, 0])]
    steps = 0.004 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * np.ptp(plane.grid, axis=0)
    around = np.array([run.predict(line + step) for step in steps])
    assert len(line) > 50 and (around != around[0]).any(axis=0).all()


def test_the_cost_curve_hides_no_spike():
    costs = np.ones(10_001)
    costs[[7777, 7778]] = 5, 0
    epochs, heights = cost._outline(costs)
    assert (heights.max(), heights.min(), epochs[0], epochs[-1]) == (5, 0, 0, 10_000)
