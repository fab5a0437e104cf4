"""check, hint and solution: the mechanism only. The exercises are in `helpers/lessons/`.

Start at `exercise.py` and `mistake.py`, which are all that a new exercise needs.
"""

from helpers.checker.commands import check, hint, solution

__all__ = ["check", "hint", "solution"]
