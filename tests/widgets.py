"""Reach a lab as its user does: through what is on the page."""

import re
from base64 import b64decode
from datetime import datetime
from html import unescape

import ipywidgets as widgets
import numpy as np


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


def status(lab):
    return words(lab.page.status)


def picture(lab):
    return lab.page.image.value


def upload(lab, content, name="pets.csv"):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
    lab.upload.button.value = [file | {"content": memoryview(content)}]


def table(header="height,width,depth,kind", kinds=("cat", "dog"), seed=0):
    sizes = np.random.default_rng(seed).normal(size=(40, 3)).round(2)
    rows = [f"{a + 4 * (k % 2):.2f},{b},{c},{kinds[k % 2]}" for k, (a, b, c) in enumerate(sizes)]
    return "\n".join([header, *rows]).encode()
