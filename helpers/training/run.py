"""`train`, and the Run that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.network import Array
from helpers.training import inputs
from helpers.training import passes as network
from helpers.training.descent import Descent, Examples, Gradient
from helpers.training.features import Features
from helpers.training.verdict import Verdict, judge

MOST_EPOCHS = 10_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """A descent, seen up to one epoch."""

    descent: Descent
    epochs: int
    classes: NDArray[Any]
    features: Features
    column_names: list[Any] | None

    @cached_property
    def thetas(self) -> list[Array]:
        return self.descent.thetas_at(self.epochs)

    @property
    def costs(self) -> Array:
        """The cost, with its penalty, before training and after each epoch."""
        return self._history(0)

    @property
    def train_losses(self) -> Array:
        return self._history(1)

    @property
    def test_losses(self) -> Array | None:
        return self._history(2) if self.descent.test else None

    @cached_property
    def judgement(self) -> Verdict:
        return judge(self)

    @property
    def verdict(self) -> str:
        return self.judgement.text

    @property
    def diverged(self) -> bool:
        return self.judgement.kind == "diverged"

    def at(self, epochs: int) -> "Run":
        """The same run at another epoch: rewound, or trained further."""
        epochs = inputs.count("epochs", epochs, 0, MOST_EPOCHS)
        self.descent.advance(epochs)
        return replace(self, epochs=epochs)

    def layers(self, X: Any) -> list[Array]:
        """The network's inputs for X, each hidden layer's activations, and the output's z."""
        X = _in_training_order("X", X, self.column_names)
        X = inputs.examples("X", X, self.features.measured)
        return network.layers(self.thetas, self.features(X), self.descent.activation)

    def outputs(self, X: Any) -> Array:
        return network.sigmoid(self.layers(X)[-1])

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row of X, which is in its original units."""
        return self.classes[network.choose(self.layers(X)[-1])]

    @cached_property
    def train_choices(self) -> NDArray[np.intp]:
        """The class number that the network chooses for each training row."""
        return self._choices(self.descent.train)

    @cached_property
    def test_choices(self) -> NDArray[np.intp] | None:
        return self._choices(self.descent.test) if self.descent.test else None

    @property
    def train_accuracy(self) -> float:
        return float(np.mean(self.train_choices == self.descent.train.class_numbers))

    @property
    def test_accuracy(self) -> float | None:
        test = self.descent.test
        return float(np.mean(self.test_choices == test.class_numbers)) if test else None

    def __repr__(self) -> str:
        shape = "-".join(map(str, self.descent.sizes))
        return f"<Run of a {shape} network for {self.epochs:,} epochs. {self.verdict}>"

    def _choices(self, examples: Examples) -> NDArray[np.intp]:
        with np.errstate(all="ignore"):
            z = network.Forward(self.thetas, examples.columns, self.descent.activation).run()
        return network.choose(z.T)

    def _history(self, row: int) -> Array:
        return self.descent.history[row, : self.epochs + 1].copy()


def _in_training_order(name: str, X: Any, column_names: list[Any] | None) -> Any:
    """A DataFrame's columns are matched by name, so their order can't cause a wrong answer."""
    if column_names is None or not hasattr(X, "columns") or list(X.columns) == column_names:
        return X
    if missing := [column for column in column_names if column not in X.columns]:
        raise ValueError(f"{name} lacks the training columns {missing}. Add or rename them.")
    return X[column_names]


def random_start(sizes: Sequence[int], low: float, high: float, seed: int | None) -> list[Array]:
    """Starting weights, drawn uniformly between low and high."""
    rng = np.random.default_rng(seed if seed is None else inputs.count("seed", seed, 0))
    return [rng.uniform(low, high, (units, n + 1)) for n, units in pairwise(sizes)]


def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    hidden: Sequence[int] | int | None = None,
    alpha: float = 0.8,
    lam: float = 0.001,
    epochs: int = 5000,
    seed: int | None = 0,
    thetas: Sequence[ArrayLike] | None = None,
    init_scale: float = 1.0,
    activation: str = "sigmoid",
    standardize: bool = False,
    degree: int = 1,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    gradient: Gradient | None = None,
) -> Run:
    """Train a network by full-batch gradient descent.

    X             (m, n), one example a row, without a column of ones
    y             (m,), labels of any type
    hidden        units in each hidden layer; with none, this is logistic regression
    alpha, lam    the learning rate α and the strength λ of the penalty
    thetas        starting weights, which also fix the network's shape
    init_scale    without `thetas`, the start is uniform within ± this, drawn from `seed`
    activation    of the hidden units: "sigmoid", "tanh", "relu" or "none"
    standardize   scale each feature by the training rows' mean and standard deviation
    degree        add products of the features, up to this degree
    test          (X_test, y_test), to record the loss on rows that are not trained on
    gradient      your own backprop(thetas, X, Y, lam), in place of the package's
    """
    column_names = list(X.columns) if hasattr(X, "columns") else None
    X = inputs.examples("X", X)
    y = inputs.labels("y", y, len(X))
    classes = inputs.classes(y)
    alpha, lam = inputs.number("alpha (α)", alpha, 0.8), inputs.number("lam (λ)", lam, 0.001)
    if activation not in network.ACTIVATIONS:
        raise ValueError(f"activation is {activation!r}. Choose from {list(network.ACTIVATIONS)}.")
    if gradient is not None and not callable(gradient):
        raise ValueError("gradient must be a function. Pass its name, with no brackets after it.")
    features = Features(X, standardize, inputs.count("degree", degree, 1))

    widths = () if hidden is None else inputs.hidden_sizes(hidden)
    if thetas is None:
        scale = inputs.number("init_scale", init_scale, 1.0)
        outputs = 1 if len(classes) == 2 else len(classes)
        start = random_start((features.count, *widths, outputs), -scale, scale, seed)
    else:
        start = inputs.start(thetas, features.count, len(classes))
        if hidden is not None and widths != network.layer_sizes(start)[1:-1]:
            raise ValueError(f"hidden={widths} doesn't match the shape of thetas. Leave one out.")

    def prepare(name: str, X: Array, y: NDArray[Any]) -> Examples:
        return Examples.of(features(X), inputs.class_numbers(name, y, classes), len(start[-1]))

    held_out = None
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise ValueError("test must be a pair. Pass test=(X_test, y_test).")
        X_test = _in_training_order("X_test", test[0], column_names)
        X_test = inputs.examples("X_test", X_test, X.shape[1])
        held_out = prepare("y_test", X_test, inputs.labels("y_test", test[1], len(X_test)))
    descent = Descent(start, prepare("y", X, y), held_out, alpha, lam, activation, gradient)
    return Run(descent, 0, classes, features, column_names).at(epochs)
