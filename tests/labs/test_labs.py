"""What every lab does, driven through its widgets. nbval never moves a slider."""

import asyncio
import gc
import weakref
from io import BytesIO

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from PIL import Image

from helpers import labs
from helpers.labs import lifetime
from helpers.labs.projector import LABS, Projector
from tests.widgets import click, find, words

pytestmark = pytest.mark.filterwarnings("error")

# These controls do nothing in a lab's opening state.
NEEDS = {("Playground", axis): {"data": "iris, three species"} for axis in ("x_axis", "y_axis")}


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return False, True
    return control.options[0][1], control.options[-1][1]


def test_the_projector_offers_every_lab():
    offered = {name for name, value in vars(labs).items() if value in LABS.values()}
    assert {name for name, value in vars(labs).items() if isinstance(value, type)} == offered


@pytest.mark.parametrize("make", LABS.values(), ids=LABS)
def test_every_control_changes_the_picture_at_both_ends_and_reset_brings_it_back(make):
    lab = make(**{"epochs": 30} if make in (labs.digits, labs.playground) else {})
    opening = lab.image.value
    assert set(lab.controls.values()) <= set(find(lab.widget, widgets.ValueWidget))
    for name, control in lab.controls.items():
        lab.set(**NEEDS.get((make.__name__, name), {}))
        pictures = []
        for value in ends(control):
            control.value = value
            assert lab.error is None, (name, value)
            assert words(lab.status)
            pictures.append(lab.image.value)
        assert pictures[0] != pictures[1], name
        click(lab, "Reset")
        assert lab.image.value == opening, name


@pytest.mark.parametrize("make", [labs.logistic, labs.network])
@pytest.mark.parametrize("name", ["alpha", "lam", "epochs"])
def test_each_arrow_key_step_gives_a_new_picture(make, name):
    lab = make(epochs=100)
    slider = lab.controls[name]
    pictures = {lab.set(**{name: value}).image.value for value in slider.values}
    assert len(pictures) == len(slider.values)


@pytest.mark.parametrize("make", LABS.values(), ids=LABS)
def test_a_lab_shows_as_a_widget_and_a_still_and_exports_itself(make, tmp_path):
    lab = make()
    bundle, _ = lab._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert np.asarray(Image.open(BytesIO(bundle["image/png"])).convert("L")).std() > 10
    for kind, start in {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}.items():
        lab.save(tmp_path / f"lab.{kind}")
        assert (tmp_path / f"lab.{kind}").read_bytes().startswith(start)


def test_set_takes_values_between_steps_and_keeps_the_number_of_steps():
    lab = labs.logistic()
    steps = [len(lab.controls[name].options) for name in ("alpha", "lam", "epochs")]
    lab.set(alpha=0.123, lam=0.00001, epochs=9999)
    assert (lab.run.descent.alpha, lab.run.descent.lam, lab.run.epochs) == (0.123, 0.00001, 9999)
    assert [len(lab.controls[name].options) for name in ("alpha", "lam", "epochs")] == steps
    assert ends(lab.controls["lam"]) == (0, 100) and ends(lab.controls["epochs"]) == (0, 10_000)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"alpha": 500}, "alpha must be a number from 0.001 to 100"),
        ({"epochs": 2.5}, "epochs must be a whole number"),
        ({"lam": float("nan")}, "lam must be"),
        ({"lamda": 1}, "no 'lamda'"),
        ({"preset": "nope"}, "preset must be one of"),
        ({"hidden": (2, 2)}, "too many layers"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(bad, message):
    lab = labs.network(epochs=10)
    with pytest.raises(ValueError, match=message):
        lab.set(seed=3, **bad)
    assert lab.settings == lab.opening


def test_an_error_in_a_callback_shows_in_the_lab_and_the_next_move_recovers(monkeypatch):
    lab = labs.sigmoid()
    with monkeypatch.context() as patch:
        patch.setattr(lab, "probe", lambda: {}["<b>"])
        lab.controls["x"].value = 2
    assert "KeyError: '<b>'" in words(lab.status) and "<b>" not in lab.status.value
    lab.controls["x"].value = 3
    assert "At x = 3" in words(lab.status)


def test_a_long_run_draws_as_it_trains_and_yields_to_new_input():
    async def drag():
        lab = labs.digits(epochs=10)
        lab.controls["epochs"].value = 10_000
        pictures = set()
        while len(pictures) < 3:
            assert "Training: epoch" in words(lab.status)
            pictures.add(lab.image.value)
            await asyncio.sleep(0.001)
        lab.controls["epochs"].value = 20
        await asyncio.sleep(0.1)
        assert lab.run.descent.epochs < 10_000
        return lab.image.value

    assert asyncio.run(drag()) == labs.digits(epochs=20).image.value


def test_a_closed_lab_stops_computing():
    async def close_early():
        lab = labs.digits(epochs=10_000)
        picture = lab.image.value
        lab.close()
        await asyncio.sleep(0.1)
        return lab.image.value == picture and len(asyncio.all_tasks()) == 1

    assert asyncio.run(close_early())


def test_play_replays_the_run_and_pause_holds_it():
    async def play():
        lab = labs.logistic(epochs=4)
        seen = []
        lab.controls["epochs"].observe(lambda change: seen.append(change.new), "value")
        click(lab, "▶ Play")
        click(lab, "❚❚ Pause")
        await asyncio.sleep(0.3)
        assert seen == [0]
        click(lab, "▶ Play")
        while lab.player.description != "▶ Play":
            await asyncio.sleep(0.05)
        return seen

    assert asyncio.run(play()) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("make", [labs.logistic, labs.playground])
def test_rerunning_a_cell_frees_its_old_lab_and_all_its_widgets(make, monkeypatch):
    counts, old = [], []
    for run in range(4):
        monkeypatch.setattr(lifetime, "_running_cell", lambda run=run: ("cell", str(run)))
        old.append(weakref.ref(make(epochs=5, show=["alpha"])))
        gc.collect()
        counts.append(set(widgets.widget._instances))
    assert [lab() is None for lab in old] == [True, True, True, False]
    assert len(counts[3]) <= len(counts[1]) and len(counts[3] - counts[0]) == len(
        counts[1] - counts[0]
    )


def test_labs_leave_each_other_and_the_learners_settings_alone():
    np.random.seed(1)  # noqa: NPY002
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    first = labs.network(epochs=50)
    picture = first.image.value
    with matplotlib.rc_context({"text.color": "white", "font.size": 30, "font.family": "serif"}):
        before = dict(matplotlib.rcParams)
        second = labs.network(epochs=50)
        assert second.image.value == picture
        second.set(alpha=3).pin()
        assert dict(matplotlib.rcParams) == before
    assert first.set().image.value == picture
    assert (np.random.get_state()[1] == state).all()  # noqa: NPY002


def test_the_projector_keeps_each_labs_state():
    view = Projector()
    view.labs["2 · Logistic regression"].set(alpha=3)
    view.menu.label = "1 · Sigmoid"
    assert view.children[-1] is view.labs["1 · Sigmoid"].widget
    view.menu.label = "2 · Logistic regression"
    assert find(view, widgets.SelectionSlider)[0].value == 3
