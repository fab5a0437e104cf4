"""A Run in plain words. docs/verdicts.md lists the evidence for each kind of verdict.

record.py and leftovers.py measure, rules.py says what happened, and advice.py what to try.
"""

from helpers.training.verdict.rules import Verdict, judge

__all__ = ["Verdict", "judge"]
