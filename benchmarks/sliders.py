"""The training labs' sliders, beside interact, in real JupyterLab."""

from math import sin
from statistics import median
from time import perf_counter, sleep

from benchmarks.report import header, row, times
from benchmarks.stopwatch import LISTEN, press, rival, running, session, shown
from tests.browser import LiveLab, new_page

KEYS = (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 2  # ends where it began
TABLE = """import numpy as np
from helpers import datasets, labs
X = np.random.default_rng(0).normal(size=(5000, 8))
y = 1 * (np.sin(2 * X[:, 0]) + X[:, 1] > 0)
labs.playground(datasets.Dataset(X, y, list("abcdefgh"), ["no", "yes"]))"""


def sweep(page, place, seconds=4):
    """Pictures a second, while the mouse is pressed and swings about a place: x, y and how far."""
    x, y, reach = place
    page.mouse.down()
    page.evaluate("pictures = []")
    start = perf_counter()
    while (now := perf_counter() - start) < seconds:
        page.mouse.move(x + reach * sin(6 * now), y)
        sleep(max(0, now + 1 / 60 - (perf_counter() - start)))
    count = page.evaluate("pictures.length")
    page.mouse.up()
    page.wait_for_timeout(1000)
    return count / seconds


def dragging_alpha(lab):
    track = lab.slider("α").locator(".noUi-base").bounding_box()
    place = track["x"] + 0.4 * track["width"], track["y"] + track["height"] / 2
    lab.handle("α").hover()
    return sweep(lab.page, (*place, 0.35 * track["width"]))


def point_on(lab):
    """Feel along the plane until the read-out names a point."""
    box = lab.picture.bounding_box()
    for step in range(200):
        x, y = box["x"] + 130 + 9 * (step % 18), box["y"] + 60 + 17 * (step // 18)
        lab.page.mouse.move(x, y)
        lab.page.wait_for_timeout(40)
        if lab.readout.inner_text().startswith("Point"):
            return x, y, 40
    raise LookupError("no point")


def readout_delay(lab):
    """ms from a move of the mouse to the words for its new place."""
    box, page = lab.picture.bounding_box(), lab.page
    lab.readout.evaluate("""words => {
        window.laps = [];
        addEventListener('pointermove', move => { window.moved = move.timeStamp; }, true);
        const watcher = new MutationObserver(() => laps.push(performance.now() - moved));
        watcher.observe(words, {childList: true});
    }""")
    for step in range(30):
        page.mouse.move(box["x"] + 80 + 7 * step, box["y"] + 150)
        page.wait_for_timeout(100)
    return median(page.evaluate("laps"))


def final_pictures(labs, label):
    """Each lab's median delay. They take turns, so that drift is shared."""
    laps = [[press(lab.handle(label), [key])[1] for lab in labs] for key in KEYS]
    return list(map(median, zip(*laps)))


def unforeseen(lab):
    """A typed α, which the lab has neither seen before nor trained ahead for."""
    number, laps = lab.slider("α").locator(".widget-readout"), []
    usual = float(number.inner_text())
    for turn in range(7, -1, -1):
        number.fill(f"{usual * (1 + turn / 100):g}")
        laps.append(press(number, ["Enter"])[1])
    return median(laps[:-1])


def beside_interact(name, labs):
    for label, goal in (("α", 5), ("λ", 5), ("epochs", 6)):
        ours, theirs = final_pictures(labs, label)
        measures = {f"{label} key": ours}
        if label == "α":
            measures["α typed"] = unforeseen(labs[0])
        for measure, ours in measures.items():
            gain = times(theirs / ours, theirs / ours >= goal)
            row(name, measure, f"{ours:.0f} ms", f"{theirs:.0f} ms", gain, f"{goal}×")
    point = sweep(labs[0].page, point_on(labs[0]))
    labs[0].button("Reset").click()
    ours, theirs = map(dragging_alpha, labs)
    for measure, rate in (("dragging α", ours), ("dragging a point", point)):
        gain = times(rate / theirs, rate >= 5 * theirs)
        row(name, measure, f"{rate:.1f}/s", f"{theirs:.1f}/s", gain, "5×")


def alone(name, lab):
    keys = [f"{final_pictures([lab], label)[0]:.0f} ms" for label in ("α", "epochs")]
    waits = [f"{wait(lab):.0f} ms" for wait in (unforeseen, readout_delay)]
    row(name, *keys, *waits, f"{dragging_alpha(lab):.1f}/s")


def main():
    header("Lab", "Measure", "Ours", "`interact`", "Gain", "Target")
    with session() as place:
        for name in ("logistic", "network"):
            sources = f"from helpers import labs\nlabs.{name}()", rival(name)
            with running(*place, sources[0]) as first, running(*place, sources[1]) as second:
                beside_interact(name, (shown(first, sources[0]), shown(second, sources[1])))
        print()
        header("Lab", "α key", "epochs key", "α typed", "Read-out", "Dragging α")
        others = {"playground": "from helpers import labs\nlabs.playground()", "5,000 rows": TABLE}
        for name, source in others.items():
            with running(*place, source) as notebook:
                alone(name, shown(notebook, source))
    with session(present=True) as (server, browser):
        page = new_page(browser, 1920, 1080)
        page.goto(f"{server.url}&lab=network")
        (lab := LiveLab(page.locator(".lab"))).settle()
        page.evaluate(LISTEN)
        alone("network, projected at 1920 × 1080", lab)
