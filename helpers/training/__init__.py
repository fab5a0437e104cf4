"""Training: `train` takes Settings and gives a Run."""

from helpers.training.run import Run, random_start, train

__all__ = ["Run", "random_start", "train"]
