import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def browser():
    from tests.browser import CHROMIUM, chromium

    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(
            "Chromium is not on PATH. Install it, or set CHROMIUM to a Chromium or Chrome program."
        )
    with chromium() as browser:
        yield browser


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")
