"""Runs in Pyodide during a build. It compiles what a start imports, so that no browser has to."""

import sys
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from sysconfig import get_path

TREES = Path("/trees")
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
KEEPS_SOURCE = {"helpers", "numpy", "IPython"}  # for solutions and tracebacks
UNCHECKED = PycInvalidationMode.UNCHECKED_HASH  # a file's date doesn't survive the unpacking


def main() -> None:
    sys.path += [str(tree) for tree in TREES.iterdir() if tree.name != "python_stdlib.zip"]
    import_module("piplite")
    import_module("helpers.in_browser").prepare_kernel()
    for name in ("helpers.labs.projector", "helpers.checker", "numpy.random", "numpy.ma"):
        import_module(name)
    catalogue = import_module("helpers.catalogue")
    catalogue.exercises()
    for open_lab in catalogue.labs().values():
        open_lab().close()

    for file in {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}:
        if file.endswith(".py") and file.startswith((f"{TREES}/", STDLIB)):
            compile_module(file)
    for lexer in TREES.glob("pygments-*/pygments/lexers/*.py"):  # for hundreds of other languages
        lexer.unlink()


def compile_module(file: str) -> None:
    source = Path(file.replace(STDLIB, f"{TREES}/python_stdlib.zip"))
    inside = source.parts[3:]
    installed = file if file.startswith(STDLIB) else str(Path(get_path("purelib"), *inside))
    target = None if inside[0] in KEEPS_SOURCE else f"{source}c"
    compile(str(source), target, installed, doraise=True, invalidation_mode=UNCHECKED)
    if target:
        source.unlink()


if __name__ == "__main__":
    main()
