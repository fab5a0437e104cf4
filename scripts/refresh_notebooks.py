"""Run the lessons and store their outputs, with a still picture for each lab.

Name some notebooks to refresh only those.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from helpers.command.stills import keep_stills
from helpers.paths import NOTEBOOKS

for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.execute(cwd=path.parent)
    keep_stills(notebook)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    print(path.name)
