"""Conditions on a whole deal, in which each word about a hand has a seat: ``north.hcp >= 12``.

The compiler takes a seat's count for a fact, since no set of one hand's cells can settle it.
The dealer reads the finished tree.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence

from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language import syntax
from pybridgecore.bidding.language.amounts import Amount, public
from pybridgecore.bidding.language.choices import Choice, simply
from pybridgecore.bidding.language.compiler import Language, Scope, Value
from pybridgecore.bidding.language.facts import Fact, shared
from pybridgecore.bidding.language.junctions import AllOf, Junction, all_of
from pybridgecore.bidding.language.names import did_you_mean
from pybridgecore.bidding.language.predicates import Known, Predicate, not_negative
from pybridgecore.errors import ParseError
from pybridgecore.game import Card, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import parse_cards

#: A system's parameters and definitions.
Words = tuple[Mapping[str, float], Mapping[str, str]]

_SEATS = {name.lower(): seat for seat in Seat for name in (seat.full_name, str(seat))}
_HAS = "has"


class Held(Fact):
    """A term of one seat's hand, or whether it has a card. No auction can read it."""

    def __init__(self, seat: int, what: Term | Card) -> None:
        self.seat, self.what = seat, what


class _WithoutAuction(Language):
    def __init__(self, words: Words) -> None:
        super().__init__(*words, None)

    def _of_auction(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        raise ParseError(f"{name} is about an auction, and this condition describes a deal")


class _SeatLanguage(_WithoutAuction):
    """The words that follow one seat's name."""

    def __init__(self, words: Words, seat: Seat) -> None:
        super().__init__(words)
        self._seat = seat

    def word(self, name: str, arguments: Sequence[ast.expr]) -> Value:
        if name != _HAS:
            return self._named(name, arguments, Scope())
        cards = [card for argument in arguments for card in _cards(argument)]
        if not cards:
            raise ParseError("has takes cards, as in east.has('SK')")
        facts = [public(shared(Held, self._seat.index, card), yes_or_no=True) for card in cards]
        if len(facts) == 1:
            return simply(facts[0])
        return all_of([not_negative(fact, strictly=True) for fact in facts])

    def _of_hand(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
        own = super()._of_hand(name, arguments, scope)
        facts: dict[Fact, float] = {
            shared(Held, self._seat.index, term): weight for term, weight in own.hand.items()
        }
        return own._replace(hand={}, public=facts)


class DealLanguage(_WithoutAuction):
    """A seat has the words of its side's system. A bare parameter is North-South's."""

    def __init__(self, sides: Sequence[Words]) -> None:
        super().__init__(sides[0])
        self._seats = {seat: _SeatLanguage(sides[seat.side.index], seat) for seat in Seat}

    def _named(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        who, _, word = name.partition(".")
        if word and (seat := _SEATS.get(who.lower())):
            return self._seats[seat].word(word, arguments)
        if name in self._definitions:
            raise _whose(name)
        return super()._named(name, arguments, scope)

    def _comparison(
        self, operator: type[ast.cmpop], left: ast.expr, right: ast.expr, scope: Scope
    ) -> Predicate:
        seated = isinstance(right, ast.Name) and right.id.lower() in _SEATS
        if seated and operator in (ast.In, ast.NotIn):
            held = self._condition(ast.Call(ast.Attribute(right, _HAS), [left], []), scope)
            return held if operator is ast.In else held.opposite
        return super()._comparison(operator, left, right, scope)

    def _of_hand(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
        who, dot, _ = name.partition(".")
        if dot or name in _SEATS or name == _HAS:
            near = "" if who in _SEATS else did_you_mean(who, [name for name in _SEATS if name[1:]])
            raise ParseError(
                f"cannot read {quoted(name)}: write a seat and a word, as in north.hcp or"
                f" east.has('SK'){near}"
            )
        if any(isinstance(each, ast.Name) and each.id in _SEATS for each in arguments):
            raise _whose(name)
        amount = super()._of_hand(name, arguments, scope)
        if amount.hand:
            raise _whose(name)
        return amount


def seats_in(test: Predicate) -> frozenset[int]:
    """The indexes of the seats that a condition asks about."""
    seen: set[Predicate | Fact] = set()
    waiting: list[Predicate | Fact] = [test]
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            if isinstance(node, Junction):
                waiting += node.parts
            elif isinstance(node, Known):
                waiting += node.amount.public
            elif isinstance(node, Choice):
                waiting += [node.test, *node.yes.public, *node.no.public]
    return frozenset(node.seat for node in seen if isinstance(node, Held))


def cards_required(test: Predicate) -> Iterator[tuple[int, Card]]:
    """The seats and cards without which a condition plainly fails."""
    for part in test.parts if isinstance(test, AllOf) else [test]:
        if isinstance(part, Known) and len(part.amount.public) == 1 and part.needed > 0:
            (fact,) = part.amount.public
            if isinstance(fact, Held) and isinstance(fact.what, Card):
                yield fact.seat, fact.what


def _whose(name: str) -> ParseError:
    return ParseError(f"say whose {name} it is, with the seat in front: north.{name}")


def _cards(node: ast.expr) -> tuple[Card, ...]:
    match node:
        case ast.Constant(str() as text):
            return parse_cards(text)
    return parse_cards(syntax.name_of(node))
