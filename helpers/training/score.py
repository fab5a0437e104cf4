"""Score: how a network does on some rows, beside what guessing would get."""

from dataclasses import dataclass

import numpy as np

from helpers.network import Array


@dataclass(frozen=True, eq=False)
class Score:
    truth: Array  # each row's class number
    choices: Array  # the network's
    commonest: int  # the class that most training rows have

    def __post_init__(self) -> None:
        self.truth.flags.writeable = self.choices.flags.writeable = False

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.choices == self.truth))

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the commonest class."""
        return float(np.mean(self.truth == self.commonest))
