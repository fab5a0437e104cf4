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
    _open.append((lab, cell, run))


def _running_cell() -> tuple[str | None, str | None]:
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return cell, request.get("msg_id")
