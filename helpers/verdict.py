"""A Run in plain words."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from helpers.training import Run


class Verdict(NamedTuple):
    kind: str
    text: str


def judge(run: "Run") -> Verdict:
    first, last = run.costs[[0, -1]]
    if last > 1000 * first:
        return Verdict("diverged", "Diverged: the cost has blown up, so lower α or λ.")
    return Verdict("unclear", f"The cost has gone from {first:.3g} to {last:.3g}.")
