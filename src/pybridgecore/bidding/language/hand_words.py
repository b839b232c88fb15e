"""What a condition can ask about the hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pybridgecore.bidding.handsets.terms import Term
from pybridgecore.bidding.language.amounts import Amount


class HandWord(NamedTuple):
    """A count or a test of the hand. Its amount takes a suit, or None for the whole hand."""

    amount: Callable[[int | None], Amount]
    whole_hand: bool
    one_suit: bool


def _term(name: str, yes_or_no: bool = False) -> Callable[[int | None], Amount]:
    return lambda suit: Amount(hand={Term(name, suit): 1}, yes_or_no=yes_or_no)


def _whole(name: str, yes_or_no: bool = False) -> HandWord:
    return HandWord(_term(name, yes_or_no), whole_hand=True, one_suit=False)


def _by_suit(name: str, yes_or_no: bool = False) -> HandWord:
    return HandWord(_term(name, yes_or_no), whole_hand=False, one_suit=True)


_COUNTS = ("hcp", "aces", "kings", "queens", "jacks", "tens", "honours", "top_honours")

#: No table may give these names another meaning.
HAND_WORDS: dict[str, HandWord] = {
    **{name: HandWord(_term(name), True, True) for name in (*_COUNTS, "controls", "losers")},
    **{name: _whole(name) for name in ("points", "longest_length", "shortest_length")},
    **{name: _whole(name, yes_or_no=True) for name in ("balanced", "semibalanced")},
    **{name: _by_suit(name) for name in ("length", "support")},
    **{name: _by_suit(name, yes_or_no=True) for name in ("longest", "stopper")},
}
#: Format 1 left these names free, so a table's own definition of one takes its place. With
#: ``hand.`` in front, it always means what it does here.
LATER_HAND_WORDS: dict[str, HandWord] = {
    "second_length": _whole("second_length"),
    "control": _by_suit("control"),
    "quick_tricks": HandWord(
        lambda suit: Amount(hand={Term("half_tricks", suit): 0.5}), True, True
    ),
    "key_cards": HandWord(
        lambda suit: Amount(hand={Term("aces"): 1, Term("kings", suit): 1}), False, True
    ),
}
LATER_HAND_WORDS |= {f"hand.{name}": word for name, word in LATER_HAND_WORDS.items()}
LATER_HAND_WORDS["hand.bare_hcp"] = HandWord(_term("bare_hcp"), True, True)
