"""Answers as learners type them, and the mistakes that `check` must name in each.

A row is (what to expect, the function's body), with " ; " between lines. To expect is "right",
"tip", "unknown" (wrong, with no mistake named), or the mistakes' names joined by " & ".
"""

import inspect
import math

import numpy as np
import pytest

from helpers.exercises import check, solutions

ONES = "m = len(X) ; X1 = np.c_[np.ones(m), X] ; "
H = ONES + "h = sigmoid(X1 @ theta) ; "
L = H + "L = -y*np.log(h) - (1-y)*np.log(1-h) ; "
P = "lam/(2*m)*np.sum(theta[1:]**2)"
R = "lam/m*np.r_[0, theta[1:]]"
A = "m = len(X) ; A = forward(thetas, X)[-1] ; L = -Y*np.log(A) - (1-Y)*np.log(1-A) ; "
SQUARES = "sum((T[:, 1:]**2).sum() for T in thetas)"

BACKPROP = """m = X.shape[0]
acts, zs = [X], []
for T in thetas:
    zs.append(np.c_[np.ones(m), acts[-1]] @ T.T)
    acts.append(sigmoid(zs[-1]))
d = acts[-1] - Y
grads = []
for l in range(len(thetas) - 1, -1, -1):
    T, a = thetas[l], acts[l]
    a1 = np.hstack([np.ones((m, 1)), a])
    reg = T.copy()
    reg[:, 0] = 0
    grads.append(d.T @ a1 / m + lam / m * reg)
    if l > 0:
        d = (d @ T[:, 1:]) * a * (1 - a)
return grads[::-1]"""

BACKPROP_BY_EXAMPLE = """grads = [np.zeros_like(T) for T in thetas]
for x, t in zip(X, Y):
    acts = [x]
    for T in thetas:
        acts.append(sigmoid(np.dot(T, np.append(1, acts[-1]))))
    d = acts[-1] - t
    for l in reversed(range(len(thetas))):
        grads[l] += np.outer(d, np.append(1, acts[l]))
        if l:
            d = np.dot(thetas[l].T, d)[1:] * (acts[l] - acts[l]**2)
for g, T in zip(grads, thetas):
    g[:, 1:] += lam * T[:, 1:]
return tuple(g / len(X) for g in grads)"""

TWO_LAYERS = """m = len(X)
T1, T2 = thetas
_, A1, A2 = forward(thetas, X)
d2 = A2 - Y
d1 = d2 @ T2[:, 1:] * A1 * (1 - A1)
G1, G2 = d1.T @ np.c_[np.ones(m), X] / m, d2.T @ np.c_[np.ones(m), A1] / m
G1[:, 1:] += lam / m * T1[:, 1:]
G2[:, 1:] += lam / m * T2[:, 1:]
return [G1, G2]"""

NUDGING = """eps = 1e-4
g = np.zeros_like(theta)
for i in np.ndindex(theta.shape):
    up, down = theta.copy(), theta.copy()
    up[i] += eps
    down[i] -= eps
    g[i] = (f(up) - f(down)) / (2 * eps)
return g"""

TRAINING = """thetas = [T.copy() for T in thetas]
costs = [network_cost(thetas, X, Y, lam)]
for epoch in range(epochs):
    grads = backprop(thetas, X, Y, lam)
    for T, g in zip(thetas, grads):
        T -= alpha * g
    costs.append(network_cost(thetas, X, Y, lam))
return thetas, np.array(costs)"""

STEP = """m = len(X)
T1, T2 = thetas
_, A1, A2 = forward(thetas, X)
d2 = A2 - Y
new2 = T2 - alpha * d2.T @ np.c_[np.ones(m), A1] / m
d1 = d2 @ T2[:, 1:] * A1 * (1 - A1)
return [T1 - alpha * d1.T @ np.c_[np.ones(m), X] / m, new2]"""


def each_layer(matrix):
    return f"return [{matrix} for a, b in zip(sizes, sizes[1:])]"


def edit(body, *changes):
    """The body with each (old, new) pair of changes made."""
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in body
        body = body.replace(old, new)
    return body


def batch(*changes):
    return edit(BACKPROP, *changes)


def looped(*changes):
    return edit(BACKPROP_BY_EXAMPLE, *changes)


