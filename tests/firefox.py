"""Drives Firefox through WebDriver BiDi, since Playwright needs a build of its own."""

import json
import re
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import websocket

from tests.browser import PATIENCE, program

FIREFOX = program("FIREFOX", "firefox-esr", "firefox")
NO_CALLS_HOME = {
    "network.dns.disabled": True,  # this machine's own address needs no look-up
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}
ENTER = "\ue007"


def until(find):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := find()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return found


@contextmanager
def launched(home: Path):
    downloads = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,  # it would take the focus
    }
    lines = (
        f"user_pref({json.dumps(one)[1:-1]});\n" for one in (NO_CALLS_HOME | downloads).items()
    )
    (home / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
    with open(home / "log", "w") as log:
        process = subprocess.Popen([FIREFOX, *flags], stdout=log, stderr=log)
    try:
        address = until(lambda: re.search(r"ws://\S+", (home / "log").read_text()))[0]
        options = {"suppress_origin": True, "timeout": PATIENCE / 1000}
        with closing(websocket.create_connection(f"{address}/session", **options)) as socket:
            yield Firefox(socket, home)
    finally:
        process.terminate()
        process.wait(30)


class Firefox:
    def __init__(self, socket, downloads):
        self._socket, self.downloads = socket, downloads
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        size = {"width": 1280, "height": 1000}
        self._ask("browsingContext.setViewport", viewport=size, **self._tab)

    def go_to(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        wrapped = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        answer = self._ask(
            "script.evaluate", expression=wrapped, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return until(lambda: self.evaluate(expression))

    def point_at(self, place):
        self._perform("pointer", [_move(place)])

    def drag(self, start, *places):
        """With one place, a click."""
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [_move(start), down, *map(_move, places), up])

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform("key", keys)

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", actions=[source], **self._tab)

    def _ask(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]


def _move(place):
    return {"type": "pointerMove", "x": round(place[0]), "y": round(place[1])}
