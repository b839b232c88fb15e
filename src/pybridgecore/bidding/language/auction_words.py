"""What a condition can ask about the auction, which all four players know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

from pybridgecore.bidding.handsets.projection import Projection
from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language import signature as plain
from pybridgecore.bidding.language.amounts import Amount, public
from pybridgecore.bidding.language.facts import Fact, OfHands, OfSeat, Plain, SeatFacts, shared
from pybridgecore.bidding.language.signature import Field

SEAT_NAMES = {"me": plain.ME, "partner": plain.PARTNER, "lho": plain.LHO, "rho": plain.RHO}


class Takes(Enum):
    """What goes between a name's brackets."""

    NOTHING = "no brackets"
    SUIT = "one suit"
    STRAIN = "one suit or NT"
    CALL = "one call in quotes"


class Word(NamedTuple):
    """A name, and its value given the index of a suit, a strain or a call."""

    takes: Takes
    amount: Callable[[int], Amount]


def _number(field: Field) -> Word:
    return Word(Takes.NOTHING, lambda _: public(shared(Plain, field)))


def _flag(field: Field) -> Word:
    return Word(Takes.NOTHING, lambda _: public(shared(Plain, field), yes_or_no=True))


def _member(field: Field, takes: Takes = Takes.STRAIN) -> Word:
    return Word(takes, lambda strain: public(shared(Plain, field.bit(strain)), yes_or_no=True))


def _call(field: Field) -> Word:
    return Word(Takes.CALL, lambda call: public(shared(Plain, field, call + 1), yes_or_no=True))


_PLAIN_OF_A_SEAT: dict[str, tuple[Callable[[Field], Word], Field]] = {
    "actions": (_number, plain.ACTIONS),
    "level": (_number, plain.CALL_LEVEL),
    "jump": (_number, plain.JUMP),
    "opened": (_flag, plain.OPENED),
    "passed": (_flag, plain.PASSED),
    "passed_hand": (_flag, plain.PASSED_HAND),
    "invited": (_flag, plain.INVITED),
    "signed_off": (_flag, plain.SIGNED_OFF),
    "artificial": (_flag, plain.ARTIFICIAL),
    "forcing": (_flag, plain.FORCING),
    "game_force": (_flag, plain.GAME_FORCE),
    "bid": (_member, plain.BID),
    "first_bid": (_member, plain.FIRST_BID),
    "just_bid": (_member, plain.JUST_BID),
    "showed": (_member, plain.SHOWED),
    "named": (_member, plain.NAMED),
    "just_named": (_member, plain.JUST_NAMED),
    "stopper": (partial(_member, takes=Takes.SUIT), plain.STOPPERS),
    "called": (_call, plain.CALL),
    "first_called": (_call, plain.FIRST_CALL),
}
_OF_THE_HANDS: dict[str, Callable[[Projection, int], float]] = {
    "hcp": lambda shown, _: shown.min_hcp,
    "max_hcp": lambda shown, _: shown.max_hcp,
    "likely_hcp": lambda shown, _: shown.likely_hcp(),
    "points": lambda shown, _: shown.min_points,
    "max_points": lambda shown, _: shown.max_points,
    "likely_points": lambda shown, _: shown.likely_points(),
    "balanced": lambda shown, _: shown.balanced,
    "support(x)": lambda shown, suit: shown.min_support[suit],
    "max_support(x)": lambda shown, suit: shown.max_support[suit],
    "likely_support(x)": Projection.likely_support,
    "length(x)": lambda shown, suit: shown.min_lengths[suit],
    "max_length(x)": lambda shown, suit: shown.max_lengths[suit],
    "likely_length(x)": Projection.likely_length,
}
_OF_THE_CALLS: dict[str, Callable[[SeatFacts, int], float]] = {
    "off_table": lambda seat, _: seat.off_table,
    "aces": lambda seat, _: seat.honours.stated(Term("aces"))[0],
    "max_aces": lambda seat, _: seat.honours.stated(Term("aces"))[-1],
    "kings": lambda seat, _: seat.honours.stated(Term("kings"))[0],
    "max_kings": lambda seat, _: seat.honours.stated(Term("kings"))[-1],
    "no_stopper(x)": lambda seat, suit: not seat.honours.values(Term("stopper", suit))[-1],
    "key_cards(x)": lambda seat, suit: seat.honours.values(Term("key_cards", suit))[0],
    "max_key_cards(x)": lambda seat, suit: seat.honours.values(Term("key_cards", suit))[-1],
    "queen(x)": lambda seat, suit: seat.honours.values(Term("queens", suit))[0],
    "no_queen(x)": lambda seat, suit: not seat.honours.values(Term("queens", suit))[-1],
    "control(x)": lambda seat, suit: seat.honours.values(Term("control", suit))[0],
    "max_control(x)": lambda seat, suit: seat.honours.values(Term("control", suit))[-1],
    "losers": lambda seat, _: seat.honours.values(Term("losers"))[0],
    "max_losers": lambda seat, _: seat.honours.values(Term("losers"))[-1],
}
_YES_OR_NO = frozenset({"balanced", "off_table", "no_stopper", "queen", "no_queen"})


def _measured(heading: str, fact: Callable[[int], Fact]) -> tuple[str, Word]:
    name = heading.removesuffix("(x)")
    takes = Takes.NOTHING if name == heading else Takes.SUIT
    return name, Word(takes, lambda suit: public(fact(suit), name in _YES_OR_NO))


def _of_a_seat(seat: int) -> Iterator[tuple[str, Word]]:
    for name, (word, field) in _PLAIN_OF_A_SEAT.items():
        yield name, word(field.of(seat))
    for heading, of_hands in _OF_THE_HANDS.items():
        yield _measured(heading, partial(shared, OfHands, seat, of_hands))
    for heading, of_calls in _OF_THE_CALLS.items():
        yield _measured(heading, partial(shared, OfSeat, seat, of_calls))


AUCTION_WORDS: dict[str, Word] = {
    **{f"{who}.{name}": word for who, at in SEAT_NAMES.items() for name, word in _of_a_seat(at)},
    "we.vulnerable": _flag(plain.WE_VULNERABLE),
    "they.vulnerable": _flag(plain.THEY_VULNERABLE),
    "contract.level": _number(plain.LEVEL),
    "contract.strain": _member(plain.STRAIN),
    "contract.ours": _flag(plain.OURS),
    "contract.theirs": _flag(plain.THEIRS),
    "contract.game": _flag(plain.GAME),
    "contract.doubled": _flag(plain.DOUBLED),
    "contract.redoubled": _flag(plain.REDOUBLED),
    "position": _number(plain.POSITION),
    "opening.position": _number(plain.OPENING_SEAT),
    "contested": _flag(plain.CONTESTED),
    "balancing": _flag(plain.BALANCING),
    "forced": _flag(plain.FORCED),
    "game_forced": _flag(plain.GAME_FORCED),
    "agreed": _member(plain.AGREED, Takes.SUIT),
    # The field holds one less, so that the eight level, which follows a bid of seven, fits.
    "cheapest": Word(
        Takes.STRAIN, lambda strain: Amount(1, public={shared(Plain, plain.CHEAPEST[strain]): 1})
    ),
}
#: Words that follow a seat's name and take an id, a tag or a condition, which the compiler reads.
LABEL_WORDS = ("said", "has_said", "meant", "has_meant")
SHARE_WORDS = ("shows", "chance")
