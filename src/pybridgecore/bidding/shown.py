"""All that a seat's calls say about its hand, for people and for samplers of hidden hands."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, NamedTuple

import attrs

from pybridgecore.bidding.auction.honours import HonoursShown
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.handsets.ranges import (
    Controls,
    Lengths,
    Range,
    hcp_of,
    lengths_of,
    ranges_as_dict,
)
from pybridgecore.bidding.handsets.terms import (
    FIRST_ROUND,
    HOLDING_TERMS,
    POINTS,
    SUITS,
    Term,
    by_holding,
)
from pybridgecore.bidding.wording.limits import shown_in_words
from pybridgecore.game import Suit
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.texts import text_of
from pybridgecore.plain import ShownDict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@attrs.frozen
class Shown:
    """All that a seat's calls so far say about its hand."""

    text: str
    """In a few words, with the usual range of HCP. The ranges below allow for freaks too."""
    hcp: Range
    lengths: Lengths
    length_points: Range
    aces: tuple[int, ...]
    """The numbers of aces that it can hold: ``(0, 4)`` after a 5C answer to Blackwood."""
    kings: tuple[int, ...]
    stoppers: tuple[Suit, ...]
    """The suits in which it has promised a stopper."""
    agreed: Suit | None
    """The partnership's agreed trump suit."""
    key_cards: tuple[int, ...]
    """The numbers of aces and trump kings that it can hold; just the aces if no suit is agreed."""
    trump_queen: bool | None
    """Whether it holds the queen of the agreed suit; None if it has not said."""
    controls: Controls
    denied_controls: tuple[Suit, ...]
    """The suits in which it has denied both first-round and second-round control."""
    denied_stoppers: tuple[Suit, ...]
    losers: Range

    def to_dict(self) -> ShownDict:
        """The same as plain data."""
        return {
            "text": self.text,
            **ranges_as_dict(self.hcp, self.lengths),
            "length_points": self.length_points.to_dict(),
            "aces": list(self.aces),
            "kings": list(self.kings),
            "stoppers": [text_of(suit) for suit in self.stoppers],
            "agreed": text_of(self.agreed),
            "key_cards": list(self.key_cards),
            "trump_queen": self.trump_queen,
            "controls": {text_of(suit): round for suit, round in self.controls.items()},
            "denied_controls": [text_of(suit) for suit in self.denied_controls],
            "denied_stoppers": [text_of(suit) for suit in self.denied_stoppers],
            "losers": self.losers.to_dict(),
        }


def shown_by(meaning: Meaning) -> Shown:
    """What the seat has shown with this call and its earlier ones."""
    hands, honours, trumps = meaning.shown, meaning.honours, meaning.agreed_suit
    stopper = {suit: honours.count(Term("stopper", suit.index)) for suit in SUITS_DOWN}
    control = {suit: honours.values(Term("control", suit.index)) for suit in SUITS_DOWN}
    aces = key_cards = honours.count(Term("aces"))
    queen: tuple[int, ...] = ()
    if trumps is not None:
        key_cards = honours.values(Term("key_cards", trumps))
        aces = tuple(n for n in aces if n in key_cards or n + 1 in key_cards) or aces
        queen = honours.values(Term("queens", trumps))
    losers = honours.values(Term("losers"))
    return Shown(
        text=shown_in_words(meaning),
        hcp=hcp_of(hands),
        lengths=lengths_of(hands),
        length_points=Range(*hands.range_of(POINTS)),
        aces=aces,
        kings=honours.count(Term("kings")),
        stoppers=tuple(suit for suit in SUITS_DOWN if stopper[suit] == (1,)),
        agreed=None if trumps is None else tuple(Suit)[trumps],
        key_cards=key_cards,
        trump_queen=bool(queen[0]) if len(queen) == 1 else None,
        controls=Controls({s: 1 if c[0] == FIRST_ROUND else 2 for s, c in control.items() if c[0]}),
        denied_controls=tuple(suit for suit in SUITS_DOWN if control[suit] == (0,)),
        denied_stoppers=tuple(suit for suit in SUITS_DOWN if stopper[suit] == (0,)),
        losers=Range(losers[0], losers[-1]),
    )


class HonourTest(NamedTuple):
    """A count of a hand's honours that its calls have narrowed."""

    #: What each suit adds to the count, indexed ``[suit, 32 * length + its five honours as bits]``.
    by_holding: NDArray[np.int64]
    allowed: tuple[int, ...]


def honour_tests(meaning: Meaning, asked: Container[Term] | None = None) -> list[HonourTest]:
    """What this one call shows or denies of the honours, among any terms asked about."""
    import numpy as np

    honours = HonoursShown([meaning.made], meaning.shown.cells)
    trumps = meaning.agreed_suit
    terms = [Term(name) for name in ("aces", "kings", "losers")]
    terms += [Term(name, suit) for name in ("stopper", "control") for suit in SUITS]
    terms += [Term(name, suit) for name in ("aces", "kings", "queens") for suit in SUITS]
    terms = [term for term in terms if asked is None or term in asked]
    if trumps is not None and {Term("aces"), Term("kings", trumps)} <= set(terms):
        terms.append(Term("key_cards", trumps))
    tests = []
    for term in filter(honours.narrowed, terms):
        parts = [term] if term.name in HOLDING_TERMS else [Term("aces"), Term("kings", trumps)]
        table = sum(
            np.outer([argument in (None, suit) for suit in SUITS], by_holding(name))
            for name, argument in parts
        )
        tests.append(HonourTest(np.asarray(table), honours.values(term)))
    return tests
