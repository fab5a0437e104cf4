"""Data flows one way, and content imports mechanism, never the reverse."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from helpers.paths import PACKAGE

FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """Wherever they stand in the file. `helpers` itself only names its parts."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.ImportFrom):
            parts = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {part if part in FILES else node.module for part in parts}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & FILES.keys()


def test_there_is_no_import_circle():
    assert len(list(TopologicalSorter({m: imports(m) for m in FILES}).static_order())) > 100


def test_no_mechanism_imports_a_lesson():
    mechanism = [module for module in FILES if not module.startswith("helpers.lessons")]
    assert not [(m, i) for m in mechanism for i in imports(m) if i.startswith("helpers.lessons")]


def test_only_training_reads_a_descent():
    readers = [m for m, path in FILES.items() if "._descent" in path.read_text(encoding="utf-8")]
    assert readers == ["helpers.training.run"]


@pytest.mark.slow
def test_live_labs_need_no_matplotlib_pandas_or_pillow():
    program = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "PIL"]))
from helpers import catalogue, labs, read_table
from helpers.paths import DATA
opened = [make() for make in catalogue.labs().values()]
for lab in [*opened, labs.playground(read_table(DATA / "iris.csv"))]:
    assert not lab.error and "image/png" not in lab._repr_mimebundle_()[0]
try:
    lab.export("png")
except ValueError as error:
    print(error)
"""
    assert b"needs matplotlib" in subprocess.check_output([sys.executable, "-c", program])
