"""Labs in JupyterLab, under a hurried hand."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser import KERNEL, NOTEBOOK, LiveLab

with_subshells_and_without = pytest.mark.parametrize("has_subshells", [False, True])


@with_subshells_and_without
def test_a_wild_drag_ends_on_the_right_picture(open_notebook, server, has_subshells):
    notebook = open_notebook(
        f"drag-{has_subshells}.ipynb",
        "pass",
        "print(f\"{lab.settings['epochs']:,}\", lab.is_busy)",
        "fresh = labs.network(**lab.settings).set()\n"
        "print(fresh.export('csv') == lab.export('csv'), lab.run.epochs)\nfresh.widget",
    )
    notebook.use_subshells(has_subshells)
    lab, mouse, dice = notebook.open_lab("network()"), notebook.page.mouse, random.Random(0)
    for label in ["α", "λ", "hidden", "epochs"] * 3:
        track = lab.slider(label).locator(".noUi-base").bounding_box()
        lab.handle(label).hover()
        mouse.down()
        for _ in range(6):
            mouse.move(track["x"] + dice.random() * track["width"], track["y"], steps=4)
        mouse.up()
    mouse.move(0, 0)
    lab = LiveLab(notebook.page.locator(".lab").first)
    number = lab.number("epochs")
    assert lab.comes_true(lambda: notebook.printed("is_busy") == f"{number.text_content()} False")
    lab.settle()
    dragged, epochs = lab.pixels(), number.text_content()
    expect(notebook.run("fresh =")).to_contain_text(f"True {epochs.replace(',', '')}")
    fresh = notebook.lab("fresh =")
    fresh.settle()
    assert fresh.pixels() == dragged
    assert "rate exceeded" not in server.log


@with_subshells_and_without
def test_keep_during_play_gives_a_file(open_notebook, has_subshells):
    notebook = open_notebook(f"keep-{has_subshells}.ipynb", "pass")
    notebook.use_subshells(has_subshells)
    lab = notebook.open_lab("logistic()")
    lab.button("Keep").click()
    lab.button("Play").click()
    expect(lab.number("epochs")).not_to_have_text("5,000")
    lab.button("History as CSV").click()
    last_epoch = lab.download().splitlines()[-1].split(",")[0]
    expect(lab.number("epochs")).to_have_text(f"{int(last_epoch):,}")
    expect(lab.button("Play")).to_be_visible()


def test_a_second_view_works_and_leaves_the_first_as_it_was(open_notebook):
    notebook = open_notebook("views.ipynb", "pass")
    first = notebook.open_lab("slope()")
    alone = first.pixels()
    notebook.command("notebook:create-output-view")
    second = LiveLab(notebook.page.locator(".jp-LinkedOutputView .lab"))
    first = LiveLab(notebook.page.locator(".jp-Notebook .lab"))
    second.settle()
    before = first.pixels()
    assert second.changes(lambda: second.picture.click(position={"x": 300, "y": 90}))
    assert first.comes_true(lambda: first.pixels() != before)
    expect(first.readout).to_be_empty()
    second.type("w", "1.5", "Enter")
    expect(first.number("w")).to_have_text("1.5")
    notebook.page.locator(".lm-TabBar-tab", has_text="Output View").click(button="middle")
    first.button("Reset").click()
    assert first.comes_true(lambda: first.pixels() == alone)


def test_keys_in_a_lab_work_its_controls_and_leave_the_notebook_alone(open_notebook):
    notebook = open_notebook("keys.ipynb", "from helpers import labs\nlabs.gate()", "pass")
    notebook.run("labs.gate()")
    lab = notebook.lab("labs.gate()")
    for key in ("ArrowDown", "x", "ArrowUp"):
        assert lab.changes(lambda key=key: lab.root.locator("select").press(key))
    assert lab.press("θ₁", "End")
    lab.handle("θ₁").press("ArrowRight")
    expect(lab.handle("θ₁")).to_be_focused()
    lab.root.locator("select").press("a")
    expect(lab.root.locator("select")).to_have_value("AND")
    assert notebook.page.evaluate(f"{NOTEBOOK}.content.widgets.length") == 2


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
    page = notebook.page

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
    page.evaluate(f"{KERNEL}.interrupt()")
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
