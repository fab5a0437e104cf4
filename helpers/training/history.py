"""What a descent leaves behind: every epoch's cost, and enough weights to replay from."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from helpers.network import Array

MOST_CHECKPOINTS, CHECKPOINT_BYTES = 512, 20_000_000
EVERY_EPOCH_BYTES = 200_000_000


class Checkpoint(NamedTuple):
    """All that a descent needs to go on from an epoch."""

    epoch: int
    weights: Array
    memory: Array  # the optimizer's


class History:
    def __init__(self, start: Checkpoint, keeps_every_epoch: bool) -> None:
        self.latest = start
        self.overflow_epoch: int | None = None  # the first epoch whose cost was not a number
        self._table = np.full((3, 1), np.inf)  # rows: cost, training loss, test loss
        self._checkpoints, self._spacing = [start], 1
        size = start.weights.nbytes + start.memory.nbytes + 400  # the 400 is Python's own share
        self._size = size
        few = min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // size)
        self._most_checkpoints = max(2, EVERY_EPOCH_BYTES // size if keeps_every_epoch else few)

    @property
    def last_epoch(self) -> float:
        """How far the costs are known. After an overflow, they are all infinite."""
        return self.latest.epoch if self.overflow_epoch is None else np.inf

    @property
    def nbytes(self) -> int:
        return self._table.nbytes + self._size * len(self._checkpoints)

    def costs(self, epochs: int) -> Array:
        return self._row(0, epochs)

    def losses(self, epochs: int) -> Array:
        return self._row(1, epochs)

    def test_losses(self, epochs: int) -> Array:
        return self._row(2, epochs)

    def checkpoint_before(self, epoch: int) -> Checkpoint:
        if epoch >= self.latest.epoch:
            return self.latest
        return self._checkpoints[bisect_right(self._checkpoints, epoch, key=lambda c: c.epoch) - 1]

    def add(self, reached: Checkpoint, costs: Array, losses: Array, test_losses: Array) -> None:
        """Record the epochs that end at this checkpoint."""
        first, end = reached.epoch + 1 - len(costs), reached.epoch + 1
        if end > self._table.shape[1]:
            self._table = np.hstack([self._table, np.full((3, end), np.inf)])
        self._table[:, first:end] = costs, losses, test_losses
        finite = np.isfinite(costs)
        if finite.all():
            self._keep(reached)
        else:
            self.overflow_epoch = first + int(finite.argmin())
            self._table[:, self.overflow_epoch :] = np.inf

    def _row(self, row: int, epochs: int) -> Array:
        values, known = np.full(epochs + 1, np.inf), self._table[row, : epochs + 1]
        values[: len(known)] = known
        return values

    def _keep(self, checkpoint: Checkpoint) -> None:
        self.latest = checkpoint
        if checkpoint.epoch - self._checkpoints[-1].epoch >= self._spacing:
            self._checkpoints.append(checkpoint)
        if len(self._checkpoints) > self._most_checkpoints:
            self._checkpoints = self._checkpoints[::2]
            self._spacing = checkpoint.epoch // len(self._checkpoints)
