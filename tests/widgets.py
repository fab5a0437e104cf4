"""Reach a lab as its user does: through what is on the page."""

import re
from base64 import b64decode
from html import unescape

import ipywidgets as widgets


def find(widget, kind):
    inside = [found for child in getattr(widget, "children", ()) for found in find(child, kind)]
    return [widget, *inside] if isinstance(widget, kind) else inside


def click(lab, label):
    (button,) = (b for b in find(lab.widget, widgets.Button) if b.description == label)
    button.click()


def words(html_widget):
    return unescape(re.sub("<[^>]*>", " ", html_widget.value)).strip()


def download(lab, label):
    click(lab, label)
    return b64decode(re.search(r'base64,([^"]+)', lab.downloads.link.value)[1])
