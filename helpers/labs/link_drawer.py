"""The Link drawer: the address that opens this lab alone, on the settings that it has now."""

from html import escape

import ipywidgets as widgets

from helpers.labs import links
from helpers.labs.page import Page
from helpers.labs.subject import Subject

NO_PAGE = "Put this after the address of the projector view, or of a course site's lab.html:"


class LinkDrawer:
    def __init__(self, page: Page, subject: Subject) -> None:
        self._subject, self.words = subject, widgets.HTML()
        self._drawer = page.add_drawer("Link", self.words)
        self._drawer.observe(page.guarded(lambda _: self.follow()), "value")

    def follow(self) -> None:
        if not self._drawer.value:  # closed, it costs a drag nothing
            return
        try:
            link = escape(links.address(self._subject))
        except ValueError as error:
            self.words.value = escape(str(error))
            return
        anchor = f'This lab alone, on these settings: <a href="{link}" target="_blank">{link}</a>'
        self.words.value = f"{NO_PAGE}<pre>{link}</pre>" if link.startswith("?") else anchor
