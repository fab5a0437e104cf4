"""Slow work goes on in slices between Jupyter's messages, so that new input never waits."""

import asyncio
from collections.abc import Callable
from threading import RLock

SLICE = 0.03  # seconds of work between two pictures
IDLE = 0.08  # seconds without input, after which a lab works ahead

# JupyterLab may call a lab from one thread while a cell calls it from another.
LOCK = RLock()


class Repeater:
    """Calls `step` again and again, with a pause before each call, while it returns True."""

    def __init__(self, step: Callable[[], bool], pause: float) -> None:
        self._step, self._pause = step, pause
        self._turn: object | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_running(self) -> bool:
        return self._turn is not None

    def start(self, delay: float = 0) -> bool:
        """False outside Jupyter, where there is no time between messages."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return False
        self._turn = object()  # a task for an older turn sees this, and ends
        task = loop.create_task(self._repeat(self._turn, delay))
        self._tasks.add(task)  # asyncio itself would let a waiting task be collected
        task.add_done_callback(self._tasks.discard)
        return True

    def stop(self) -> None:
        self._turn = None

    async def _repeat(self, turn: object, delay: float) -> None:
        await asyncio.sleep(delay)
        while turn is self._turn:
            await asyncio.sleep(self._pause)
            with LOCK:
                if turn is self._turn and not self._step():
                    self.stop()
