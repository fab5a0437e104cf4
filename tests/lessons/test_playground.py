import asyncio

import numpy as np
import pytest

from helpers import datasets, labs, read_table
from helpers.lessons.lesson07_playground.challenges import CHALLENGES
from tests.widgets import click, status, table, words

pytestmark = pytest.mark.filterwarnings("error")


def test_read_table_feeds_the_playground(tmp_path):
    (tmp_path / "pets.csv").write_bytes(table())
    data = read_table(tmp_path / "pets.csv", label="kind")
    lab = labs.playground(data, epochs=100)
    assert np.mean(lab.run.predict(data.X) == data.y) > 0.9
    assert len(lab.set(data=datasets.iris()).run.classes) == 3
    click(lab, "Reset")
    assert lab.run.classes.tolist() == ["cat", "dog"]


@pytest.mark.slow
def test_a_large_table_is_sampled_and_the_lab_says_so():
    X, y = np.random.default_rng(0).normal(size=(3000, 1000)), np.arange(3000) % 50
    data = datasets.Dataset(X, y, [f"f{k}" for k in range(1000)], list(map(str, range(50))))
    lab = labs.playground(data, epochs=2)
    assert "sample of 1,000 of the 3,000 rows" in words(lab.notes) and "draws" in words(lab.notes)
    before = lab.settings
    for refused in ({"degree": 2}, {"x_axis": "nope"}, {"data": "moons", "y_axis": "f3"}):
        with pytest.raises(ValueError, match="limit is 1,000|axis must be"):
            lab.set(alpha=5, **refused)
        assert lab.settings == before and lab.page.controls["alpha"].value == 2
    lab.page.controls["degree"].value = 2
    assert "limit is 1,000" in status(lab) and lab.page.controls["degree"].value == 1


@pytest.mark.slow
@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
@pytest.mark.parametrize("alpha", [0.001, 100])
def test_the_extremes_of_the_other_controls_give_a_picture(activation, alpha):
    lab = labs.playground(activation=activation, alpha=alpha, epochs=300, hidden=(16, 16, 16))
    for data in ("blobs", "XOR corners"):
        for extreme in (
            {"degree": 6, "init_scale": 10, "standardize": False, "size": 20, "test_share": 0.9},
            {"degree": 1, "init_scale": 0, "noise": 0, "test_share": 0},
        ):
            assert lab.set(data=data, **extreme).error is None


ANSWERS = {
    "bend": [{"degree": 2}],
    "overfit": [{"hidden": 12, "epochs": 8000}],
    "cure": [{"lam": 0.1}, {"lam": 0, "epochs": 400}],
    "wake": [{"activation": "tanh"}, {"activation": "relu"}],
    "spiral": [{"hidden": (8, 8), "epochs": 5000}],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unmet_and_the_lessons_answers_meet_it(name):
    lab = labs.playground(challenge=name)
    assert "not met yet" in status(lab)
    for answer in ANSWERS[name]:
        assert "Goal met" in status(lab.set(**answer))
    assert "not met yet" in status(lab.set(noise=0))  # an easier problem doesn't count


def test_a_goal_is_met_only_by_the_finished_run(monkeypatch):
    async def watch():
        lab = labs.playground(challenge="cure", epochs=200)
        lab.page.controls["epochs"].value = 10_000  # it passes through the goal, and overfits
        assert lab.is_busy and lab.subject.challenge.is_met(lab.subject.now.run)
        return status(lab)

    monkeypatch.setattr("helpers.labs.lab.SLICE", 0)
    monkeypatch.setattr("helpers.labs.training.WORTH_WAITING", 0)
    assert "not met yet" in asyncio.run(watch())
