"""The course in real JupyterLab and Voilà."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import catalogue
from helpers.paths import DATA, NOTEBOOKS
from tests.browser import NOTEBOOK, LiveLab, Notebook, new_page, serve


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    opened = []

    def open_notebook(name, *sources):
        if sources:
            server.write(name, *sources)
        opened.append(Notebook(new_page(browser), server, name))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


def foreign_requests(page, server):
    found = []
    page.on(
        "request",
        lambda r: r.url.startswith(("blob:", "data:", server.root)) or found.append(r.url),
    )
    return found


def test_the_command_opens_lesson_0_behind_a_token_on_loopback(browser, server):
    page = new_page(browser)
    foreign = foreign_requests(page, server)
    assert re.match(r"http://(localhost|127\.0\.0\.1):", server.url)
    assert page.request.get(f"{server.root}/api/contents").status == 403
    page.goto(server.url)
    expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
    assert foreign == []
    page.context.close()


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("02_logistic_regressor.ipynb", "labs.logistic()"),
        ("06_full_training.ipynb", "labs.network()"),
    ],
)
def test_the_sliders_of_a_lesson_move_its_picture(open_notebook, name, cell):
    notebook = open_notebook(name)
    notebook.run_all()
    lab = notebook.lab(cell)
    lab.settle()
    size = lab.root.bounding_box()["height"]
    for label in ("α", "λ", "epochs"):
        assert lab.press(label, "ArrowRight")
    assert lab.root.bounding_box()["height"] == size
    lab.button("Play").click()
    expect(lab.slider("epochs").locator(".widget-readout")).to_have_text(
        re.compile(r"^[5-9]$|^\d\d$")
    )


@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("0*.ipynb")))
def test_every_formula_and_folded_answer_renders(open_notebook, name):
    notebook = open_notebook(name)
    cells = json.loads(notebook.path.read_bytes())["cells"]
    for index, cell in enumerate(cells):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            notebook.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({index})")
            shown = notebook.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
            formulas = len(re.findall(r"\$\$.+?\$\$|\$.+?\$", source, re.S))
            expect(shown.locator("mjx-container")).to_have_count(formulas)
            expect(shown.locator("details:not([open])")).to_have_count(source.count("<details>"))
            expect(shown.locator("mjx-merror, [mathcolor=red]")).to_have_count(0)


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])  # the second uses a thread
def test_a_wild_drag_ends_on_the_right_picture(open_notebook, server, subshells):
    notebook = open_notebook(
        f"drag-{subshells}.ipynb",
        "from helpers import labs\nlab = labs.network()\nlab",
        "fresh = labs.network(**lab.settings).set()\n"
        "print(fresh.export('csv') == lab.export('csv'), lab.run.epochs)\nfresh.widget",
    )
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    notebook.page.evaluate(f"{kernel}.commsOverSubshells = '{subshells}'")
    notebook.run("labs.network()")
    lab, mouse, dice = notebook.lab("labs.network()"), notebook.page.mouse, random.Random(0)
    lab.settle()
    for label in ["α", "λ", "hidden", "epochs"] * 3:
        track = lab.slider(label).locator(".noUi-base").bounding_box()
        lab.handle(label).hover()
        mouse.down()
        for _ in range(6):
            mouse.move(track["x"] + dice.random() * track["width"], track["y"], steps=4)
        mouse.up()
    lab.settle()
    dragged, epochs = lab.pixels(), lab.slider("epochs").locator(".widget-readout").inner_text()
    expect(notebook.run("fresh =")).to_contain_text(f"True {epochs.replace(',', '')}")
    assert notebook.lab("fresh =").pixels() == dragged
    assert "rate exceeded" not in server.log


def test_keys_in_a_lab_work_its_controls_and_leave_the_notebook_alone(open_notebook):
    notebook = open_notebook("keys.ipynb", "from helpers import labs\nlabs.gate()", "pass")
    notebook.run("labs.gate()")
    lab = notebook.lab("labs.gate()")
    for key in ("ArrowDown", "x", "ArrowUp"):
        assert lab.changes(lambda key=key: lab.root.locator("select").press(key))
    assert lab.press("θ₁", "End")
    lab.handle("θ₁").press("ArrowRight")
    expect(lab.handle("θ₁")).to_be_focused()


def test_rerunning_a_cell_closes_its_old_lab_and_no_other(open_notebook):
    notebook = open_notebook(
        "rerun.ipynb",
        "from helpers import labs\nlabs.sigmoid()",
        "labs.digits(epochs=10)",
        "labs_out = [lab for lab in Out.values() if 'misread' in repr(lab)]\n"
        "print(len(labs_out), sum(bool(lab.widget.comm) for lab in labs_out), _2 is labs_out[0])",
        "labs = None",
    )
    notebook.run("labs.sigmoid()")
    for _ in range(10):
        notebook.run("labs.digits(")
    assert notebook.printed("labs_out") == "10 1 True"
    notebook.run("labs = None")
    assert notebook.lab("labs.sigmoid()").press("bias", "ArrowRight")


def test_a_lab_comes_back_after_an_interrupt_a_restart_and_a_reload(open_notebook):
    slow = "lab.set(hidden=(16, 16, 16), size=600, epochs=10_000)"
    cells = ["from helpers import labs\nlab = labs.playground()\nlab", slow, "mine = 'my own cell'"]
    notebook = open_notebook("upsets.ipynb", *cells)
    page, kernel = notebook.page, f"{NOTEBOOK}.sessionContext.session.kernel"

    def rerun_and_start_a_long_run():
        notebook.run("labs.playground()")
        lab = notebook.lab("labs.playground()")
        assert lab.press("α", "ArrowLeft")
        lab.handle("layer 1").press("End")
        lab.handle("epochs").press("End")

    notebook.run("labs.playground()")
    notebook.cell("lab.set(")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(notebook.lab("labs.playground()").slider("epochs")).to_contain_text("10,000")
    page.evaluate(f"{kernel}.interrupt()")
    cell = notebook.cell("lab.set(")
    expect(cell).to_contain_text("KeyboardInterrupt")
    assert notebook.lab("labs.playground()").press("epochs", "Home")

    rerun_and_start_a_long_run()
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    notebook.wait_for_kernel()
    rerun_and_start_a_long_run()

    notebook.command("docmanager:save")
    saved = notebook.path.read_text(encoding="utf-8")
    assert "my own cell" in saved and "image/png" in saved and "widget-view" not in saved
    page.reload()
    notebook.wait_for_kernel()
    expect(notebook.cell("labs.playground()").locator(".jp-RenderedImage img")).to_be_visible()
    assert "model not found" not in page.inner_text("body")
    rerun_and_start_a_long_run()


def test_a_file_is_uploaded_its_label_picked_and_a_network_trained(open_notebook, tmp_path):
    notebook = open_notebook("upload.ipynb", "from helpers import labs\nlabs.playground(alpha=0.8)")
    notebook.run("labs.playground")
    lab = notebook.lab("labs.playground")
    lab.button("Your file").click()

    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        with notebook.page.expect_file_chooser() as chooser:
            lab.root.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / name)

    upload("huge.csv", b"1,2\n" * 7_000_000)
    expect(lab.root).to_contain_text("over the upload limit of 25 MB")
    assert lab.press("α", "ArrowLeft")

    header, *rows = (DATA / "iris.csv").read_text().splitlines()
    rows = [f"{row},{'north' if k % 2 else 'south'}" for k, row in enumerate(rows)]
    text = "\n".join([f"{header},<i>bed</i>", *rows]).replace(",", ";").replace(".", ",")
    assert lab.changes(lambda: upload("fleurs é.csv", text.encode("utf-16")))
    picker = lab.root.locator(".widget-dropdown", has_text="label").locator("select").last
    assert lab.changes(lambda: picker.select_option("species"))
    expect(lab.status).to_contain_text(re.compile(r"(9[\d.]+|100)% of the test rows"))
    assert lab.root.locator("i:has-text('bed')").count() == 0


def test_a_teacher_goes_through_the_projector_view_by_keyboard(browser, tmp_path):
    with serve(tmp_path, present=True) as server:
        page = new_page(browser, 1280, 720)
        foreign = foreign_requests(page, server)
        assert page.request.get(server.root, max_redirects=0).status in (302, 403)
        page.goto(server.url)
        lab = LiveLab(page.locator(".lab"))
        lab.settle()
        assert "import" not in page.inner_text("body")

        def use(label):
            lab.button(label).press("Enter")

        use("Presets")
        assert lab.changes(lambda: use("α too large"))
        expect(lab.status.get_by_role("status")).to_contain_text("Oscillating")
        assert lab.changes(lambda: use("Pin"))
        assert lab.press("α", "ArrowLeft")
        use("Keep")
        use("SVG")
        with page.expect_download() as download:
            lab.root.get_by_role("link").press("Enter")
        assert "<!-- pin 1: α = 3 -->" in Path(download.value.path()).read_text(encoding="utf-8")

        menu = page.locator(".projector > .widget-dropdown select")
        for name, key in zip(catalogue.labs(), ["Home", *["ArrowDown"] * 99]):
            assert lab.changes(lambda key=key: menu.press(key))
            assert page.evaluate("document.documentElement.scrollHeight") <= 720
            reset = lab.button("Reset").bounding_box()
            assert reset["y"] + reset["height"] <= 720, name
            assert lab.picture.bounding_box()["height"] > 420, name
        assert foreign == []
        page.context.close()
