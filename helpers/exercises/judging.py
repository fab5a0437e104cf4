"""Judging a function by what it does, from the surest evidence to the weakest."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from helpers.exercises import evidence, mistakes, probes, shapes
from helpers.exercises.display import Mistakes, Result, right, wrong
from helpers.exercises.exercise import Exercise, Task, Trial
from helpers.exercises.readiness import uncallable, unfinished
from helpers.exercises.slips import matching_slips
from helpers.exercises.values import same


def function_exercises(*tasks: Task) -> list[Exercise]:
    return [
        Exercise(t.solution.__name__, inspect.getsource(t.solution), t.hints, partial(judge, t))
        for t in tasks
    ]


def judge(task: Task, answer: Any) -> Result:
    if problem := uncallable(task.solution, answer):
        return problem
    with np.errstate(all="ignore"):  # formulas with mistakes in them overflow and divide by zero
        trial = Trial(task, answer)
        return _failed(trial) if trial.failed else _passed(trial)


def _passed(trial: Trial) -> Result:
    if changed := _changed_argument(trial):
        return wrong(changed, before="The result is right, but there is a side effect.")
    extremes = trial.task.at_extremes(trial.answer) if trial.task.at_extremes else ""
    if not isinstance(extremes, str):
        return wrong(extremes)
    key = trial.task.solution.__name__
    return right(f"`{key}` gives the right result on all {len(trial.outcomes)} inputs.", extremes)


def _failed(trial: Trial) -> Result:
    task, outcomes = trial.task, trial.outcomes
    gave_none = (i for i in trial.failed if outcomes[i].value is outcomes[i].error is None)
    index = next(gave_none, trial.failed[0])
    key = task.solution.__name__
    if problem := unfinished(key, trial.answer, task.cases[index], outcomes[index]):
        return problem
    changed = _changed_argument(trial)
    if changed and _right_for_changed_arguments(trial):
        return wrong(changed)
    parts = evidence.right_and_wrong_parts(trial)
    recognizers: tuple[Callable[[Trial], Mistakes | None], ...] = (
        matching_slips,
        *task.probes,
        _telling_error,
        shapes.clashing_shapes,
        shapes.returned_shape,
        probes.ignored_argument,
        shapes.foreign_size,
    )
    for recognize in recognizers:
        if found := recognize(trial):
            return wrong(found | changed, before=parts, after=evidence.first_failure(trial))
    found = _right_within_scope(trial) | changed
    return wrong(found, before=parts, after=evidence.smallest_failure(trial))


def _changed_argument(trial: Trial) -> Mistakes:
    for case, outcome in zip(trial.task.cases, trial.outcomes):
        for name, before, after in zip(trial.task.parameters, case, outcome.arguments):
            # Adding ε and taking it away again may leave the last digit changed.
            if isinstance(before, np.ndarray | list) and not same(after, before, 1e-12):
                return {"changed argument": mistakes.CHANGED_ARGUMENT.format(name=name)}
    return {}


def _right_for_changed_arguments(trial: Trial) -> bool:
    """Whether the change explains everything, as it does when a bias is zeroed before use."""
    try:
        values = [trial.task.solution(*outcome.arguments) for outcome in trial.outcomes]
    except Exception:  # the arguments were changed beyond use
        return False
    return all(trial.gave(index, value) for index, value in enumerate(values))


def _telling_error(trial: Trial) -> Mistakes:
    error = str(trial.outcomes[trial.failed[0]].error)
    found = next((told for phrase, told in mistakes.ERROR_PHRASES.items() if phrase in error), {})
    if not found:
        return {}
    finished = [i for i, outcome in enumerate(trial.outcomes) if outcome.error is None]
    return found | (matching_slips(trial, finished) or {})


def _right_within_scope(trial: Trial) -> Mistakes:
    for scope in trial.task.scopes:
        inside = [i for i, case in enumerate(trial.task.cases) if scope.covers(*case)]
        others = matching_slips(trial, inside, pairs=False)
        if others is not None:
            return others | {scope.name: scope.message}
    return {}
