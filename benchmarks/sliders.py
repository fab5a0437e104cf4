"""The training labs' sliders, beside interact, in real JupyterLab."""

from math import sin
from statistics import median
from time import perf_counter, sleep

from benchmarks.report import header, row, times
from benchmarks.stopwatch import press, rival, running, session, shown

KEYS = (["ArrowRight"] * 2 + ["ArrowLeft"] * 2) * 6  # ends where it began


def pictures_a_second(lab, label, seconds=5):
    track, page = lab.slider(label).locator(".noUi-base").bounding_box(), lab.page
    lab.handle(label).hover()
    page.mouse.down()
    page.evaluate("pictures = []")
    start = perf_counter()
    while (now := perf_counter() - start) < seconds:
        page.mouse.move(track["x"] + track["width"] * (0.4 + 0.35 * sin(6 * now)), track["y"])
        sleep(max(0, now + 1 / 60 - (perf_counter() - start)))
    count = page.evaluate("pictures.length")
    page.mouse.up()
    return count / seconds


def final_pictures(labs, label):
    """Each lab's median delay. They take turns, so that drift is shared."""
    laps = [[press(lab.handle(label), [key])[1] for lab in labs] for key in KEYS]
    return map(median, zip(*laps))


def main():
    header("Lab", "Measure", "Ours", "`interact`", "Gain", "Target")
    with session() as place:
        for name in ("logistic", "network"):
            sources = f"from helpers import labs\nlabs.{name}()", rival(name)
            with running(*place, sources[0]) as first, running(*place, sources[1]) as second:
                labs = shown(first, sources[0]), shown(second, sources[1])
                for label, goal in (("α", 5), ("λ", 5), ("epochs", 6)):
                    ours, theirs = final_pictures(labs, label)
                    gain = times(theirs / ours, theirs / ours >= goal)
                    cells = f"{ours:.0f} ms", f"{theirs:.0f} ms", gain, f"{goal}×"
                    row(name, f"{label} key", *cells)
                ours, theirs = (pictures_a_second(lab, "α") for lab in labs)
                gain = times(ours / theirs, ours >= 5 * theirs)
                row(name, "dragging α", f"{ours:.1f}/s", f"{theirs:.1f}/s", gain, "5×")
