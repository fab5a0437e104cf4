from playwright.sync_api import expect

from tests.browser import NOTEBOOK, Notebook, new_page, serve

KEYS = [*"abddz00ii123456ycvxmrjk", "Enter", "Escape", "ControlOrMeta+a", "Control+Shift+ArrowDown"]
KEYS += [f"Shift+{key}" for key in [*"ABMLRJKZ", "Home", "End"]]
KEYS += [
    f"{shift}Arrow{way}" for shift in ("", "Shift+") for way in ("Up", "Down", "Left", "Right")
]


def test_no_command_key_acts_inside_a_lab_but_running_and_saving_do(browser, tmp_path):
    with serve(tmp_path) as server:
        server.write("keys.ipynb", "from helpers import labs\nlabs.gate()", "pass")
        page = new_page(browser)
        notebook = Notebook(page, server, "keys.ipynb")
        notebook.run("labs.gate()")
        lab = notebook.lab("labs.gate()")
        lab.settle()
        page.evaluate(
            "ran = []; void jupyterapp.commands.commandExecuted.connect((_, {id}) => ran.push(id))"
        )

        def commands_after(control, keys):
            control.focus()
            for key in keys:
                page.keyboard.press(key)
            return page.evaluate("ran.splice(0)")

        menu = lab.root.locator("select:visible").first
        for control in (menu, lab.handle("θ₁"), lab.button("Reset")):
            assert commands_after(control, KEYS) == []
            expect(control).to_be_focused()
        assert "docmanager:save" in commands_after(menu, ["ControlOrMeta+s"])
        assert "runmenu:run" in commands_after(menu, ["Shift+Enter"])

        cell, count = notebook.cell("pass"), f"{NOTEBOOK}.content.widgets.length"
        assert "notebook:insert-cell-above" in commands_after(cell, "a")
        assert page.evaluate(count) == 3
        assert "notebook:delete-cell" in commands_after(notebook.cell("pass"), "dd")
        notebook.close()
