"""Finding the mistakes that make a task's formula behave exactly as an answer does."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from helpers.exercises.display import Mistakes
from helpers.exercises.exercise import Slips, Task, Trial
from helpers.exercises.values import is_finite, same

MOST_AT_ONCE = 3


def matching_slips(
    trial: Trial, indices: Sequence[int] | None = None, pairs: bool = True
) -> Mistakes | None:
    """The fewest mistakes that reproduce the answer on these cases. None if no mistakes do.

    Without `pairs` the search is quicker, and allows only one mistake in the first case.
    """
    task = trial.task
    indices = range(len(task.cases)) if indices is None else indices
    outcomes = [trial.outcomes[i] for i in indices]
    # NaN has too many causes to be evidence by itself.
    if any(o.error for o in outcomes) or not any(is_finite(o.value) for o in outcomes):
        return None

    def fits(slips: Slips, where: Sequence[int]) -> bool:
        values = ((i, _value(task, slips, i)) for i in where)
        return all(value is not None and trial.gave(i, value) for i, value in values)

    # Trying every combination would be slow. Settle the mistakes that show in the first case,
    # then add those that don't, such as the penalty's at λ = 0.
    first, rest = indices[0], indices[1:]
    expected = task.expected[first]
    quiet = [s for s in task.mistakes if same(_value(task, (s,), first), expected, task.tolerance)]
    loud = [slip for slip in task.mistakes if slip not in quiet]
    for count in range(3 if pairs else 2):
        if starts := [slips for slips in combinations(loud, count) if fits(slips, [first])]:
            break
    for more in range(min(2, MOST_AT_ONCE - count) + 1):
        for start in starts:
            for extra in combinations(quiet, more):
                if fits(start + extra, rest):
                    return {slip: task.mistakes[slip] for slip in start + extra}
    return None


@lru_cache(maxsize=2000)
def _value(task: Task, slips: Slips, index: int) -> Any:
    try:
        return task.formula(slips, *task.cases[index])
    except (ValueError, IndexError):  # these mistakes don't even give a result for this case
        return None
