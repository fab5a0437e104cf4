from datetime import datetime

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from helpers import datasets, labs, read_table
from helpers.labs.challenges import CHALLENGES
from tests.widgets import click, download, words

pytestmark = pytest.mark.filterwarnings("error")


def table(header="height,width,depth,kind", kinds=("cat", "dog")):
    sizes = np.random.default_rng(0).normal(size=(40, 3)).round(2)
    rows = [f"{a + 4 * (k % 2):.2f},{b},{c},{kinds[k % 2]}" for k, (a, b, c) in enumerate(sizes)]
    return "\n".join([header, *rows]).encode()


def upload(lab, content, name="pets.csv"):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
    lab.upload.button.value = [file | {"content": memoryview(content)}]


def test_an_upload_is_trained_on_and_its_pickers_choose_the_columns():
    lab = labs.playground(standardize=False, epochs=100)
    upload(lab, table() + b"\n1.5,NA,2.5,cat")
    assert lab.run.classes.tolist() == ["cat", "dog"] and lab.run.test_accuracy > 0.9
    assert lab["standardize"] and "width" in words(lab.notes)
    assert "slice" in words(lab.status) and "Slice through 3 features" in lab.export("svg").decode()
    for features in [("height", "depth"), ("height",)]:
        lab.upload.features.value = features
        assert lab.run.features.measured == len(features) and "slice" not in words(lab.status)
    click(lab, "Reset")
    assert lab["data"] == "moons" and lab.set(data="pets.csv (kind)").run.features.measured == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (table(kinds=("cat", "cat")), "class"), (b"1,2\n" * 6_600_000, "25 MB")],
    ids=["empty", "one class", "too large"],
)
def test_a_bad_upload_leaves_the_lab_working_on_the_data_it_had(content, message):
    lab = labs.playground(epochs=10)
    costs = lab.run.costs
    upload(lab, content)
    assert message in words(lab.upload.message)
    assert_array_equal(lab.set().run.costs, costs)
    upload(lab, table())
    assert lab.run.classes.tolist() == ["cat", "dog"]


def test_a_label_that_is_a_measurement_is_refused_and_can_be_changed_back():
    lab = labs.playground(epochs=10)
    upload(lab, table())
    lab.upload.label.value = "width"
    assert "measurement" in words(lab.upload.message) and lab.run.classes[0] == "cat"
    lab.upload.label.value = "kind"
    assert "Read 40 rows" in words(lab.upload.message)


def test_names_and_labels_stay_text(tmp_path, monkeypatch):
    content = table("<script>a</script>,$x^$,花びら,=it's", ("<img src=x>", "=1+$\\frac$'"))
    content += b"\nNA,1,1,<img src=x>"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "<b>'.csv").write_bytes(content)
    lab = labs.playground(epochs=10)
    upload(lab, content, "<b>'.csv")
    lab.set(x_axis="<script>a</script>", y_axis="$x^$").pin()
    assert "<script>a</script>" in words(lab.notes)
    names = {}
    exec(download(lab, "Python"), names)
    assert_array_equal(names["run"].costs, lab.run.costs)
    page = lab.status.value + lab.notes.value + lab.upload.message.value + lab.downloads.link.value
    assert not any(tag in page for tag in ("<script", "<img", "<b>"))
    assert b"=" not in download(lab, "History as CSV")
    assert b"<script" not in download(lab, "SVG")
    assert lab.set(y_axis="花びら").error is None and download(lab, "PDF").startswith(b"%PDF")


def test_read_table_feeds_the_playground(tmp_path):
    (tmp_path / "pets.csv").write_bytes(table())
    data = read_table(tmp_path / "pets.csv", label="kind")
    lab = labs.playground(data, epochs=100)
    assert np.mean(lab.run.predict(data.X) == data.y) > 0.9
    assert len(lab.set(data=datasets.iris()).run.classes) == 3
    click(lab, "Reset")
    assert lab.run.classes.tolist() == ["cat", "dog"]


def test_a_large_table_is_sampled_and_the_lab_says_so():
    X, y = np.random.default_rng(0).normal(size=(3000, 1000)), np.arange(3000) % 50
    data = datasets.Dataset(X, y, [f"f{k}" for k in range(1000)], list(map(str, range(50))))
    lab = labs.playground(data, epochs=2)
    assert "sample of 1,000 of the 3,000 rows" in words(lab.notes) and "draws" in words(lab.notes)
    assert "limit is 1,000" in words(lab.set(degree=2).status)
    assert lab.set(degree=1).error is None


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


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unmet_and_the_lessons_answers_meet_it(name):
    lab = labs.playground(challenge=name)
    assert "not met yet" in words(lab.status)
    for answer in ANSWERS[name]:
        assert "Goal met" in words(lab.set(**answer).status)
    assert "not met yet" in words(lab.set(noise=0).status)  # an easier problem doesn't count
