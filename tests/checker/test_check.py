"""check, hint and solution, as a learner meets them."""

import inspect
import subprocess
import sys
import warnings

import numpy as np
import pytest

from helpers import train
from helpers.exercises import EXERCISES, cases, check, hint, solution, solutions, verbs
from helpers.exercises.exercise import Task
from helpers.training import passes as network

FUNCTIONS = [key for key in EXERCISES if hasattr(solutions, key)]
TASKS = {
    key: task
    for key, exercise in EXERCISES.items()
    for task in getattr(exercise.judge, "args", ())
    if isinstance(task, Task)
}
MAY_CALL = {
    "forward": ["layer"],
    "network_cost": ["forward"],
    "backprop": ["forward", "output_delta", "hidden_delta"],
    "train_network": ["network_cost", "backprop"],
    "predict": ["forward"],
    "training_step": ["backprop"],
}


def defined(key, source, **names):
    notebook = {"__name__": "__main__", "np": np, "sigmoid": solutions.sigmoid} | names
    exec(source, notebook)
    return notebook[key]


def with_body(key, body):
    return defined(key, f"def {key}{inspect.signature(getattr(solutions, key))}:\n    {body}")


@pytest.mark.parametrize("key", EXERCISES)
def test_a_solution_is_right_with_only_its_lessons_names(key):
    provided = {name: getattr(solutions, name) for name in MAY_CALL.get(key, [])}
    assert check(key, defined(key, solution(key).source, **provided)).status == "right"


@pytest.mark.parametrize("case", cases.NETWORKS)
def test_the_solutions_equal_the_package(case):
    thetas, X, Y, lam = case
    assert solutions.network_cost(*case) == pytest.approx(network.network_cost(*case))
    ours = solutions.forward(thetas, X) + solutions.backprop(*case)
    theirs = network.forward(thetas, X) + network.backprop(*case)
    np.testing.assert_allclose(network.flatten(ours), network.flatten(theirs), atol=1e-12)


@pytest.mark.parametrize("case", cases.UNITS)
def test_the_logistic_solutions_equal_a_network_with_no_hidden_layer(case):
    theta, X, y, lam = case
    as_network = [theta[None]], X, y[:, None], lam
    assert solutions.logistic_cost(*case) == pytest.approx(network.network_cost(*as_network))
    assert solutions.logistic_gradient(*case) == pytest.approx(network.backprop(*as_network)[0][0])


def test_the_training_solutions_equal_train():
    thetas, X, Y, lam = cases.network(12, (2, 4, 3), 0.5)
    run = train(X, Y.argmax(axis=1), thetas=thetas, alpha=0.8, lam=lam, epochs=20)
    trained, costs = solutions.train_network(thetas, X, Y, 0.8, lam, 20)
    np.testing.assert_allclose(costs, run.costs)
    np.testing.assert_array_equal(solutions.predict(trained, X), run.predict(X))


@pytest.mark.parametrize("key", TASKS)
def test_every_switch_in_a_formula_is_recognized_as_itself(key):
    task = TASKS[key]
    assert check(key, lambda *case: task.formula((), *case)).status == "right"
    for slip in task.mistakes:
        assert check(key, lambda *case, s=slip: task.formula((s,), *case)).mistakes == (slip,)


@pytest.mark.parametrize("body", ["return ...", "pass", "raise NotImplementedError", "..."])
@pytest.mark.parametrize("key", FUNCTIONS)
def test_a_stub_is_not_attempted(key, body):
    assert check(key, with_body(key, body)).status == "not attempted"


@pytest.mark.parametrize("blank", [..., [..., 1, 2], [[...], ...]])
@pytest.mark.parametrize("key", [key for key in EXERCISES if key not in FUNCTIONS])
def test_a_blank_value_is_not_attempted(key, blank):
    assert check(key, blank).status == "not attempted"


@pytest.mark.parametrize("body", ["return ...", "raise NotImplementedError"])
@pytest.mark.parametrize(
    ("key", "earlier"),
    [("sigmoid_slope", "sigmoid"), ("forward", "layer"), ("backprop", "hidden_delta")],
)
def test_an_earlier_stub_is_named_calmly(key, earlier, body):
    names = vars(solutions) | {earlier: with_body(earlier, body)}
    result = check(key, defined(key, solution(key).source, **names))
    assert result.status == "not attempted"
    assert f"calls `{earlier}`" in result.message


