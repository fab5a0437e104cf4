"""Lesson 6's labs."""

from helpers.labs.opening import Opener
from helpers.lessons.lesson06_training.network_lab import Network
from helpers.lessons.lesson06_training.sweep_labs import LambdaSweep, Starts

LABS = {"network": Opener(Network), "starts": Opener(Starts), "lambda_sweep": Opener(LambdaSweep)}
