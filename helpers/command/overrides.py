"""What the course changes in the settings of JupyterLab's page."""

import json
from pathlib import Path
from typing import Any

from jupyterlab.commands import get_app_dir

Shortcut = dict[str, Any]


def write_overrides(folder: Path) -> None:
    shortcuts = []
    for shortcut in filter(takes_a_controls_key, stock_shortcuts()):
        outside_labs = shortcut["selector"] + ":not(.lab *)"
        shortcuts += [shortcut | {"disabled": True}, shortcut | {"selector": outside_labs}]
    overrides = {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": shortcuts},
    }
    (folder / "overrides.json").write_text(json.dumps(overrides), encoding="utf-8")


def stock_shortcuts() -> list[Shortcut]:
    """Read from the installed JupyterLab, since each version has keys of its own."""
    schemas = sorted(Path(get_app_dir()).glob("schemas/@jupyterlab/*/*.json"))
    plugins = [json.loads(schema.read_bytes()) for schema in schemas]
    return [shortcut for plugin in plugins for shortcut in plugin.get("jupyter.lab.shortcuts", [])]


def takes_a_controls_key(shortcut: Shortcut) -> bool:
    """Keys such as A and D D act on whatever has the focus. Those that run the cell may stay."""
    is_command_key = " :focus" in shortcut["selector"] and any(shortcut["keys"])
    return is_command_key and not shortcut["command"].startswith("notebook:run-cell")
