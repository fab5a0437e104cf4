import inspect
import json
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from helpers import datasets, train
from helpers.training.passes import flatten

pytestmark = pytest.mark.filterwarnings("error")
MOONS = datasets.shape("moons", 60, 0.3).split(0.3)
X, y = MOONS.X, MOONS.y


def reference(name):
    return json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_bytes())


@pytest.mark.parametrize("name", ["logistic_line", "network_iris"])
def test_reference_runs_are_reproduced_at_every_checkpoint(name):
    given = reference(name)
    first, *_, last = given["checkpoints"]
    settings = {"alpha": given["alpha"], "lam": given["lam"], "epochs": last["epoch"]}
    run = train(given["X"], given["y"], thetas=first["thetas"], **settings)
    for point in given["checkpoints"]:
        assert run.costs[point["epoch"]] == pytest.approx(point["cost"], abs=1e-9)
        for ours, theirs in zip(run.at(point["epoch"]).thetas, point["thetas"], strict=True):
            assert_allclose(ours, theirs, rtol=0, atol=1e-9)


def test_the_bundled_classic_data_is_that_of_the_reference_runs():
    for name, data, sizes in [
        ("logistic_line", datasets.classic_line(), (2, 1)),
        ("network_iris", datasets.classic_iris(), (2, 4, 2)),
    ]:
        given = reference(name)
        assert (data.X.tolist(), data.y.tolist()) == (given["X"], given["y"])
        start = [theta.tolist() for theta in datasets.classic_start(sizes)]
        assert start == given["checkpoints"][0]["thetas"]
    assert [part.tolist() for part in data.test] == [given["X_test"], given["y_test"]]


def test_regularized_logistic_regression_reaches_scikit_learns_optimum():
    model = LogisticRegression(C=1 / 2.0, solver="newton-cholesky", tol=1e-10).fit(X, y)
    run = train(X, y, alpha=1, lam=2.0, epochs=3000)
    assert_allclose(run.thetas[0][0], [*model.intercept_, *model.coef_[0]], atol=1e-6)


def test_the_history_is_each_epochs_own_cost_and_losses():
    run = train(X, y, hidden=(3, 2), lam=0.5, epochs=300, test=MOONS.test, activation="tanh")
    X_test, y_test = MOONS.test
    for epoch in (0, 1, 127, 128, 129, 300):
        thetas = run.at(epoch).thetas
        for recorded, rows, labels, lam in [
            (run.costs, X, y, 0.5),
            (run.train_losses, X, y, 0),
            (run.test_losses, X_test, y_test, 0),
        ]:
            cost = train(rows, labels, thetas=thetas, lam=lam, activation="tanh", epochs=0).costs[0]
            assert recorded[epoch] == pytest.approx(cost, rel=1e-12)


def test_rewinding_and_going_on_give_the_same_bits_as_training_afresh():
    settings = {"hidden": (3,), "alpha": 30}  # chaotic, so any difference would grow
    pieced = train(X, y, epochs=7, **settings).at(200).at(1001)
    for epoch in (0, 5, 333, 1001):
        fresh = train(X, y, epochs=epoch, **settings)
        assert_array_equal(flatten(pieced.at(epoch).thetas), flatten(fresh.thetas))
    assert_array_equal(pickle.loads(pickle.dumps(pieced)).at(1200).costs, fresh.at(1200).costs)


def test_the_history_is_the_same_to_the_bit_however_it_was_pieced_together():
    settings = {"hidden": (16, 16), "lam": 0.3, "test": MOONS.test}
    pieced = train(X, y, epochs=3, **settings).at(10).at(47).at(333).at(500)
    fresh = train(X, y, epochs=500, **settings)
    assert_array_equal([pieced.costs, pieced.test_losses], [fresh.costs, fresh.test_losses])


def test_the_cost_is_exact_where_the_sigmoid_saturates():
    run = train([[1.0], [-1.0]], [0, 1], thetas=[[[0, 5000]]], lam=0, epochs=0)
    assert run.costs[0] == 5000


