"""Gradient descent: the one training loop, and the history that it leaves."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.network import Array
from helpers.training import inputs
from helpers.training import passes as network

Gradient = Callable[[list[Array], Array, Array, float], Any]  # the signature of backprop

MOST_CHECKPOINTS = 512
CHECKPOINT_BYTES = 20_000_000


@dataclass(frozen=True)
class Examples:
    """Rows that are ready for the network."""

    columns: Array
    signs: Array
    class_numbers: NDArray[np.intp]

    @classmethod
    def of(cls, X: Array, class_numbers: NDArray[np.intp], outputs: int) -> "Examples":
        Y = np.eye(max(2, outputs))[class_numbers][:, -outputs:]  # a single output is class 1's
        return cls(network.as_columns(X), network.as_signs(Y), class_numbers)

    @property
    def X(self) -> Array:
        return self.columns[1:].T

    @property
    def Y(self) -> Array:
        return (1 - self.signs.T) / 2


class Descent:
    """One descent from one start. It can go on further, and look back at any epoch."""

    def __init__(
        self,
        start: list[Array],
        train: Examples,
        test: Examples | None,
        alpha: float,
        lam: float,
        activation: str,
        gradient: Gradient | None,
    ) -> None:
        self.train, self.test, self.activation = train, test, activation
        self.alpha, self.lam, self.gradient = alpha, lam, gradient
        self.sizes = network.layer_sizes(start)
        self.overflow_epoch: int | None = None  # the first epoch whose cost was not a number
        weights = network.flatten(start)
        self._counted = network.penalized(self.sizes)
        self._checkpoints, self._spacing = [(0, weights)], 1
        self._latest = (0, weights)
        self.history = np.empty((3, 1))  # rows: cost, training loss, test loss
        with np.errstate(all="ignore"):
            self._record(0, weights[None], self._losses(weights[None], train))
        if self.overflow_epoch == 0:
            raise ValueError(
                "X or the starting weights are too large to compute with. Rescale them."
            )

    @property
    def epochs(self) -> int:
        """How far the history is known."""
        return self._latest[0] if self.overflow_epoch is None else self.history.shape[1] - 1

    @np.errstate(all="ignore")
    def advance(self, epochs: int, seconds: float = np.inf) -> None:
        """Train on to the given epoch, or until the time is up."""
        deadline = perf_counter() + seconds
        if (more := epochs + 1 - self.history.shape[1]) > 0:
            self.history = np.hstack([self.history, np.full((3, more), np.inf)])
        if epochs <= self.epochs:
            return
        epoch, weights = self._latest
        for trail, miss, surprise in self._steps(weights, epochs - epoch):
            self._record(self._latest[0] + 1, trail, network.log_losses(miss, surprise))
            if self.overflow_epoch is not None or perf_counter() > deadline:
                break

    @np.errstate(all="ignore")
    def thetas_at(self, epoch: int) -> list[Array]:
        """The weights after `epoch` epochs, replayed from the nearest checkpoint before it."""
        epoch = min(epoch, self._latest[0])
        known = [*self._checkpoints, self._latest]
        nearest, weights = known[bisect_right(known, epoch, key=lambda pair: pair[0]) - 1]
        if nearest < epoch:
            for trail, _, _ in self._steps(weights, epoch - nearest):
                weights = trail[-1]
        return network.unflatten(weights.copy(), self.sizes)

    @np.errstate(all="ignore")
    def path(self, epochs: int) -> Array:
        """The flat weights at the start and after each epoch, one row each."""
        start = self._checkpoints[0][1]
        blocks = self._steps(start, epochs) if epochs else []
        return np.vstack([start, *(trail.copy() for trail, _, _ in blocks)])

    @np.errstate(all="ignore")
    def costs_of(self, weights: Array) -> Array:
        """The cost of each row of flat weights."""
        return self._losses(weights, self.train) + self._penalties(weights)

    def _steps(self, start: Array, epochs: int) -> Iterator[tuple[Array, Array, Array]]:
        """The training loop. It hands over a block of epochs at a time, to be costed together."""
        weights, signs = start.copy(), self.train.signs
        thetas = network.unflatten(weights, self.sizes)
        forward = network.Forward(thetas, self.train.columns, self.activation)
        step: Callable[[Array], Array]
        if self.gradient is None:
            step = network.Backward(forward, weights, signs, self.lam, scale=self.alpha).run
        else:
            step = self._learners_step(self.gradient, weights)
        block = min(epochs, self._block_size())
        trail = np.empty((block, len(weights)))
        misses, surprises = np.empty((2, block, *signs.shape))
        slots = list(zip(trail, misses, surprises))

        _, miss, surprise = slots[-1]
        network.compare(forward.run(), signs, miss, surprise)
        for done in range(0, epochs, block):
            count = min(block, epochs - done)
            for kept, miss, next_surprise in slots[:count]:
                weights -= step(surprise)
                kept[...] = weights
                surprise = next_surprise
                network.compare(forward.run(), signs, miss, surprise)
            yield trail[:count], misses[:count], surprises[:count]

    def _learners_step(self, gradient: Gradient, weights: Array) -> Callable[[Array], Array]:
        X, Y = self.train.X, self.train.Y

        def step(surprise: Array) -> Array:
            # Copies, so that a function that writes into its arguments harms nothing.
            thetas = network.unflatten(weights.copy(), self.sizes)
            returned = gradient(list(thetas), X.copy(), Y.copy(), self.lam)
            return self.alpha * network.flatten(inputs.gradients(returned, thetas))

        return step

    def _block_size(self) -> int:
        """As many epochs as stay in the processor's cache and pass in a blink."""
        rows = sum(len(part.class_numbers) for part in (self.train, self.test) if part)
        fitting = 2**18 // (rows * max(self.sizes) + len(self._counted))
        return max(1, min(fitting, 128 if self.gradient is None else 8))

    def _losses(self, trail: Array, examples: Examples) -> Array:
        stack = network.unflatten(trail, self.sizes)
        return network.stack_losses(stack, examples.columns, examples.signs, self.activation)

    def _penalties(self, trail: Array) -> Array:
        return network.penalties(trail, self._counted, self.lam, len(self.train.class_numbers))

    def _record(self, first: int, trail: Array, losses: Array) -> None:
        costs = losses + self._penalties(trail)
        finite = np.isfinite(costs)
        kept = len(costs) if finite.all() else int(finite.argmin())
        if kept < len(costs):  # the weights stay at the last epoch that had a cost
            self.overflow_epoch = first + kept
            self.history[:, first:] = np.inf
        if kept:
            span = slice(first, first + kept)
            self.history[0, span], self.history[1, span] = costs[:kept], losses[:kept]
            if self.test:
                self.history[2, span] = self._losses(trail[:kept], self.test)
            self._keep(first + kept - 1, trail[kept - 1].copy())

    def _keep(self, epoch: int, weights: Array) -> None:
        self._latest = (epoch, weights)
        if epoch - self._checkpoints[-1][0] >= self._spacing:
            self._checkpoints.append(self._latest)
        if len(self._checkpoints) > max(
            2, min(MOST_CHECKPOINTS, CHECKPOINT_BYTES / weights.nbytes)
        ):
            self._checkpoints = self._checkpoints[::2]
            self._spacing = epoch // len(self._checkpoints)
