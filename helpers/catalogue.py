"""Finds the lessons' labs and exercises, so that `labs` and `checker` need name no lesson."""

from functools import cache
from importlib import import_module
from typing import Any

from helpers.paths import PACKAGE


@cache
def labs() -> dict[str, Any]:
    """Each lab's class by its name in `labs.…`, in the order of the course."""
    return {name: lab for found in _in_each_lesson("labs") for name, lab in found.LABS.items()}


@cache
def exercises() -> dict[str, Any]:
    """Each Exercise by its key, in the order of the course."""
    return {one.key: one for found in _in_each_lesson("exercises") for one in found.EXERCISES}


def _in_each_lesson(module: str) -> list[Any]:
    files = sorted(PACKAGE.glob(f"lessons/*/{module}.py"))
    return [import_module(f"helpers.lessons.{file.parent.name}.{module}") for file in files]
