"""Finding the mistakes behind a wrong answer, from the surest evidence to the weakest."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from helpers.checker.calling import Case, Function, Outcome
from helpers.checker.display import Findings
from helpers.checker.mistake import Mistake
from helpers.checker.source import editable_text, edited
from helpers.checker.trial import Trial
from helpers.checker.values import outline, same, says_something, shapes_in

MOST_AT_ONCE = 3
NO_RESULT = object()


class Diagnosis:
    """One exercise's mistakes, and the results that its solution gives with them put in."""

    def __init__(self, solution: Function, cases: Sequence[Case], mistakes: Sequence[Mistake]):
        self.solution, self.cases, self.mistakes = solution, cases, mistakes
        text = editable_text(solution)
        self.edits = [
            (mistake, edit)
            for mistake in mistakes
            for edit in mistake.edits
            if any(old in text for old in edit)
        ]
        self._results: dict[tuple[tuple[int, ...], int], Any] = {}

    def of(self, trial: Trial) -> Findings:
        return (
            self._by_edits(trial, dict(enumerate(trial.outcomes)), pairs=True)
            or self._by_repair(trial)
            or self._by_sign(trial)
            or self._by_scope(trial)
        )

    def _by_edits(
        self, trial: Trial, outcomes: dict[int, Outcome], pairs: bool = False
    ) -> Findings | None:
        """The fewest mistakes that give these outcomes: {} if they are right, None if none do."""
        has_numbers = any(says_something(outcome.value) for outcome in outcomes.values())
        if not has_numbers or any(outcome.error for outcome in outcomes.values()):
            return None

        def fits(chosen: tuple[int, ...], indices: Sequence[int]) -> bool:
            results = ((outcomes[i].value, self._result(chosen, i)) for i in indices)
            return all(b is not NO_RESULT and same(a, b, trial.tolerance) for a, b in results)

        # Trying every combination would be slow. Settle the mistakes that show in the first case,
        # then add those that don't, such as the penalty's at λ = 0.
        first, *rest = outcomes
        every, right = range(len(self.edits)), trial.expected[first]
        hidden = [i for i in every if same(self._result((i,), first), right, trial.tolerance)]
        showing = [i for i in every if i not in hidden]
        for count in range(3 if pairs and says_something(outcomes[first].value) else 2):
            if starts := [one for one in combinations(showing, count) if fits(one, [first])]:
                break
        for more in range(min(2, MOST_AT_ONCE - count) + 1):
            for start in starts:
                for extra in combinations(hidden, more):
                    if fits(start + extra, rest):
                        found = [self.edits[i][0] for i in start + extra]
                        return {mistake.name: mistake.message for mistake in found}
        return None

    def _result(self, chosen: tuple[int, ...], index: int) -> Any:
        if (chosen, index) not in self._results:
            self._results[chosen, index] = NO_RESULT
            is_each_once = len({self.edits[i][0] for i in chosen}) == len(chosen)
            variant = is_each_once and edited(self.solution, [self.edits[i][1] for i in chosen])
            try:
                if variant:
                    self._results[chosen, index] = variant(*self.cases[index])
            except (ValueError, IndexError, TypeError):  # these edits can't run on this case
                pass
        return self._results[chosen, index]

    def _by_repair(self, trial: Trial) -> Findings:
        """Where the shapes go wrong: the repair that leaves the fewest other mistakes."""

        def has_right_shape(outcome: Outcome, index: int) -> bool:
            got, wanted = outcome.value, trial.expected[index]
            return outline(got) == outline(wanted) or shapes_in(got) == shapes_in(wanted) != []

        last = trial.telling[-1]
        if has_right_shape(trial.outcomes[last], last):
            return {}
        candidates = []
        for mistake in self.mistakes:
            for mended, detail in (one for repair in mistake.repairs for one in repair(trial)):
                if not has_right_shape(trial.call(mended, self.cases[last]), last):
                    continue
                outcomes = {i: trial.call(mended, self.cases[i]) for i in trial.telling}
                others = self._by_edits(trial, outcomes)
                if others == {}:
                    return mistake.told(detail)
                if others:
                    candidates.append(mistake.told(detail) | others)
        return min(candidates, key=len, default={})

    def _by_sign(self, trial: Trial) -> Findings:
        for mistake in self.mistakes:
            for sign in mistake.signs:
                if detail := sign(trial):
                    # An error on some cases leaves the others to show further mistakes.
                    ended = {i: one for i, one in enumerate(trial.outcomes) if not one.error}
                    has_more = 1 < len(ended) < len(self.cases)
                    others = self._by_edits(trial, ended) if has_more else None
                    return mistake.told(detail) | (others or {})
        return {}

    def _by_scope(self, trial: Trial) -> Findings:
        for mistake in self.mistakes:
            for accepts in mistake.scopes:
                inside = {i: o for i, o in enumerate(trial.outcomes) if accepts(*self.cases[i])}
                others = self._by_edits(trial, inside)
                if others == {} or (others and len(inside) > 1):
                    # Wrong numbers elsewhere may come from those other mistakes.
                    is_separate = any(outcome.error for outcome in trial.outcomes)
                    return others | mistake.told() if is_separate or not others else others
        return {}
