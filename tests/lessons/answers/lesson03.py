"""Lesson 3's answers, which are values. Any weights with the right truth table are right."""

import numpy as np

ANSWERS = {
    "and_gate": [
        ("tip", (-1.5, 1, 1)),
        ("bias last", [20, 20, -30]),
        ("undecided", [-20, 20, 20]),
        ("constant", [-50, 20, 20]),
        ("unknown", [-10, 20, 0]),
    ],
    "or_gate": [("right", np.array([[-5000, 9000, 7000]])), ("another gate", [-30, 20, 20])],
    "nand_gate": [("opposite", [-30, 20, 20])],
    "not_gate": [("form", [10, -20, 5])],
    "xor_network": [
        ("right", ([[-10, 20, -20], [-10, -20, 20], [1, 2, 3]], [-10, 20, 20, 0])),
        ("form", [-30, 20, 20]),
        ("weights too small", [[[-0.5, 1, 1], [1.5, -1, -1]], [-30, 20, 20]]),
    ],
}
