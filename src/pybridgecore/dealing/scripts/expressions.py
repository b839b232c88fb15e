"""A script's expressions as the dealer's conditions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count, pairwise, permutations
from typing import Any

import numpy as np
from lark import Token

from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.amounts import Amount, public
from pybridgecore.bidding.language.facts import shared
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.bidding.language.predicates import Predicate
from pybridgecore.dealing.conditions.facts import (
    MAX_DEPTH,
    Chance,
    Shapes,
    Tricks,
    Worth,
    cccc,
    depth_of,
    held,
)
from pybridgecore.dealing.odds import LENGTHS
from pybridgecore.dealing.scripts.arithmetic import Arithmetic, Value
from pybridgecore.dealing.scripts.syntax import ACTIONS, Branch
from pybridgecore.errors import FormatError, ParseError
from pybridgecore.game import Card, Contract, Seat, Strain
from pybridgecore.game.arguments import quoted
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.scoring.scales import IMP_STEPS

#: The counts ``pt0`` to ``pt9``, by their other names.
ALTERNATE_COUNTS = ("ten", "jack", "queen", "king", "ace", "top2", "top3", "top4", "top5", "c13")

# Each count is a word of the bidding language, or a scale from the ace down.
_COUNTS: dict[str, str | tuple[int, ...]] = {
    "hcp": "hcp",
    "loser": "losers",
    "control": (2, 1),
    "c13": (6, 4, 2, 1),
    **{name: (0,) * above + (1,) for above, name in enumerate(ALTERNATE_COUNTS[4::-1])},
    **{f"top{ranks}": (1,) * ranks for ranks in range(2, 6)},
}
_OTHER_WORDS = ("and", "or", "not", "shape", "hascard", "condition", "action", "produce")
_LARGEST = 2**31
_TOO_DEEP = f"this is nested over {MAX_DEPTH} deep, with its names written out"


class Expressions:
    """Compiles one script's expressions. ``scales`` has the counts that it has redefined.

    Each rule of the grammar has a method of its name, which takes the rule's parts.
    """

    def __init__(self, file: str | None, scales: Mapping[str, tuple[int, ...]]) -> None:
        self._file, self._counts = file, {**_COUNTS, **scales}
        self._names: dict[str, Value] = {}
        self._arithmetic, self._chances, self._depth = Arithmetic(), count(), 0

    def define(self, name: Token, tree: Branch) -> None:
        """Give a name to an expression."""
        with located(name, self._file):
            if name in self._names:
                raise ParseError(f"{quoted(str(name))} is already defined")
        self._names[str(name)] = self._value(tree)

    def condition(self, tree: Branch) -> Predicate:
        """That an expression is not 0."""
        with located(tree, self._file):
            return self._arithmetic.truth(self._value(tree))

    def amount(self, tree: Branch) -> Amount:
        """An expression as a number."""
        with located(tree, self._file):
            return self._arithmetic.number(self._value(tree))

    def _value(self, tree: Branch) -> Value:
        with located(tree, self._file):
            self._depth += 1
            if self._depth > MAX_DEPTH:
                raise ParseError(_TOO_DEEP)
            rule: Callable[..., Value] = getattr(self, f"_{tree.data}")
            value = _shallow(rule(*tree.children))
            self._depth -= 1
            return value

    def _choice(self, *parts: Branch) -> Value:
        return self._arithmetic.choice(*map(self._value, parts))

    def _either(self, *parts: Branch) -> Value:
        return self._arithmetic.joined([*map(self._value, parts)], every=False)

    def _both(self, *parts: Branch) -> Value:
        return self._arithmetic.joined([*map(self._value, parts)], every=True)

    def _chain(self, first: Branch, *rest: Any) -> Value:
        value = self._value(first)
        for operator, operand in zip(rest[::2], rest[1::2], strict=True):
            value = _shallow(self._arithmetic.apply(operator, value, self._value(operand)))
        return value

    _equality = _order = _sum = _product = _chain

    def _negation(self, operand: Branch) -> Value:
        return self._arithmetic.truth(self._value(operand)).opposite

    def _negative(self, _sign: Token, operand: Branch) -> Value:
        return self._arithmetic.apply("-", Amount(), self._value(operand))

    def _number(self, digits: Token) -> Value:
        return self._arithmetic.apply("+", Amount(), Amount(number_of(digits, _LARGEST)))

    def _name(self, name: Token) -> Value:
        if name not in self._names:
            words = [*self._names, *_COUNTS, *ACTIONS, *_OTHER_WORDS]
            alike = [word for word in words if word.lower() == name.lower()]
            near = f"; did you mean {alike[0]!r}?" if alike else did_you_mean(name, words)
            raise ParseError(f"{quoted(str(name))} is not defined above{near}")
        return self._names[name]

    def _suit_length(self, suit: Token, seat: Token) -> Value:
        return length_of(suit, seat)

    def _count(self, word: Token, seat: Token, suit: Token | None = None) -> Value:
        name = ALTERNATE_COUNTS[int(word[2])] if word[:2] == "pt" else word.removesuffix("s")
        scale, index = self._counts[name], None if suit is None else _strain(suit)
        what = Term(scale, index) if isinstance(scale, str) else Worth(scale, index)
        return held(_seat(seat), what)

    def _hascard(self, seat: Token, card: Token) -> Value:
        return self._arithmetic.truth(held(_seat(seat), Card.parse(card[::-1])))

    def _shape(self, seat: Token, *parts: Token | Branch) -> Value:
        marks = np.zeros(len(LENGTHS), np.bool_)
        for sign, part in pairwise(["+", *parts]):
            if not isinstance(part, str):
                with located(part, self._file):
                    marks[_matching(*part.children)] = sign != "-"
        return self._arithmetic.truth(held(_seat(seat), Shapes(marks.tobytes())))

    def _cccc(self, seat: Token) -> Value:
        return cccc(_seat(seat))

    def _quality(self, seat: Token, suit: Token) -> Value:
        return held(_seat(seat), Worth("quality", _strain(suit)))

    def _tricks(self, seat: Token, strain: Token) -> Value:
        return public(shared(Tricks, _seat(seat), _strain(strain)))

    def _score(self, risk: Token, bid: Token, tricks: Branch) -> Value:
        contract = Contract(int(bid[1]), bid[2], Seat.NORTH)
        vulnerable = "All" if risk == "vul" else "None"
        scores = [contract.score(made, vulnerable=vulnerable) for made in range(HAND_SIZE + 1)]
        steps = [(made, more - less) for made, (less, more) in enumerate(pairwise(scores), 1)]
        return self._stairs(self._value(tricks), scores[0], steps)

    def _imps(self, points: Branch) -> Value:
        steps = [(at, 1) for step in IMP_STEPS for at in (1 - step, step)]
        return self._stairs(self._value(points), -len(IMP_STEPS), steps)

    def _rnd(self, limit: Branch) -> Value:
        chance = public(shared(Chance, next(self._chances)))
        return self._arithmetic.apply("%", chance, self._value(limit))

    def _stairs(self, value: Value, lowest: int, steps: Sequence[tuple[int, int]]) -> Value:
        """A number that rises by so much as the value reaches each step."""
        apply = self._arithmetic.apply
        total: Value = Amount(lowest)
        for at, rise in steps:
            total = apply("+", total, apply("*", Amount(rise), apply(">=", value, Amount(at))))
        return total


@contextmanager
def located(part: Branch | Token, file: str | None) -> Iterator[None]:
    """Give a fault the place of this part of the script, unless it has a nearer one."""
    try:
        yield
    except ParseError as error:
        place = part if isinstance(part, Token) else part.meta
        raise FormatError(str(error), file, place.line, column=place.column) from None


def number_of(digits: str, largest: int) -> int:
    """The number that some digits spell."""
    if len(digits := digits.lstrip("0") or "0") > len(str(largest)) or int(digits) > largest:
        raise ParseError(f"a number here may be at most {largest:,}")
    return int(digits)


def length_of(suit: str, seat: str) -> Amount:
    """A seat's length in a suit."""
    return held(_seat(seat), Term("length", _strain(suit)))


def _seat(word: str) -> int:
    return Seat.parse(word).index


def _strain(word: str) -> int:
    return Strain.parse(word[0]).index


@lru_cache(maxsize=1024)
def _matching(any_order: Any, pattern: Any) -> Any:
    """Which shapes fit ``54xx``, which runs from spades down."""
    wanted = [-1 if mark == "x" else int(mark) for mark in reversed(pattern)]
    orders = np.array([*set(permutations(wanted))] if any_order else [wanted])[:, None]
    fits = ((orders == LENGTHS) | (orders < 0)).all(axis=2).any(axis=0)
    if not fits.any():
        raise ParseError(f"no hand of 13 cards has the shape {pattern}")
    return fits


def _shallow(value: Value) -> Value:
    nodes = value.public if isinstance(value, Amount) else [value]
    if max(map(depth_of, nodes), default=0) > MAX_DEPTH:
        raise ParseError(_TOO_DEEP)
    return value
