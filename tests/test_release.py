"""What learners kept from the first release still runs. See release_1/README.md."""

import json
import sys
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow
RELEASE = Path(__file__).with_name("release_1")
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def read(name):
    return json.loads((RELEASE / name).read_bytes())


LESSONS = sorted(path.stem for path in RELEASE.glob("lessons/0*.json"))
SOLUTIONS, COSTS = read("solutions.json"), read("costs.json")


def execute(sources):
    """Any error in a cell raises. A lab's error shows in its status, which is a widget."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    client = NotebookClient(notebook)
    client.km = client.create_kernel_manager()
    client.km.kernel_spec.argv[0] = sys.executable
    client.execute(cwd=NOTEBOOKS, cleanup_kc=True)
    assert "That didn" not in json.dumps(notebook.metadata.widgets)
    return notebook


def shown(cell):
    return "".join(out.get("text") or out["data"]["text/plain"] for out in cell.outputs)


def test_the_release_is_all_here():
    assert (len(LESSONS), len(SOLUTIONS), len(COSTS)) == (8, 24, 14)


@pytest.mark.parametrize("solved", [False, True], ids=["as stored", "solved"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs(lesson, solved):
    sources = []
    for cell in read(f"lessons/{lesson}.json"):
        source = SOLUTIONS[cell["exercise"]] if solved and "exercise" in cell else cell["source"]
        sources.append(source)
        if solved and source.startswith("labs.") and "gradient=" in source:
            sources.append(
                f"costs = {source}.set(epochs=50).run.costs\nassert costs[50] < costs[0]"
            )

    for cell in execute(sources).cells:
        if cell.source.startswith("check("):
            verdict = "Right" if solved else "Not attempted"
            assert verdict in shown(cell).splitlines()[0], (cell.source, shown(cell))
        elif cell.source.splitlines()[-1].startswith("labs."):
            assert b64decode(cell.outputs[-1].data["image/png"])[1:4] == b"PNG", cell.source
        elif solved and "my_costs" in cell.source:
            assert "from 2.5317 to 0.7524" in shown(cell) and "100%" in shown(cell)


def test_the_projector_notebook_shows_a_picture():
    notebook = execute(cell["source"] for cell in read("lessons/projector.json"))
    assert "application/vnd.jupyter.widget-view+json" in notebook.cells[0].outputs[-1].data
    (widgets,) = notebook.metadata.widgets.values()
    buffers = [part for widget in widgets["state"].values() for part in widget.get("buffers", [])]
    assert any(len(part["data"]) > 1000 for part in buffers)


@pytest.mark.parametrize("name", COSTS)
def test_an_exported_script_repeats_its_run(name, monkeypatch):
    monkeypatch.chdir(RELEASE / "scripts")
    script, names = Path(f"{name}.py.txt").read_text(encoding="utf-8"), {}
    if "# Define your own gradient function" in script:
        exec("import numpy as np", names)
        for source in SOLUTIONS.values():
            exec(source, names)
    exec(script, names)
    expected = {int(epoch): cost for epoch, cost in COSTS[name].items()}
    costs = names["run"].costs
    assert len(costs) == max(expected) + 1
    assert {epoch: costs[epoch] for epoch in expected} == pytest.approx(expected, rel=1e-9, abs=0)
