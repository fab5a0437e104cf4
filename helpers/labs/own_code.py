"""A learner's function as source code, with everything from their notebook that it uses."""

import ast
import inspect
import sys
from textwrap import dedent
from typing import Any

import numpy as np


def own_code(names: dict[str, Any]) -> str:
    definitions: dict[str, str] = {}
    for name, value in names.items():
        _define(name, value, definitions)
    return "\n\n".join(definitions.values())


def _define(name: str, value: Any, definitions: dict[str, str]) -> None:
    if name not in definitions:
        definitions[name] = ""  # so that a function which calls itself ends the search
        try:
            code = _import(name, value) or _source(name, value, definitions)
        except (OSError, SyntaxError, TypeError, ValueError):
            code = f"# Define your own {name} here. The lab could not copy it from your notebook."
        del definitions[name]
        definitions[name] = code  # after what it uses


def _import(name: str, value: Any) -> str:
    if inspect.ismodule(value):
        return f"import {value.__name__} as {name}"
    # NumPy 1 doesn't say where functions such as exp are from.
    home, own_name = getattr(value, "__module__", None) or "numpy", getattr(value, "__name__", "")
    is_installed = home.partition(".")[0] in ("helpers", "numpy", *sys.stdlib_module_names)
    if is_installed and getattr(sys.modules.get(home), own_name, None) is value:
        return f"from {home} import {own_name}" + f" as {name}" * (name != own_name)
    return ""


def _source(name: str, value: Any, definitions: dict[str, str]) -> str:
    if isinstance(value, np.ndarray | np.generic):
        _define("np", np, definitions)
        return f"{name} = np.array({_literal(value.tolist())})"
    if not inspect.isfunction(value):
        return f"{name} = {_literal(value)}"
    function = inspect.unwrap(value)
    source = _lambda(function) if function.__name__ == "<lambda>" else inspect.getsource(function)
    tree = ast.parse(source := dedent(source).rstrip())
    compile(tree, name, "exec")  # `nonlocal` works only inside the function that made this one
    known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    for used in _outside_names(tree):
        if used in known:
            _define(used, known[used], definitions)
    if function.__name__ == "<lambda>":
        return f"{name} = {source}"
    return source + f"\n\n{name} = {function.__name__}" * (name != function.__name__)


def _literal(value: Any) -> str:
    ast.literal_eval(repr(value))
    return repr(value)


def _lambda(function: Any) -> str:
    """Python finds only the lines that hold a lambda, so pick it out of them."""
    tree = ast.parse("".join(inspect.findsource(function)[0]))
    line = function.__code__.co_firstlineno
    (found,) = (n for n in ast.walk(tree) if isinstance(n, ast.Lambda) and n.lineno == line)
    return ast.unparse(found)


def _outside_names(tree: ast.AST) -> list[str]:
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return [name.id for name in names if name.id not in own]
