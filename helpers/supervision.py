"""Calling a learner's function, which may print without end or never return."""

import builtins
import dis
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from math import inf
from threading import RLock, get_ident
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

SECONDS = 3.0  # for one call on a small input
LOOK_EVERY = 0.002  # seconds
MOST_PRINTS, MOST_LINES, MOST_LETTERS = 5, 8, 600  # the last two are for each print
LIBRARIES = {"helpers", "numpy", "pandas", "scipy", *sys.stdlib_module_names}

_ONE_AT_A_TIME = RLock()  # all threads share sys.stdout


class TooSlow(ValueError):
    """The learner's function was stopped."""


class Printout(io.TextIOBase):
    """Keeps the first few prints. With `echo`, it shows them as they come."""

    def __init__(self, echo: bool = False) -> None:
        self.echo, self.prints, self._open_print = echo, list[str](), ""
        self.screen, self.thread = sys.stdout, get_ident()

    def __str__(self) -> str:
        return "".join([*self.prints, self._open_print]).rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return Printout, (self.echo,)

    def write(self, text: str) -> int:
        if get_ident() != self.thread:  # a cell that runs beside a lab keeps its own output
            return self.screen.write(text)
        if len(self.prints) <= MOST_PRINTS:
            self._open_print = (self._open_print + text)[: MOST_LETTERS + 1]
            if text.endswith("\n"):
                self._close_print()
        return len(text)

    def _close_print(self) -> None:
        whole, self._open_print = self._open_print.rstrip("\n"), ""
        start = "\n".join(whole[:MOST_LETTERS].split("\n")[:MOST_LINES])
        is_one_too_many = len(self.prints) == MOST_PRINTS
        shown = (
            "(Later prints are not shown.)" if is_one_too_many else start + " …" * (start != whole)
        )
        self.prints.append(shown + "\n")
        if self.echo:
            self.screen.write(self.prints[-1])


def is_learners(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in LIBRARIES


def supervised(
    function: Callable[..., Any],
    arguments: Any,
    printout: Printout,
    seconds: float = SECONDS,
    megabytes: float = inf,
) -> Any:
    """Call the function with its prints going to the printout.

    Raises TooSlow if time runs out, or if the process grows by more than these megabytes.
    """
    try:
        with _ONE_AT_A_TIME, _printing_to(printout), _limits(seconds, megabytes):
            return function(*arguments)
    except _Stop as stop:
        name, line, is_late = stop.args
        limit = f"{seconds:.0f} seconds" if is_late else f"taking {megabytes:.0f} MB of memory"
        message = (
            f"Your `{name}` was still running after {limit}, at line {line}, so it "
            "was stopped. Look for a loop that never ends."
        )
        raise TooSlow(message).with_traceback(stop.__traceback__) from None


class _Stop(BaseException):
    """Not an Exception, so that the learner's own `except Exception` lets it through."""

    if_swallowed: Callable[[], None]

    def __del__(self) -> None:
        self.if_swallowed()


@contextmanager
def _limits(seconds: float, megabytes: float) -> Iterator[None]:
    """Look at the clock before each of the learner's lines. Jupyter can't interrupt a lab, and
    a browser's Python has neither signals nor threads."""
    deadline, is_watching, before = perf_counter() + seconds, True, sys.gettrace()
    least_memory, next_look = inf, perf_counter() + LOOK_EVERY

    def is_over_a_limit() -> bool:
        nonlocal least_memory, next_look
        if (now := perf_counter()) < next_look:  # asking for the memory takes longer than a line
            return False
        least_memory = min(least_memory, memory := _megabytes_in_use())
        if now > deadline or memory > least_memory + megabytes:
            return True
        next_look = now + LOOK_EVERY
        return False

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        if not is_learners(frame):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return on_line

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        if event in ("line", "opcode") and is_over_a_limit():
            raise stop_at(frame)
        return on_line

    def stop_at(frame: FrameType) -> _Stop:
        def watch_again() -> None:  # raising ends a trace, and a bare `except:` may carry on
            if is_watching:
                sys.settrace(on_call)
                frame.f_trace = on_line

        stop = _Stop(frame.f_code.co_name, frame.f_lineno, perf_counter() > deadline)
        stop.if_swallowed = watch_again
        return stop

    sys.settrace(on_call)
    try:
        yield
    finally:
        is_watching = False
        sys.settrace(before)


def _megabytes_in_use() -> float:
    if sys.platform == "emscripten":  # a browser doesn't tell
        return 0
    import psutil

    return psutil.Process().memory_info().rss / 2**20


@lru_cache
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` never starts a new line."""
    steps = dis.get_instructions(code)
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in steps)


@contextmanager
def _printing_to(printout: Printout) -> Iterator[None]:
    def print_instead(message: dict[str, Any]) -> None:
        printout.write(message["content"].get("data", {}).get("text/plain", "") + "\n")

    def print_unless_full(*values: Any, file: Any = None, **options: Any) -> None:
        """Writing out an array takes far longer than an epoch."""
        if file or get_ident() != printout.thread or len(printout.prints) <= MOST_PRINTS:
            usual_print(*values, file=file, **options)

    printout.screen, printout.thread = sys.stdout, get_ident()
    usual_print, builtins.print = builtins.print, print_unless_full  # type: ignore[assignment]
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    displays: Any = getattr(shell, "display_pub", None)
    can_divert = hasattr(displays, "register_hook")  # `display` bypasses sys.stdout
    if can_divert:
        displays.register_hook(print_instead)
    try:
        with redirect_stdout(printout), redirect_stderr(printout):  # type: ignore[type-var]
            yield
    finally:
        builtins.print = usual_print
        if can_divert:
            displays.unregister_hook(print_instead)
