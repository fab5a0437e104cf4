"""The small package behind the course From Sigmoid to Backprop."""

from helpers.training import train

__all__ = ["train"]
