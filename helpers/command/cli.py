"""The backprop-course command: read its words, and start what they ask for."""

import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from helpers.command.misuse import Misuse
from helpers.command.site.downloads import require_tools
from helpers.command.site.replacing import replacing
from helpers.paths import PACKAGE

# JupyterLab's and Voilà's settings: open lesson 0, save stills, stay off the network,
# and take messages far past the upload limit, so that a large file gets an answer.
SETTINGS = PACKAGE / "command" / "jupyter"
USAGE = """%(prog)s [--folder FOLDER] [JupyterLab's flags]
       %(prog)s present [Voilà's flags]    (the labs alone, for a projector)
       %(prog)s site FOLDER                (the course as a static site)
       %(prog)s --version"""


def study(words: list[str]) -> None:
    parser = new_parser("backprop-course", "Open the course in JupyterLab.", "JupyterLab")
    parser.usage = USAGE
    parser.add_argument(
        "--folder",
        help="where your copy of the lessons is kept; nothing is overwritten "
        "(default: the course that you are in, or else my-course)",
    )
    options, flags = parser.parse_known_args(words)
    prepare_environment()
    from helpers.command.study import open_course  # Jupyter is slow to import, so --help skips it

    open_course(options.folder, flags)


def present(words: list[str]) -> None:
    parser = new_parser("backprop-course present", "Show the labs alone, for a projector.", "Voilà")
    _, flags = parser.parse_known_args(words)
    prepare_environment()
    from helpers.command.present import open_projector

    open_projector(flags)


def site(words: list[str]) -> None:
    about = "Build the course as a static site, where Python runs in the visitor's browser."
    parser = ArgumentParser("backprop-course site", description=about, allow_abbrev=False)
    parser.add_argument("folder", metavar="FOLDER", help="a new folder, or a site built earlier")
    name = parser.parse_args(words).folder
    require_tools()
    from helpers.command.site.build import build

    try:
        with replacing(Path(os.path.realpath(os.path.expanduser(name)))) as new:
            build(new)
    except OSError as error:
        raise Misuse(f"Can't build the site in {name}: {error}") from None
    print(f"The site is in {name}. To try it, run this and open http://localhost:8000")
    print(f'python -m http.server --directory "{name}"')


COMMANDS = {"present": present, "site": site}


def new_parser(name: str, description: str, server: str) -> ArgumentParser:
    epilog = f"Other flags go to {server}, such as --port=9000. --help-all lists them."
    return ArgumentParser(name, description=description, epilog=epilog, allow_abbrev=False)


def prepare_environment() -> None:
    try:
        os.getcwd()
    except OSError:
        raise Misuse("The folder that you are in has gone. Move to another with cd.") from None
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        os.environ[name] = os.pathsep.join(filter(None, [str(SETTINGS), os.environ.get(name)]))
    # On matrices this small, more threads gain nothing and fight the browser for the processor.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["BACKPROP_COURSE"] = "1"  # tells the playground that large uploads will arrive


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a folder's name may be in any script
    words = sys.argv[1:]
    try:
        if "--version" in words or "-V" in words:
            print("backprop-course", version("sigmoid-to-backprop"))
        elif not words or words[0].startswith("-"):
            study(words)
        elif words[0] in COMMANDS:
            COMMANDS[words[0]](words[1:])
        else:
            commands = ", ".join(COMMANDS)
            raise Misuse(f"There is no command {words[0]!r}. Did you mean {commands}, or --folder?")
    except KeyboardInterrupt:
        sys.exit("Stopped.")


if __name__ == "__main__":
    main()
