"""Page: a lab's widgets and where they go. It shows what it is told, and reports what is done."""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers.labs.canvas import Canvas
from helpers.labs.controls import Controls, Menu, Slider, Switch, has_widget
from helpers.labs.scheduling import LOCK
from helpers.numerals import in_full
from helpers.training import Unfinished

STYLE = Path(__file__).with_name("lab.css").read_text(encoding="utf-8")


class Page:
    def __init__(self, controls: Controls, shown: list[str], about: str) -> None:
        self.on_move: Callable[..., None] = lambda **_: None
        self._is_mirroring = False
        self.controls = {n: _widget_for(one) for n, one in controls.items() if has_widget(one)}
        self.mirror(controls)
        for name, widget in self.controls.items():
            widget.observe(self.guarded(partial(self._moved, name)), "value")
        self.canvas = styled(Canvas(about), "lab-picture")
        self.status = styled(widgets.HTML(), "lab-status")
        self._toolbar, self._tools = row(), list[widgets.Widget]()
        self._drawers: dict[widgets.ToggleButton, widgets.Box] = {}
        style = styled(widgets.HTML(f"<style>{STYLE}</style>"), "lab-style")
        parts = [style, self.grid(shown), self.canvas, self.status, self._toolbar]
        self.widget = styled(widgets.VBox(parts), "lab")

    def mirror(self, controls: Controls) -> None:
        """Move the widgets to where the controls are."""
        self._is_mirroring = True
        try:
            for name, widget in self.controls.items():
                _mirror(controls[name], widget)
        finally:
            self._is_mirroring = False

    def say(self, lines: list[str], is_busy: bool = False, css_class: str = "") -> None:
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines if line)
        busy = str(is_busy).lower()  # a screen reader then waits for the final words
        self.status.value = (
            f'<div role="status" aria-busy="{busy}" class="{css_class}">{paragraphs}</div>'
        )

    def report(self, error: Exception) -> None:
        if isinstance(error, Unfinished):
            self.say([str(error)])
        else:
            is_ours = isinstance(error, ValueError)
            kind = "" if is_ours else f"{type(error).__name__}: "
            self.say([f"That didn't work. {kind}{error}".replace("`", "")], css_class="lab-error")

    def guarded(self, action: Callable[..., Any]) -> Callable[..., Any]:
        """Jupyter sends a callback's errors to a log that nobody reads. Show them in the lab."""

        def run(*arguments: Any) -> Any:
            with LOCK:
                try:
                    return action(*arguments)
                except Exception as error:
                    self.report(error)

        return run

    def grid(self, names: Iterable[str]) -> widgets.Box:
        return styled(
            widgets.Box([self.controls[n] for n in names if n in self.controls]), "lab-controls"
        )

    def button(self, words: str, action: Callable[[], object], tip: str = "") -> widgets.Button:
        button = widgets.Button(description=words, tooltip=tip)
        button.on_click(self.guarded(lambda _: action()))
        return button

    def add_tools(self, *buttons: widgets.Widget) -> None:
        self._tools += buttons
        self._toolbar.children = [*self._tools, *reversed(self._drawers)]

    def add_below(self, part: widgets.Widget) -> None:
        self.widget.children += (part,)

    def add_drawer(self, name: str, *contents: widgets.Widget) -> widgets.ToggleButton:
        """A drawer keeps things out of the way until they are wanted. One is open at a time.

        Its button goes before those of the earlier drawers.
        """
        button = widgets.ToggleButton(description=f"{name} ▾")
        self._drawers[button] = drawer = styled(widgets.VBox(contents), "lab-drawer")
        drawer.layout.display = "none"
        button.observe(self._toggled, "value")
        self.add_tools()
        self.add_below(drawer)
        return button

    def close(self) -> None:
        for widget in (self.widget, *self.controls.values()):  # hidden controls too
            close_all(widget)

    def _moved(self, name: str, change: Any) -> None:
        if not self._is_mirroring:
            self.on_move(**{name: change.new})

    def _toggled(self, change: Any) -> None:
        self._drawers[change.owner].layout.display = None if change.new else "none"
        for button in self._drawers:
            if change.new and button is not change.owner:
                button.value = False


def _widget_for(control: Slider | Menu | Switch) -> widgets.ValueWidget:
    if isinstance(control, Switch):
        return widgets.Checkbox(description=control.label, indent=False)
    kind = widgets.SelectionSlider if isinstance(control, Slider) else widgets.Dropdown
    return kind(description=control.label, options=_options(control), value=control.value)


def _mirror(control: Slider | Menu | Switch, widget: Any) -> None:
    widget.disabled = control.disabled
    if isinstance(control, Slider) and widget.value == control.value:
        return  # new options would disturb a drag
    with widget.hold_sync():
        if not isinstance(control, Switch) and widget.options != _options(control):
            widget.options = _options(control)
        widget.value = control.value


def _options(control: Slider | Menu) -> tuple[tuple[str, Any], ...]:
    if isinstance(control, Menu):
        return tuple(control.options.items())
    steps = list(control.steps)
    if control.value not in steps:  # it replaces a neighbour: the browser's slider can't gain steps
        steps[min(bisect(steps, control.value), len(steps) - 2)] = control.value
    return tuple((in_full(step), step) for step in steps)


def row(*parts: widgets.Widget) -> widgets.HBox:
    return styled(widgets.HBox(parts), "lab-buttons")


def styled(widget: widgets.DOMWidget, css_class: str) -> Any:
    widget.add_class(css_class)
    return widget


def close_all(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget alive, with its layout and style, until each is closed."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *filter(None, parts)):
        close_all(part)
    widget.close()
