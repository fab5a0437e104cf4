"""A lab and its settings as the query of a link, such as lab=network&alpha=2.

A link's values reach a lab only as numbers, switches and menu choices, which the controls check.
"""

import os
from typing import Any
from urllib.parse import parse_qsl, urlencode

from helpers import catalogue
from helpers.labs.controls import Menu, Slider, Switch
from helpers.labs.subject import Subject

LONGEST = 2000
NOT_OURS = ("token", "theme", "voila-", "utm_", "fbclid", "gclid")  # servers and mail add these


def address(subject: Subject) -> str:
    """Without a page to point to, only the query."""
    name = next(name for name, one in catalogue.labs().items() if one.subject is type(subject))
    words = {n: _written(value) for n, value in ({"lab": name} | subject.for_a_link()).items()}
    return f"{_page()}?{urlencode(words, safe=',')}"


def parts(query: str) -> dict[str, str]:
    """From a query, or a whole link."""
    if len(query) > LONGEST:
        raise ValueError(f"It is over {LONGEST:,} letters long.")
    pairs = parse_qsl(query.rpartition("?")[2].partition("#")[0], keep_blank_values=True)
    return {name: text for name, text in pairs if not name.startswith(NOT_OURS)}


def arguments(subject: type[Subject], given: dict[str, str]) -> dict[str, Any]:
    """For the call that opens the lab."""
    found: dict[str, Any] = {}
    for name, text in given.items():
        if name == "show":
            found[name] = list(filter(None, text.split(",")))
        elif name in subject.link_words:
            found[name] = text
        elif isinstance(control := subject.controls.get(name), Slider | Menu | Switch):
            found[name] = _value(control, text)
        else:
            raise ValueError(f"This lab has no setting {name[:40]!r}.")
    return found


def _page() -> str:
    """The site and Voilà each tell their kernels where they are."""
    if os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return "http://{SERVER_NAME}:{SERVER_PORT}{SCRIPT_NAME}".format_map(os.environ)
    return os.environ.get("BACKPROP_COURSE_LAB_PAGE", "")


def _written(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


def _value(control: Slider | Menu | Switch, text: str) -> Any:
    """What can't be read stays text, for the control to refuse."""
    if isinstance(control, Switch):
        return {"true": True, "1": True, "false": False, "0": False}.get(text.lower(), text[:40])
    try:
        numbers = tuple(map(float, text.split(",")))
    except ValueError:
        return text[:40]
    return numbers if len(numbers) > 1 else numbers[0]
