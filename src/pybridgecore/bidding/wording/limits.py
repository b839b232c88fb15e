"""A seat's ranges and honours in a few words: ``15-17 HCP, balanced, 4-5 spades``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pybridgecore.bidding.auction.meaning import SUIT_SHOWN, Meaning
from pybridgecore.bidding.handsets.projection import Projection
from pybridgecore.bidding.handsets.ranges import Range, lengths_of, usual_hcp
from pybridgecore.bidding.handsets.terms import FIRST_ROUND, SUITS, Term
from pybridgecore.bidding.language.calls import STRAIN_NAMES

#: A range that reaches this many HCP, or a suit that may be this long, has no limit worth saying.
UNLIMITED_HCP, _LONG_SUIT = 30, 7


def shown_in_words(meaning: Meaning) -> str:
    """All that a seat has shown."""
    return ", ".join([*_limits(meaning.shown), *_honours(meaning)]) or "nothing definite"


def _limits(shown: Projection) -> Iterator[str]:
    hcp = usual_hcp(shown.cells)
    if hcp.max < UNLIMITED_HCP:
        yield f"{hcp} HCP"
    elif hcp.min:
        yield f"{hcp.min}+ HCP"
    if shown.balanced:
        yield "balanced"
    usual = Range(2, 4) if shown.balanced else Range(1, 5)
    for suit, length in lengths_of(shown).items():
        name = STRAIN_NAMES[suit.index]
        if length.min > usual.min:
            yield f"{length.min}+ {name}" if length.max >= _LONG_SUIT else f"{length} {name}"
        elif not length.max:
            yield f"no {name}"
        elif length.max < usual.max - 1:
            yield f"at most {counted((length.max,), name[:-1])}"


def _honours(meaning: Meaning) -> Iterator[str]:
    honours, trumps = meaning.honours, meaning.agreed_suit
    aces, kings = honours.count(Term("aces")), honours.count(Term("kings"))
    if len(aces) <= 2:
        yield counted(aces, "ace")
    elif trumps is not None and len(keys := honours.values(Term("key_cards", trumps))) <= 2:
        yield counted(keys, "key card")
    if trumps is not None and len(queen := honours.values(Term("queens", trumps))) == 1:
        yield f"{'the' if queen[0] else 'no'} queen of {STRAIN_NAMES[trumps]}"
    if len(kings) <= 2:
        yield counted(kings, "king")
    for suit in reversed(SUITS):
        yield from _guards(meaning, suit)
    losers = honours.values(Term("losers"))
    if len(losers) <= 3:
        yield f"{Range(losers[0], losers[-1])} losers"


def _guards(meaning: Meaning, suit: int) -> Iterator[str]:
    name, (least, most) = STRAIN_NAMES[suit], meaning.shown.range_of(Term("length", suit))
    # What follows from a singleton, a void or a good long suit goes without saying.
    if most <= 1 or least >= SUIT_SHOWN:
        return
    stopper = meaning.honours.count(Term("stopper", suit))
    control = meaning.honours.values(Term("control", suit))
    if control[0]:
        yield f"{'first-round ' * (control[0] == FIRST_ROUND)}control of {name}"
    elif stopper == (1,):
        yield f"{name} stopped"
    elif control == (0,):
        yield f"no control of {name}"
    elif stopper == (0,):
        yield f"no stopper in {name}"


def counted(counts: Sequence[float], noun: str) -> str:
    """Such as ``1 ace`` or ``0 or 4 aces``."""
    return f"{' or '.join(f'{count:g}' for count in counts)} {noun}{'s' * (list(counts) != [1])}"
