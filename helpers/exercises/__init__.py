"""The exercises, and the three verbs that go with them: check, hint and solution."""

from helpers.exercises.display import Result
from helpers.exercises.verbs import EXERCISES, check, hint, solution

__all__ = ["EXERCISES", "Result", "check", "hint", "solution"]
