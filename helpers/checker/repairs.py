"""Ways to mend an answer without its source, to see whether that makes it right."""

from collections.abc import Collection, Iterator
from itertools import product
from types import FunctionType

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


def functions_called(answer: Function) -> dict[str, Function]:
    """The notebook's other functions that the answer names."""
    if not isinstance(answer, FunctionType):
        return {}
    inner = [part for part in answer.__code__.co_consts if hasattr(part, "co_names")]
    names = [name for code in (answer.__code__, *inner) for name in code.co_names]
    found = {name: answer.__globals__.get(name) for name in names}
    return {name: one for name, one in found.items() if isinstance(one, FunctionType)}


def calling_instead(answer: Function, name: str, stand_in: Function) -> Function:
    """A copy of the answer for which `name` means another function. The notebook is untouched."""
    names = answer.__globals__ | {name: stand_in}
    return FunctionType(answer.__code__, names, None, answer.__defaults__, answer.__closure__)
