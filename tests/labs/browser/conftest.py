import pytest

from tests.browser import Notebook, new_page, serve
from tests.labs.browser.stage import JupyterLab, Projector


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="package")
def projector_server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("projector"), present=True) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    opened = []

    def open_notebook(name, *sources, **screen):
        if sources:
            server.write(name, *sources)
        opened.append(Notebook(new_page(browser, **screen), server, name))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.fixture(scope="module", params=["JupyterLab", "projector"])
def stage(request, browser, server, projector_server):
    """A module's tests share one page, whose screen the module's SCREEN may describe."""
    page, errors = new_page(browser, **getattr(request.module, "SCREEN", {})), []
    page.on("pageerror", lambda error: "blob:" in (error.stack or "") and errors.append(error))
    is_projector = request.param == "projector"
    stage = Projector(page, projector_server) if is_projector else JupyterLab(page, server)
    yield stage
    stage.close()
    assert errors == []  # anywidget loads painter.js from a blob
