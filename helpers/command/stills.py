"""A saved notebook keeps each lab's still picture, and not its link to a live widget.

The widget dies with its kernel, and a link to it would reopen as "model not found".
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter Server's pre_save_hook."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
