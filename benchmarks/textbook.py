"""The rival: `interact`, a textbook loop and a new figure for each call."""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider, interact

from helpers import datasets


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def forward(thetas, X):
    activations = [X]
    for theta in thetas:
        activations.append(sigmoid(theta[:, 0] + activations[-1] @ theta[:, 1:].T))
    return activations


def with_ones(A):
    return np.column_stack([np.ones(len(A)), A])


def descend_logistic(thetas, X, Y, alpha, lam, epochs):
    theta, X1, y, m, costs = thetas[0][0].copy(), with_ones(X), Y[:, 0], len(X), []
    for _ in range(epochs):
        h = sigmoid(X1 @ theta)
        loss = -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / m
        costs.append(loss + lam / (2 * m) * (theta[1:] @ theta[1:]))
        gradient = X1.T @ (h - y) / m
        gradient[1:] += lam / m * theta[1:]
        theta -= alpha * gradient
    return [theta[None]], costs


def descend_network(thetas, X, Y, alpha, lam, epochs):
    (first, second), X1, m, costs = thetas, with_ones(X), len(X), []
    for _ in range(epochs):
        hidden = sigmoid(X1 @ first.T)
        H1 = with_ones(hidden)
        A = sigmoid(H1 @ second.T)
        penalty = lam / (2 * m) * (np.sum(first[:, 1:] ** 2) + np.sum(second[:, 1:] ** 2))
        costs.append(-np.sum(Y * np.log(A) + (1 - Y) * np.log(1 - A)) / m + penalty)
        delta = A - Y
        slopes1 = (delta @ second[:, 1:] * hidden * (1 - hidden)).T @ X1 / m
        slopes2 = delta.T @ H1 / m
        slopes1[:, 1:] += lam / m * first[:, 1:]
        slopes2[:, 1:] += lam / m * second[:, 1:]
        first, second = first - alpha * slopes1, second - alpha * slopes2
    return [first, second], costs


def show(lab: str, steps: list[list[float]]) -> None:
    """`steps` are those of the lab's own three sliders."""
    if lab == "logistic":
        data, sizes, opening = datasets.classic_line(), (2, 1), (0.8, 0.001, 5000)
    else:
        data, sizes, opening = datasets.classic_iris(), (2, 4, 2), (0.01, 0, 3000)
    descend = descend_logistic if lab == "logistic" else descend_network
    X, Y, start = data.X, np.eye(2)[data.y][:, -sizes[-1] :], datasets.classic_start(sizes)
    xs, ys = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 96).T)

    def draw(alpha, lam, epochs):
        thetas, costs = descend(start, X, Y, alpha, lam, epochs)
        heights = forward(thetas, np.column_stack([xs.ravel(), ys.ravel()]))[-1][:, -1]
        _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.8))
        left.contourf(xs, ys, heights.reshape(xs.shape), alpha=0.4)
        left.contour(xs, ys, heights.reshape(xs.shape), [0.5])
        left.scatter(*X.T, c=data.y)
        left.set(xlabel="x1", ylabel="x2", title=f"{alpha}, {lam}, {epochs}")
        right.plot(costs)
        right.set(xlabel="epoch", ylabel="cost")
        plt.show()

    sliders = (
        SelectionSlider(description=words, options=options, value=value)
        for words, options, value in zip(("α", "λ", "epochs"), steps, opening)
    )
    interact(draw, **dict(zip(("alpha", "lam", "epochs"), sliders)))