ANSWERS = {
    "weighted_sum": [
        ("right", "return sum(t * v for t, v in zip(theta, [1, *x]))"),
        ("bias left out", "return theta[1:] @ x"),
        ("bias last", "return theta @ np.append(x, 1)"),
        ("bias times an input", "return sum(t * v for t, v in zip(theta, x))"),
        ("bias for every input", "return np.sum(theta[0] + theta[1:] * x)"),
        ("no column of ones", "return np.dot(theta, x)"),
        ("no column of ones", "return (theta * x).sum()"),
        ("no sum", "return theta[0] + theta[1:] * x"),
        ("two features only", "return theta[0] + theta[1] * x[0] + theta[2] * x[1]"),
    ],
    "sigmoid": [
        ("^ for **", "return 1 / (1 + np.e ^ -z)"),
        ("right", "return 0.5 * (1 + np.tanh(z / 2))"),
        ("right", "return 1 / (1 + np.exp(-np.clip(z, -30, 30)))"),
        ("right", "return np.exp(-np.logaddexp(0, -z))"),
        ("tip", "return (1 + np.e ** -z) ** -1"),
        ("tip", "return np.where(z > 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))"),
        ("tip", "return np.vectorize(lambda t: 1 / (1 + math.exp(-t)))(z)"),
        ("no brackets", "return 1 / 1 + np.exp(-z)"),
        ("no brackets", "return 1.0 / 1.0 + math.e ** (-z)"),
        ("sign of z", "return 1 / (1 + np.exp(z))"),
        ("sign of z", "return np.exp(-z) / (1 + np.exp(-z))"),
        ("2.71 for e", "return 1 / (1 + 2.71 ** -z)"),
        ("2.718 for e", "return 1 / (1 + np.power(2.718, -z))"),
        ("2.71 for e & sign of z", "return 1 / (1 + 2.71 ** z)"),
        ("no brackets & sign of z", "return 1 / 1 + np.exp(z)"),
        ("minus in the denominator", "return 1 / (1 - np.exp(-z))"),
        ("math on an array", "return 1 / (1 + math.exp(-z))"),
        ("math on an array", "return 1 / (1 + math.pow(math.e, -z))"),
        ("math on an array & sign of z", "return 1 / (1 + math.exp(z))"),
        ("if on an array", "return 1 / (1 + np.exp(-z)) if z > -500 else 0.0"),
        ("overflow", "return np.exp(z) / (1 + np.exp(z))"),
        ("overflow", "e = np.e ** z ; return e / (e + 1)"),
        ("changed argument", "z *= -1 ; return 1 / (1 + np.exp(z))"),
        ("print for return", "print(1 / (1 + np.exp(-z)))"),
        ("print for return", "print(1 / (1 + math.exp(-z)))"),
        ("no return", "s = 1 / (1 + np.exp(-z))"),
        ("ignored argument", "return 1 / (1 + np.exp(-notebook_theta))"),
        ("ignored argument", "return 0.5"),
        ("not for matrices", "return np.array([1 / (1 + math.exp(-t)) for t in z])"),
        ("unknown", "return np.tanh(z)"),
        ("unknown", "return 1 / (1 + exp(-z))"),
    ],
    "sigmoid_slope": [
        ("no * between factors", "return sigmoid(z)(1 - sigmoid(z))"),
        ("no e", "return e**-z / (1 + e**-z)**2"),
        ("right", "return 0.25 * (1 - np.tanh(z / 2) ** 2)"),
        ("tip", "return sigmoid(z) * sigmoid(-z)"),
        ("tip", "return (sigmoid(z + 1e-5) - sigmoid(z - 1e-5)) / 2e-5"),
        ("z(1 − z)", "return z * (1 - z)"),
        ("σ′ of a", "a = sigmoid(z) ; return sigmoid(a) * (1 - sigmoid(a))"),
        ("σ′ without brackets", "return sigmoid(z) * 1 - sigmoid(z)"),
        ("slope negated", "return sigmoid(z) * (sigmoid(z) - 1)"),
        ("overflow", "return np.exp(-z) / (1 + np.exp(-z)) ** 2"),
    ],
    "logistic_cost": [
        ("cost negated", L + f"return -(L.mean() + {P})"),
        ("cost negated", H + f"return (y @ np.log(h) + (1-y) @ np.log(1-h)) / m - {P}"),
        ("no y = 0 term", H + f"return -(y @ np.log(h)) / m + {P}"),
        ("no y = 1 term", H + f"return -np.log(1 - h[y == 0]).sum() / m + {P}"),
        ("sign of the y = 0 term", H + f"return (-y @ np.log(h) + (1-y) @ np.log(1-h)) / m + {P}"),
        ("1/m twice", L + f"return (L.mean() + {P}) / m"),
        ("first weight spared too", L + "return L.mean() + lam * theta[2:] @ theta[2:] / (2*m)"),
        (
            "m × m, averaged",
            H + f"h = h[:, None] ; return -np.log(y*h + (1-y)*(1-h)).mean() + {P}",
        ),
        ("penalty not summed", L + "return np.mean(L + lam/(2*m) * theta[1:]**2)"),
        ("tip", L + f"return L.mean() + {P}"),
        ("tip", H + f"return np.array([[-np.log(np.where(y, h, 1-h)).mean() + {P}]])"),
        ("right", H + f"return -np.mean(y*np.log(h+1e-5) + (1-y)*np.log(1-h+1e-5)) + {P}"),
        ("right", ONES + f"z = X1 @ theta ; return np.mean(np.logaddexp(0, z) - y*z) + {P}"),
        ("tip", H + f"return -sum(math.log(p if t else 1-p) for p, t in zip(h, y))/m + {P}"),
        ("loss negated", L + f"return -L.mean() + {P}"),
        ("cost negated", L + f"return -(L.mean() + {P})"),
        ("sign of the y = 0 term", H + f"return np.mean(-y*np.log(h) + (1-y)*np.log(1-h)) + {P}"),
        ("no y = 0 term", H + f"return -y @ np.log(h) / m + {P}"),
        ("no y = 1 term", H + f"return -np.mean((1-y) * np.log(1-h)) + {P}"),
        ("terms swapped", H + f"return -np.mean(y*np.log(1-h) + (1-y)*np.log(h)) + {P}"),
        ("sum for mean", L + f"return L.sum() + {P}"),
        ("no 1/m at all", L + "return sum(L) + lam/2 * theta[1:] @ theta[1:]"),
        ("average divided by m", L + f"return L.mean()/m + {P}"),
        ("1/m twice", L + f"return (L.mean() + {P})/m"),
        ("no sum", L + f"return L/m + {P}"),
        ("no sum", L + "return L"),
        ("penalty not summed", L + "return L.mean() + lam/(2*m) * theta[1:]**2"),
        ("m × m, summed", "y = y.reshape(-1, 1) ; " + L + f"return L.sum()/m + {P}"),
        ("m × m, averaged", "theta = theta[:, None] ; " + L + f"return L.mean() + {P}"),
        ("m × m", "y = y[:, None] ; " + L + f"return L/m + {P}"),
        ("m × m", "y = y[:, None] ; " + L + f"return sum(L)/m + {P}"),
        ("1/2*m in the penalty", L + "return L.mean() + lam/2*m * np.sum(theta[1:]**2)"),
        ("1/2*m in the penalty", L + "return L.mean() + 1/2*m * lam * theta[1:] @ theta[1:]"),
        ("penalty left out", L + "return L.mean()"),
        ("penalty doubled", L + "return L.mean() + lam/m * np.sum(theta[1:]**2)"),
        ("bias penalized", L + "return L.mean() + lam/(2*m) * theta @ theta"),
        ("last weight spared", L + "return L.mean() + lam/(2*m) * sum(theta[:-1]**2)"),
        ("first weight spared too", L + "return L.mean() + lam/(2*m) * sum(theta[2:]**2)"),
        ("sum squared", L + "return L.mean() + lam/(2*m) * np.sum(theta[1:])**2"),
        ("changed argument", L + "t = theta ; t[0] = 0 ; return L.mean() + lam/(2*m) * t @ t"),
        ("changed argument", "t = theta[:] ; t[0] = 0 ; " + L + f"return L.mean() + {P}"),
        ("bias penalized & sum for mean", L + "return L.sum() + lam/(2*m) * theta @ theta"),
        ("loss negated & penalty left out", L + "return -L.mean()"),
        ("no sigmoid", edit(L, "sigmoid", "") + f"return L.mean() + {P}"),
        ("no column of ones", edit(L, "X1 @", "X @") + f"return L.mean() + {P}"),
        ("* for @", edit(L, "X1 @", "X1 *") + f"return L.mean() + {P}"),
        ("math on an array", L.replace("np.log", "math.log") + f"return L.mean() + {P}"),
        ("log10", L.replace("np.log", "np.log10") + f"return L.mean() + {P}"),
        ("log of a negative", edit(L, "log(1-h)", "log(h-1)") + f"return L.mean() + {P}"),
        ("fixed m", L + f"m = 250 ; return L.sum()/m + {P}"),
        ("fixed m", L + f"m = 100 ; return L.mean() + {P}"),
        ("ignored argument", L + f"lam = 0.001 ; return L.mean() + {P}"),
        ("ignored argument", L + f"lam = 1 ; return L.mean() + {P}"),
        ("outside value", "y = notebook_y ; " + L + f"return L.mean() + {P}"),
        ("outside value", "X = notebook_X ; " + L + f"return L.mean() + {P}"),
        ("ignored argument", "X, y = notebook_X, notebook_y ; " + L + f"return L.mean() + {P}"),
        ("penalty", L + "return L.mean() + lam**2/(2*m) * np.sum(theta[1:]**4)"),
        ("unknown", H + f"return np.abs(h - y).mean() + {P}"),
    ],
    "logistic_gradient": [
        ("gradient negated", H + f"return (y - h) @ X1 / m - {R}"),
        ("penalty without 1/m", H + "return (h - y) @ X1 / m + lam * np.append(0, theta[1:])"),
        ("penalty divided twice", H + f"return ((h - y) @ X1 + {R}) / m"),
        (
            "m × m",
            "theta, y = np.array(theta), np.array(y)[:, None] ; "
            + H
            + f"return X1.T @ (h - y)/m + {R}",
        ),
        ("bias not averaged", H + f"return np.r_[sum(h - y), (h - y) @ X/m] + {R}"),
        ("uneven join", H + "return np.concatenate([[np.mean(h - y)], X.T * (h - y)/m])"),
        ("unknown", H + f"return X1.T @ h - y/m + {R}"),
        ("right", H + f"return list(np.einsum('ij,i->j', X1, h - y)/m + {R})"),
        ("right", H + f"return (X1 * (h - y)[:, None]).mean(axis=0) + {R}"),
        ("right", "return numerical_gradient(lambda t: logistic_cost(t, X, y, lam), theta)"),
        ("y − a", H + f"return X1.T @ (y - h)/m + {R}"),
        ("gradient negated", H + f"return (y - h) @ X1/m - {R}"),
        ("no sigmoid", ONES + f"return X1.T @ (X1 @ theta - y)/m + {R}"),
        ("* for @", H + f"return X1.T * (h - y)/m + {R}"),
        ("* for @", H + f"return X1 * (h - y)[:, None]/m + {R}"),
        ("* for @", H + "g = X1.T * (h - y)/m ; g[1:] += lam/m*theta[1:] ; return g"),
        ("* for @", H + "return np.r_[np.mean(h - y), X.T * (h - y)/m + lam/m*theta[1:]]"),
        ("product order", H + f"return X1 @ (h - y)/m + {R}"),
        ("m × m", H + f"return X1.T @ (h - y.reshape(m, 1))/m + {R}"),
        ("m × m", H + f"return X1.T @ (h[:, None] - np.array(y))/m + {R}"),
        ("m × m, summed", H + f"return (X1.T @ (h[:, None] - y)).sum(axis=1)/m + {R}"),
        ("m × m", H + f"return (X1.T @ (h - y[:, None])).sum(axis=1)/m + {R}"),
        ("column against theta", H + f"return X1.T @ (h - y)[:, None]/m + {R}"),
        ("sum for mean", H + f"return X1.T @ (h - y) + {R}"),
        ("penalty divided twice", H + f"return (X1.T @ (h - y) + {R})/m"),
        ("penalty without 1/m", H + "return X1.T @ (h - y)/m + lam*np.r_[0, theta[1:]]"),
        ("1/2*m in the average", H + f"return 1/2*m * X1.T @ (h - y) + {R}"),
        ("penalty left out", H + "return X1.T @ (h - y)/m"),
        ("bias penalized", H + "return (X1.T @ (h - y) + lam*theta)/m"),
        ("first weight spared", H + "t = theta.copy() ; t[1] = 0 ; return ((h-y) @ X1 + lam*t)/m"),
        ("penalty summed", H + "return X1.T @ (h - y)/m + lam/m*theta[1:].sum()"),
        ("bias entry missing", H + "return X1.T @ (h - y)/m + lam/m*theta[1:]"),
        ("bias entry missing", H + "return X.T @ (h - y)/m + lam/m*theta[1:]"),
        ("one number", H + "return np.sum(X1.T @ (h - y))/m"),
        ("no column of ones", f"m = len(y) ; return X.T @ (sigmoid(X @ theta) - y)/m + {R}"),
        (
            "bias penalized & no column of ones",
            "return (X.T @ (sigmoid(X @ theta) - y) + lam*theta)/len(y)",
        ),
        ("m counts features", H + f"m = X.shape[1] ; return X1.T @ (h - y)/m + {R}"),
        ("extra σ′ at the output", H + f"return X1.T @ ((h - y)*h*(1 - h))/m + {R}"),
        ("changed argument", H + "t = theta ; t[0] = 0 ; return (X1.T @ (h - y) + lam*t)/m"),
        ("changed argument & y − a", H + "theta[0] = 0 ; return (X1.T @ (y - h) + lam*theta)/m"),
        ("bias penalized & sum for mean & y − a", H + "return X1.T @ (y - h) + lam/m*theta"),
        ("fixed m", H + f"m = 250 ; return X1.T @ (h - y)/m + {R}"),
        ("outside value", edit(H, "len(X)", "250") + f"return X1.T @ (h - y)/m + {R}"),
        ("ignored argument", "theta = notebook_theta ; " + H + f"return X1.T @ (h - y)/m + {R}"),
        ("unknown", H + f"return (X1.T @ (h - y)/m + {R})[:, None]"),
    ],
    "descent_step": [
        ("right", "return [t - alpha * g for t, g in zip(theta, gradient)]"),
        ("gradient added", "return theta + alpha * gradient"),
        ("changed argument", "theta -= alpha * gradient ; return theta"),
        ("no return", "theta -= alpha * gradient"),
        ("ignored argument", "return theta - 0.1 * gradient"),
    ],
    "layer": [
        ("right", "return sigmoid(Theta @ np.vstack([np.ones(len(A)), A.T])).T"),
        ("no sigmoid", "return np.c_[np.ones(len(A)), A] @ Theta.T"),
        ("bias last", "return sigmoid(np.c_[A, np.ones(len(A))] @ Theta.T)"),
        ("no column of ones", "return sigmoid(A @ Theta.T)"),
        ("product order", "return sigmoid(np.c_[np.ones(len(A)), A] @ Theta)"),
        ("* for @", "return sigmoid(np.c_[np.ones(len(A)), A] * Theta)"),
        ("* for @", "return sigmoid(np.c_[np.ones(len(A)), A] * Theta.T)"),
        ("transposed", "return sigmoid(Theta @ np.c_[np.ones(len(A)), A].T)"),
        ("no column of ones", "return sigmoid(Theta[0] + A @ Theta[1:].T)"),
    ],
    "forward": [
        ("right", "return [X] + (forward(thetas[1:], layer(thetas[0], X)) if thetas else [])"),
        ("output only", "for T in thetas: X = layer(T, X) ; return X"),
        ("X left out", "return forward(thetas, X)[1:]"),
        ("always from X", "return [X] + [layer(T, X) for T in thetas]"),
        ("one hidden layer only", "A = layer(thetas[0], X) ; return X, A, layer(thetas[1], A)"),
    ],
    "one_hot": [
        ("right", "return y[:, None] == np.arange(K)"),
        ("right", "return [[int(label == k) for k in range(K)] for label in y]"),
        ("labels from 1", "return np.eye(K)[y - 1]"),
        ("labels from 1", "return np.eye(K)[y + 1]"),
        ("columns from 1", "return (y[:, None] == np.arange(1, K + 1)) * 1.0"),
        ("K from the largest label", "return np.eye(y.max() + 1)[y]"),
        ("K from the labels present", "return np.eye(len(set(y)))[y]"),
        ("whole columns", "Y = np.zeros((len(y), K)) ; Y[:, y] = 1 ; return Y"),
    ],
    "network_cost": [
        ("tip", A + f"return L.sum(axis=1).mean() + lam/2/m * {SQUARES}"),
        ("mean over outputs", A + f"return L.mean() + lam/2/m * {SQUARES}"),
        ("no sum", A + f"return sum(L)/m + lam/2/m * {SQUARES}"),
        (
            "first row spared",
            A + "return L.sum()/m + lam/2/m * sum((T[1:]**2).sum() for T in thetas)",
        ),
        (
            "only last layer penalized",
            A + "return L.sum()/m + lam/2/m * (thetas[-1][:, 1:]**2).sum()",
        ),
        ("matrices mixed", A + "return L.sum()/m + lam/2/m * sum(T[:, 1:]**2 for T in thetas)"),
        ("1/2*m in the penalty & mean over outputs", A + f"return L.mean() + lam/2*m * {SQUARES}"),
    ],
    "output_delta": [
        ("right", "return (-Y / A + (1 - Y) / (1 - A)) * A * (1 - A)"),
        ("y − a", "return Y - A"),
        ("δ divided by m", "return (A - Y) / len(A)"),
        ("extra σ′ at the output", "return (A - Y) * A * (1 - A)"),
        ("extra σ′ of a at the output", "return (A - Y) * sigmoid_slope(A)"),
    ],
    "hidden_delta": [
        ("layers mixed", "return A * (1 - A) * delta_next @ Theta_next[:, 1:]"),
        ("right", "return (Theta_next.T @ delta_next.T)[1:].T * (A - A**2)"),
        ("σ′ of a", "return delta_next @ Theta_next[:, 1:] * sigmoid_slope(A)"),
        ("σ′ left out", "return delta_next @ Theta_next[:, 1:]"),
        ("last column dropped", "return (delta_next @ Theta_next)[:, :-1] * A * (1 - A)"),
        ("bias column not dropped", "return delta_next @ Theta_next * A * (1 - A)"),
        ("row dropped", "return delta_next @ Theta_next[1:] * A * (1 - A)"),
        ("* for @", "return delta_next * Theta_next[:, 1:] * A * (1 - A)"),
    ],
    "backprop": [
        ("right", BACKPROP),
        ("right", BACKPROP_BY_EXAMPLE),
        (
            "right",
            batch(
                "a * (1 - a)",
                "sigmoid_slope(zs[l - 1])",
                "grads[::-1]",
                "[g.tolist() for g in grads[::-1]]",
            ),
        ),
        ("σ′ of a", batch("a * (1 - a)", "sigmoid_slope(a)")),
        ("σ′ of a", looped("(acts[l] - acts[l]**2)", "sigmoid(acts[l]) * sigmoid(-acts[l])")),
        ("z(1 − z)", batch("a * (1 - a)", "zs[l - 1] * (1 - zs[l - 1])")),
        (
            "z(1 − z)",
            looped("(acts[l] - acts[l]**2)", "(z := thetas[l-1] @ np.r_[1, acts[l-1]]) * (1 - z)"),
        ),
        ("σ′ left out", batch(" * a * (1 - a)", "")),
        ("σ′ left out", looped(" * (acts[l] - acts[l]**2)", "")),
        ("extra σ′ at the output", batch("acts[-1] - Y", "(acts[-1] - Y) * sigmoid_slope(zs[-1])")),
        (
            "extra σ′ at the output",
            looped("acts[-1] - t", "(acts[-1] - t) * acts[-1] * (1 - acts[-1])"),
        ),
        (
            "extra σ′ of a at the output",
            batch("acts[-1] - Y", "(acts[-1] - Y) * sigmoid_slope(acts[-1])"),
        ),
        ("bias column not dropped", batch("T[:, 1:]", "T")),
        ("bias column not dropped", batch("T[:, 1:]) * a * (1 - a)", "T) * a1 * (1 - a1)")),
        ("bias column not dropped", looped("d)[1:]", "d)")),
        (
            "bias column not dropped",
            looped("[1:] * (acts[l] - acts[l]**2)", " * np.r_[0, acts[l] - acts[l]**2]"),
        ),
        ("last column dropped", batch("T[:, 1:]", "T[:, :-1]")),
        ("last column dropped", looped("d)[1:]", "d)[:-1]")),
        (
            "last δ dropped",
            batch("(d @ T[:, 1:]) * a * (1 - a)", "(d @ T * a1 * (1 - a1))[:, :-1]"),
        ),
        ("row dropped", batch("T[:, 1:]", "T[1:]")),
        ("reverse order", batch("grads[::-1]", "grads")),
        ("reverse order", looped("for g in grads)", "for g in reversed(grads))")),
        ("transposed", batch("d.T @ a1 / m + lam / m * reg", "a1.T @ d / m + lam / m * reg.T")),
        ("transposed", batch("d.T @ a1", "a1.T @ d")),
        (
            "transposed",
            looped("np.outer(d, np.append(1, acts[l]))", "np.outer(np.append(1, acts[l]), d)"),
        ),
        ("* for @", batch("d.T @ a1", "d.T * a1")),
        ("* for @", batch("d @ T", "d * T")),
        ("* for @", looped("np.outer(d, np.append(1, acts[l]))", "d * np.append(1, acts[l])")),
        ("layers mixed", batch("a * (1 - a)", "sigmoid_slope(zs[l])")),
        ("product order", batch("d.T @ a1", "d @ a1")),
        ("bias entry missing", batch("d.T @ a1", "d.T @ a")),
        ("bias entry missing", batch("lam / m * reg", "lam / m * T[:, 1:]")),
        ("no column of ones", batch("np.c_[np.ones(m), acts[-1]]", "acts[-1]")),
        ("ones last", batch("np.ones((m, 1)), a", "a, np.ones((m, 1))")),
        ("y − a", batch("acts[-1] - Y", "Y - acts[-1]")),
        ("no 1/m at all", looped("g / len(X)", "g")),
        ("sum for mean", batch("a1 / m", "a1")),
        ("average divided by m", batch("acts[-1] - Y", "(acts[-1] - Y) / m")),
        ("bias penalized", batch("reg[:, 0] = 0", "pass")),
        ("first row spared", batch("reg[:, 0]", "reg[0]")),
        (
            "last weight spared",
            looped("g[:, 1:] += lam * T[:, 1:]", "g[:, :-1] += lam * T[:, :-1]"),
        ),
        ("penalty left out", batch(" + lam / m * reg", "")),
        ("changed argument", batch("T.copy()", "T")),
        ("last example only", looped("grads[l] +=", "grads[l] =")),
        (
            "bias penalized & σ′ of a",
            batch("a * (1 - a)", "sigmoid_slope(a)", "reg[:, 0] = 0", "pass"),
        ),
        ("reverse order & σ′ left out", batch(" * a * (1 - a)", "", "grads[::-1]", "grads")),
        (
            "bias penalized & one hidden layer only & σ′ left out",
            edit(
                TWO_LAYERS,
                " * A1 * (1 - A1)",
                "",
                "1[:, 1:]",
                "1",
                "2[:, 1:] +=",
                "2 +=",
                "m * T2[:, 1:]",
                "m * T2",
            ),
        ),
        ("fixed m", looped("g / len(X)", "g / 70")),
        ("one hidden layer only", TWO_LAYERS),
        ("one hidden layer only & σ′ left out", edit(TWO_LAYERS, " * A1 * (1 - A1)", "")),
        ("print for return", batch("return grads[::-1]", "print(grads[::-1])")),
        ("no return", batch("return grads[::-1]", "return grads.reverse()")),
        ("unknown", batch("a * (1 - a)", "np.cos(a)")),
    ],
    "numerical_gradient": [
        ("right", NUDGING),
        ("tip", edit(NUDGING, "1e-4", "1e-6", "f(down)) / (2 * eps)", "f(theta)) / eps")),
        ("divided by ε", edit(NUDGING, "(2 * eps)", "eps")),
        ("/2*ε", edit(NUDGING, "(2 * eps)", "2 * eps")),
        ("/2*ε", edit(NUDGING, "(2 * eps)", "2 * eps", "1e-4", "1e-5")),
        ("same point twice", edit(NUDGING, ".copy()", "")),
        ("whole rows", edit(NUDGING, "np.ndindex(theta.shape)", "range(len(theta))")),
        ("flat theta only", edit(NUDGING, "np.ndindex(theta.shape)", "range(theta.size)")),
        ("all at once", "return (f(theta + 1e-5) - f(theta - 1e-5)) / 2e-5"),
    ],
    "train_network": [
        ("right", TRAINING),
        ("gradient added", edit(TRAINING, "-=", "+=")),
        ("never updated", edit(TRAINING, "T -=", "T = T -")),
        ("changed argument", edit(TRAINING, "[T.copy() for T in thetas]", "thetas.copy()")),
        ("no first cost", edit(TRAINING, "[network_cost(thetas, X, Y, lam)]", "[]")),
        ("an epoch short", edit(TRAINING, "range(epochs)", "range(1, epochs)")),
        (
            "steps without λ",
            edit(TRAINING, "backprop(thetas, X, Y, lam)", "backprop(thetas, X, Y, 0)"),
        ),
        ("ignored argument", edit(TRAINING, "alpha *", "0.01 *")),
    ],
    "predict": [
        ("list for array", "return forward(thetas, X).argmax(axis=1)"),
        ("right", "return [list(row).index(max(row)) for row in forward(thetas, X)[-1]]"),
        ("no axis", "return np.argmax(forward(thetas, X)[-1])"),
        ("wrong axis", "return forward(thetas, X)[-1].argmax(0)"),
        ("classes from 1", "return forward(thetas, X)[-1].argmax(1) + 1"),
        ("no choice", "return forward(thetas, X)[-1] > 0.5"),
    ],
    "accuracy": [
        ("two classes only", "return np.mean(np.where(outputs[:, 1] > outputs[:, 0], 1, 0) == y)"),
        ("right", "return sum(o.argmax() == label for o, label in zip(outputs, y)) / len(y)"),
        ("classes from 1", "return np.mean(outputs.argmax(axis=1) + 1 == y)"),
        ("classes from 1", "return np.mean(outputs.argmax(axis=1) == y - 1)"),
        ("no axis", "return np.mean(outputs.argmax() == y)"),
        ("wrong axis", "return np.mean(outputs.argmax(axis=0) == y)"),
        ("m × m", "return np.mean(outputs.argmax(axis=1) == y[:, None])"),
        ("percent", "return 100 * np.mean(outputs.argmax(axis=1) == y)"),
    ],
    "starting_weights": [
        ("zeros", each_layer("np.array([[0] * (a + 1)] * b)")),
        ("identical units", each_layer("np.tile(rng.normal(size=a + 1), (b, 1))")),
        ("right", each_layer("np.c_[np.zeros(b), rng.normal(size=(b, a))]")),
        ("tip", each_layer("rng.normal(0, 0.01, (b, a + 1))")),
        ("zeros", each_layer("np.zeros((b, a + 1))")),
        ("identical units", each_layer("np.full((b, a + 1), rng.random())")),
        ("no bias column", each_layer("rng.random((b, a))")),
        ("ignored argument", each_layer("np.random.rand(b, a + 1)")),
        ("too large", each_layer("rng.normal(0, 50, (b, a + 1))")),
    ],
    "training_step": [
        ("right", STEP),
        ("updated too early", edit(STEP, "d2 @ T2", "d2 @ new2")),
        (
            "changed argument & updated too early",
            edit(STEP, "new2 = T2 -", "T2 -=", "new2]", "T2]"),
        ),
        ("y − a", edit(STEP, "- alpha", "+ alpha")),
        ("σ′ left out", edit(STEP, " * A1 * (1 - A1)", "")),
    ],
}


def written(key, body):
    """The function, defined in a notebook that holds the earlier solutions and some data."""
    rng = np.random.default_rng(0)
    notebook = vars(solutions) | {
        "__name__": "__main__",
        "math": math,
        "notebook_X": rng.random((250, 2)),
        "notebook_y": rng.integers(0, 2, 250),
        "notebook_theta": np.array([-1.0, 2.0, 0.5]),
    }
    lines = "\n    ".join(body.replace(" ; ", "\n").splitlines())
    exec(f"def answer{inspect.signature(notebook[key])}:\n    {lines}", notebook)
    return notebook["answer"]


def summary(result):
    if result.status == "right":
        return "tip" if "A tip:" in result.message else "right"
    if result.status == "wrong":
        return " & ".join(sorted(result.mistakes)) or "unknown"
    return result.status


@pytest.mark.parametrize(
    ("key", "expected", "body"),
    [
        pytest.param(key, *row, id=f"{key}-{number}")
        for key, rows in ANSWERS.items()
        for number, row in enumerate(rows)
    ],
)
def test_an_answer_gets_its_own_diagnosis_and_no_other(key, expected, body):
    assert summary(check(key, written(key, body))) == expected
