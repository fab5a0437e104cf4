"""A mistake: its name, what to tell the learner, and the evidence that singles it out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from helpers.checker.calling import Function
from helpers.checker.source import Edit
from helpers.checker.trial import Trial


@dataclass(frozen=True)
class Repair:
    """Mended versions of a wrong answer, each with a detail for the message. One must be right."""

    attempts: Callable[[Trial], Iterable[tuple[Function, str]]]


@dataclass(frozen=True)
class Sign:
    """Something that a wrong answer was seen to do. It may return a detail for the message."""

    seen: Callable[[Trial], object]


@dataclass(frozen=True)
class RightOnly:
    """The answer is right on the cases that this accepts, and not on all the others."""

    accepts: Callable[..., bool]


class Mistake:
    """Any one piece of evidence is enough. `{}` in the message stands for its detail.

    The commonest evidence is an Edit, {old text: new text}, which puts the mistake into the
    solution. The answer must then give the same results as the edited solution.
    """

    def __init__(self, name: str, message: str, *evidence: Edit | Repair | Sign | RightOnly):
        self.name, self.message = name, message
        self.edits = [one for one in evidence if isinstance(one, dict)]
        self.repairs = [one.attempts for one in evidence if isinstance(one, Repair)]
        self.signs = [one.seen for one in evidence if isinstance(one, Sign)]
        self.scopes = [one.accepts for one in evidence if isinstance(one, RightOnly)]

    def told(self, detail: object = "") -> dict[str, str]:
        return {self.name: self.message.replace("{}", detail if isinstance(detail, str) else "")}
