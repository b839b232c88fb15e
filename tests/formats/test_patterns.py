"""Our regular expressions mean the same on every supported Python."""

import ast
import re
from pathlib import Path
from re import _parser

import pytest

import pybridgecore as pb

SAFE_TO_POSSESS = {"ANY", "ATOMIC_GROUP", "IN", "LITERAL", "NOT_LITERAL"}


def is_unsafe(part):
    """Before 3.11.5, a possessive repeat of a plain group keeps part of a turn that failed."""
    if not isinstance(part, list | tuple | _parser.SubPattern):
        return False
    if len(part) and part[0] is _parser.POSSESSIVE_REPEAT:
        _, _, body = part[1]
        if len(body) > 1 or str(body[0][0]) not in SAFE_TO_POSSESS:
            return True
    return any(map(is_unsafe, part))


def unsafe_patterns(code):
    for node in ast.walk(ast.parse(code)):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "x" for part in parts)
        if re.search(r"\)(?:[*+?]|\{[0-9,]+\})\+", text):
            try:
                if is_unsafe(_parser.parse(text)):
                    yield text
            except re.error:
                continue


@pytest.mark.parametrize("code", ['"(?:a(?!b))++"', 'f"x|({a}b?){{2,}}+"', '"(?>(?:ab)*+c)*+"'])
def test_the_check_sees_a_possessive_group(code):
    assert list(unsafe_patterns(code))


def test_every_possessive_group_is_atomic():
    for path in Path(pb.__file__).parent.rglob("*.py"):
        assert not list(unsafe_patterns(path.read_text(encoding="utf-8"))), path
