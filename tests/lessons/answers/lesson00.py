"""Lesson 0's answers, as learners type them."""

from tests.notebook import edit

LOOP = "z = theta[0] ; for i in range(len(x)): z += theta[i + 1] * x[i] ; return z"

ANSWERS = {
    "weighted_sum": [
        ("right", "return sum(t * v for t, v in zip(theta, [1, *x]))"),
        ("bias left out", "return theta[1:] @ x"),
        ("bias last", "return theta @ np.append(x, 1)"),
        ("bias times an input", "return sum(t * v for t, v in zip(theta, x))"),
        ("bias for every input", "return np.sum(theta[0] + theta[1:] * x)"),
        ("no column of ones", "return np.dot(theta, x)"),
        ("no column of ones", "return (theta * x).sum()"),
        ("products not added", "return theta[0] + theta[1:] * x"),
        ("two features only", "return theta[0] + theta[1] * x[0] + theta[2] * x[1]"),
        ("first input only", "z = theta[0] ; for i, v in enumerate(x): return z + theta[i+1] * v"),
        ("last input only", "for i in range(len(x)): z = theta[0] + theta[i+1] * x[i] ; return z"),
        ("an input skipped", edit(LOOP, "len(x)", "len(x) - 1")),
        ("weights one place out", edit(LOOP, "i + 1", "i", "len(x)", "1, len(x)")),
        ("weights one place out", edit(LOOP, "i + 1", "i", "len(x)", "1, len(theta)")),
        ("bias times an input", edit(LOOP, "i + 1", "i")),
        ("past the end", edit(LOOP, "len(x)", "len(theta)")),
        ("no column of ones", "return theta[0] + np.dot(theta, x)"),
        ("unknown", "return theta[0] + theta[2:] @ x"),
        ("unknown", "return theta + theta[1:] @ x"),
        ("notebook array", "return theta[0] + notebook_theta[1:] @ x"),
        ("array called", "return theta(0) + theta[1:] @ x"),
        ("unknown", "return theta[1] + theta[2:] @ x"),
    ],
}
