import json
import re
import time
from urllib.request import urlopen

import pytest
from jupyter_client.session import Session
from websocket import create_connection

from tests.browser import serve


def round_trip(socket):
    """Seconds until the last of the kernel's three small answers."""
    request = Session().msg("kernel_info_request") | {"channel": "shell"}
    start, answers = time.perf_counter(), 0
    socket.send(json.dumps(request, default=str))
    while answers < 3:
        answers += json.loads(socket.recv())["parent_header"].get("msg_id") == request["msg_id"]
    return time.perf_counter() - start


@pytest.mark.slow
@pytest.mark.parametrize("present", [False, True])
def test_small_messages_are_not_held_back(tmp_path, present):
    with serve(tmp_path, present) as server:
        token = f"?token={server.token}"
        start = (server.url, None) if present else (f"{server.root}/api/kernels{token}", b"{}")
        with urlopen(*start) as reply:
            kernel = re.search(r'"(?:kernelId|id)": "([\w-]{36})"', reply.read().decode())[1]
        address = f"{server.root}/api/kernels/{kernel}/channels{token}".replace("http", "ws", 1)
        socket = create_connection(address, timeout=30)
        laps = sorted([round_trip(socket) for _ in range(60)][20:])
        socket.close()
    assert laps[10] < 0.035  # a message that is held back waits 40 ms or more
