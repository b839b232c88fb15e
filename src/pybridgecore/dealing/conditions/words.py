"""The words of ``where``, in which each word about a hand has a seat: ``north.hcp >= 12``.

The compiler takes a seat's count for a fact, since no set of one hand's cells can settle it.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence

from pybridgecore.bidding import Systems, systems_by_side
from pybridgecore.bidding.filters import lower_case
from pybridgecore.bidding.language import syntax
from pybridgecore.bidding.language.amounts import Amount, public
from pybridgecore.bidding.language.choices import simply
from pybridgecore.bidding.language.compiler import (
    MAX_DEFINITION_DEPTH,
    Language,
    Scope,
    Value,
    strains_in,
    suit_in,
)
from pybridgecore.bidding.language.facts import Fact, shared
from pybridgecore.bidding.language.hand_words import LATER_HAND_WORDS
from pybridgecore.bidding.language.junctions import all_of
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.bidding.language.predicates import Predicate, not_negative
from pybridgecore.bidding.system import table_of
from pybridgecore.dealing.conditions.facts import (
    MAX_DEPTH,
    Held,
    Tricks,
    Worth,
    cccc,
    depth_of,
    held,
)
from pybridgecore.dealing.conditions.naming import named_parts
from pybridgecore.errors import ParseError
from pybridgecore.game import Card, Seat
from pybridgecore.game.arguments import quoted, with_letters
from pybridgecore.game.cards import parse_cards

#: A system's parameters and definitions.
Words = tuple[Mapping[str, float], Mapping[str, str]]

_SEATS = {name.lower(): seat for seat in Seat for name in (seat.full_name, str(seat))}
_HAS = "has"
_HUNDREDTH = 0.01


def deal_condition(
    text: str, *, system: Systems = "standard", seat: Seat | None = None
) -> Predicate:
    """A condition on several hands; or on that of one ``seat``, whose words then stand alone."""
    if not isinstance(text, str):
        example = "hcp >= 12" if seat else "north.hcp >= 12"
        raise ParseError(f"{quoted(text)} is not a condition: write one as in {example!r}")
    tables = [table_of(each) for each in systems_by_side(system)]
    taken = {key.partition("(")[0] for each in tables for key in (*each.params, *each.define)}
    taken.update(LATER_HAND_WORDS)
    own, last = named_parts(lower_case(with_letters(text)), {*_SEATS, _HAS}, taken)
    sides = [(table.params, {**table.define, **own}) for table in tables]
    language = _SeatLanguage(sides[seat.side.index], seat) if seat else _DealLanguage(sides, own)
    try:
        language.check_extents(own)
        test = language.condition(last, Scope())
        if not own or depth_of(test) <= MAX_DEPTH:
            return test
    except RecursionError:
        pass
    raise ParseError(f"with its names written out, it is nested over {MAX_DEPTH} deep")


class _WithoutAuction(Language):
    def __init__(self, words: Words) -> None:
        super().__init__(*words, None)

    def check_extents(self, definitions: Mapping[str, str]) -> None:
        for text in definitions.values():
            self._extent(text, MAX_DEFINITION_DEPTH)

    def _of_auction(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        raise ParseError(f"{name} is about an auction, and this condition describes a deal")


class _SeatLanguage(_WithoutAuction):
    """The words that follow one seat's name."""

    def __init__(self, words: Words, seat: Seat) -> None:
        super().__init__(words)
        self._seat = seat.index

    def word(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        return self._has(arguments) if name == _HAS else self._named(name, arguments, scope)

    def _named(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        if name == _HAS and name not in self._definitions:
            return self._has(arguments)
        return super()._named(name, arguments, scope)

    def _has(self, arguments: Sequence[ast.expr]) -> Value:
        cards = [card for argument in arguments for card in _cards(argument)]
        if not cards:
            raise ParseError("has takes cards, as in east.has('SK')")
        facts = [held(self._seat, card, yes_or_no=True) for card in cards]
        if len(facts) == 1:
            return simply(facts[0])
        return all_of([not_negative(fact, strictly=True) for fact in facts])

    def _of_hand(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
        if name == "tricks":
            return public(shared(Tricks, self._seat, *strains_in(name, arguments, 1, scope)))
        if name == "quality":
            return held(self._seat, Worth(name, suit_in(name, arguments, scope))).times(_HUNDREDTH)
        if name == "cccc":
            strains_in(name, arguments, 0, scope)
            return cccc(self._seat).times(_HUNDREDTH)
        own = super()._of_hand(name, arguments, scope)
        facts: dict[Fact, float] = {
            shared(Held, self._seat, term): weight for term, weight in own.hand.items()
        }
        return own._replace(hand={}, public=facts)


class _DealLanguage(_WithoutAuction):
    """A seat has the words of its side's system. A bare parameter is North-South's."""

    def __init__(self, sides: Sequence[Words], own: Mapping[str, str]) -> None:
        super().__init__(sides[0])
        self._own = {key.partition("(")[0].strip() for key in own}
        self._seats = {seat: _SeatLanguage(sides[seat.side.index], seat) for seat in Seat}

    def _named(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        who, _, word = name.partition(".")
        if word and (seat := _SEATS.get(who.lower())):
            return self._seats[seat].word(word, arguments, scope)
        if name in self._definitions and name not in self._own:
            raise _whose(name)
        return super()._named(name, arguments, scope)

    def _comparison(
        self, operator: type[ast.cmpop], left: ast.expr, right: ast.expr, scope: Scope
    ) -> Predicate:
        seated = isinstance(right, ast.Name) and right.id.lower() in _SEATS
        if seated and operator in (ast.In, ast.NotIn):
            has = self._condition(ast.Call(ast.Attribute(right, _HAS), [left], []), scope)
            return has if operator is ast.In else has.opposite
        return super()._comparison(operator, left, right, scope)

    def _of_hand(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
        who, dot, _ = name.partition(".")
        if dot or name in _SEATS or name == _HAS:
            near = "" if who in _SEATS else did_you_mean(who, [name for name in _SEATS if name[1:]])
            raise ParseError(
                f"cannot read {quoted(name)}: write a seat and a word, as in north.hcp or"
                f" east.has('SK'){near}"
            )
        seated = any(isinstance(each, ast.Name) and each.id in _SEATS for each in arguments)
        if seated or name in ("tricks", "quality", "cccc"):
            raise _whose(name)
        amount = super()._of_hand(name, arguments, scope)
        if amount.hand:
            raise _whose(name)
        return amount


def _whose(name: str) -> ParseError:
    return ParseError(f"say whose {name} it is, with the seat in front: north.{name}")


def _cards(node: ast.expr) -> tuple[Card, ...]:
    match node:
        case ast.Constant(str() as text):
            return parse_cards(text)
    return parse_cards(syntax.name_of(node))