@pytest.mark.parametrize(
    ("key", "answer", "mistakes"),
    [
        ("or_gate", [-30, 20, 20], ("another gate",)),
        ("nand_gate", [-30, 20, 20], ("opposite",)),
        ("and_gate", [20, 20, -30], ("bias last",)),
        ("and_gate", [-20, 20, 20], ("undecided",)),
        ("and_gate", [-50, 20, 20], ("constant",)),
        ("not_gate", [10, -20, 5], ("form",)),
        ("xor_network", [-30, 20, 20], ("form",)),
        ("xor_network", [[[-0.5, 1, 1], [1.5, -1, -1]], [-30, 20, 20]], ("weights too small",)),
        ("and_gate", [-10, 20, 0], ()),
    ],
)
def test_wrong_gates(key, answer, mistakes):
    result = check(key, answer)
    assert (result.status, result.mistakes) == ("wrong", mistakes)


@pytest.mark.parametrize(
    ("key", "answer", "timid"),
    [
        ("and_gate", (-1.5, 1, 1), True),
        ("or_gate", np.array([[-5000, 9000, 7000]]), False),
        ("xor_network", ([[-10, 20, -20], [-10, -20, 20], [1, 2, 3]], [-10, 20, 20, 0]), False),
    ],
)
def test_any_weights_with_the_right_truth_table_are_right(key, answer, timid):
    result = check(key, answer)
    assert (result.status, "A tip:" in result.message) == ("right", timid)


def holds_itself():
    items = []
    items.append(items)
    return items


ODD_VALUES = [
    *(None, "text", {}, [], [[]], [1, [2, 3]], 1j, np.nan, object(), range(3), [None, None]),
    *(np.zeros((2, 0)), np.ones((2, 2, 2)), np.array(None), [np.ones(2), "a"], holds_itself()),
]


@pytest.mark.parametrize("key", EXERCISES)
def test_no_odd_answer_makes_check_raise(key):
    for value in ODD_VALUES:
        for answer in (value, lambda *case, value=value: value):
            result = check(key, answer)
            assert result.status != "right"
            assert " at 0x" not in repr(result) + result._repr_html_()


def test_an_error_shows_the_learners_line_and_no_frame_of_ours():
    def sigmoid(z):
        return np.stack([{}["<b>missing</b>"]])

    result = check("sigmoid", sigmoid)
    assert 'return np.stack([{}["<b>missing</b>"]])' in result.message
    assert "KeyError" in result.message
    assert ".py" not in result.message
    assert "<b>" not in result._repr_html_()


def test_an_unknown_mistake_shows_the_smallest_failing_input():
    result = check("sigmoid", lambda z: np.cos(z))
    assert result.mistakes == ()
    assert all(line in result.message for line in ("z = 2", "= -0.416147", "= 0.880797"))


def test_backprop_is_told_which_layer_is_off():
    result = check("backprop", lambda *case: TASKS["backprop"].formula(("σ′ of a",), *case))
    assert "output layer's gradient is right. The hidden layer's gradient is not" in result.message


@pytest.mark.parametrize("answer", [lambda theta: 0, lambda x, theta: 0])
def test_other_arguments_are_pointed_out(answer):
    assert "`weighted_sum(theta, x)`" in check("weighted_sum", answer).message


def test_check_leaves_no_trace(capsys):
    def noisy(z):
        print("z is", z)
        warnings.warn("careful", stacklevel=1)
        np.random.seed(1)  # noqa: NPY002
        np.seterr(all="ignore")
        return solutions.sigmoid(z)

    def state():
        return np.geterr(), repr(np.random.get_state()), sys.getprofile()  # noqa: NPY002

    before = state()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert check("sigmoid", noisy).status == "right"
        assert check("sigmoid", lambda z: -noisy(z)).status == "wrong"
    assert state() == before
    assert capsys.readouterr() == ("", "")


def test_hints_climb_a_ladder_and_stay_at_the_top():
    verbs._hints_given.clear()
    assert [hint("backprop").heading[5] for _ in range(4)] == ["1", "2", "3", "3"]
    assert hint("backprop", 2).heading == "Hint 2 of 3"
    assert "1 to 3" in hint("backprop", 9).message
    assert {len(exercise.hints) for exercise in EXERCISES.values()} == {2, 3}


def test_a_mistyped_key_suggests_the_nearest():
    for reply in (check("back_prop", None), hint("back_prop"), solution("back_prop")):
        assert 'Did you mean "backprop"?' in repr(reply)


def test_the_exercises_import_no_plotting_or_tables():
    heavy = "{'matplotlib', 'pandas', 'ipywidgets'}"
    code = f"import sys, helpers.exercises; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
