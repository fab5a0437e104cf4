"""What nbval doesn't check: stills, solutions, links and the size of cells."""

import re
import sys
from base64 import b64decode
from io import BytesIO

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

from helpers import solution
from helpers.catalogue import exercises
from helpers.command.folder import copy_course
from helpers.paths import COURSE, NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("0*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def shown(cell):
    return "".join(out.get("text") or out["data"]["text/plain"] for out in cell.outputs)


def still(cell):
    (output,) = cell.outputs
    picture = Image.open(BytesIO(b64decode(output.data["image/png"]))).convert("L")
    return np.asarray(picture.reduce(32), dtype=float)  # fonts differ between versions


def is_lab(cell):
    return cell.source.splitlines()[-1].startswith("labs.")


def test_every_exercise_has_one_place_in_the_lessons():
    keys = [c.metadata.get("exercise") for path in LESSONS for c in code_cells(read(path))]
    assert sorted(filter(None, keys)) == sorted(exercises())


@each_lesson
def test_a_stored_lesson_has_stills_and_unattempted_exercises_and_nothing_private(path):
    notebook, text = read(path), path.read_text(encoding="utf-8")
    cells = code_cells(notebook)
    assert all(cell.execution_count for cell in cells if "# hint(" not in cell.source)
    assert all(still(cell).std() > 3 for cell in cells if is_lab(cell))
    assert all("Not attempted" in shown(c) for c in cells if c.source.startswith("check("))
    assert not any(word in text for word in ("widget-view", '"widgets"', '"stderr"', str(COURSE)))
    assert sum(len(cell.source.splitlines()) <= 10 for cell in cells) >= 0.75 * len(cells)
    assert "(reference.md)" in text and len(text) < 1_000_000


@pytest.mark.slow
@each_lesson
def test_a_lesson_runs_with_the_solutions_filled_in_and_its_stills_are_current(path):
    notebook = read(path)
    for cell in notebook.cells:
        if key := cell.metadata.get("exercise"):
            cell.source = solution(key).source
    # scikit-learn is optional for learners, so this run goes without it.
    hide = nbformat.v4.new_code_cell("import sys; sys.modules['sklearn'] = None")
    notebook.cells.insert(0, hide)
    client = NotebookClient(notebook, store_widget_state=False)
    client.km = client.create_kernel_manager()
    client.km.kernel_spec.argv[0] = sys.executable
    client.execute(cwd=NOTEBOOKS, cleanup_kc=True)

    for fresh, stored in zip(code_cells(notebook)[1:], code_cells(read(path)), strict=True):
        assert all(output.get("name") != "stderr" for output in fresh.outputs), fresh.source
        if fresh.source.startswith("check("):
            assert "Right" in shown(fresh).splitlines()[0], shown(fresh)
        elif "my_costs" in fresh.source:
            assert "from 2.5317 to 0.7524" in shown(fresh) and "100%" in shown(fresh)
        elif is_lab(fresh):
            change = abs(still(fresh) - still(stored)).mean()
            assert change > 1.5 if "gradient=" in fresh.source else change < 1.5, fresh.source


def links(path):
    if path.suffix == ".ipynb":
        text = "\n".join(c.source for c in read(path).cells if c.cell_type == "markdown")
    else:
        text = re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.S)
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", text))


def test_every_link_resolves_in_the_checkout_and_in_the_work_folder(tmp_path):
    copy_course(tmp_path)
    pages = [*COURSE.glob("*.md"), *COURSE.glob("docs/*.md"), *COURSE.glob("data/*.md")]
    pages += [*LESSONS, NOTEBOOKS / "reference.md", *tmp_path.glob("*/*.md")]
    pages += tmp_path.glob("*/*.ipynb")
    found = [(page, link) for page in pages for link in links(page) if "://" not in link]
    assert len(found) > 50
    for page, link in found:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), (page, link)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