@pytest.mark.parametrize(
    "names", [["b", "a"], [True, False], [7, -2], [2.5, 0.5], ["one", 2], ["c", "a", "b"]]
)
def test_labels_of_any_type_come_back_as_they_went_in(names):
    points = np.repeat(3 * np.eye(len(names)), 2, axis=0)
    labels = [name for name in names for _ in range(2)]
    run = train(points, labels, epochs=200)
    assert run.predict(points).tolist() == labels
    assert len(run.thetas[-1]) == (1 if len(names) == 2 else len(names))


def test_scaling_is_learned_from_the_training_rows_and_carried_by_the_run():
    wide = np.column_stack([X * [1000, 0.001] + 50, np.full(len(X), 0.1)])
    far_off = (wide[:4] + 1e6, y[:4])
    run = train(wide, y, standardize=True, epochs=50, test=far_off)
    by_hand = np.column_stack([(X - X.mean(axis=0)) / X.std(axis=0), np.zeros(len(X))])
    plain = train(by_hand, y, epochs=50)
    assert_allclose(run.costs, plain.costs, atol=1e-9)
    assert_allclose(run.outputs(wide[:3]), plain.outputs(by_hand[:3]), atol=1e-9)


def test_polynomial_features_are_the_products_of_the_columns():
    by_hand = np.column_stack([X, X[:, 0] ** 2, X[:, 0] * X[:, 1], X[:, 1] ** 2])
    assert_allclose(train(X, y, degree=2, epochs=20).costs, train(by_hand, y, epochs=20).costs)


def test_a_data_frames_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=["a", "b"])
    run = train(frame, pd.Series(y), epochs=100)
    assert_array_equal(run.predict(frame[["b", "a"]]), run.predict(X))
    with pytest.raises(ValueError, match="lacks the training columns"):
        run.predict(frame.rename(columns={"a": "c"}))


def test_the_callers_arrays_and_the_run_do_not_affect_each_other():
    start, rows, labels = [np.ones((1, 3))], X.copy(), y.copy()
    run = train(rows, labels, thetas=start, standardize=True, epochs=10)
    assert (start[0] == 1).all() and (rows == X).all() and (labels == y).all()
    rows[:], labels[:], start[0][:], run.costs[:], run.thetas[0][:], run.classes[:] = [0] * 6
    fresh = train(X, y, thetas=[np.ones((1, 3))], standardize=True, epochs=10)
    assert_array_equal(run.thetas, fresh.thetas)
    assert_array_equal(run.predict(X), fresh.predict(X))
    assert run.train_accuracy == np.mean(run.predict(X) == y) > 0.5
    assert_array_equal(run.at(20).costs, fresh.at(20).costs)
    with pytest.raises(AttributeError):
        run.epochs = 5


