"""The two places where a lab is shown, and how a test finds its way in the lab's picture."""

from itertools import product
from uuid import uuid4

from playwright.sync_api import expect

from helpers import catalogue
from tests.browser import LiveLab, Notebook, next_frame
from tests.widgets import hover, panel, report

QUICKER = {"digits": {"epochs": 1}}  # with the same layout
SEVEN = [(0.25, 0.2), (0.75, 0.2), (0.45, 0.85)]  # a stroke on the digits lab's pad
ROOM = """el => ({
    kind: 'room',
    width: el.clientWidth,
    height: getComputedStyle(el).flexGrow == 0 ? 0 : el.clientHeight,
})"""


class JupyterLab(Notebook):
    def __init__(self, page, server):
        server.write(name := f"{uuid4().hex}.ipynb", "pass", "'room to scroll'" + "\n" * 60)
        super().__init__(page, server, name)
        self.command("application:toggle-left-area")

    def show(self, name):
        return MappedLab(self.open_lab(f"{name}()").root, name)


class Projector:
    def __init__(self, page, server):
        self.page, self._used = page, set()
        page.goto(server.url)

    def show(self, name):
        if name in self._used:  # the view keeps a lab as it was left, until a reload
            self.page.reload()
            self._used.clear()
        self._used.add(name)
        subject, lab = catalogue.labs()[name].subject, LiveLab(self.page.locator(".lab"))
        self.page.locator(".projector > .widget-dropdown select").select_option(label=subject.name)
        expect(lab.picture).to_have_accessible_name(subject.title)
        return MappedLab(lab.root, name)

    def close(self):
        self.page.context.close()


class Map:
    """Its twin is the same lab in the test's own process, which knows where everything is drawn."""

    def __init__(self, name):
        self.twin = catalogue.labs()[name](**QUICKER.get(name, {})).set()

    def frame_box(self):
        raise NotImplementedError

    def on_screen(self, x, y):
        """From the Scene's pixels to the window's."""
        box = self.frame_box()
        zoom = box["width"] / self.twin.picture.scene.width
        return box["x"] + zoom * float(x), box["y"] + zoom * float(y)

    def place(self, number, x, y):
        """Where the window shows this place of a panel."""
        return self.on_screen(*panel(self.twin, number).to_pixels(x, y))

    def share(self, number, across, down):
        """The same, for shares of the panel's width and height."""
        where = panel(self.twin, number).spanning((0, 1), (1, 0))
        return self.on_screen(*where.to_pixels(across, down))

    def spot(self, words):
        """A place whose read-out has these words: if possible, the middle of a panel."""
        shares = (0.5, 0.3, 0.4, 0.6, 0.7)
        for across, down, (where, _) in product(shares, shares, self.twin.picture.scene.readable):
            whole = where.spanning((0, 1), (1, 0))
            if words in hover(self.twin, whole, across, down):
                return self.on_screen(*whole.to_pixels(across, down))
        raise LookupError(words)

    def grip(self, number):
        left, top, width, height = self.twin.picture.scene.grips[number]
        return self.on_screen(left + width / 2, top + height / 2)


class MappedLab(LiveLab, Map):
    def __init__(self, root, name):
        LiveLab.__init__(self, root)
        Map.__init__(self, name)
        self.fit()

    def fit(self):
        for _ in range(3):  # one to lay out the page, one to notice, and one to report it
            next_frame(self.page)
        self.settle()
        report(self.twin, self.root.locator(".lab-picture").evaluate(ROOM))

    def frame_box(self):
        return self.picture.bounding_box()

    def drag(self, start, *places):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for place in places:
            self.page.mouse.move(*place, steps=3)
        self.page.mouse.up()

    def open_drawer(self, name, button_inside):
        if not self.button(button_inside).is_visible():
            self.button(name).click()
        expect(self.button(button_inside)).to_be_visible()
        self.fit()

    def pick_tool(self, name):
        self.open_drawer("Points", "Blank plane")
        assert self.changes(self.button(name).click)  # the hint under the picture
