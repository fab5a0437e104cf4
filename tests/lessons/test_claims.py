"""Each number and effect that the prose states, where no cell of the lesson computes it."""

import numpy as np
import pytest
from pytest import approx

from helpers import datasets, labs, network
from helpers.lessons.lesson02_logistic import contours_lab
from helpers.lessons.lesson03_gates.labs import OR_AND_NAND
from helpers.lessons.lesson04_forward.worked_example import THETAS, Trace, X
from helpers.training import layers
from tests.widgets import status


def rises(run):
    return int((np.diff(run.costs) > 1e-9).sum())


def test_0_the_slope_of_the_parabola():
    lab = labs.slope()
    assert [status(lab.set(w=w))[-7:] for w in (-1, 0)] == ["−1.999.", " 0.001."]


def test_1_weight_bias_and_slope():
    lab = labs.sigmoid()
    assert lab.set(w=2, b=-6, x=3).subject.probe() == (0, 0.5, 0.25)
    assert "0.5 at x = −2" in status(lab.set(w=1, b=2))
    assert lab.set(b=0, x=6).subject.probe()[2] == approx(0.002, abs=5e-4)
    with np.errstate(over="ignore"):
        assert np.isinf(np.exp([709.0, 710.0])).tolist() == [False, True]


def test_2_doubling_the_weights_keeps_the_line_and_lowers_the_cost():
    lab = labs.line_by_hand()
    for (t0, t1, t2), cost in [((-4.5, 5, 5), 0.221), ((-9, 10, 10), 0.082)]:
        assert f"{cost}, with 0 of 10" in status(lab.set(theta0=t0, theta1=t1, theta2=t2))


def test_2_alpha_and_lambda():
    lab = labs.logistic()
    opening, points = lab.run, datasets.classic_line()
    assert (points.y == (points.X.sum(axis=1) > 0.8)).all()
    assert round(lab.set(alpha=0.01).run.train_accuracy, 2) == 0.79
    run = lab.set(alpha=10).run
    assert run.costs[1] > run.costs[0] and run.costs[-1] < opening.costs[-1]
    runs = [lab.set(alpha=0.8, lam=lam).run for lam in (1, 10, 100)]
    assert [round(run.train_accuracy, 2) for run in runs] == [0.95, 0.75, 0.69]
    assert set(runs[-1].predict(points.X)) == {1}
    assert (np.diff([abs(run.thetas[0][0, 1:]).sum() for run in runs]) < 0).all()
    run = lab.set(preset="α too large").run
    assert rises(run) > 100
    assert {run.at(e).train_score.choices.mean() for e in range(1, 8)} == {
        0,
        1,
    }  # the shading flips


def test_2_a_flipped_error_climbs_and_a_penalized_bias_hardly_shows():
    def flipped(theta, X, y, lam):
        data_part = network.logistic_gradient(theta, X, y, 0)
        return network.logistic_gradient(theta, X, y, lam) - 2 * data_part

    def bias_penalized(theta, X, y, lam):
        return network.logistic_gradient(theta, X, y, 0) + lam / len(X) * theta

    assert rises(labs.logistic(gradient=flipped).run) == 5000
    assert labs.logistic(gradient=bias_penalized).run.costs[-1] == approx(0.0775, abs=5e-4)


@pytest.mark.slow
@pytest.mark.parametrize("standardize", [False, True])
def test_2_the_star_is_the_lowest_point(standardize):
    settled = contours_lab.descend(standardize, 0.3, 60_000).thetas[0][0]
    assert contours_lab.landscape(standardize)[2] == approx(settled, abs=0.25)


def test_2_the_narrow_valley_and_the_bowl():
    def distance():
        return np.linalg.norm(
            lab.subject.run.thetas[0][0] - contours_lab.landscape(lab.settings["standardize"])[2]
        )

    lab = labs.contours()
    assert distance() > 10 and rises(lab.subject.run) == 0
    assert rises(lab.set(alpha=1).subject.run) > 40 and distance() > 10
    assert rises(lab.set(standardize=True).subject.run) == 0 and distance() < 0.2


def test_3_gates_and_hidden_space():
    lab = labs.gate()
    assert not lab.subject.right().all()
    assert lab.set(theta0=-30, theta1=20, theta2=20).subject.right().all()
    assert lab.set(goal="OR", theta1=40, theta2=40).subject.right().all()
    assert lab.set(goal="XOR").subject.right().sum() == 3
    lab = labs.hidden_space()
    assert lab.subject.divider() is None and lab.set(moved=100).subject.divider() == approx(
        1.5, abs=0.01
    )
    assert lab.subject.positions(1).round().tolist() == [[0, 1], [1, 1], [1, 1], [1, 0]]
    weak = network.forward([OR_AND_NAND / 100, np.array([[-30, 20, 20]])], datasets.corners().X)
    assert abs(weak[1] - 0.5).max() < 0.13 and (weak[2] < 0.5).all()


def test_4_the_flow_of_one_input():
    lab = labs.flow()
    before, after = lab.subject.trace, lab.set(x1=2).subject.trace
    assert np.sign(after.a[0] - before.a[0]).tolist() == [1, -1]
    assert [before.a[1][0], after.a[1][0]] == approx([0.415, 0.650], abs=5e-4)
    assert layers(THETAS, np.eye(3)[:, 1:], "none")[-1][:, 0].tolist() == [-4.5, 3.5, -3.5]
    assert [theta.shape for theta in datasets.classic_start((4, 5, 3))] == [(5, 5), (3, 6)]


