"""The arrow keys' pointer, typed numbers, and what a screen reader is told."""

import re

from playwright.sync_api import expect


def test_the_arrow_keys_read_and_space_drags(stage):
    lab = stage.show("slope")
    top, keys = lab.picture.bounding_box()["y"], stage.page.keyboard

    def pointed_at(key):
        keys.press(key)
        lab.settle()
        return float(re.match(r"w = (\S+),", lab.readout.inner_text())[1].replace("−", "-"))

    lab.handle("w").focus()
    while not lab.picture.evaluate("frame => frame == document.activeElement"):
        keys.press("Tab")
    start = pointed_at("Shift+ArrowRight")
    assert pointed_at("Shift+ArrowRight") > start == pointed_at("Shift+ArrowLeft")
    for key in ("Space", "ArrowDown", "Shift+ArrowRight"):
        keys.press(key)
    dropped_at = pointed_at("Space")
    assert pointed_at("Shift+ArrowLeft") == start
    expect(lab.number("w")).to_have_text(f"{dropped_at:g}".replace("-", "−"))
    assert lab.picture.bounding_box()["y"] == top
    keys.press("Tab")
    expect(lab.readout).to_be_empty()


def test_a_typed_number_is_used_or_put_back_and_always_spoken(stage):
    lab = stage.show("logistic")
    opening = lab.pixels()

    def shows(value):
        lab.settle()
        expect(lab.number("α")).to_have_text(value)
        expect(lab.handle("α")).to_have_attribute("aria-valuetext", value)

    for name in ("α (step)", "λ (penalty)", "epochs"):
        expect(lab.root.get_by_role("slider", name=name)).to_have_count(1)
    shows("0.8")
    for value in ("2", "0.25", "0.26", "0.26"):  # on a step, then between the same two
        lab.type("α", value, "Enter")
        shows(value)
        expect(lab.handle("α")).to_be_focused()
    for bad in ("fast", "500"):
        lab.type("α", bad, "Enter")
        expect(lab.status).to_contain_text(re.compile(f"must be a number.*{bad}"))
        shows("0.26")
    lab.type("α", "7", "Escape")
    shows("0.26")
    assert lab.press("α", "ArrowRight")
    shows("0.5")
    lab.handle("α").click()
    shows("0.5")

    lab.type("α", "3")
    lab.type("epochs", "1,234")
    lab.status.click()
    shows("3")
    expect(lab.number("epochs")).to_have_text("1,234")
    lab.type("α", "10")
    lab.button("Reset").click()
    expect(lab.number("epochs")).to_have_text("5,000")
    shows("0.8")
    assert lab.comes_true(lambda: lab.pixels() == opening)
    assert lab.changes(lambda: lab.type("α", "10", "Enter"))
    shows("10")
