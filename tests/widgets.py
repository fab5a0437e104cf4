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
    return lab.page.canvas.scene


def upload(lab, content, name="pets.csv"):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
    lab.upload.button.value = [file | {"content": memoryview(content)}]


def table(header="height,width,depth,kind", kinds=("cat", "dog"), seed=0):
    sizes = np.random.default_rng(seed).normal(size=(40, 3)).round(2)
    rows = [f"{a + 4 * (k % 2):.2f},{b},{c},{kinds[k % 2]}" for k, (a, b, c) in enumerate(sizes)]
    return "\n".join([header, *rows]).encode()


def written(lab):
    """The words in the picture."""
    return [thing["words"] for thing in lab.picture.scene.things if thing["kind"] == "text"]


def panel(lab, number):
    """The picture's panels that have axes or the like, in the order of their drawing."""
    regions = lab.picture.scene.readable + lab.picture.scene.draggable
    return list({region.panel[1:]: region.panel for region in regions}.values())[number]


def report(lab, *events):
    """As the browser does."""
    lab.page.canvas._handle_custom_msg({"events": list(events)}, [])


def hover(lab, where, x, y):
    x, y = where.to_pixels(x, y)
    report(lab, {"kind": "move", "x": x, "y": y})
    return lab.page.canvas.reading["words"]


def drag(lab, where, *places):
    """With one place, a click."""
    kinds = ["down", *["move"] * len(places[1:]), "up"]
    for kind, place in zip(kinds, [*places, places[-1]]):
        x, y = where.to_pixels(*place)
        report(lab, {"kind": kind, "x": x, "y": y})
