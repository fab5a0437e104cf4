"""The site from a cold start, beside a bare JupyterLite, and its α beside the installed course's.

SITE_FOLDER names a site that is already built.
"""

import gzip
import json
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from benchmarks.report import header, row, times
from benchmarks.stopwatch import LISTEN, press, running, session, shown
from helpers.command.site import downloads
from helpers.command.site.lite import KERNEL_FILES
from tests.browser import NOTEBOOK, LiveLab, new_page
from tests.site.hosting import SUB_FOLDER, Lesson, hosted, put_site

LESSON, LAB = "02_logistic_regressor.ipynb", "from helpers import labs\nlabs.logistic()"
KEYS = ["ArrowLeft"] * 4 + ["ArrowRight"] * 4


def build_bare(folder: Path, work: Path):
    """JupyterLite as it comes, with the wheels that its kernel asks for served beside it."""
    pyodide = work / "lite/static/pyodide"
    shutil.copytree(downloads.npm_package(f"pyodide@{PYODIDE_VERSION}", work), pyodide)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages = lock["packages"]
    jedi = f"jedi=={packages['jedi']['version']}"
    pip = sys.executable, "-m", "pip", "download", "--dest=wheels", jedi, "six"
    downloads.run("download jedi", *pip, inside=work)
    for wheel in downloads.wheels(work):
        name, version, *_ = wheel.name.split("-")
        name = name.replace("_", "-")
        entry = packages.setdefault(name, packages["six"] | {"name": name, "imports": []})
        digest = sha256(wheel.read_bytes()).hexdigest()
        entry.update(version=version, file_name=wheel.name, sha256=digest)
        shutil.copy(wheel, pyodide)
    packages["ipython"]["depends"].append("ipython-pygments-lexers")
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))

    (work / "lite/files").mkdir()
    kernel = {"kernelspec": {"name": "python", "display_name": "Python"}}
    cells = [nbformat.v4.new_code_cell("print('Ready' * 2)")]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=kernel), work / "lite/files/a.ipynb"
    )
    page = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    (work / "lite/jupyter-lite.json").write_text(json.dumps(page))
    flags = "--apps=lab", "--ignore-sys-prefix", f"--output-dir={folder}"
    lite = (
        "-m",
        "jupyterlite_core",
        "build",
        f"--LiteBuildConfig.federated_extensions={KERNEL_FILES}",
    )
    downloads.run("build JupyterLite", sys.executable, *lite, *flags, inside=work / "lite")


def cold_start(browser, host, address, awaited, cells=()):
    """Seconds until `awaited` shows, with cells run as soon as they can be, and MB under gzip."""
    page = new_page(browser)
    host.asked.clear()
    start = perf_counter()
    page.goto(address)
    if cells:
        page.wait_for_function(f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.isReady")
    for text in cells:
        page.evaluate(
            f"""text => {{
                const notebook = {NOTEBOOK}.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(
                    ({{model}}) => model.type == 'code' && model.sharedModel.source.includes(text));
                jupyterapp.commands.execute('notebook:run-cell');
            }}""",
            text,
        )
    page.wait_for_function("awaited => document.querySelector(awaited)", arg=awaited)
    seconds = perf_counter() - start
    page.context.close()
    files = filter(Path.is_file, set(host.asked))
    return seconds, sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def starts(browser, host):
    bare = host.url.replace(SUB_FOLDER, "bare") + "lab/index.html?path=a.ipynb"
    lesson = f"{host.url}course/lab/index.html?path=notebooks/{LESSON}"
    visits = {
        "bare JupyterLite, a print": (bare, ".jp-OutputArea-output", ["print"]),
        "lesson 2, its first lab": (lesson, ".lab-frame canvas", ["import", "labs."]),
        "`lab.html`, the playground": (f"{host.url}lab.html?lab=playground", ".lab-frame canvas"),
    }
    laps = [[cold_start(browser, host, *visit) for visit in visits.values()] for _ in range(3)]
    results = [list(map(median, zip(*own))) for own in zip(*laps)]
    header("Cold start", "Time", "Of bare (at most 1.3×)", "Compressed (at most 25 MB)")
    for name, (seconds, size) in zip(visits, results):
        ratio = seconds / results[0][0]
        megabytes = f"{size:.1f} MB" + " **missed**" * (size > 25)
        row(name, f"{seconds:.1f} s", times(ratio, ratio <= 1.3), megabytes)


def alpha(server, browser, host):
    lesson = Lesson(new_page(browser), host.url, LESSON)
    lesson.page.evaluate(LISTEN)
    on_site = LiveLab(lesson.execute(LAB).locator(".lab"))
    on_site.settle()
    with running(server, browser, LAB) as notebook:
        labs = on_site, shown(notebook, LAB)
        header("α in the logistic lab", "Site", "Installed", "Ratio (at most 2×)")
        # A lab trains the next steps while it is idle. A new λ before each key forestalls that.
        for name, is_fresh in (("the next step", False), ("a run from scratch", True)):
            laps = [[alpha_delay(lab, key, is_fresh) for lab in labs] for key in KEYS]
            ours, theirs = map(median, zip(*laps))
            row(
                name, f"{ours:.0f} ms", f"{theirs:.0f} ms", times(ours / theirs, ours <= 2 * theirs)
            )


def alpha_delay(lab, key, is_fresh):
    if is_fresh:
        press(lab.handle("λ"), ["ArrowRight"])
    return press(lab.handle("α"), [key])[1]


def main():
    with TemporaryDirectory() as root, TemporaryDirectory() as work:
        put_site(Path(root))
        build_bare(Path(root, "bare"), Path(work))
        with hosted(Path(root)) as host, session() as (server, browser):
            starts(browser, host)
            print()
            alpha(server, browser, host)
