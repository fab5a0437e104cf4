"""A taught function's text: as `solution` shows it, and edited to make a mistake."""

import ast
import inspect
from collections.abc import Sequence
from functools import cache
from textwrap import dedent
from types import CodeType

from helpers.checker.calling import Function

Edit = dict[str, str]  # old text -> new text, wherever the solution or its helpers have it


def without_annotations(function: Function) -> str:
    source = dedent(inspect.getsource(function))
    for node in ast.walk(tree := ast.parse(source)):
        if isinstance(node, ast.AnnAssign):
            source = source.replace(f": {ast.unparse(node.annotation)} =", " =")
    definition = tree.body[0]
    assert isinstance(definition, ast.FunctionDef)
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    header = f"def {definition.name}({ast.unparse(definition.args)}):\n"
    return header + source.partition(":\n")[2]


@cache
def editable_text(function: Function) -> str:
    """The function and those of its module that it calls, without comments or wrapped lines."""
    texts, waiting = {}, [function]
    while waiting:
        tree = ast.parse(without_annotations(found := waiting.pop()))
        texts[found] = ast.unparse(tree) + "\n"
        names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
        for other in map(function.__globals__.get, names):
            is_helper = inspect.isfunction(other) and other.__module__ == function.__module__
            if is_helper and other not in texts:
                waiting.append(other)  # type: ignore[arg-type]
    return "\f".join(texts.values())


def edited(function: Function, edits: Sequence[Edit]) -> Function | None:
    """The function with these edits made. None if one edit removes text that the next needs."""
    text = original = editable_text(function)
    for edit in edits:
        if any(old in original and old not in text for old in edit):
            return None
        for old, new in edit.items():
            text = text.replace(old, new)
    names = dict(function.__globals__)
    for definition in text.split("\f"):
        exec(_compiled(definition), names)
    return names[function.__name__]


@cache
def _compiled(definition: str) -> CodeType:
    return compile(definition, "<edited solution>", "exec")
