"""The projector view, on screens of each size."""

import pytest
from playwright.sync_api import expect

from helpers import catalogue
from tests.browser import LiveLab, foreign_requests, new_page
from tests.labs.browser.stage import Projector


def test_a_teacher_goes_through_the_projector_view_by_keyboard(browser, projector_server):
    page = new_page(browser, 1280, 720)
    foreign = foreign_requests(page, projector_server)
    assert page.request.get(projector_server.root, max_redirects=0).status in (302, 403)
    page.goto(projector_server.url)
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
    assert "<!-- pin 1: α = 3 -->" in lab.download()

    menu = page.locator(".projector > .widget-dropdown select")
    for (name, make), key in zip(catalogue.labs().items(), ["Home", *["ArrowDown"] * 99]):
        menu.press(key)
        expect(lab.picture).to_have_accessible_name(make.subject.title)
        lab.settle()
        assert page.evaluate("document.documentElement.scrollHeight") <= 720
        reset = lab.button("Reset").bounding_box()
        assert reset["y"] + reset["height"] <= 720, name
        assert lab.picture.bounding_box()["height"] > 420, name
    assert foreign == []
    page.context.close()


def test_the_picture_fills_a_large_screen_and_a_phone_scrolls_to_it(browser, projector_server):
    page = new_page(browser, 1920, 1080)
    lab = Projector(page, projector_server).show("network")
    box = lab.picture.bounding_box()
    assert box["width"] > 1850 and box["height"] > 700
    expect(lab.button("Reset")).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 400, "height": 700})
    lab.fit()
    box, natural = lab.picture.bounding_box(), lab.twin.picture.scene
    assert box["width"] > 360 and box["height"] == pytest.approx(natural.height, abs=1)
    assert natural.height > 700 and page.evaluate("document.documentElement.scrollWidth") <= 400
    page.mouse.move(200, 300)
    page.mouse.wheel(0, 2000)
    expect(lab.button("Reset")).to_be_in_viewport(ratio=1)
    page.context.close()
