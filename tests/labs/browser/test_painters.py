"""painter.js and plots/files.py paint the same Scene alike."""

from base64 import b64decode, b64encode
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties, findfont
from PIL import Image, ImageChops, ImageFilter

from helpers import catalogue, labs
from helpers.labs.canvas import Canvas
from helpers.plots import files
from helpers.plots.layout import Key, cells
from helpers.plots.panel import OUTLINES
from helpers.plots.scene import WIDTH, Scene
from tests.browser import new_page

LABS = catalogue.labs()
DENSITY = 3
# The blur in pixels, and the most that a colour may then differ, out of 255.
# matplotlib sets a mark on a whole pixel, and spaces letters a little differently.
SHAPES, WORDS = (1, 75), (2, 60)
PAINT = """async ({source, json, base64}) => {
    const address = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
    const bytes = new DataView(Uint8Array.from(atob(base64), c => c.charCodeAt(0)).buffer);
    const el = document.body.appendChild(document.createElement('div'));
    const {default: painter} = await import(address);
    const close = await new Promise(painted => {
        const get = name => ({scene: {json, bytes}})[name];
        const model = {get, on() {}, send: () => painted(end)};
        const end = painter().render({model, el});
    });
    const png = el.querySelector('canvas').toDataURL().split(',')[1];
    close();
    el.remove();
    return png;
}"""


@pytest.fixture(scope="module")
def page(browser):
    """A blank page, whose Arial is matplotlib's own font."""
    page, faces = new_page(browser, WIDTH, density=DENSITY), ""
    for weight in ("normal", "bold"):
        font = Path(findfont(FontProperties(family="DejaVu Sans", weight=weight))).read_bytes()
        faces += f"""@font-face {{
            font-family: Arial; font-weight: {weight}; size-adjust: {files.NARROWER:.0%};
            src: url(data:font/ttf;base64,{b64encode(font).decode()});
        }}"""
    page.set_content(f"<style>body {{ margin: 0; overflow: hidden }} {faces}</style>")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => null)")
    yield page
    page.context.close()


def in_the_browser(page, scene):
    packed = scene.packed()
    given = {"json": packed["json"], "base64": b64encode(packed["bytes"]).decode()}
    return b64decode(page.evaluate(PAINT, given | {"source": str(Canvas._esm)}))


def on_paper(png, blur):
    picture = Image.open(BytesIO(png)).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture.convert("RGB").reduce(DENSITY).filter(ImageFilter.GaussianBlur(blur))


def unlikeness(page, scene, mistake=dict):
    """Above 1, they differ. A mistake changes each thing on its way to the browser."""
    worst = []
    for is_text, (blur, most) in [(False, SHAPES), (True, WORDS)]:
        things = [thing for thing in scene.things if (thing["kind"] == "text") == is_text]
        screen = in_the_browser(page, replace(scene, things=list(map(mistake, things))))
        file = files.export(replace(scene, things=things), "png", DENSITY)
        difference = ImageChops.difference(on_paper(screen, blur), on_paper(file, blur))
        worst.append(np.max(difference) / most)
    return max(worst)


def scene_of(make):
    lab = make(**{"epochs": 50} if "epochs" in make.subject.controls else {}).set()
    lab.subject.draw(scene := Scene())
    return scene


@pytest.mark.parametrize("make", LABS.values(), ids=LABS)
def test_a_lab_looks_the_same_on_screen_and_in_a_file(page, make):
    assert unlikeness(page, scene_of(make)) < 1


def test_so_does_every_shape_of_mark(page):
    keys = [Key(shape, shape=shape, hollow=hollow) for shape in OUTLINES for hollow in (0, 1)]
    cells(scene := Scene(), [WIDTH], keys=[keys], height=10)
    assert unlikeness(page, scene) < 1


MISTAKES = {
    "flipped image": ("pixels", lambda pixels: pixels[::-1]),
    "no dashes": ("dashes", lambda dashes: ()),
    "round marks": ("outline", lambda outline: outline[:0]),
    "marks upside down": ("outline", lambda outline: -outline),
    "text 3 px low": ("at", lambda at: (at[0], at[1] + 3)),
    "text not centred": ("align", lambda align: "left"),
    "text not upright": ("upright", lambda upright: False),
}


@pytest.mark.parametrize(("field", "change"), MISTAKES.values(), ids=MISTAKES)
def test_a_painters_mistake_would_be_seen(page, field, change):
    def mistake(thing):
        return thing | {field: change(thing[field])} if field in thing else thing

    assert unlikeness(page, scene_of(labs.playground), mistake) > 1
