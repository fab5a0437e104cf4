"""Lesson 6's answers, as learners type them."""

from tests.notebook import edit

TRAINING = """thetas = [T.copy() for T in thetas]
costs = [network_cost(thetas, X, Y, lam)]
for epoch in range(epochs):
    grads = backprop(thetas, X, Y, lam)
    for T, g in zip(thetas, grads):
        T -= alpha * g
    costs.append(network_cost(thetas, X, Y, lam))
return thetas, np.array(costs)"""

COST_FIRST = """costs = [network_cost(thetas, X, Y, lam)]
for _ in range(epochs):
    costs.append(network_cost(thetas, X, Y, lam))
    thetas = [T - alpha * g for T, g in zip(thetas, backprop(thetas, X, Y, lam))]
return thetas, costs"""

INTO_NEW_LIST = """new, costs = thetas, [network_cost(thetas, X, Y, lam)]
for _ in range(epochs):
    new = [T - alpha * g for T, g in zip(new, backprop(new, X, Y, lam))]
    costs.append(network_cost({cost}, X, Y, lam))
return {result}, costs"""

STEP = """m = len(X)
T1, T2 = thetas
_, A1, A2 = forward(thetas, X)
d2 = A2 - Y
new2 = T2 - alpha * d2.T @ np.c_[np.ones(m), A1] / m
d1 = d2 @ T2[:, 1:] * A1 * (1 - A1)
return [T1 - alpha * d1.T @ np.c_[np.ones(m), X] / m, new2]"""


def each_layer(matrix):
    return f"return [{matrix} for a, b in zip(sizes, sizes[1:])]"


ANSWERS = {
    "train_network": [
        ("right", TRAINING),
        ("gradient added", edit(TRAINING, "-=", "+=")),
        ("never updated", edit(TRAINING, "T -=", "T = T -")),
        ("changed argument", edit(TRAINING, "[T.copy() for T in thetas]", "thetas.copy()")),
        ("no first cost", edit(TRAINING, "[network_cost(thetas, X, Y, lam)]", "[]")),
        ("an epoch out", edit(TRAINING, "range(epochs)", "range(1, epochs)")),
        (
            "steps without λ",
            edit(TRAINING, "backprop(thetas, X, Y, lam)", "backprop(thetas, X, Y, 0)"),
        ),
        ("ignored argument", edit(TRAINING, "alpha *", "0.01 *")),
        ("gradient found once", edit(TRAINING, "    grads =", "    if epoch == 0: grads =")),
        (
            "always from the start",
            edit(INTO_NEW_LIST, "(new,", "(thetas,").format(cost="new", result="new"),
        ),
        ("an epoch out", edit(TRAINING, "range(epochs)", "range(epochs + 1)")),
        ("one epoch only", edit(TRAINING, "return", "    return")),
        ("no last cost", edit(COST_FIRST, "[network_cost(thetas, X, Y, lam)]", "[]")),
        ("first cost twice", COST_FIRST),
        ("costs of the start", INTO_NEW_LIST.format(cost="thetas", result="new")),
        ("start returned", INTO_NEW_LIST.format(cost="new", result="thetas")),
        ("costs without λ", edit(TRAINING, "cost(thetas, X, Y, lam)", "cost(thetas, X, Y, 0)")),
        ("not the pair", edit(TRAINING, "thetas, np.array(costs)", "costs, thetas")),
        ("not the pair", edit(TRAINING, ", np.array(costs)", "")),
    ],
    "predict": [
        ("no [-1]", "return forward(thetas, X).argmax(axis=1)"),
        ("right", "return [list(row).index(max(row)) for row in forward(thetas, X)[-1]]"),
        ("no axis", "return np.argmax(forward(thetas, X)[-1])"),
        ("wrong axis", "return forward(thetas, X)[-1].argmax(0)"),
        ("classes from 1", "return forward(thetas, X)[-1].argmax(1) + 1"),
        ("no choice", "return forward(thetas, X)[-1] > 0.5"),
        ("largest value", "return np.max(forward(thetas, X)[-1], axis=1)"),
        ("smallest output", "return np.argsort(forward(thetas, X)[-1], axis=1)[:, 0]"),
        ("no [-1]", "return np.argmax(forward(thetas, X), axis=1)"),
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
        ("count", "return np.sum(outputs.argmax(axis=1) == y)"),
        ("share wrong", "return np.mean(outputs.argmax(axis=1) != y)"),
        ("divided by every output", "return np.sum(outputs.argmax(axis=1) == y) / outputs.size"),
        ("no mean", "return outputs.argmax(axis=1) == y"),
        ("unknown", "return np.mean(outputs.max(axis=1) == y)"),
    ],
    "starting_weights": [
        ("zeros", each_layer("np.array([[0] * (a + 1)] * b)")),
        ("identical units", each_layer("np.tile(rng.normal(size=a + 1), (b, 1))")),
        ("right", each_layer("np.c_[np.zeros(b), rng.normal(size=(b, a))]")),
        ("tip", each_layer("rng.normal(0, 0.01, (b, a + 1))")),
        ("zeros", each_layer("np.zeros((b, a + 1))")),
        ("identical units", each_layer("np.full((b, a + 1), rng.random())")),
        ("no bias column", each_layer("rng.random((b, a))")),
        ("not from rng", each_layer("np.random.rand(b, a + 1)")),
        ("too large", each_layer("rng.normal(0, 50, (b, a + 1))")),
        ("transposed", each_layer("rng.uniform(-1, 1, (a + 1, b))")),
        ("shapes", "return [rng.uniform(-1, 1, size) for size in sizes]"),
    ],
    "training_step": [
        ("right", STEP),
        ("updated too early", edit(STEP, "d2 @ T2", "d2 @ new2")),
        (
            "changed argument & updated too early",
            edit(STEP, "new2 = T2 -", "T2 -=", "new2]", "T2]"),
        ),
        ("gradient added", edit(STEP, "- alpha", "+ alpha")),
        ("σ′ left out", edit(STEP, " * A1 * (1 - A1)", "")),
        (
            "unknown",
            edit(STEP, "[T1 - alpha * d1.T @ np.c_[np.ones(m), X] / m,", "[T1,"),
        ),
    ],
}
