import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from helpers.supervision import Printout, TooSlow, supervised

ENDLESS = [
    "while True: pass",
    "i = 0\n    while i < 5:\n        print(np.ones((100, 100)))",
    "items = [1]\n    for item in items:\n        items.append(item)",
    "return [0 for _ in iter(int, 1) if False]",
    "while True:\n        try:\n            1 / 0\n        except Exception:\n            pass",
    "while True:\n        try:\n            sum(range(9999))\n        except:\n            pass",
    "while True:\n        time.sleep(0.01)",
]


@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped_and_named(body):
    names, trace = {"__name__": "__main__", "np": np, "time": time}, sys.gettrace()
    exec(f"def mine():\n    {body}", names)
    with pytest.raises(TooSlow, match=r"still running .* at line \d"):
        supervised(names["mine"], (), Printout(), seconds=0.05)
    assert sys.gettrace() is trace


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("echo", [False, True])
def test_only_the_start_of_the_first_few_prints_is_kept(capsys, echo, ending):
    def chatty():
        print("first", file=sys.stderr)
        for _ in range(1000):
            print("row\n" * 200 + "last", end=ending)
        return 7

    printout = Printout(echo)
    assert supervised(chatty, (), printout) == 7
    assert str(printout).startswith("first\nrow") and len(str(printout)) < 1000
    assert capsys.readouterr().out.startswith("first") == echo


def test_prints_that_are_not_shown_are_not_even_written_out():
    class Costly:
        written = 0

        def __str__(self):
            self.written += 1
            return "large"

    usual, thing = print, Costly()
    supervised(lambda: [print(thing) for _ in range(100)], (), Printout())
    assert thing.written == 6 and print is usual


def test_another_threads_prints_are_left_alone(capsys):
    def beside():
        thread = threading.Thread(target=print, args=["from a cell"])
        thread.start()
        thread.join()

    supervised(beside, (), printout := Printout())
    assert (str(printout), capsys.readouterr().out) == ("", "from a cell\n")


def test_a_loop_that_fills_the_memory_is_stopped_before_the_time_is_up():
    # A fresh process, which has no freed memory to use again.
    code = """
from helpers.supervision import Printout, supervised
def mine(items=[]):
    while len(items) < 500:
        items.append(b"x" * 1_000_000)
supervised(mine, (), Printout(), seconds=60, megabytes=20)
"""
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "TooSlow: Your `mine` was still running after taking 20 MB" in error
