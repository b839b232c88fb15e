"""A condition's own names, as in ``fit = n.spades + s.spades; fit >= 8``."""

import re
from collections.abc import Collection

from pybridgecore.bidding.language.names import BUILT_IN, heading
from pybridgecore.errors import ParseError
from pybridgecore.game.arguments import MAX_TEXT, quoted

_HEADING = r"\w+ *(?:\([\w, ]*\) *)?"
_NAMING = re.compile(rf"({_HEADING})=(?!=)(.*)")
_HAS_NAMES = re.compile(rf"(?:^|[;\n])\s*+{_HEADING}=(?!=)")
_OPERATOR = r"\b(?:and|or|if|else|in)\b|[-+*/<>=,]"
_GOES_ON, _CARRIES_ON = re.compile(rf"(?:{_OPERATOR}|\bnot)$"), re.compile(_OPERATOR)
_WORD = re.compile(r"""'[^']*'|"[^"]*"|\w+""")


def named_parts(
    text: str, reserved: Collection[str], taken: Collection[str]
) -> tuple[dict[str, str], str]:
    """The definitions by their headings, and the condition that ends the text.

    A name that the system has ``taken`` is respelt, so that the system's own words keep theirs.
    """
    if len(text) > MAX_TEXT:
        raise ParseError(f"a condition and its names may have at most {MAX_TEXT:,} characters")
    if not _HAS_NAMES.search(text):
        return {}, text
    *namings, last = _statements(text)
    definitions, spellings = {}, dict[str, str]()
    for statement in namings:
        if not (found := _NAMING.fullmatch(statement)):
            raise ParseError(f"{quoted(statement)} names nothing: only the last line is tested")
        name = heading(found[1])[0]
        if name in BUILT_IN or name in reserved or name in spellings:
            raise ParseError(f"{name} already has a meaning: choose another name")
        spellings[name], definitions[found[1]] = name + "_" * (name in taken), found[2]
    if _NAMING.fullmatch(last):
        raise ParseError(f"{quoted(last)} is no condition: to compare, write ==")

    def respelt(part: str) -> str:
        return _WORD.sub(lambda word: spellings.get(word[0], word[0]), part).strip()

    return {respelt(key): respelt(body) for key, body in definitions.items()}, respelt(last)


def _statements(text: str) -> list[str]:
    """A semicolon ends a statement. So does a line's end, unless more must or does follow."""
    statements: list[str] = []
    for part in text.split(";"):
        for place, line in enumerate(filter(None, map(str.strip, part.splitlines()))):
            before = statements[-1] if place else ""
            is_open = before.count("(") > before.count(")") or _GOES_ON.search(before)
            if before and (is_open or _CARRIES_ON.match(line)):
                statements[-1] += f" {line}"
            else:
                statements.append(line)
    return statements
