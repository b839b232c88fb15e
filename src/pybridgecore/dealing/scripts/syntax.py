"""A script's text as a tree, or the place and the cause of its first fault."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from pybridgecore.errors import FormatError
from pybridgecore.game.arguments import quoted

Branch = Tree[Token]

MAX_LENGTH = 200_000
ACTIONS = (
    *("printall", "printew", "printpbn", "printcompact", "printoneline", "print", "printes"),
    *("average", "frequency"),
)

_WORD = re.compile(r"\w+|\S")
# What is wanted, by the terminals that would have served. The first that is possible is named.
_WANTED = {
    "CARD": "a card, such as QS or TC",
    "HOLDING": "a suit and its cards, such as SKJT2",
    "SIDES": "none, ns, ew or all",
    "RISK": "nv or vul",
    "CONTRACT": "a contract, such as x3N",
    "NOTRUMP": "a suit or notrump",
    "LAYOUT": "an action, such as printall or average",
    "LIMIT PLUS": "an operator or the next statement",
    "LIMIT": "a statement",
    "RPAR": "')'",
    "_EXACTLY": "'==' (or the word condition, to end the predeal before this)",
    "COLON": "':'",
    "SHAPE": "a shape, such as 54xx or any 4333",
    "NAME": "a number, a name or a function",
    "SEAT": "north, east, south or west",
    "SUIT": "spades, hearts, diamonds or clubs",
    "NUMBER": "a number",
    "LPAR": "'('",
    "COMMA": "','",
}
_UNCLOSED = {"/*": "this comment is never closed", '"': "this label is never closed"}
_ADVICE = {
    "=": ": compare with ==, and give no name that the language uses",
    **dict.fromkeys(ACTIONS, ": actions follow the word action, with commas between them"),
}


def parse(text: str, file: str | None) -> Branch:
    """The statements. Nothing in them is ever run as Python."""
    if len(text) > MAX_LENGTH:
        raise FormatError(f"a script may have at most {MAX_LENGTH:,} characters", file)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        raise _fault(error, text, file) from None


@cache
def _parser() -> Lark:
    grammar = (files(__package__) / "grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


def _fault(error: UnexpectedInput, text: str, file: str | None) -> FormatError:
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    start = (error.token.end_pos if at_end else error.pos_in_stream) or 0  # type: ignore[attr-defined]
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    cause = next((words for mark, words in _UNCLOSED.items() if text.startswith(mark, start)), "")
    if not cause or (isinstance(error, UnexpectedToken) and error.token.type == "TEXT"):
        word = None if at_end else _WORD.match(text, start)
        found = quoted(word[0]) if word else "the end of the script"
        possible = error.interactive_parser.accepts()  # type: ignore[no-untyped-call]
        wanted = (words for names, words in _WANTED.items() if possible.issuperset(names.split()))
        advice = _ADVICE.get(word[0], "") if word else ""
        cause = f"expected {next(wanted, 'a statement')}, not {found}{advice}"
    return FormatError(cause, file, line, column=column)
