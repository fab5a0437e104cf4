"""The course in JupyterLab."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_config_path
from jupyter_server.extension.config import ExtensionConfigManager
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from helpers.command.flags import Traits, check_flags, known_traits
from helpers.command.folder import copy_course, is_course, on_trial, work_folder, writing_in
from helpers.command.login import require_login
from helpers.command.misuse import Misuse, starting
from helpers.command.overrides import write_overrides

# These print or write something, and start no server.
QUESTIONS = {"--help-all", "--show-config", "--show-config-json", "--generate-config"}


def open_course(folder_name: str | None, flags: list[str]) -> None:
    if QUESTIONS.intersection(flags):
        LabApp.launch_instance(flags)
        return
    aliases = ServerApp().aliases | LabApp.aliases | {"folder": None}
    if "ServerApp.root_dir" in check_flags(flags, LabApp.flags, aliases, lab_traits()):
        raise Misuse("Name the folder for your work with --folder.")
    folder = work_folder(folder_name)
    with TemporaryDirectory(prefix="backprop-course-") as settings:
        write_overrides(Path(settings))
        ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.app_settings_dir={settings}"]
        serve(folder, [*ours, *flags])


def serve(folder: Path, flags: list[str]) -> None:
    with on_trial(folder), starting("JupyterLab", flags):
        server = LabApp.initialize_server(flags)
        if hasattr(os, "geteuid") and os.geteuid() == 0 and not server.allow_root:
            raise Misuse("You are root. Start the course as an ordinary user, or add --allow-root.")
    require_login(server.web_app)

    news = "Resuming your course in" if is_course(folder) else "Starting a new course in"
    with writing_in(folder):
        copy_course(folder)
    print(f"\n{news} {folder}\nYour work is saved there.\n", flush=True)
    with starting("JupyterLab", flags):
        server.start()


def lab_traits() -> Traits:
    extensions = ExtensionConfigManager(read_config_path=jupyter_config_path())
    for extension in extensions.get_jpserver_extensions():  # they bring flags of their own
        with suppress(Exception):  # JupyterLab reports a broken one, and goes on without it
            import_module(extension)
    traits = known_traits()
    for name, trait in ServerApp.class_traits(config=True).items():
        for owner in ("LabApp", "NotebookApp"):  # JupyterLab hands these on to its server
            traits.setdefault(f"{owner}.{name}", trait)
    return traits
