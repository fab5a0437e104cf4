"""Every exercise against the answers in `answers/`, and every mistake against its solution."""

from importlib import import_module
from pathlib import Path

import pytest

from helpers import check
from helpers.catalogue import exercises
from helpers.checker.exercise import Exercise
from helpers.checker.source import editable_text, edited
from tests.notebook import written

ROWS = [
    pytest.param(key, *row, id=f"{key}-{number}")
    for file in sorted(Path(__file__).parent.glob("answers/lesson*.py"))
    for key, rows in import_module(f"tests.lessons.answers.{file.stem}").ANSWERS.items()
    for number, row in enumerate(rows)
]
FUNCTIONS = {key: one for key, one in exercises().items() if isinstance(one, Exercise)}


def declared(key):
    return FUNCTIONS[key].diagnosis.mistakes if key in FUNCTIONS else exercises()[key].mistakes


def summary(result):
    if result.status == "right":
        return "tip" if "A tip:" in result.message else "right"
    if result.status == "wrong":
        return " & ".join(sorted(result.mistakes)) or "unknown"
    return result.status


@pytest.mark.parametrize(("key", "expected", "answer"), ROWS)
def test_an_answer_gets_its_own_diagnosis_and_no_other(key, expected, answer):
    result = check(key, written(key, answer) if isinstance(answer, str) else answer)
    assert summary(result) == expected
    assert "{}" not in result.message and "gufunc" not in result.message


def test_every_mistake_has_an_answer_that_makes_it():
    untried = {mistake for key in exercises() for mistake in declared(key)}
    for key, expected, _ in (row.values for row in ROWS):
        untried -= {one for one in declared(key) if one.name in expected.split(" & ")}
    assert sorted(mistake.name for mistake in untried) == []


@pytest.mark.parametrize("key", exercises())
def test_an_exercises_mistakes_have_different_names(key):
    names = [mistake.name for mistake in declared(key)]
    assert len(names) == len(set(names))


def test_no_edit_is_stale():
    taught = "".join(editable_text(exercise.solution) for exercise in FUNCTIONS.values())
    edits = [(m.name, edit) for key in FUNCTIONS for m in declared(key) for edit in m.edits]
    assert {(name, old) for name, edit in edits for old in edit if old not in taught} == set()


@pytest.mark.parametrize("key", FUNCTIONS)
def test_every_edit_of_a_solution_is_recognized_as_itself(key):
    exercise = FUNCTIONS[key]
    only_edits = {m for m in exercise.mistakes if m.edits and not m.repairs + m.signs}
    assert only_edits <= {mistake for mistake, _ in exercise.diagnosis.edits}
    for mistake, edit in exercise.diagnosis.edits:
        result = check(key, edited(exercise.solution, [edit]))
        # An edit that ends in a shape error is left to the mistake's repairs.
        is_for_repairs = mistake.repairs and "ValueError" in result.message and not result.mistakes
        assert is_for_repairs or result.mistakes == (mistake.name,), edit
