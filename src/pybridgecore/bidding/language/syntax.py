"""Parsing a condition's text into a tree. Nothing in it is ever run."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from functools import lru_cache

from pybridgecore.errors import ParseError
from pybridgecore.game.arguments import quoted
from pybridgecore.kernels.collector import collector_paused

MAX_LENGTH = 1000
MAX_DEPTH = 40

_COMPARISONS = {ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn}
# Python's own parser warns about some stray characters and about a digit glued to a word.
_STRAY = re.compile(r"""[^A-Za-z0-9_ .,()'"<>=!+*/:-]""")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_GLUED = re.compile(r"(?<![\w.])[0-9.]*[0-9]\.?[A-Za-z]\w*")
_ADVICE = "write comparisons joined by and, or and not, as in 15 <= hcp <= 17 and balanced"


def parse(text: str) -> ast.expr:
    """The tree of an expression that uses only the permitted constructs."""
    return _read(text)[0]


@lru_cache(maxsize=8192)
def extent(text: str) -> tuple[int, tuple[str, ...]]:
    """How many nodes an expression has, and each use of a name in it."""
    return _read(text)[1:]


def names_in(text: str) -> frozenset[str]:
    """The names that an expression mentions; none if it is empty."""
    return frozenset(extent(text)[1] if text else ())


# Trees are large, and each object that is kept lengthens the garbage collector's pauses.
@lru_cache(maxsize=256)
def _read(text: str) -> tuple[ast.expr, int, tuple[str, ...]]:
    if len(text) > MAX_LENGTH:
        raise ParseError(f"a condition may have at most {MAX_LENGTH:,} characters")
    line = " ".join(text.split())
    if stray := _STRAY.search(line) or _GLUED.search(_QUOTED.sub("''", line)):
        raise ParseError(f"cannot read {quoted(stray[0])} in {quoted(line)}: {_ADVICE}")
    try:
        # Some Pythons, such as 3.11.7, fail here if a finaliser lets another thread parse.
        with collector_paused():
            tree = ast.parse(line, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ParseError(f"cannot read {quoted(line)}: {_ADVICE}") from None
    size, named, layer = 0, [], [tree]
    for _ in range(MAX_DEPTH):
        size, below = size + len(layer), list[ast.expr]()
        for node in layer:
            if isinstance(node, ast.Name | ast.Attribute):
                named.append(node)
            elif (parts := _parts(node)) is None:
                raise ParseError(f"{quoted(line)} is not in the language of conditions: {_ADVICE}")
            elif parts:
                below += parts
                if isinstance(node, ast.Compare | ast.Call):
                    vars(node)["source"] = line[node.col_offset : node.end_col_offset]
        if not (layer := below):
            return tree, size, tuple(map(name_of, named))
    raise ParseError(f"a condition may be nested at most {MAX_DEPTH} deep")


def _parts(node: ast.expr) -> Sequence[ast.expr] | None:
    """The expressions directly inside another, or None if it is not permitted."""
    match node:
        case ast.Constant():
            return ()
        case ast.Compare() if _COMPARISONS.issuperset(map(type, node.ops)):
            return node.left, *node.comparators
        case ast.Call(keywords=[]):
            return node.func, *node.args
        case ast.BoolOp():
            return node.values
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()):
            return node.left, node.right
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            return (node.operand,)
        case ast.IfExp():
            return node.test, node.body, node.orelse
        case ast.Tuple():
            return node.elts
    return None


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
