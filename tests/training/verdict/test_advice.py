"""The verdict's advice: each cure is named when it helps, and only then."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from helpers import datasets, network
from helpers.numerals import percent
from tests.training.verdict.following import follow, public_tables, tally
from tests.training.verdict.runs import (
    IRIS,
    LINE,
    NOISY_MOONS,
    OVERLAPPING,
    XOR,
    assert_well_formed,
    fit,
    line,
    table,
)

IRIS_START = {"thetas": datasets.classic_start((2, 4, 2))}
MOONS = datasets.shape("moons").split()


def advice(run):
    return run.verdict.partition(";")[2]


def assert_following_helps(data, **settings):
    outcomes = list(follow(data, settings))
    assert outcomes, fit(data, **settings).verdict
    for name, run, before, after in outcomes:
        assert after < before, (name, run.verdict)


def noise(rows=400, columns=2, share=0.5, signal=0.0, seed=0):
    """Two round clouds, `signal` apart, so that no boundary beats a straight one."""
    rng = np.random.default_rng(seed)
    y = (rng.uniform(size=rows) < share).astype(int)
    return table(rng.normal(size=(rows, columns)) + signal * y[:, None], y).split()


# Steps that are too long


@pytest.mark.parametrize(("alpha", "lam", "epochs"), [(10, 0, 100), (8, 0, 2500), (8, 0.003, 400)])
def test_hopping_under_a_smooth_curve_is_told_to_lower_alpha(alpha, lam, epochs):
    settings = IRIS_START | {"alpha": alpha, "lam": lam, "epochs": epochs}
    run = fit(IRIS, **settings)
    assert run.judgement.kind == "oscillating" and advice(run) == " lower α."
    assert_following_helps(IRIS, **settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "settings"),
    [(IRIS, IRIS_START), (OVERLAPPING, {}), (MOONS, {"hidden": 4, "standardize": True})],
)
def test_no_slider_position_crawls_while_its_steps_undo_each_other(data, settings):
    hops = 0
    for alpha, lam in product((2, 3, 5, 8, 10, 15, 20, 50, 100), (0, 0.003, 0.1, 3, 30)):
        longest = fit(data, alpha=alpha, lam=lam, epochs=1002, **settings)
        if longest.diverged:
            continue
        steps = np.diff(longest.path(), axis=0)
        for run in map(longest.at, (10, 20, 50, 100, 200, 500, 1000)):
            step, next_step = steps[run.epochs : run.epochs + 2]
            if step @ next_step < -0.9 * step @ step < -1e-6:
                hops += 1
                assert run.judgement.kind not in ("crawling", "still falling")
                assert "raise α" not in run.verdict
    assert hops > 30


@pytest.mark.parametrize(("alpha", "epochs"), [(2, 10), (2, 16), (3, 34)])
def test_early_steps_that_undo_each_other_are_oscillating(alpha, epochs):
    longer = fit(LINE, hidden=12, alpha=alpha, epochs=epochs + 2)
    step, next_step = np.diff(longer.path()[-3:], axis=0)
    assert step @ next_step < -0.8 * step @ step
    assert longer.at(epochs).judgement.kind == "oscillating"


def test_a_swinging_run_is_not_told_to_add_epochs_while_the_test_loss_rises():
    longest = fit(NOISY_MOONS, hidden=4, alpha=20, epochs=100, standardize=True)
    runs = [run for run in map(longest.at, range(20, 100, 5)) if "lower α" in run.verdict]
    rising = [run for run in runs if run.test_losses[-1] > run.test_losses[-2]]
    assert rising and not any("add epochs" in run.verdict for run in rising)


# The scale of the features


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [(), 4])
@pytest.mark.parametrize("which", [0, 1], ids=["wine", "breast cancer"])
def test_unscaled_tables_are_told_to_standardize(which, hidden):
    data = public_tables()[which].split()
    assert advice(fit(data, hidden=hidden, epochs=500)) == " standardize the features."
    cured = fit(data, hidden=hidden, epochs=500, standardize=True)
    assert cured.test_accuracy > 0.9 and "standardize" not in cured.verdict


@pytest.mark.parametrize("hidden", [(), 4])
@pytest.mark.parametrize(
    ("units", "origin"), [(1e-3, 0), (1e3, 0), (1, 100), (0.01, 2), ([1, 1e-3], 0)]
)
def test_awkward_units_are_told_to_standardize(units, origin, hidden):
    data = replace(LINE, X=LINE.X * units + origin)
    assert "standardize" in advice(fit(data, hidden=hidden, epochs=500))
    assert_following_helps(data, hidden=hidden, epochs=500)


def test_standardizing_is_not_named_where_the_scale_is_not_the_trouble():
    useless = np.random.default_rng(0).normal(0, 1e-3, len(LINE.y))
    for run in (
        fit(replace(LINE, X=np.column_stack([LINE.X, useless])), alpha=0.001, epochs=500),
        fit(replace(noise(), X=noise().X * 1e-3, test=None), epochs=500),
        fit(datasets.digits(), lam=100, hidden=4, epochs=20),
        fit(replace(LINE, X=(LINE.X - 0.5) * 40), alpha=0.03, lam=100, epochs=2000),
        fit(replace(LINE, X=LINE.X * 1000), alpha=100, standardize=True, hidden=4, epochs=100),
    ):
        assert "standardize" not in run.verdict


def test_petals_in_centimetres_only_need_a_lower_alpha():
    run = fit(OVERLAPPING, thetas=datasets.classic_start((2, 1)), alpha=3, epochs=300)
    assert advice(run).startswith(" lower α") and "standardize" not in run.verdict


# Noise, and guessing


@pytest.mark.parametrize("signal", [0, 0.7])
@pytest.mark.parametrize(("columns", "lam"), [(2, 0.001), (2, 3), (10, 0.001)])
def test_the_best_fit_to_noisy_data_is_not_underfitting(columns, lam, signal):
    for seed in range(5):
        run = fit(noise(columns=columns, signal=signal / columns, seed=seed), lam=lam, epochs=300)
        assert run.judgement.kind == "converged" and "no clear pattern" in advice(run)


@pytest.mark.parametrize("epochs", [300, 2000])
@pytest.mark.parametrize("hidden", [(), 4])
def test_answering_no_to_every_row_of_a_rare_class_is_called_guessing(hidden, epochs):
    run = fit(noise(rows=600, share=0.03), hidden=hidden, epochs=epochs)
    assert not run.test_score.choices.any()
    assert "no better than guessing" in run.verdict and "train longer" not in run.verdict
    assert percent(run.test_score.baseline) in run.verdict
    assert_well_formed(run)


def test_an_accuracy_comes_with_its_baseline():
    run = line(lam=1)
    assert percent(run.train_accuracy) in run.verdict
    assert f"guessing gets {percent(run.train_score.baseline)}" in run.verdict


def test_training_longer_is_not_advised_while_the_test_loss_rises():
    longest = fit(NOISY_MOONS, hidden=12, alpha=2, lam=0, epochs=1500, standardize=True)
    rising = [e for e in range(50, 1500, 50) if np.diff(longest.test_losses)[e - 1] > 0]
    runs = [longest.at(epochs) for epochs in rising]
    assert any(run.judgement.kind == "still falling" for run in runs)
    assert not any("train longer" in run.verdict for run in runs)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("circles", {}),
        ("xor", {"lam": 10}),
        ("line", {"lam": 100}),
        ("moons", {"lam": 30, "hidden": 4}),
    ],
)
def test_a_pattern_that_is_left_over_is_underfitting(name, settings):
    data, settings = datasets.shape(name).split(), settings | {"epochs": 1500}
    assert fit(data, **settings).judgement.kind == "underfitting"
    assert_following_helps(data, **settings)


def test_a_line_is_not_told_to_keep_trying_on_circles():
    data = datasets.shape("circles").split()
    assert "hidden units" in advice(fit(data, alpha=0.1, epochs=400))


def test_a_bad_start_on_xor_is_told_to_try_another():
    assert "another start" in fit(XOR, hidden=2, alpha=0.8, lam=0, seed=7, epochs=5000).verdict


# A learner's gradient function


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (LINE, {"alpha": 0.001}),
        (LINE, {"alpha": 0}),
        (LINE, {"alpha": 100, "lam": 100}),
        (OVERLAPPING, {"alpha": 3}),
        (IRIS, IRIS_START | {"alpha": 50}),
        (XOR, {"hidden": 4, "init_scale": 0}),
    ],
)
def test_a_right_gradient_function_is_neither_blamed_nor_called(data, settings):
    calls = []

    def backprop(*arguments):
        calls.append(1)
        return network.backprop(*arguments)

    run = fit(data, gradient=backprop, epochs=120, **settings)
    assert run.train_accuracy >= 0  # finding the weights is no part of the verdict
    calls.clear()
    assert "gradient" not in run.verdict and not calls
    assert run.judgement.kind == fit(data, epochs=120, **settings).judgement.kind


@pytest.mark.parametrize("factor", [0.5, 250, np.nan])
def test_a_wrong_gradient_function_is_named_whatever_the_cost_does(factor):
    def backprop(*arguments):
        return [factor * gradient for gradient in network.backprop(*arguments)]

    assert "check your gradient function" in line(gradient=backprop, epochs=50).verdict


@pytest.mark.slow
def test_following_the_advice_helps():
    helped = tally(range(2000, 2400))
    assert len(helped) >= 10
    assert np.mean(np.concatenate(list(helped.values()))) > 0.93
    for name, outcomes in helped.items():
        assert len(outcomes) < 20 or np.mean(outcomes) > 0.8, name
