"""What the site takes from npm and from PyPI."""

import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

from helpers.command.misuse import Misuse

HERE = Path(__file__).parent
EXTRA = ["jupyterlite_core", "jupyterlite_pyodide_kernel", "math_core", "pip"]
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def require_tools() -> None:
    lacks = []
    if not all(map(find_spec, EXTRA)):
        lacks.append('the extra "site" (in a clone, run: pip install ".[site]")')
    if not all(map(shutil.which, ["node", "npm"])):
        lacks.append("npm and node (install Node.js)")
    if lacks:
        raise Misuse(f"Building the site needs {', and '.join(lacks)}.")


def run(purpose: str, program: str, *words: object, inside: Path) -> str:
    command = [shutil.which(program) or program, *map(str, words)]
    done = subprocess.run(
        command, cwd=inside, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        last_words = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise Misuse(f"{last_words}\n\nCouldn't {purpose}, for the reason above.")
    return done.stdout


def npm_package(name: str, work: Path) -> Path:
    """Unpacked, and with none of its scripts run."""
    archive = run(f"download {name} with npm", "npm", "pack", name, inside=work).split()[-1]
    folder = work / archive.removesuffix(".tgz")
    with tarfile.open(work / archive) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        packed.extractall(folder)
    return folder / "package"


def wheels(work: Path) -> list[Path]:
    pip = ["-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest=wheels", *PLATFORM]
    run("download the wheels", sys.executable, *pip, "-r", HERE / "wheels.txt", inside=work)
    return sorted(work.glob("wheels/*.whl"))
