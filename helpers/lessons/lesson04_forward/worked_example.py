"""The 2-2-1 network that lessons 4 and 5 work through by hand."""

from dataclasses import dataclass

import numpy as np

from helpers import network
from helpers.network import Array

THETAS = [np.array([[-1.0, 1.0, 2.0], [0.5, -2.0, 1.0]]), np.array([[-1.0, 2.0, -3.0]])]
X, Y = np.array([[1.0, 0.5]]), np.array([[1.0]])


@dataclass
class Trace:
    """Every number of one example's trip forward and back. Each list has an entry a layer."""

    thetas: list[Array]
    x: Array

    def __post_init__(self) -> None:
        X = self.x[None]
        self.a = [a[0] for a in network.forward(self.thetas, X)[1:]]
        self.z = [T[:, 0] + T[:, 1:] @ a for T, a in zip(self.thetas, [self.x, *self.a])]
        self.cost = network.network_cost(self.thetas, X, Y, 0)
        self.gradients = network.backprop(self.thetas, X, Y, 0)
        self.delta = [gradient[:, 0] for gradient in self.gradients]  # a bias's input is 1
