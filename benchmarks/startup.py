"""From running the first cell of a new kernel to its first picture."""

from statistics import median

from benchmarks.report import header, row, times
from benchmarks.stopwatch import delays, rival, running, session


def first_picture(place, source):
    with running(*place, source) as notebook:
        notebook.cell(source).locator(".cm-content").click()
        notebook.page.wait_for_timeout(1000)
        notebook.page.keyboard.press("Control+Enter")
        notebook.page.wait_for_timeout(2000)
        return delays(notebook.page)[1]


def main():
    header("Imports and first picture", "Ours", "`interact`", "Gain")
    with session() as place:
        for name in ("logistic", "network"):
            sources = f"from helpers import labs\nlabs.{name}()", rival(name)
            laps = [[first_picture(place, source) for source in sources] for _ in range(3)]
            ours, theirs = map(median, zip(*laps))
            row(name, f"{ours:.0f} ms", f"{theirs:.0f} ms", times(theirs / ours, ours <= theirs))
