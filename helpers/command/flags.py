"""Check the flags that go to JupyterLab or Voilà, which would ignore a mistyped one."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from traitlets import Bool, Enum, Float, Int, TraitError, TraitType
from traitlets.config import Configurable

from helpers.command.misuse import Misuse

Traits = dict[str, TraitType[Any, Any]]


def known_traits(owner: type[Configurable] = Configurable) -> Traits:
    """Each setting of each imported class, under its flag's name, such as ServerApp.port."""
    own = owner.class_traits(config=True)
    traits = {f"{owner.__name__}.{name}": trait for name, trait in own.items()}
    for heir in owner.__subclasses__():
        traits |= known_traits(heir)
    return traits


def check_flags(
    flags: list[str], switches: Iterable[Any], aliases: dict[Any, Any], traits: Traits
) -> set[str]:
    """Refuse what the server wouldn't understand. Returns the full names of the settings given."""
    given = set()
    for flag, value in pairs(flags):
        name = flag.removeprefix("-").removeprefix("-")
        setting = aliases.get(name, name)
        if name in switches and value is None:
            continue
        if setting in traits:
            check_value(flag, value, traits[setting])
            given.add(setting)
        elif name in switches:
            raise Misuse(f"{flag} takes no value, so {value!r} is out of place. See --help.")
        else:
            near = get_close_matches(name, [*switches, *aliases, *traits], n=1, cutoff=0.7)
            advice = f"Did you mean --{near[0]}?" if near else "See --help."
            raise Misuse(f"This command has no flag {flag}. {advice}")
    return given


def pairs(flags: list[str]) -> Iterator[tuple[str, str | None]]:
    """Each flag with its value, which follows an = or a space."""
    words = list(flags)
    while words:
        word = words.pop(0)
        if not word.startswith("-"):
            raise Misuse(f"{word!r} is out of place. Put quotes around a name that has spaces.")
        flag, equals, value = word.partition("=")
        if equals:
            yield flag, value
        else:
            yield flag, words.pop(0) if words and not words[0].startswith("-") else None


def check_value(flag: str, value: str | None, trait: TraitType[Any, Any]) -> None:
    if value is None:
        raise Misuse(f"{flag} needs a value, as in {flag}=VALUE.")
    if trait.name == "port" and not (value.isdecimal() and int(value) <= 65535):
        raise Misuse(f"{flag} can't be {value!r}. It takes a number up to 65535, such as 9000.")
    if isinstance(trait, Bool | Enum | Float | Int):  # the server judges the other kinds
        try:
            trait.validate(None, trait.from_string(value))
        except (TraitError, ValueError):
            raise Misuse(f"{flag} can't be {value!r}. It takes {trait.info()}.") from None
