"""The two kinds of exercise, and how a function is judged against its solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checker import python_mistakes
from helpers.checker.calling import Case, Function, OutOfTime
from helpers.checker.diagnosis import Diagnosis
from helpers.checker.display import Result, right, wrong
from helpers.checker.failure_report import prints, report, right_and_wrong_parts
from helpers.checker.mistake import Mistake
from helpers.checker.source import without_annotations
from helpers.checker.trial import Trial
from helpers.checker.unfinished import uncallable, unfinished


@dataclass(frozen=True)
class OpenExercise:
    """An exercise with many right results, which brings a judge of its own."""

    key: str
    source: str
    hints: Sequence[str]
    judge: Callable[[Any], Result]
    mistakes: Sequence[Mistake]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function to write, which must give the same results as the solution."""

    solution: Function
    hints: Sequence[str]
    cases: Sequence[Case]  # the first has sizes that all differ
    mistakes: Sequence[Mistake] = ()
    tolerance: float = 1e-6  # as a share of the largest expected number
    parts: Sequence[str] = ()  # what to call each item of the first case's result
    at_extremes: Callable[[Trial], Mistake | str] | None = None  # a mistake, or else a tip

    @property
    def key(self) -> str:
        return self.solution.__name__

    @property
    def source(self) -> str:
        return without_annotations(self.solution)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        mistakes = [python_mistakes.NOTEBOOK_ARRAY, *self.mistakes, *python_mistakes.GENERAL]
        return Diagnosis(self.solution, self.cases, mistakes)

    def judge(self, answer: Any) -> Result:
        if problem := uncallable(self.solution, answer):
            return problem
        with np.errstate(all="ignore"):  # solutions with mistakes in them overflow
            trial = Trial(answer, self.solution, self.cases, self.tolerance)
            try:
                return self._failed(trial) if trial.failed else self._passed(trial)
            except OutOfTime:
                if not trial.failed:
                    raise
                # The answer does end, but it is too slow to experiment on.
                return wrong({}, after=report(trial, in_full=True))

    def _passed(self, trial: Trial) -> Result:
        printed = prints(*trial.outcomes)
        if changed := python_mistakes.changed_argument(trial):
            opening = "The result is right, but there is a side effect."
            return wrong(changed, opening, printed)
        extremes = self.at_extremes(trial) if self.at_extremes else ""
        if isinstance(extremes, Mistake):
            return wrong(extremes.told(), after=printed)
        message = f"`{self.key}` gives the right result on all {len(self.cases)} inputs."
        return right(message, extremes, printed)

    def _failed(self, trial: Trial) -> Result:
        outcomes = trial.outcomes
        gave_none = (i for i in trial.failed if outcomes[i].value is outcomes[i].error is None)
        index = next(gave_none, trial.failed[0])
        if misused := python_mistakes.list_method_used_as_value(trial):
            return wrong(misused, after=prints(*outcomes))
        case = self.cases[index]
        if problem := unfinished(self.key, trial.answer, case, outcomes[index], trial.call):
            return problem
        changed = python_mistakes.changed_argument(trial)
        if changed and _is_right_for_changed_arguments(trial):
            return wrong(changed, after=prints(*outcomes))
        found = self.diagnosis.of(trial)
        is_vague = all(one.scopes for one in self.diagnosis.mistakes if one.name in found)
        parts = right_and_wrong_parts(trial, self.parts)
        return wrong(found | changed, parts, report(trial, in_full=is_vague))


def _is_right_for_changed_arguments(trial: Trial) -> bool:
    """Whether the change explains everything, as it does when a bias is zeroed before use."""
    try:
        values = [trial.solution(*outcome.arguments) for outcome in trial.outcomes]
    except Exception:  # the arguments were changed beyond use
        return False
    return all(trial.gave(index, value) for index, value in enumerate(values))
