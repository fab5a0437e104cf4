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


def descend(thetas, X, Y, alpha, lam, epochs):
    thetas, m, costs = [theta.copy() for theta in thetas], len(X), []
    for _ in range(epochs):
        activations = forward(thetas, X)
        A = activations[-1]
        penalty = lam / (2 * m) * sum(np.sum(theta[:, 1:] ** 2) for theta in thetas)
        costs.append(-np.sum(Y * np.log(A) + (1 - Y) * np.log(1 - A)) / m + penalty)
        delta = A - Y
        for i in reversed(range(len(thetas))):
            theta, A = thetas[i], activations[i]
            bias_slopes, slopes = delta.sum(axis=0) / m, (delta.T @ A + lam * theta[:, 1:]) / m
            if i:
                delta = (delta @ theta[:, 1:]) * A * (1 - A)
            theta[:, 0] -= alpha * bias_slopes
            theta[:, 1:] -= alpha * slopes
    return thetas, costs


def show(lab: str, steps: list[list[float]]) -> None:
    """`steps` are those of the lab's own three sliders."""
    if lab == "logistic":
        data, sizes, opening = datasets.classic_line(), (2, 1), (0.8, 0.001, 5000)
    else:
        data, sizes, opening = datasets.classic_iris(), (2, 4, 2), (0.01, 0, 3000)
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
