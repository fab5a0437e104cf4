"""The maths stands twice, in network.py and in training/. These tests hold the two equal."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from helpers import network, train
from helpers.training import random_start
from helpers.training.passes import flatten
from helpers.training.pieces import ACTIVATIONS


@st.composite
def problems(draw, most_layers=4):
    """thetas, X, y, Y and lam."""
    sizes = draw(st.lists(st.integers(1, 5), min_size=2, max_size=most_layers + 1))
    seed, classes = draw(st.integers(0, 1000)), max(2, sizes[-1])
    y = np.arange(classes + draw(st.integers(0, 200))) % classes
    X = np.random.default_rng(seed).normal(size=(len(y), sizes[0]))
    Y = network.one_hot(y, classes)[:, -sizes[-1] :]
    return random_start(sizes, -1, 1, seed), X, y, Y, draw(st.sampled_from([0, 0.7]))


@given(problems())
def test_the_tuned_passes_equal_the_taught_functions(problem):
    thetas, X, y, Y, lam = problem
    run = train(X, y, thetas=thetas, lam=lam, epochs=0)
    tuned = [*run.layers(X)[:-1], run.outputs(X), run.costs, *run.gradients]
    cost, gradients = network.network_cost(thetas, X, Y, lam), network.backprop(thetas, X, Y, lam)
    taught = [*network.forward(thetas, X), cost, *gradients]
    assert_allclose(flatten(tuned), flatten(taught), rtol=0, atol=1e-12)


@given(problems(), st.sampled_from([0.01, 0.3]), st.integers(0, 30))
def test_the_descent_equals_train_network(problem, alpha, epochs):
    thetas, X, y, Y, lam = problem
    run = train(X, y, thetas=thetas, alpha=alpha, lam=lam, epochs=epochs)
    trained, costs = network.train_network(thetas, X, Y, alpha, lam, epochs)
    assert_allclose(flatten([*run.thetas, run.costs]), flatten([*trained, costs]), atol=1e-11)
    assert_array_equal(run.path()[-1], flatten(run.thetas))
    if Y.shape[1] > 1:
        assert_array_equal(run.predict(X), network.predict(trained, X))


@given(problems(most_layers=1))
def test_the_logistic_regressor_is_a_network_with_no_hidden_layer(problem):
    (Theta,), X, y, _, lam = problem
    theta, y = Theta[0], y % 2
    run = train(X, y, thetas=[[theta]], alpha=0.5, lam=lam, epochs=1)
    assert run.costs[0] == pytest.approx(network.logistic_cost(theta, X, y, lam))
    gradient = network.logistic_gradient(theta, X, y, lam)
    assert_allclose(run.thetas[0][0], network.descent_step(theta, gradient, 0.5))


@given(problems(), st.sampled_from(list(ACTIVATIONS)))
def test_gradients_agree_with_finite_differences(problem, activation):
    thetas, X, y, _, lam = problem
    run = train(X[:7], y[:7], thetas=thetas, lam=lam, activation=activation, epochs=0)
    weights = flatten(thetas)
    nudges = 1e-6 * np.eye(len(weights))
    measured = (run.costs_of(weights + nudges) - run.costs_of(weights - nudges)) / 2e-6
    assert_allclose(flatten(run.gradients), measured, atol=1e-6)
