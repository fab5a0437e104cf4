"""Lab: controls, a picture that follows them, and a few words under it."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any, Self

import ipywidgets as widgets
import numpy as np

from helpers.labs import lifetime
from helpers.labs.controls import Controls, close_all, styled
from helpers.labs.player import Player
from helpers.plots import picture
from helpers.plots.panel import Panel
from helpers.training.inputs import Unfinished

STYLE = Path(__file__).with_name("lab.css").read_text(encoding="utf-8")
SLICE = 0.03  # seconds of work between two pictures, and so the longest that new input waits

# JupyterLab may call a lab from one thread while a cell calls it from another.
LOCK = RLock()


class Lab:
    """A lab lists its controls and writes `draw` and `describe`. A slow one adds `work`."""

    title = ""
    size = (900, 380)
    patience = np.inf  # seconds that a cell waits, so that its still picture is final

    def __init__(
        self, controls: Controls, show: Iterable[str] | None, settings: dict[str, Any]
    ) -> None:
        self.controls = controls
        self.error: Exception | None = None
        self.is_muted, self.is_busy, self._turn = False, False, 0
        self._tasks: set[asyncio.Task[None]] = set()
        self.image = styled(widgets.Image(format="jpeg"), "lab-picture")
        self.image.width, self.image.height = map(str, self.size)
        self.status = styled(widgets.HTML(), "lab-status")
        self.widget = styled(widgets.VBox(), "lab")
        self.player = Player(self)
        lifetime.register(self)

        self._put(settings)
        self.opening = self.settings
        shown = list(controls if show is None else [show] if isinstance(show, str) else show)
        self._refuse_unknown(shown)
        style = styled(widgets.HTML(f"<style>{STYLE}</style>"), "lab-style")
        self.widget.children = [style, *self.arrange(shown)]
        for control in controls.values():
            control.observe(self._moved, "value")
        self._refresh(SLICE)

    def work(self, seconds: float) -> bool:
        """Compute for about this long, and say whether the result is final."""
        return True

    def draw(self, sheet: Panel) -> None:
        raise NotImplementedError

    def describe(self) -> list[str]:
        """What the picture shows, as lines of plain text."""
        raise NotImplementedError

    def arrange(self, shown: list[str]) -> list[widgets.Widget]:
        toolbar = styled(widgets.HBox(self.buttons(shown)), "lab-buttons")
        return [self.grid(shown), self.image, self.status, toolbar]

    def buttons(self, shown: list[str]) -> list[widgets.Widget]:
        return [self.player] * ("epochs" in shown) + [self.button("Reset", self.reset)]

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    @property
    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **settings: Any) -> Self:
        """Move controls, to any value in their range. Returns once the picture is final."""
        with LOCK:
            self._put(settings)
            self._refresh(np.inf)
        return self

    def move(self, **settings: Any) -> None:
        """Move controls as a hand does, without waiting for slow work."""
        with LOCK:
            self._put(settings)
            self._refresh(SLICE)

    def reset(self) -> None:
        self.player.stop()
        self.move(**self.opening)

    def save(self, path: str | Path) -> None:
        """Write the picture to a file, whose ending gives the format."""
        with LOCK:
            self._finish()
            content = self.export(Path(path).suffix.lower().removeprefix("."))
        Path(path).write_bytes(content)

    def export(self, kind: str) -> bytes:
        if kind not in ("png", "svg", "pdf"):
            raise ValueError(f"This lab can't save a '.{kind}' file. Use .png, .svg or .pdf.")
        with np.errstate(all="ignore"):
            return picture.export(self.draw, self.size, kind)

    def close(self) -> None:
        """Stop computing and leave the page."""
        with LOCK:
            self._turn += 1
            self.player.stop()
            for part in (*vars(self).values(), *self.controls.values()):  # hidden ones too
                if isinstance(part, widgets.Widget):
                    close_all(part)

    def grid(self, names: Iterable[str]) -> widgets.Box:
        return styled(widgets.Box([self.controls[name] for name in names]), "lab-controls")

    def button(self, words: str, action: Callable[[], object], tip: str = "") -> widgets.Button:
        button = widgets.Button(description=words, tooltip=tip)
        button.on_click(self.guarded(lambda _: action()))
        return button

    def guarded(self, action: Callable[..., Any]) -> Callable[..., Any]:
        """Jupyter sends a callback's errors to a log that nobody reads. Show them in the lab."""

        @wraps(action)
        def run(*arguments: Any) -> Any:
            with LOCK:
                try:
                    return action(*arguments)
                except Exception as error:
                    self._report(error)

        return run

    def later(self, steps: Coroutine[Any, Any, None]) -> bool:
        """Go on between Jupyter's messages. Outside Jupyter there is no such time."""
        try:
            task = asyncio.get_running_loop().create_task(steps)
        except RuntimeError:
            steps.close()
            return False
        self._tasks.add(task)  # asyncio itself would let a waiting task be collected
        task.add_done_callback(self._tasks.discard)
        return True

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Move several controls without a picture for each."""
        before, self.is_muted = self.is_muted, True
        try:
            yield
        finally:
            self.is_muted = before

    def _put(self, settings: dict[str, Any]) -> None:
        self._refuse_unknown(settings)
        values = {}
        for name, value in settings.items():  # all are checked before any is moved
            try:
                values[name] = self.controls[name].checked(value)
            except ValueError as error:
                raise ValueError(f"{name} {error}.") from None
        with self.muted():
            for name, value in values.items():
                self.controls[name].put(value)

    def _refuse_unknown(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.controls:
                raise ValueError(f"This lab has no {name!r}. It has {list(self.controls)}.")

    def _moved(self, change: Any) -> None:
        with LOCK:
            if not self.is_muted:
                self._refresh(SLICE)

    def _refresh(self, seconds: float) -> None:
        with LOCK:
            self._turn += 1  # any work for older settings sees this, and stops
            self._show(seconds)
            if self.is_busy and not self.later(self._keep_showing(self._turn)):
                self._finish()

    async def _keep_showing(self, turn: int) -> None:
        while True:
            await asyncio.sleep(0.005)
            with LOCK:
                if turn != self._turn or not self.is_busy:
                    return
                self._show(2 * SLICE)

    def _finish(self, seconds: float = np.inf) -> None:
        with LOCK:
            if self.is_busy:
                self._show(seconds)

    @np.errstate(all="ignore")  # a run that blows up still gets its picture
    def _show(self, seconds: float) -> None:
        self.error, self.is_busy, failure = None, True, None
        self._is_drawn = False
        try:
            self.is_busy = not self.work(seconds)
        except Exception as error:
            self.is_busy, failure = False, error
        try:
            self.image.value = picture.frame(self.draw, self.size)
            self._is_drawn = True
            if not failure:
                self._say(self.describe())
        except Exception as error:
            self.is_busy, failure = False, failure or error
        if failure:
            self.error = failure
            self._report(failure)

    def _report(self, error: Exception) -> None:
        if isinstance(error, Unfinished):
            self._say([str(error)])
        else:
            kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
            self._say([f"That didn't work. {kind}{error}"], "lab-error")

    def _say(self, lines: list[str], css_class: str = "") -> None:
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
        busy = str(self.is_busy).lower()  # a screen reader then waits for the final words
        self.status.value = (
            f'<div role="status" aria-busy="{busy}" class="{css_class}">{paragraphs}</div>'
        )

    def __repr__(self) -> str:
        return f"<Lab: {self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live lab, and a still picture for readers who have no kernel."""
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        with LOCK, np.errstate(all="ignore"):
            self._finish(self.patience)
            if self._is_drawn:
                bundle["image/png"] = picture.still(self.draw, self.size)
        if self.widget.comm:
            bundle = self.widget._repr_mimebundle_() | bundle
        return bundle, {"image/png": {"width": self.size[0], "alt": self.title}}
