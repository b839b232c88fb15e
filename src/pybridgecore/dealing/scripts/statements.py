"""Reading a script, from its text or its file."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from pathlib import Path
from typing import Any

from lark import Token

from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.junctions import all_of
from pybridgecore.bidding.language.predicates import ALWAYS, Predicate, not_negative
from pybridgecore.dealing.conditions.facts import held
from pybridgecore.dealing.scripts.expressions import (
    ALTERNATE_COUNTS,
    Expressions,
    length_of,
    located,
    number_of,
)
from pybridgecore.dealing.scripts.script import (
    Action,
    Axis,
    Histogram,
    Length,
    Mean,
    Pages,
    Print,
    Script,
)
from pybridgecore.dealing.scripts.syntax import MAX_LENGTH, Branch, parse
from pybridgecore.errors import FormatError, InputError, ParseError
from pybridgecore.files import FilePath, read_text
from pybridgecore.game import Card, Seat, Suit, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.render.grid import printable_lines

MAX_CELLS = 100_000
_MOST_DEALS, _MOST_POINTS, _LARGEST_BOUND = 10**12, 10_000, 10**9
_ONE_WORD = re.compile(r"[^\s()]+")
# One line that compares nothing, and has a file's ending or a folder.
_LIKE_A_PATH = re.compile(r"[^\n<=>]*\.\w+|[^\n<=>()/\\]*[/\\]\w[^\n<=>()]*")
_MOST_BYTES_A_CHARACTER = 4


def script_of(source: FilePath) -> Script:
    """The script in a file, or in the text given."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"script must be a path or a script's text, not {quoted(source)}")
    if isinstance(source, str) and not os.path.isfile(source) and not _ONE_WORD.fullmatch(source):
        try:
            return _compiled(source, None)
        except FormatError:
            if not _LIKE_A_PATH.fullmatch(source):
                raise
    text = read_text(source, limit=_MOST_BYTES_A_CHARACTER * MAX_LENGTH)
    return _compiled(text, os.fspath(source))


@lru_cache(maxsize=4)
def _compiled(text: str, file: str | None) -> Script:
    statements: Sequence[Any] = parse(text, file).children
    if not statements:
        raise FormatError("the script has no statements", file)
    return _Reader(statements, file).script()


