"""What a verdict is based on. The dearer measurements are taken only if a rule asks for them."""

from functools import cached_property

import numpy as np

from helpers.network import Array
from helpers.training import passes
from helpers.training.descent import Descent, descend
from helpers.training.history import Checkpoint
from helpers.training.score import Score
from helpers.training.verdict.leftovers import Leftovers

FEWEST_EPOCHS = 8  # a shorter curve has no shape to read


class Record:
    def __init__(
        self, descent: Descent, epochs: int, weights: Array, train: Score, test: Score | None
    ) -> None:
        self.descent, self.settings, self.epochs = descent, descent.settings, epochs
        self.weights, self.train, self.test = weights, train, test
        self.thetas = passes.unflatten(weights, descent.cost.sizes)
        self.has_hidden_units = len(self.thetas) > 1
        history = descent.history
        self.costs, self.losses = history.costs(epochs), history.losses(epochs)
        self.test_losses = history.test_losses(epochs)
        self.cost, self.loss = self.costs[-1], self.losses[-1]
        self.long_enough = epochs >= FEWEST_EPOCHS
        self.span = min(epochs, max(FEWEST_EPOCHS, epochs // 10))
        self.recent = self.costs[-self.span - 1 :]
        self.falls, self.drop = -np.diff(self.recent), self.recent[0] - self.cost
        self.pace = np.abs(self.falls[-2:]).max() / self.cost
        self.has_risen = (self.costs[1:] > 1.001 * self.costs[:-1]).any()
        earlier = self.test_losses[[-self.span - 1, -2]]
        self.test_loss_rising = bool(test) and self.test_losses[-1] > earlier.min()
        # What a network scores when it ignores the features and gives each class its share.
        shares = descent.train.targets.mean(axis=1)
        self.guess = -np.sum(shares * np.log(shares) + (1 - shares) * np.log(1 - shares))
        self.fits_poorly = self.loss > 0.6 * self.guess

    @cached_property
    def forward(self) -> passes.Forward:
        descent = self.descent
        forward = passes.Forward(self.thetas, descent.train.columns, descent.cost.activation)
        forward.run()
        return forward

    @cached_property
    def gradient(self) -> Array:
        """The true one: it is zero at the bottom whatever α is, and whoever took the steps."""
        return passes.Passes(self.weights, self.descent.train, self.descent.cost).backprop()

    @cached_property
    def leftovers(self) -> Leftovers:
        train, outputs = self.descent.train, self.descent.cost.output.activations(self.forward.z)
        return Leftovers(train.columns[1:], outputs - train.targets)

    @cached_property
    def more_to_learn(self) -> bool:
        """Whether guessing, or the same answers given less firmly, or a pattern would do better."""
        output, targets = self.descent.cost.output, self.descent.train.targets
        humbler = output.losses_of(self.forward.z[None] / 2, targets)[0]
        return self.loss > min(1.1 * self.guess, 1.01 * humbler) or self.leftovers.show_a_pattern

    @property
    def needs_a_bend(self) -> bool:
        """Whether a straight boundary has done about all that it can, and a pattern is left."""
        if self.has_hidden_units or self.loss > 1.01 * self.guess or self.drop > 0.01 * self.cost:
            return False
        return self.leftovers.clustered and not self.leftovers.trends.any()

    @cached_property
    def undone(self) -> float:
        """The share of the next step that the one after it takes back."""
        step = self.settings.alpha * self.gradient
        if step @ self.gradient < 2e-5 * self.cost + 2e-6:  # too short a step to matter
            return 0.0
        beyond = passes.Passes(self.weights - step, self.descent.train, self.descent.cost)
        return float(-(beyond.backprop() @ step) / (self.gradient @ step))

    @cached_property
    def identical_units(self) -> bool:
        """Whether a hidden layer's units started as copies of each other, and still are."""
        starts = passes.unflatten(self.descent.start.weights, self.descent.cost.sizes)
        return any(
            len(start) > 1 and (start == start[0]).all() and np.abs(now - now[0]).max() < 1e-9
            for start, now in zip(starts[:-1], self.thetas)
        )

    @cached_property
    def wrong_gradient(self) -> bool:
        """Whether a learner's function took the weights where the true gradient would not."""
        if not self.descent.own_gradient:
            return False
        kept = self.descent.history.checkpoint_before
        for after in (kept(1), kept(self.epochs // 2), kept(self.epochs)):
            before = kept(max(0, after.epoch - 1))
            right = self._true_steps(before, after.epoch - before.epoch)
            # Leave room for rounding, and for a gradient that is found by nudging the weights.
            slack = 1e-5 * self.settings.alpha + 1e-12 * np.abs(right).max()
            allowed = 0.01 * np.abs(right - before.weights).max() + slack
            if np.abs(after.weights - right).max() > allowed:
                return True
        overflowed = np.isinf(self.cost)
        return overflowed and np.isfinite(self._cost_of(self._true_steps(kept(self.epochs), 1)))

    def _true_steps(self, start: Checkpoint, epochs: int) -> Array:
        descent, weights, alpha = self.descent, start.weights.copy(), np.array(self.settings.alpha)
        true = passes.Passes(weights, descent.train, descent.cost)
        direction = descent.optimizer(start.memory.copy()).direction
        descend(weights, lambda _: true.forward(0), true.backprop, direction, alpha, epochs)
        return weights

    def _cost_of(self, weights: Array) -> float:
        cost, stack = self.descent.cost, weights[None]
        return (cost.losses(stack, self.descent.train) + cost.penalties(stack))[0]
