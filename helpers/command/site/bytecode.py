"""Runs in Pyodide during a build. It compiles what a start imports, so that no browser has to."""

import sys
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from sysconfig import get_path

TREES = Path("/trees")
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
        _, in_stdlib, name = file.partition(".zip/")
        if file.startswith("/trees/") and file.endswith(".py"):
            installed = Path(get_path("purelib"), *Path(file).parts[3:])
            compile(file, None, str(installed), True, invalidation_mode=UNCHECKED)
        elif in_stdlib and file.endswith(".py"):  # a zip has no __pycache__
            source = TREES / "python_stdlib.zip" / name
            compile(str(source), f"{source}c", file, True, invalidation_mode=UNCHECKED)
            source.unlink()


if __name__ == "__main__":
    main()