class _Reader:
    """Each rule of the grammar has a method of its name, which takes the rule's parts."""

    def __init__(self, statements: Sequence[Branch], file: str | None) -> None:
        self._file = file
        self._stated: dict[str, Any] = {}
        self._test: Predicate = ALWAYS
        self._predeals: list[Predicate] = []
        self._holders: dict[Card, Seat] = {}
        self._lengths: list[Length] = []
        self._cells = 0
        # A count means the same throughout, wherever it is redefined.
        scales = [each for each in statements if each.data in ("pointcount", "altcount")]
        self._expressions = Expressions(file, dict(map(self._read, scales)))
        for statement in statements:
            self._read(statement)

    def script(self) -> Script:
        name = "the script" if self._file is None else f"the script {Path(self._file).name}"
        predealt = tuple(
            sum(1 << card.index for card, holder in self._holders.items() if holder is seat)
            for seat in Seat
        )
        test = all_of([*self._predeals, self._test])
        return Script(name, test, predealt, tuple(self._lengths), **self._stated)

    def _read(self, tree: Branch) -> Any:
        with located(tree, self._file):
            return getattr(self, f"_{tree.data}")(*tree.children)

    def _naming(self, name: Token, expression: Branch) -> None:
        self._expressions.define(name, expression)

    def _condition(self, expression: Branch) -> None:
        self._test = self._expressions.condition(expression)

    def _limit(self, which: Token, digits: Token) -> None:
        # Of the limits, unlike the other statements, the first counts. 0 is no limit.
        limit = number_of(digits, _MOST_DEALS) or None
        self._stated[str(which)] = self._stated.get(which) or limit

    def _dealer(self, seat: Token) -> None:
        self._stated["dealer"] = Seat.parse(seat)

    def _vulnerable(self, sides: Token) -> None:
        self._stated["vulnerable"] = Vulnerability.parse(sides)

    def _predeal(self, *parts: Branch) -> None:
        for part in parts:
            self._read(part)

    def _cards(self, word: Token, *holdings: Token) -> None:
        seat = Seat.parse(word)
        for card in (Card.parse(each[0] + rank) for each in holdings for rank in each[1:]):
            if card in self._holders:
                raise ParseError(f"{card} is already predealt to {self._holders[card].full_name}")
            self._holders[card] = seat
            self._predeals.append(not_negative(held(seat.index, card), strictly=True))
        if [*self._holders.values()].count(seat) > HAND_SIZE:
            raise ParseError(f"{seat.full_name} is predealt more than {HAND_SIZE} cards")

    def _length(self, suit: Token, seat: Token, digits: Token) -> None:
        cards = number_of(digits, HAND_SIZE)
        self._lengths.append(Length(Seat.parse(seat), Suit.parse(suit[0]), cards))
        excess = length_of(suit, seat).plus(Amount(cards), -1)
        self._predeals += [not_negative(excess.times(sign), strictly=False) for sign in (1, -1)]

    def _pointcount(self, *values: Branch) -> tuple[str, tuple[int, ...]]:
        if len(values) > HAND_SIZE:
            raise ParseError(f"a count has a value for each of at most {HAND_SIZE} ranks")
        return "hcp", tuple(_signed(value, _MOST_POINTS) for value in values)

    def _altcount(self, digits: Token, *values: Branch) -> tuple[str, tuple[int, ...]]:
        name = ALTERNATE_COUNTS[number_of(digits, len(ALTERNATE_COUNTS) - 1)]
        return name, self._pointcount(*values)[1]

    def _action(self, *actions: Branch) -> None:
        self._stated["actions"] = tuple(map(self._read, actions))

    def _layout(self, layout: Token, expression: Branch | None = None) -> Action:
        numbers = () if expression is None else (self._expressions.amount(expression), "\n")
        return Print(str(layout), numbers or ("\n",) * (layout == "printoneline"))

    def _pages(self, *seats: Token) -> Action:
        return Pages(tuple(seat for seat in Seat if seat in map(Seat.parse, seats)))

    def _printes(self, *items: Token | Branch) -> Action:
        amount = self._expressions.amount
        return Print(None, tuple(_text(it) if isinstance(it, str) else amount(it) for it in items))

    def _average(self, label: Token | None, expression: Branch) -> Action:
        return Mean(_text(label), self._expressions.amount(expression))

    def _frequency(self, label: Token | None, *axes: Branch) -> Action:
        histogram = Histogram(_text(label), tuple(map(self._read, axes)))
        self._cells += prod(axis.high - axis.low + 1 for axis in histogram.axes)
        if self._cells > MAX_CELLS:
            raise ParseError(f"a script's frequencies may have at most {MAX_CELLS:,} entries")
        return histogram

    def _axis(self, expression: Branch, *bounds: Branch) -> Axis:
        low, high = (_signed(bound, _LARGEST_BOUND) for bound in bounds)
        if low > high:
            raise ParseError(f"the lower bound, {low}, is above the upper, {high}")
        return Axis(self._expressions.amount(expression), low, high)


def _signed(tree: Branch, largest: int) -> int:
    *minus, digits = tree.children
    return number_of(str(digits), largest) * (-1 if minus else 1)


def _text(token: Token | None) -> str:
    """A label, in which only tabs and line breaks can move a terminal's cursor."""
    if token is not None and token.type == "NEW_LINE":
        return "\n"
    return re.sub(r"[^\t\n]+", lambda run: " ".join(printable_lines(run[0])), (token or "")[1:-1])
