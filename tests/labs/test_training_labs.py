"""Presets, pins, exports and the learner's own gradient."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import labs, network
from helpers.labs.pins import ghosts
from helpers.lessons import menus
from helpers.lessons.lesson07_playground.playground_lab import BUILT_IN
from tests.widgets import (
    click,
    hover,
    panel,
    picture,
    report,
    status,
    table,
    upload,
    words,
    written,
)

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


@pytest.mark.slow
@pytest.mark.parametrize("make", [labs.logistic, labs.network, labs.playground])
def test_each_preset_shows_its_effect_whatever_came_before(make):
    lab, runs = make(), {}
    for name in lab.presets:
        lab.set(
            **{
                n: c.options[-1][1]
                for n, c in lab.page.controls.items()
                if n not in ("standardize", "epochs", "x_axis", "y_axis")
            },
            epochs=1,
        )
        click(lab, name)
        runs[name] = lab.run
        assert lab.run.judgement.kind == EFFECTS[name], name
        assert lab.verdict in status(lab)
    assert runs["overfitting cured"].test_losses[-1] < runs["overfitting"].test_losses[-1] / 2
    if "XOR solved" in runs:
        assert runs["XOR solved"].train_accuracy == 1 and runs["XOR solved"].costs[-1] < 0.01
        assert np.ptp(runs["zero start"].thetas[0], axis=0).max() == 0


def test_the_labs_open_on_the_classic_runs():
    assert labs.logistic().run.costs[-1] == pytest.approx(0.077541, abs=5e-7)
    assert labs.network().run.costs[[0, -1]] == pytest.approx([2.5317, 0.7524], abs=5e-5)


def test_the_epochs_slider_rewinds_and_continues_one_descent():
    calls = []
    lab = labs.logistic(
        lambda *case: calls.append(1) or network.logistic_gradient(*case), epochs=50
    )
    assert lab.set(epochs=0).set(epochs=80).set(epochs=20).run.epochs == 20 and len(calls) == 80
    lab = labs.logistic(alpha=50, lam=30)
    assert lab.verdict.startswith("Diverged")
    assert not lab.set(epochs=0).verdict.startswith("Diverged")
    assert lab.set(epochs=8000, lam=0.001).run.train_accuracy == 1


CORNERS = [(labs.logistic, name) for name in menus.READY_DATA if name != "three irises"]
CORNERS += [(labs.network, name) for name in menus.READY_DATA]
CORNERS += [(labs.playground, name) for name in BUILT_IN if name not in menus.READY_DATA]


@pytest.mark.slow
@pytest.mark.parametrize(("make", "data"), CORNERS)
def test_every_corner_of_the_sliders_gives_a_picture_and_a_true_verdict(make, data):
    lab = make(data=data, epochs=0)
    for alpha, lam, epochs in product((0.001, 100), (0, 100), (0, 10_000)):
        run = lab.set(alpha=alpha, lam=lam, epochs=epochs).run
        assert lab.error is None and lab.verdict in status(lab)
        assert run.diverged == bool(epochs and alpha * lam / len(run.train_score.choices) > 2)
        if run.judgement.kind == "converged":
            assert run.at(30_000).costs[-1] > 0.95 * run.costs[-1] - 0.005


def test_pins_are_labelled_by_what_differs_and_can_be_cleared():
    lab = labs.logistic(epochs=50)
    bare = picture(lab)
    for alpha in (0.01, 0.02, 0.03, 0.05, 0.08):
        lab.set(alpha=alpha)
        click(lab, "Pin")
    keys = [
        words for words in written(lab.set(alpha=0.8)) if words.startswith("pin") and ":" in words
    ]
    assert keys == ["pin 2: α = 0.02", "pin 3: α = 0.03", "pin 4: α = 0.05", "pin 1: α = 0.08"]
    assert "pin 2: α = 0.02, λ = 0.001" in written(lab.set(lam=1))
    lab.set(lam=0.001)
    click(lab, "Clear pins")
    assert picture(lab) == bare


def test_a_pin_keeps_its_test_loss_and_all_of_its_label():
    lab = labs.network(preset="overfitting")
    lab.pin()
    lab.set(preset="overfitting cured")
    lines = hover(lab, panel(lab, -1), np.log1p(8000), 0.5).splitlines()[1:]
    losses = {name: float(loss) for name, loss in (line.split(": ") for line in lines)}
    assert losses["pin 1"] < losses["cost J"] and losses["pin 1 test"] > 2 * losses["test loss"]
    assert set(losses) <= set(written(lab))
    report(lab, {"kind": "room", "width": 340, "height": 0})
    assert "epochs = 8,000" in " ".join(written(lab.set(preset="zero start", seed=3, epochs=1)))


def test_a_pin_survives_other_data_and_other_networks():
    lab = labs.playground("iris, three species", epochs=20)
    lab.pin()
    lab.set(hidden=(2, 3), degree=2, x_axis="sepal width (cm)").pin()
    assert lab.set(data="moons").error is None and len(lab.subject.pins) == 2


@pytest.mark.parametrize(
    ("make", "right"),
    [(labs.logistic, network.logistic_gradient), (labs.network, network.backprop)],
)
def test_the_learners_gradient_drives_the_lab_and_is_never_swapped(make, right):
    settings = {"lam": 0.3, "epochs": 200}
    lab = make(gradient=right, **settings)
    assert_allclose(lab.run.costs, make(**settings).run.costs)
    assert f"Your {right.__name__} is training" in status(lab)

    uphill = make(gradient=lambda *args: [-part for part in right(*args)], **settings)
    assert (np.diff(uphill.run.costs) > 0).all() and "gradient" in uphill.verdict

    for broken, message in [
        (lambda *_: ..., "isn't written yet"),
        (lambda *_: None, "must return"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
    ]:
        lab = make(gradient=broken, **settings)
        assert message in status(lab) and picture(lab)
        with pytest.raises(ValueError, match="no run"):
            _ = lab.run


def test_a_pin_keeps_its_colour_is_made_once_and_stays_on_its_own_table():
    lab = labs.playground(epochs=1)
    for alpha in (1, 1, 2, 3, 5, 8):
        lab.set(alpha=alpha).pin()
    assert {pin.run.settings.alpha: pin.slot for pin in lab.subject.pins} == {
        2: 1,
        3: 2,
        5: 3,
        8: 0,
    }
    for seed in (0, 1):
        upload(lab, table(seed=seed))
        lab.pin()
    assert [g.has_boundary for g in ghosts(lab.subject.pins, lab.subject.now)] == [0, 0, 0, 1]


def test_a_gradients_first_prints_show_in_the_lab_as_text(capsys):
    def chatty(theta, X, y, lam):
        print("<b>", X)
        return network.logistic_gradient(theta, X, y, lam)

    lab = labs.logistic(gradient=chatty, epochs=50)
    assert words(lab.notes).count("<b> [[") == 5 and "<b>" not in lab.notes.value
    assert lab.run.epochs == 50 and capsys.readouterr().out == ""


def test_an_endless_gradient_is_stopped_and_the_lab_says_so(monkeypatch, tmp_path):
    def endless(thetas, X, Y, lam):
        while True:
            print(X)

    monkeypatch.setattr("helpers.training.own_gradient.SECONDS", 0.05)
    lab = labs.network(gradient=endless)
    assert "endless was still running" in status(lab) and picture(lab)
    with pytest.raises(ValueError, match="nothing to save"):
        lab.save(tmp_path / "run.csv")
