"""The training labs' sliders, beside interact, in real JupyterLab."""

from math import sin
from time import perf_counter, sleep

from benchmarks.report import header, row, times
from benchmarks.stopwatch import press, rival, running, session, shown

KEYS = (["ArrowRight"] * 2 + ["ArrowLeft"] * 2) * 4  # ends where it began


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


def measure(server, browser, source):
    with running(server, browser, source) as notebook:
        lab = shown(notebook, source)
        finals = [press(lab.handle(label), KEYS)[1] for label in ("α", "λ", "epochs")]
        return finals, pictures_a_second(lab, "α")


def main():
    header("Lab", "Measure", "Ours", "`interact`", "Gain", "Target")
    with session() as place:
        for name in ("logistic", "network"):
            ours, our_rate = measure(*place, f"from helpers import labs\nlabs.{name}()")
            theirs, their_rate = measure(*place, rival(name))
            for label, a, b, goal in zip(("α", "λ", "epochs"), ours, theirs, (3, 3, 4)):
                gain = times(b / a, b / a >= goal)
                row(name, f"{label} key", f"{a:.0f} ms", f"{b:.0f} ms", gain, f"{goal}×")
            gain = times(our_rate / their_rate, our_rate >= 3 * their_rate)
            row(name, "dragging α", f"{our_rate:.1f}/s", f"{their_rate:.1f}/s", gain, "3×")
