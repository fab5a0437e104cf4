import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import datasets, network, train
from helpers.training import history, own_gradient

MOONS = datasets.shape("moons", 40, 0.3)
X, y = MOONS.X, MOONS.y


def test_a_learners_gradient_replaces_only_the_gradient_and_can_harm_nothing():
    def careless(thetas, X, Y, lam):
        gradients = network.backprop(thetas, X, Y, lam)
        thetas[0][:], X[:], Y[:] = 0, 0, 0
        return gradients

    settings = {"hidden": (3,), "lam": 0.2, "epochs": 40}
    assert_allclose(train(X, y, gradient=careless, **settings).costs, train(X, y, **settings).costs)


def noisy(rng):
    return lambda *case: [g + rng.normal(0, 0.1, g.shape) for g in network.backprop(*case)]


def with_momentum(rng):
    speeds = [0, 0]

    def gradient(*case):
        speeds[:] = [0.9 * speed + g for speed, g in zip(speeds, network.backprop(*case))]
        return speeds

    return gradient


@pytest.mark.parametrize("make", [noisy, with_momentum])
def test_rewinding_gives_the_weights_that_the_costs_describe(make):
    run = train(X, y, hidden=3, gradient=make(np.random.default_rng(0)), epochs=1500)
    for epoch in (1, 103, 104, 1499):
        cost = network.network_cost(run.at(epoch).thetas, X, y[:, None], 0.001)
        assert cost == pytest.approx(run.costs[epoch], rel=1e-12)


def test_a_run_too_large_to_keep_is_replayed_or_refused_but_never_wrong(monkeypatch):
    monkeypatch.setattr(history, "EVERY_EPOCH_BYTES", 5000)
    run = train(X, y, hidden=3, gradient=network.backprop, epochs=200)
    assert_allclose(run.at(103).thetas[0], train(X, y, hidden=3, epochs=103).thetas[0])
    run = train(X, y, hidden=3, gradient=noisy(np.random.default_rng(0)), epochs=200)
    with pytest.raises(ValueError, match="another result each time"):
        _ = run.at(103).thetas


@pytest.mark.parametrize("activation", ["relu", "tanh", "none"])
def test_sigmoid_backprop_is_refused_for_other_units_and_the_right_one_is_not(activation):
    def suited(thetas, X, Y, lam):
        return train(X, Y, thetas=thetas, lam=lam, activation=activation, epochs=0).gradients

    settings = {"hidden": 3, "activation": activation, "epochs": 5}
    with pytest.raises(ValueError, match=f"activation is '{activation}', but .* sigmoid"):
        train(X, y, gradient=network.backprop, **settings)
    assert_allclose(train(X, y, gradient=suited, **settings).costs, train(X, y, **settings).costs)


def test_a_gradient_that_prints_shows_only_its_first_prints(capsys):
    def chatty(thetas, X, Y, lam):
        print(X)
        return network.backprop(thetas, X, Y, lam)

    train(X, y, gradient=chatty, epochs=50)
    shown = capsys.readouterr().out
    assert shown.startswith(str(X)[:40]) and shown.count("[[") == 5


def test_an_endless_gradient_is_stopped(monkeypatch):
    def endless(thetas, X, Y, lam):
        while thetas:
            lam += 1

    monkeypatch.setattr(own_gradient, "SECONDS", 0.05)
    with pytest.raises(ValueError, match="`endless` was still running"):
        train(X, y, gradient=endless)


@pytest.mark.slow
def test_a_gradient_that_fills_the_memory_is_stopped_early():
    program = """
import numpy as np
from helpers import train
def hoarding(thetas, X, Y, lam):
    for Theta in thetas:
        thetas.append(np.ones(100_000))
train([[0], [1]], [0, 1], gradient=hoarding)
"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "`hoarding` was still running after taking 300 MB" in said
