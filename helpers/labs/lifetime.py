"""Closes the labs that have left the page, which Jupyter would keep in memory for ever."""

from typing import Any, Protocol

from IPython import get_ipython

MOST_OPEN_LABS = 24


class Closable(Protocol):
    def close(self) -> None: ...


_open: list[tuple[Closable, str | None, str | None]] = []


def register(lab: Closable) -> None:
    """Close the labs from earlier runs of the running cell, and the oldest if there are many."""
    cell, run = _running_cell()
    for entry in list(_open):
        old_lab, old_cell, old_run = entry
        if (cell and cell == old_cell and run != old_run) or len(_open) >= MOST_OPEN_LABS:
            _open.remove(entry)
            old_lab.close()
            _forget_output(old_lab)
    _open.append((lab, cell, run))


def _forget_output(lab: Closable) -> None:
    """IPython remembers every cell's result as Out[n] and _n, and with it a lab's data."""
    if shell := get_ipython():
        outputs = shell.history_manager.output_hist
        for number in [number for number, result in outputs.items() if result is lab]:
            del outputs[number]
            for names in (shell.user_ns, shell.user_ns_hidden):
                names.pop(f"_{number}", None)


def _running_cell() -> tuple[str | None, str | None]:
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return cell, request.get("msg_id")
