"""The course's formulas, each with a switch for every mistake that is commonly made in it.

With no slips they are right. Logistic regression is the network with no hidden layer, so
lessons 2 to 6 share them. `mistakes.py` has the words for each slip.
"""

from math import log, prod
from typing import Any, TypeVar

import numpy as np

from helpers.exercises.exercise import Slips
from helpers.network import Array

T = TypeVar("T")

ROUNDED_E = {f"{e} for e": e for e in (2.71, 2.7, 2.72, 2.718, 2.7182, 2.7183)}


def pick(slips: Slips, options: dict[str, T], right: T) -> T:
    """The option that a slip asks for, or else the right one."""
    return next((options[slip] for slip in slips if slip in options), right)


def factor(slips: Slips, factors: dict[str, float]) -> float:
    return prod(factors.get(slip, 1) for slip in slips)


def with_ones(A: Array, last: bool = False) -> Array:
    ones = np.ones((*A.shape[:-1], 1))
    return np.concatenate([A, ones] if last else [ones, A], axis=-1)


def weighted_sums(slips: Slips, Theta: Array, A: Array) -> Array:
    if "bias last" in slips:
        return A @ Theta[..., :-1].T + Theta[..., -1]
    if "bias times an input" in slips:
        return A @ Theta[..., :-1].T
    times = factor(slips, {"bias left out": 0, "bias for every input": A.shape[-1]})
    return A @ Theta[..., 1:].T + times * Theta[..., 0]


def sigmoid(slips: Slips, z: Array) -> Array:
    if "no sigmoid" in slips:
        return z
    power = np.exp(log(pick(slips, ROUNDED_E, np.e)) * (z if "sign of z" in slips else -z))
    if "minus in the denominator" in slips:
        power = -power
    if "no 1 in the denominator" in slips:
        return 1 / power
    return 1 + power if "no brackets" in slips else 1 / (1 + power)


def slope(slips: Slips, z: Array, a: Array) -> Array:
    if "σ′ of a" in slips:
        a = sigmoid((), a)
    if "z(1 − z)" in slips:
        a = z
    if "σ′ left out" in slips:
        return np.ones_like(a)
    if "σ for σ′" in slips:
        return a
    if "1 − σ for σ′" in slips:
        return 1 - a
    if "σ′ without brackets" in slips:
        return 0 * a
    return a * (1 + a) if "plus in σ′" in slips else a * (1 - a)


def forward(slips: Slips, thetas: list[Array], X: Array) -> tuple[list[Array], list[Array]]:
    """Each layer's z, and the activations from X on."""
    zs: list[Array] = []
    activations = [X]
    for number, Theta in enumerate(thetas, 1):
        inputs = zs[-1] if zs and "z passed on" in slips else activations[-1]
        zs.append(weighted_sums(slips, Theta, inputs))
        bare = number == len(thetas) and "no sigmoid at the output" in slips
        activations.append(zs[-1] if bare else sigmoid(slips, zs[-1]))
    return zs, activations


def example_count(slips: Slips, X: Array, Y: Array) -> float:
    """What stands for m, in both the average and the penalty."""
    m, n = X.shape
    counts = {
        "no 1/m at all": 1,
        "1/m twice": m * m,
        "times m": 1 / m,
        "m counts features": n,
        "m counts weights": n + 1,
        "m counts outputs": Y.shape[1],
        "m counts every target": Y.size,
    }
    return pick(slips, counts, m)


def average_scale(slips: Slips, m: float, outputs: int) -> float:
    """What the sum over the examples is multiplied by: 1/m."""
    factors = {
        "sum for mean": m,
        "average divided by m": 1 / m,
        "average halved": 1 / 2,
        "1/2*m in the average": m * m / 2,
        "mean over outputs": 1 / outputs,
    }
    return factor(slips, factors) / m


def penalty_scale(slips: Slips, lam: float, m: float, share: float) -> float:
    """λ/m times `share`, which is 1/2 in the cost and 1 in the gradient."""
    factors = {
        "penalty left out": 0,
        "penalty subtracted": -1,
        "penalty without 1/m": m,
        "penalty divided twice": 1 / m,
        "penalty doubled": 2,
        "penalty halved": 1 / 2,
        "1/2*m in the penalty": m * m / 2 / share,
        "penalty times m": m * m / share,
    }
    return factor(slips, factors) * share * lam / m


def penalized(slips: Slips, thetas: list[Array]) -> list[Array]:
    """The weights, with 0 in place of each one that the penalty spares."""
    spared: dict[str, Any] = {
        "bias penalized": np.s_[:0],
        "last weight spared": np.s_[:, -1],
        "first weight spared": np.s_[:, 1],
        "first weight spared too": np.s_[:, :2],
        "last weight spared too": np.s_[:, [0, -1]],
        "only the bias penalized": np.s_[:, 1:],
        "first row spared": np.s_[0],
        "first entry spared": np.s_[0, 0],
    }
    kept = [Theta.copy() for Theta in thetas]
    for Theta in kept:
        Theta[pick(slips, spared, np.s_[:, 0])] = 0
    skipped = {"only last layer penalized": kept[:-1], "only first layer penalized": kept[1:]}
    for Theta in pick(slips, skipped, []):
        Theta[:] = 0
    return kept


