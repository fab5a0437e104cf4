"""The backprop-course command."""

import argparse
import os
import sys
from pathlib import Path

from helpers.paths import COURSE, DATA, NOTEBOOKS, PACKAGE

# JupyterLab's and Voilà's settings: open lesson 0, save stills, stay off the network,
# and take messages far past the upload limit, so that a large file gets an answer.
SETTINGS = PACKAGE / "command" / "jupyter"


def copy_course(folder: Path) -> None:
    """Add the lessons and data that the folder lacks. What is there already is the learner's."""
    for source in (*NOTEBOOKS.glob("[!.]*"), *DATA.glob("[!.]*")):
        target = folder / source.relative_to(COURSE)
        if source.is_file() and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{target.name}.part")  # so no half lesson is ever left
            partial.write_bytes(source.read_bytes())
            partial.rename(target)


def study(folder: Path, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    try:
        copy_course(folder)
        os.chdir(folder)
    except OSError as error:
        sys.exit(f"Can't put the lessons in {folder}: {error.strerror}. Choose another --folder.")
    print(f"Your work is saved in {folder}", flush=True)
    settings = f"--LabApp.app_settings_dir={SETTINGS / 'settings'}"
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", settings, *flags])


def present(flags: list[str]) -> None:
    from voila.app import Voila

    Voila.launch_instance([str(NOTEBOOKS / "projector.ipynb"), *flags], auto_token=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        "backprop-course",
        usage="%(prog)s [--folder FOLDER] [JupyterLab's flags]\n"
        "       %(prog)s present [Voilà's flags]",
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
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[name] = os.pathsep.join(filter(None, [str(SETTINGS), os.environ.get(name)]))
    # On matrices this small, more threads gain nothing and fight the browser for the processor.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["BACKPROP_COURSE"] = "1"  # tells the playground that large uploads will arrive
    if flags[:1] == ["present"]:
        present(flags[1:])
    elif flags and not flags[0].startswith("-"):
        parser.error(f"unknown command {flags[0]!r}. Did you mean `present`, or --folder?")
    else:
        study(options.folder.expanduser().resolve(), flags)


if __name__ == "__main__":
    main()