def test_4_three_fences_enclose_and_without_activations_eight_make_a_line():
    lab = labs.hidden_units()
    assert [lab.set(hidden=k).subject.accuracy == "100%" for k in (1, 2, 3, 8)] == [0, 0, 1, 1]
    radii = np.hypot(*lab.subject.plane.boundary(lab.subject.layers(lab.subject.plane.grid)[-1]))
    assert np.nanmax(radii) < 1.25 * np.nanmin(radii)
    z = lab.set(activations=False).subject.layers(lab.subject.plane.grid)[-1]
    assert abs(np.diff(lab.subject.plane.square(z[:, 0]), 2, axis=0)).max() < 1e-9 < np.ptp(z)


def test_5_the_worked_example():
    trace, lab = Trace(THETAS, X[0]), labs.nudge(nudge=0.001)
    assert [*trace.delta[0], *trace.delta[1]] == approx([-0.230, 0.345, -0.585], abs=5e-4)
    assert lab.subject.measured == approx(-0.230, abs=1e-3)
    assert lab.set(weight="x₁ → hidden 2").subject.measured == approx(0.345, abs=1e-3)
    steps = labs.backprop_steps()
    said = {step: status(steps.set(step=step)) for step in range(15)}
    assert [step for step in said if said[step].startswith("Back")] == [8, 9, 10, 11, 12]
    assert "δ of hidden 2" in said[11] and "hidden weights" in said[12] and "update" in said[13]


@pytest.mark.slow
def test_5_two_hidden_units_find_different_gates_and_sometimes_none():
    lab, pairs, failures = labs.network(preset="XOR solved", hidden=2), set(), 0
    for seed in lab.subject.controls["seed"].steps:
        run = lab.set(seed=seed).run
        gates = run.layers(datasets.corners().X)[1].round().T
        if run.costs[-1] > 0.1:
            failures += 1
        else:
            assert set(gates.sum(axis=1)) <= {1, 3}  # each cuts off one corner
            pairs.add(frozenset(map(tuple, gates)))
    assert "another start" in lab.set(seed=7).verdict and lab.run.costs[-1] > 0.3
    assert len(pairs) > 2 and 1 <= failures <= 7


def test_5_gradients_vanish_through_sigmoids():
    lab = labs.vanishing(depth=12)
    assert lab.subject.sizes[-1] > 1e6 * lab.subject.sizes[0]
    for activation in ("tanh", "relu"):
        assert 0.1 < lab.set(activation=activation).subject.sizes[-1] / lab.subject.sizes[0] < 10


def test_6_the_iris_network():
    lab = labs.network()
    elbow = lab.run.at(200)
    assert elbow.costs[-1] == approx(1.39, abs=0.05) and elbow.train_accuracy < 0.55
    assert lab.set(alpha=0.8).run.costs[-1] < 0.01
    assert lab.set(hidden=0).run.train_accuracy == 1
    run = lab.set(alpha=100, hidden=4).run
    assert run.train_accuracy == 0.5 and rises(run) > 500


@pytest.mark.slow
def test_6_starts():
    lab = labs.starts()
    assert sum(lab.subject.solved()) == 0
    assert [round(run.costs[-1], 2) for run in lab.set(init_scale=0.05).subject.runs] == [0.69] * 6
    assert sum(lab.set(init_scale=1).subject.solved()) == 6
    assert 0 < sum(lab.set(init_scale=10).subject.solved()) < 6


@pytest.mark.slow
def test_6_the_lambda_sweep():
    lab = labs.lambda_sweep()
    losses = dict(zip(lab.subject.lambdas, lab.subject.losses().round(2).tolist()))
    assert (len(lab.subject.plane.data.y), len(lab.subject.plane.data.test[1])) == (40, 160)
    assert (losses[0], losses[0.1][1], losses[10]) == ([0, 0.59], 0.23, [0.69, 0.69])
    assert lab.subject.losses().argmin(axis=0).tolist() == [0, lab.subject.lambdas.index(0.1)]
    assert lab.subject.runs[0].train_accuracy == 1


def test_6_three_species():
    lab = labs.network(data="three irises", standardize=True, init_scale=1, alpha=0.8)
    run = lab.run
    truth = run.train_score.truth
    wrong = run.train_score.choices != truth
    assert {*truth[wrong], *run.train_score.choices[wrong]} == {1, 2}
    assert run.test_accuracy == 1
    assert lab.set(hidden=0).run.costs[-1] > 3 * run.costs[-1]


@pytest.mark.slow
def test_7_overfitting_shows_in_the_loss_and_hardly_in_the_accuracy():
    lab = labs.playground(challenge="overfit")
    before, after = lab.run, lab.set(hidden=12, epochs=8000).run
    assert after.test_accuracy == approx(before.test_accuracy, abs=0.02)
    assert after.test_losses[-1] > 1.8 * before.test_losses[-1]


@pytest.mark.slow
def test_7_the_deep_network_sleeps_and_the_digits_are_read():
    assert labs.playground(challenge="wake").run.costs[-1] == approx(0.69, abs=0.01)
    assert len(datasets.digits().y) == 1797 and labs.digits().run.test_accuracy >= 0.96


def test_the_teaching_plans_own_effects():
    lab = labs.logistic()
    early, late = lab.run.at(500), lab.run
    assert early.train_accuracy > 0.95 and early.costs[-1] > 2 * late.costs[-1]
    assert lab.set(preset="α too small", alpha=10).run.train_accuracy == 1
    assert set(lab.set(preset="λ too large").run.train_score.choices) == {1}
    assert labs.network(preset="XOR stuck", init_scale=1).run.train_accuracy == 1


def test_one_outlier_turns_the_line():
    lab = labs.logistic(data="classic iris")
    before = lab.run.thetas[0][0]
    lab.move_point(int(lab.data.y.argmax()), 5, 0.2)
    after = lab.run.thetas[0][0]
    assert np.degrees(abs(np.arctan2(*before[1:]) - np.arctan2(*after[1:]))) > 20
