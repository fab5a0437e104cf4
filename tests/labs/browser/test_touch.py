"""A finger on a phone."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser import next_frame
from tests.labs.browser.stage import SEVEN

SCREEN = {"width": 400, "height": 800, "density": 2, "is_mobile": True, "has_touch": True}


@pytest.fixture
def swipe(stage):
    """Each event carries its own time, so a busy machine can't turn a swipe into a rest."""
    screen = stage.page.context.new_cdp_session(stage.page)

    def swipe(start, *places, rest=0.0):
        now = time.time() - 2

        def touch(kind, seconds_later, *points):
            nonlocal now
            now += seconds_later
            fingers = [{"x": x, "y": y} for x, y in points]
            event = {"type": kind, "touchPoints": fingers, "timestamp": now}
            screen.send("Input.dispatchTouchEvent", event)
            next_frame(stage.page)

        touch("touchStart", 0, start)
        expect(stage.page.locator(".lab-picture")).to_have_attribute("aria-busy", "false")
        now += rest
        for (x0, y0), (x1, y1) in zip([start, *places], places):
            for step in range(1, 7):
                touch("touchMove", 0.02, (x0 + (x1 - x0) * step / 6, y0 + (y1 - y0) * step / 6))
        touch("touchEnd", 0.2)  # a finger that has stopped flings nothing

    return swipe


def top(lab):
    return lab.picture.bounding_box()["y"]


def test_a_finger_scrolls_unless_it_goes_sideways_or_rests_and_a_tap_reads_or_adds(stage, swipe):
    lab = stage.show("logistic")
    assert lab.frame_box()["width"] < 400  # and not a desktop's page, shrunk
    row = lab.twin.data.X[:, 1].argmax()
    untouched, before = lab.pixels(), top(lab)
    x, y = lab.place(0, *lab.twin.data.X[row])
    swipe((x, y), (x + 5, y - 90))
    assert lab.comes_true(lambda: top(lab) < before - 40)
    lab.fit()
    assert lab.pixels() == untouched
    expect(lab.readout).to_be_empty()

    (x, y), before = lab.place(0, *lab.twin.data.X[row]), top(lab)
    swipe((x, y))
    expect(lab.readout).to_contain_text(f"Point {row}:")
    expect(lab.readout).to_be_in_viewport(ratio=0.99)
    assert lab.pixels() == untouched
    aside = lab.share(0, 0.03, 0)[0], y
    for start, end, rest in [((x, y), aside, 0), (aside, lab.share(0, 0.03, 0.97), 0.5)]:
        assert lab.changes(lambda start=start, end=end, rest=rest: swipe(start, end, rest=rest))
        expect(lab.readout).to_contain_text(f"Point {row}:")
        assert top(lab) == before

    lab.pick_tool("Add class 1")
    lab.picture.evaluate("frame => frame.scrollIntoView()")
    swipe(lab.share(0, 0.95, 0.05))
    expect(lab.readout).to_contain_text(f"Point {lab.twin.data.rows}: class 1")


def test_a_grip_drags_straight_up(stage, swipe):
    lab = stage.show("flow")
    lab.picture.evaluate("frame => frame.scrollIntoView(false)")
    (x, y), before = lab.grip(0), top(lab)
    swipe((x, y), (x, lab.place(0, 0, 2)[1]))
    expect(lab.number("x₂")).to_have_text("2")
    assert top(lab) == before


def test_a_finger_draws_a_digit_from_the_bottom_up(stage, swipe):
    lab = stage.show("digits")
    before = top(lab)
    swipe(*(lab.share(-1, *point) for point in reversed(SEVEN)))
    expect(lab.status).to_contain_text("It reads your digit as 7")
    assert top(lab) == before
