"""Parsing a condition's text into a tree. Nothing in it is ever run."""

from __future__ import annotations

import ast
import re
from functools import lru_cache

from pybridgecore.errors import ParseError
from pybridgecore.game.arguments import quoted

MAX_LENGTH = 1000
MAX_DEPTH = 40

_NODES = (
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.IfExp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.Name, ast.Attribute, ast.Call, ast.Constant, ast.Tuple, ast.Load),
)
# Python's own parser warns about some stray characters and about a digit glued to a word.
_STRAY = re.compile(r"""[^A-Za-z0-9_ .,()'"<>=!+*/:-]""")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_GLUED = re.compile(r"(?<![\w.])[0-9.]*[0-9]\.?[A-Za-z]\w*")
_ADVICE = "write comparisons joined by and, or and not, as in 15 <= hcp <= 17 and balanced"


@lru_cache(maxsize=8192)
def parse(text: str) -> ast.expr:
    """The tree of an expression that uses only the permitted constructs."""
    if len(text) > MAX_LENGTH:
        raise ParseError(f"a condition may have at most {MAX_LENGTH:,} characters")
    line = " ".join(text.split())
    if stray := _STRAY.search(line) or _GLUED.search(_QUOTED.sub("''", line)):
        raise ParseError(f"cannot read {quoted(stray[0])} in {quoted(line)}: {_ADVICE}")
    try:
        tree = ast.parse(line, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ParseError(f"cannot read {quoted(line)}: {_ADVICE}") from None
    layer: list[ast.AST] = [tree]
    for _ in range(MAX_DEPTH):
        if not all(isinstance(node, _NODES) for node in layer):
            raise ParseError(f"{quoted(line)} is not in the language of conditions: {_ADVICE}")
        for node in layer:
            if isinstance(node, ast.Compare | ast.Call):
                vars(node)["source"] = line[node.col_offset : node.end_col_offset]
        layer = [child for node in layer for child in ast.iter_child_nodes(node)]
        if not layer:
            return tree
    raise ParseError(f"a condition may be nested at most {MAX_DEPTH} deep")


@lru_cache(maxsize=8192)
def names_in(text: str) -> frozenset[str]:
    """The names that an expression mentions; none if it is empty."""
    return frozenset(extent(text)[1] if text else ())


@lru_cache(maxsize=8192)
def extent(text: str) -> tuple[int, tuple[str, ...]]:
    """How many nodes an expression has, and each use of a name in it."""
    size, names, waiting = 0, [], [parse(text)]
    while waiting:
        node, size = waiting.pop(), size + 1
        if isinstance(node, ast.Name | ast.Attribute):
            names.append(name_of(node))
        else:
            waiting += [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return size, tuple(names)


def source_of(node: ast.expr) -> str:
    """The text of a comparison or a call that was parsed; for any other node, nothing."""
    return str(getattr(node, "source", ""))


def name_of(node: ast.expr) -> str:
    """The name, such as ``hcp`` or ``partner.hcp``, that a node spells."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    raise ParseError(f"{quoted(ast.unparse(node))} is not a name or a number")
