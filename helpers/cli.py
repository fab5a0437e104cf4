"""The backprop-course command."""

import argparse
import os
import sys
from pathlib import Path

from helpers.paths import COURSE, DATA, NOTEBOOKS, PACKAGE

# Far above the upload limit, so that a file past that limit arrives and gets a message.
WEBSOCKET = "{'websocket_max_message_size': 500_000_000}"
LAB_SETTINGS = {
    "LabApp.default_url": "/lab/tree/notebooks/00_start_here.ipynb",
    "FileContentsManager.pre_save_hook": "helpers.stills.before_save",
    "ServerApp.tornado_settings": WEBSOCKET,
    # These three would reach for the network.
    "LabApp.news_url": "None",
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
}
PROJECTOR_SETTINGS = {
    "VoilaConfiguration.template": "projector",
    "Voila.auto_token": "True",
    "Voila.tornado_settings": WEBSOCKET,
}


def copy_course(folder: Path) -> None:
    """Add the lessons and data that the folder lacks. What is there already is the learner's."""
    for source in (*NOTEBOOKS.glob("[!.]*"), *DATA.glob("[!.]*")):
        target = folder / source.relative_to(COURSE)
        if source.is_file() and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{target.name}.part")  # so no half lesson is ever left
            partial.write_bytes(source.read_bytes())
            partial.rename(target)


def with_settings(settings: dict[str, str], flags: list[str]) -> list[str]:
    """The user's flags, and our settings for whatever those leave open."""
    given = {flag.split("=")[0] for flag in flags}
    ours = [f"--{name}={value}" for name, value in settings.items() if f"--{name}" not in given]
    return ours + flags


def study(folder: Path, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    try:
        copy_course(folder)
        os.chdir(folder)
    except OSError as error:
        sys.exit(f"Can't put the lessons in {folder}: {error.strerror}. Choose another --folder.")
    print(f"Your work is saved in {folder}", flush=True)
    LabApp.launch_instance(with_settings({"ServerApp.root_dir": str(folder)} | LAB_SETTINGS, flags))


def present(flags: list[str]) -> None:
    from voila.app import Voila

    folders = [str(PACKAGE / "jupyter"), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    notebook = str(NOTEBOOKS / "projector.ipynb")
    Voila.launch_instance([notebook, *with_settings(PROJECTOR_SETTINGS, flags)])


def main() -> None:
    parser = argparse.ArgumentParser(
        "backprop-course",
        usage="%(prog)s [--folder FOLDER] [JupyterLab's flags]\n       %(prog)s present [Voilà's flags]",
        description="Open the course in JupyterLab, or with `present`, its labs for a projector.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("my-course"),
        help="where your copy of the lessons is kept (default: my-course); nothing is overwritten",
    )
    options, flags = parser.parse_known_args()
    os.environ["BACKPROP_COURSE"] = "1"  # tells the playground that large uploads will arrive
    if flags[:1] == ["present"]:
        present(flags[1:])
    elif flags and not flags[0].startswith("-"):
        parser.error(f"unknown command {flags[0]!r}. Did you mean `present`, or --folder?")
    else:
        study(options.folder.expanduser().resolve(), flags)


if __name__ == "__main__":
    main()
