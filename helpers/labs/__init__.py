"""The labs. Call one as the last line of a cell, as in `labs.logistic(alpha=2)`.

This folder is their mechanism. What each one shows is in `lessons/`.
"""

from typing import Any

from helpers import catalogue


def __getattr__(name: str) -> Any:
    # `from helpers.labs import pins` asks here first, while the lessons are still being imported.
    if name.startswith("_") or (catalogue.PACKAGE / "labs" / f"{name}.py").exists():
        raise AttributeError(name)
    if name not in catalogue.labs():
        raise AttributeError(f"There is no lab {name!r}. There are {', '.join(catalogue.labs())}.")
    return catalogue.labs()[name]


def __dir__() -> list[str]:
    return list(catalogue.labs())
