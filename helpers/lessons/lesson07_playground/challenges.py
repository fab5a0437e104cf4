"""The playground's challenges: a start, the controls that may move, and a goal."""

from collections.abc import Callable
from typing import Any, NamedTuple

from helpers.lessons.lesson06_training.network_lab import PRESETS
from helpers.numerals import percent, short
from helpers.training import Run


class Challenge(NamedTuple):
    goal: str
    start: dict[str, Any]
    free: tuple[str, ...]
    is_met: Callable[[Run], bool]


def hidden_units(run: Run) -> int:
    return sum(run.sizes[1:-1])


def final_test_loss(run: Run) -> float:
    """NaN, which meets no goal, once `set` has taken the test rows away."""
    return float("nan") if run.test_losses is None else float(run.test_losses[-1])


def reads_well(run: Run) -> bool:
    return (run.test_accuracy or 0) >= 0.95


def standing(run: Run) -> str:
    losses = f"training loss {short(run.train_losses[-1])}, test loss {short(final_test_loss(run))}"
    right = f"{percent(run.test_accuracy or 0)} of the test rows right"
    return f"{right}, {losses}, hidden units: {hidden_units(run)}"


CHALLENGES = {
    "bend": Challenge(
        "95% of the test rows right, with no hidden layer",
        {"data": "circles", "hidden": ()},
        ("alpha", "lam", "epochs", "degree"),
        reads_well,
    ),
    "overfit": Challenge(
        "a training loss under 0.05 and a test loss over 0.5",
        PRESETS["overfitting"] | {"hidden": 1, "epochs": 100},
        ("alpha", "epochs", "hidden", "hidden2"),
        lambda run: run.train_losses[-1] < 0.05 and final_test_loss(run) > 0.5,
    ),
    "cure": Challenge(
        "a test loss under 0.25 with all 12 hidden units",
        PRESETS["overfitting"],
        ("lam", "epochs"),
        lambda run: final_test_loss(run) < 0.25,
    ),
    "wake": Challenge(
        "95% of the test rows right, with these three layers and these 500 epochs",
        {"data": "xor", "hidden": (4, 4, 4), "alpha": 0.3, "epochs": 500},
        ("activation", "init_scale", "seed"),
        reads_well,
    ),
    "spiral": Challenge(
        "95% of the test rows right, with 16 hidden units or fewer",
        {"data": "spiral", "size": 400, "noise": 0.05, "hidden": 4},
        ("alpha", "lam", "epochs", "hidden", "hidden2", "hidden3", "activation", "seed"),
        lambda run: reads_well(run) and hidden_units(run) <= 16,
    ),
}
