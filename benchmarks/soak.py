"""The kernel's memory through a minute of wild dragging, and 100 runs of a lab's cell."""

import random
from time import perf_counter

from benchmarks.report import header, row
from benchmarks.stopwatch import running, session, shown

LAB = "from helpers import labs\nlab = labs.playground()\nlab"
MEMORY = "import psutil; print(psutil.Process().memory_info().rss // 2**20, 'MB')"
MATCH = "print(labs.playground(**lab.settings).export('csv') == lab.export('csv'))"


def drag(lab, seconds, dice):
    end, mouse = perf_counter() + seconds, lab.page.mouse
    while perf_counter() < end:
        label = dice.choice(["α", "λ", "epochs", "layer 1", "layer 2"])
        lab.handle(label).hover()
        track = lab.slider(label).locator(".noUi-base").bounding_box()
        mouse.down()
        for _ in range(5):
            mouse.move(track["x"] + dice.random() * track["width"], track["y"], steps=5)
        mouse.up()


def main():
    header("After", "Kernel memory")
    with session() as (server, browser), running(server, browser, LAB, MEMORY, MATCH) as notebook:
        shown(notebook, LAB)
        row("the playground opens", notebook.printed(MEMORY))
        dice = random.Random(0)
        for seconds in (20, 40, 60):
            drag(notebook.lab(LAB), 20, dice)
            notebook.lab(LAB).settle()
            row(f"{seconds} s of dragging", notebook.printed(MEMORY))
        matches = notebook.printed(MATCH)
        for runs in range(1, 101):
            notebook.run(LAB)
            if runs in (10, 50, 100):
                row(f"{runs} runs of its cell", notebook.printed(MEMORY))
        print(f"\nThe last run of the drag matched a fresh lab's: {matches}.", end=" ")
        print(f"Rate-limit warnings: {server.log.count('rate exceeded')}.")