def counted_examples(slips: Slips, rows: Array) -> Array:
    """The rows that a loop over the examples really adds up, with 0 for the others."""
    lost = {"first example only": np.s_[1:], "last example only": np.s_[:-1]}
    rows = rows.copy()
    rows[pick(slips, lost | {"first example skipped": np.s_[:1]}, np.s_[:0])] = 0
    return rows


def losses(slips: Slips, A: Array, Y: Array) -> Array:
    if "squared error" in slips:
        return (A - Y) ** 2
    if "m × m, summed" in slips or "m × m, averaged" in slips:
        Y = np.full_like(A, Y.mean())
    if "terms swapped" in slips:
        Y = 1 - Y
    ones = factor(slips, {"no y = 1 term": 0, "sign of the y = 1 term": -1})
    zeros = factor(slips, {"no y = 0 term": 0, "sign of the y = 0 term": -1})
    log_a, log_rest = (A, 1 - A) if "no logarithm" in slips else (np.log(A), np.log(1 - A))
    if "1 − log" in slips:
        log_rest = 1 - log_a
    scales = {"loss negated": -1, "log10": 1 / np.log(10), "log2": 1 / np.log(2)}
    scale = factor(slips, scales | {"m × m, summed": len(Y)})
    return -scale * (ones * Y * log_a + zeros * (1 - Y) * log_rest)


def squares(slips: Slips, weights: Array) -> float:
    if "weights not squared" in slips:
        return weights.sum()
    if "sum squared" in slips:
        return weights.sum() ** 2
    if "absolute weights" in slips:
        return np.abs(weights).sum()
    total = (weights**2).sum()
    if "mean of the squares" in slips:
        return total / max(np.count_nonzero(weights), 1)
    return np.sqrt(total) if "root of the squares" in slips else total


def cost(slips: Slips, thetas: list[Array], X: Array, Y: Array, lam: float) -> float:
    m, outputs = example_count(slips, X, Y), forward(slips, thetas, X)[1][-1]
    loss = counted_examples(slips, losses(slips, outputs, Y)).sum()
    size = sum(squares(slips, weights) for weights in penalized(slips, thetas)) if lam else 0
    total = average_scale(slips, m, Y.shape[1]) * loss + penalty_scale(slips, lam, m, 1 / 2) * size
    return -total if "cost negated" in slips else total


def output_delta(slips: Slips, z: Array, A: Array, Y: Array) -> Array:
    delta = (A > 0.5) - Y if "rounded output" in slips else A - Y
    if "m × m, summed" in slips or "m × m, averaged" in slips:
        delta = (A - Y.mean()) * factor(slips, {"m × m, summed": len(Y)})
    if "∂loss/∂a" in slips:
        delta = delta / (A * (1 - A))
    if "extra σ′ at the output" in slips:
        delta = delta * slope((), z, A)
    if "extra σ′ of a at the output" in slips:
        delta = delta * slope(("σ′ of a",), z, A)
    return -delta if "y − a" in slips else delta


def hidden_delta(slips: Slips, Theta: Array, delta: Array, z: Array, A: Array) -> Array:
    if "last δ dropped" in slips:
        return (delta @ Theta * slope(slips, with_ones(z), with_ones(A)))[:, :-1]
    outgoing = Theta[:, :-1] if "last column dropped" in slips else Theta[:, 1:]
    return delta @ outgoing * slope(slips, z, A)


def gradients(
    slips: Slips, thetas: list[Array], X: Array, Y: Array, lam: float, alpha: float = 0
) -> list[Array]:
    """Backprop. `alpha` matters only to the slip that updates a layer too early."""
    m, (zs, activations) = example_count(slips, X, Y), forward(slips, thetas, X)
    delta = counted_examples(slips, output_delta(slips, zs[-1], activations[-1], Y))
    scale, decay = average_scale(slips, m, Y.shape[1]), penalty_scale(slips, lam, m, 1)
    pulls, result = penalized(slips, thetas) if lam else [], []
    for layer in reversed(range(len(thetas))):
        inputs = zs[layer - 1] if layer and "z as input" in slips else activations[layer]
        gradient = scale * delta.T @ with_ones(inputs, "bias last" in slips or "ones last" in slips)
        if "bias not averaged" in slips:
            gradient[:, 0] *= m
        if "weights not averaged" in slips:
            gradient[:, 1:] *= m
        result.append(gradient + decay * _pull(slips, pulls[layer]) if lam else gradient)
        if "bias gradient zero" in slips:
            result[-1][:, 0] = 0
        if layer:
            Theta = thetas[layer] - alpha * gradient * ("updated too early" in slips)
            delta = hidden_delta(slips, Theta, delta, zs[layer - 1], activations[layer])
            delta *= factor(slips, {"1/m at every layer": 1 / m})
    if "gradient negated" in slips:
        result = [-gradient for gradient in result]
    if "transposed" in slips:
        result = [gradient.T for gradient in result]
    return result if "reverse order" in slips else result[::-1]


def _pull(slips: Slips, weights: Array) -> Array:
    """How hard the penalty pulls on each weight."""
    if "squares in the gradient" in slips:
        weights = weights**2
    if "penalty summed, bias spared" in slips:
        return weights.sum() * (weights != 0)
    return np.full_like(weights, weights.sum()) if "penalty summed" in slips else weights
