"""Times pictures inside the page: from the key going down to the pixels being there."""

from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from uuid import uuid4

from helpers.labs.controls import ALPHAS, EPOCHS, LAMBDAS
from helpers.paths import COURSE
from tests.browser import LiveLab, Notebook, chromium, new_page, serve

LISTEN = """() => {
    window.pictures = [];
    addEventListener('keydown', key => { window.pressed = key.timeStamp; pictures = []; }, true);
    document.addEventListener('load', async ({target}) => {
        if (target.tagName != 'IMG') return;
        await target.decode().catch(() => null);
        pictures.push(performance.now());
    }, true);
    document.addEventListener('lab-painted', ({target}) => {
        target.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1);  // wait for it
        pictures.push(performance.now());
    });
}"""


def rival(lab):
    path = f"import sys; sys.path.append({str(COURSE)!r})"
    return (
        f"{path}\nfrom benchmarks.textbook import show\nshow({lab!r}, {[ALPHAS, LAMBDAS, EPOCHS]})"
    )


@contextmanager
def session(present=False):
    with TemporaryDirectory() as home, serve(Path(home), present) as server, chromium() as browser:
        yield server, browser


@contextmanager
def running(server, browser, *cells):
    """A new notebook in a new kernel, with the stopwatch listening."""
    name = f"{uuid4().hex}.ipynb"
    server.write(name, *cells)
    notebook = Notebook(new_page(browser), server, name)
    notebook.page.evaluate(LISTEN)
    yield notebook
    notebook.close()


def shown(notebook, source):
    lab = LiveLab(notebook.run(source).locator(".jp-OutputArea").first)
    lab.root.locator(".lab-frame, img").wait_for()
    notebook.page.wait_for_timeout(1000)
    return lab


def delays(page):
    """ms from the last key press to the first and to the final picture."""
    page.wait_for_timeout(400)  # asking sooner would take the processor from what is timed
    page.wait_for_function("pictures.length && !document.querySelector('.lab [aria-busy=true]')")
    page.wait_for_timeout(100)
    return page.evaluate("[pictures[0] - pressed, pictures.at(-1) - pressed]")


def press(control, keys):
    """The median delays over some key presses."""
    control.focus()
    laps = []
    for key in keys:
        control.page.keyboard.press(key)
        laps.append(delays(control.page))
    return [median(column) for column in zip(*laps)]