def test_a_run_that_blows_up_returns_and_says_so():
    run = train(X, y, hidden=(3,), alpha=100, lam=100, epochs=2000, test=MOONS.test)
    assert run.diverged and "Diverged" in repr(run)
    assert len(run.costs) == 2001 and run.costs[-1] == np.inf
    assert np.isfinite(flatten(run.thetas)).all() and len(run.predict(X)) == len(X)
    assert not run.at(0).diverged and run.at(3000).diverged


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": y[:-1]}, "y has 41 labels, but its X has 42 rows"),
        ({"X": np.where(X > 1, np.nan, X)}, "X holds NaN"),
        ({"X": X[:, 0]}, r"X.reshape\(-1, 1\)"),
        ({"X": [["a", "b"]] * 42}, "X must be a table of numbers"),
        ({"X": np.empty((0, 2)), "y": []}, "X has no rows"),
        ({"X": X * 1e300, "init_scale": 1e10}, "too large"),
        ({"y": np.ones(42)}, "y has only one class"),
        ({"y": [np.nan, *y[1:]]}, "y is missing .* row 0"),
        ({"y": ["a", "b"] * 20 + [None, "a"]}, "y is missing .* row 40"),
        ({"y": ["a", "b"] * 20 + [np.nan, "a"]}, "y is missing .* row 40"),
        ({"y": pd.array(["a", "b"] * 20 + [pd.NA, "a"], dtype="string")}, "y is missing"),
        ({"y": np.eye(2)[y]}, "argmax"),
        ({"X": np.ones((60, 1)), "y": np.linspace(0, 1, 60)}, "looks like a measurement"),
        ({"X": np.ones((8000, 1)), "y": 90_000 + 7 * np.arange(8000)}, "measurement"),
        ({"X": np.ones((8000, 1)), "y": 500 + np.arange(8000) % 300 * 5.0}, "measurement"),
        ({"X": np.ones((400, 1)), "y": np.arange(400) % 40 / 7}, "measurement"),
        ({"X": np.ones((400, 1)), "y": [f"row {k}" for k in range(400)]}, "an ID"),
        ({"y": np.arange(42) ** 2}, "measurement"),
        ({"y": (np.arange(42) / 7).astype(object)}, "measurement"),
        ({"hidden": 10**9}, "from 1 to 2,048"),
        ({"hidden": range(1, 10**9)}, "over 100 layers"),
        ({"hidden": [2000] * 3}, "weights, and the limit is 5,000,000"),
        ({"X": np.ones((60_000, 1)), "y": np.arange(60_000) % 2, "hidden": 2000}, "activations"),
        ({"standardize": "no"}, "True or False"),
        ({"alpha": -1}, "alpha .* 0 or more"),
        ({"lam": np.nan}, "lam .* 0 or more"),
        ({"epochs": 2.5}, "epochs must be a whole number"),
        ({"epochs": 10**12}, "epochs must be a whole number, from 0 to"),
        ({"hidden": (4, 0)}, "hidden"),
        ({"activation": "swish"}, "activation is 'swish'"),
        ({"degree": 100}, "limit is 1,000"),
        ({"thetas": [np.ones((1, 2))]}, r"thetas\[0\] has shape \(1, 2\), but must be \(1, 3\)"),
        ({"thetas": np.ones(3)}, "one matrix a layer"),
        ({"thetas": [np.ones((3, 3))]}, "3 rows, but y has 2 classes"),
        ({"thetas": [np.ones((1, 3))], "hidden": (2,)}, "doesn't match the shape of thetas"),
        ({"test": (X[:, :1], y)}, "X_test has 1 columns"),
        ({"test": (X, y + 1)}, "y_test has the label 2"),
        ({"gradient": lambda *_: [np.ones(3)]}, "gradient must return one array a layer"),
    ],
)
def test_bad_input_names_the_argument_and_the_cure(change, message):
    with pytest.raises(ValueError, match=message):
        train(**{"X": X, "y": y, "epochs": 1} | change)


@pytest.mark.slow
def test_a_long_run_of_the_largest_playground_network_stays_small():
    data = datasets.shape("blobs", 60).split()
    tracemalloc.start()
    run = train(data.X, data.y, hidden=(16, 16, 16), degree=6, epochs=10_000, test=data.test)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(run.costs) == 10_001 and peak < 50e6


@pytest.mark.parametrize("labels", [np.arange(600) % 100, np.arange(26), np.arange(200) % 20 * 50])
def test_many_real_classes_are_not_taken_for_a_measurement(labels):
    assert len(train(np.ones((len(labels), 1)), labels, epochs=1).classes) == len(set(labels))


def test_a_score_knows_what_guessing_gets():
    run = train(np.ones((10, 1)), [0] * 3 + [1] * 7, test=(np.ones((4, 1)), [0, 0, 0, 1]), epochs=0)
    assert (run.train_score.baseline, run.test_score.baseline) == (0.7, 0.25)


def test_the_settings_of_a_run_repeat_it_and_show_in_trains_help():
    run = train(X, y, hidden=3, alpha=2, degree=2, epochs=30).at(20)
    assert_array_equal(train(X, y, **vars(run.settings)).costs, run.costs)
    assert set(vars(run.settings)) < set(inspect.signature(train).parameters)
    with pytest.raises(TypeError, match="no setting 'lamda'"):
        train(X, y, lamda=1)
