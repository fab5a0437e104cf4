"""A misuse ends the command with a sentence, not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class Misuse(SystemExit):
    """Python prints its sentence, and exits with status 1."""


@contextmanager
def starting(server: str, flags: list[str]) -> Iterator[None]:
    """A server can choke on a flag's value in many ways, such as an address that isn't ours."""
    try:
        yield
    except Exception as error:
        if "--debug" in flags:
            raise
        reason = str(error).rstrip(".") or type(error).__name__
        raise Misuse(
            f"{server} couldn't start: {reason}. Check your flags, or add --debug to see more."
        ) from None
