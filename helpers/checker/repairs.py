"""Ways to mend an answer without its source, to see whether that makes it right."""

import dis
from collections.abc import Collection, Iterator
from itertools import product
from types import CodeType, FunctionType
from typing import Any

from helpers.checker.calling import Function
from helpers.checker.mistake import Repair
from helpers.checker.operations import Replacement, watching
from helpers.checker.trial import Trial


def at_one(symbol: str, *replacements: Replacement, sizes: Collection[int] = ()) -> Repair:
    """Try each replacement wherever the answer combines two arrays with this symbol.

    With `sizes`, only where one of the arrays has one of those sizes.
    """

    def attempts(trial: Trial) -> Iterator[tuple[Function, str]]:
        found = [one for one in trial.operations if one.symbol == symbol and one.joins_arrays]
        if sizes:
            found = [one for one in found if any(n in sizes for shape in one.shapes for n in shape)]
        # The steps after a clash were never seen, and its line may repeat the same mistake.
        targets = {one.place: one.line for one in found}
        targets |= {one.line: one.line for one in found if one.failed}
        for (target, line), replacement in product(targets.items(), replacements):
            yield watching(trial.answer, [], {(symbol, target): replacement}), line

    return Repair(attempts)


def notebook_names(answer: Function) -> dict[str, Any]:
    """The notebook's functions and variables that the answer reads."""
    if not isinstance(answer, FunctionType):
        return {}
    inner = [part for part in answer.__code__.co_consts if isinstance(part, CodeType)]
    steps = [step for code in (answer.__code__, *inner) for step in dis.get_instructions(code)]
    names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    return {name: answer.__globals__[name] for name in names if name in answer.__globals__}


def calling_instead(answer: Function, name: str, stand_in: Function) -> Function:
    """A copy of the answer for which `name` means another function. The notebook is untouched."""
    names = answer.__globals__ | {name: stand_in}
    return FunctionType(answer.__code__, names, None, answer.__defaults__, answer.__closure__)
