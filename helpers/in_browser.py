"""Python's start on the course's site, where it runs in the browser."""

import json
import os
from collections.abc import Callable
from types import TracebackType
from typing import Any

from helpers import catalogue
from helpers.paths import NOTEBOOKS

FETCHED_ON_FIRST_USE = {"matplotlib", "pandas", "PIL", "scipy", "sklearn"}


def prepare_kernel() -> None:
    from pyodide_kernel import ipython_shell as shell

    shell.Completer.use_jedi = False  # it would add a third to the download
    shell.set_custom_exc((ModuleNotFoundError,), _explain_missing)
    shell.send_comm = lambda *message: None  # until a page listens
    type(shell).parent_header = property(_running_request)
    os.chdir(NOTEBOOKS)  # so ../data is found even where the browser can't share its files
    catalogue.labs()  # while the learner is still reading


def _running_request(shell: Any) -> dict[str, Any]:
    """As ipykernel gives it. A lab closes when its cell is run again."""
    request = getattr(shell.kernel, "_parent_header", {})
    return request | request.get("header", {})


def _explain_missing(
    shell: Any, kind: type, error: ModuleNotFoundError, trace: TracebackType, **_: Any
) -> None:
    """With no traceback, the cells below still run."""
    if error.name in FETCHED_ON_FIRST_USE:
        print(
            f"This cell needs {error.name}, which couldn't be downloaded. "
            "Run it again when you are online. You can go on without it."
        )
    else:
        shell.showtraceback((kind, error, trace))


def show_lab(link: str, to_page: Callable[[str, list[bytes]], None]) -> Callable[..., None]:
    """The whole program behind lab.html. Returns the function that takes the page's messages."""
    from pyodide_kernel import ipython_shell as shell

    from helpers.labs.projector import Projector

    def send(kind: str, content: Any, metadata: Any = None, _: Any = None, parts: Any = ()) -> None:
        message = {"kind": kind, "content": content, "metadata": metadata}
        to_page(json.dumps(message), list(parts or ()))

    def receive(text: str, buffers: Any) -> None:
        message = json.loads(text) | {"buffers": [part.to_memoryview() for part in buffers]}
        shell.kernel.comm_manager.comm_msg(None, None, message)

    shell.send_comm = send
    send("show", {"comm_id": Projector(link=link).model_id})
    return receive
