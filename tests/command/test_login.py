"""Neither server gives anything to a visitor who lacks the token."""

import json
import re
from http.client import HTTPConnection
from urllib.parse import quote

import pytest

from tests.browser import new_page, serve

pytestmark = pytest.mark.slow

# Jupyter runs this as a settings file. It adds a careless route, and writes down every route.
SPY = """
import json, tornado.web, tornado.httpserver

def patterns(router):
    for rule in router.rules:
        if hasattr(rule.target, "rules"):
            yield from patterns(rule.target)
        else:
            yield rule.matcher.regex.pattern

def initialize(server, app, *arguments, real=tornado.httpserver.HTTPServer.initialize, **keywords):
    careless = ("/careless/(.*)", tornado.web.StaticFileHandler, {"path": HOME})
    app.default_router.rules[0].target.rules.insert(0, tornado.web.url(*careless))
    with open(HOME + "/routes.json", "w") as file:
        json.dump(list(patterns(app.default_router)), file)
    real(server, app, *arguments, **keywords)

tornado.httpserver.HTTPServer.initialize = initialize
"""


@pytest.fixture(scope="module", params=["study", "present"])
def server(request, tmp_path_factory):
    home, present = tmp_path_factory.mktemp(request.param), request.param == "present"
    for folder in (home, home / "my course é/notebooks", home / "JUPYTER_CONFIG_DIR"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "x.svg").write_text("<svg>private</svg>")
    spy = folder / ("voila.py" if present else "jupyter_server_config.py")
    spy.write_text(f"HOME = {ascii(str(home))}{SPY}")
    with serve(home, present) as server:
        yield server


def ask(server, path, method="GET", **headers):
    connection = HTTPConnection(server.root.removeprefix("http://"), timeout=30)
    connection.request(method, quote(path, safe="/?="), headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read(), reply.getheader("Location")


def addresses(pattern):
    """Addresses that fit a route's pattern, with a file's name in place of its groups."""
    for filling in ("", "x.svg", "notebooks/x.svg", "/notebooks/x.svg", "a-b-c-d-e", "restart"):
        address = pattern.strip("^$")
        while "(" in address:
            address = re.sub(r"\([^()]*\)[?*]?", filling, address)
        yield "/" + address.replace("/?", "").replace("\\", "").lstrip("/")


def test_every_route_refuses_a_stranger(server):
    patterns = json.loads((server.home / "routes.json").read_text())
    assert len(patterns) > 10 and any("voila/files" in pattern for pattern in patterns)
    paths = {path for pattern in patterns for path in addresses(pattern)} - {"/login", "/logout"}
    for path in sorted(paths):
        for method, query in [("GET", ""), ("GET", "?token=wrong"), ("HEAD", "")]:
            assert ask(server, path + query, method)[:2] in [(403, b""), (405, b"")], path
        status, body, onward = ask(server, path, Accept="text/html")
        assert not body and (status == 405 or onward.startswith("/login?")), path


def test_a_route_that_checks_nothing_still_needs_the_token(server):
    assert ask(server, "/careless/x.svg")[0] == 403
    assert ask(server, f"/careless/x.svg?token={server.token}")[1] == b"<svg>private</svg>"


def test_the_login_page_takes_the_token(browser, server):
    page = new_page(browser)
    page.goto(f"{server.root}/careless/x.svg")
    page.locator("#password_input").fill(server.token)
    page.locator("#login_submit").click()
    page.wait_for_url("**/careless/x.svg")
    assert "private" in page.content()
    page.context.close()
