"""The rubber bonus for honours held in one hand."""

from __future__ import annotations

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import Card, Deal, Rank, Seat, Side, Strain, Suit
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.deal import DealLike, all_hands

FOUR_TRUMP_HONOURS = 100
ALL_HONOURS = 150
_TRUMP_HONOURS = (Rank.ACE, Rank.KING, Rank.QUEEN, Rank.JACK, Rank.TEN)


@attrs.frozen(init=False, repr=False)
class Honours:
    """100 for four trump honours in one hand; 150 for all five, or for four aces at notrump."""

    side: Side
    points: int

    def __init__(self, side: Side | Seat | str, points: int) -> None:
        self.__attrs_init__(Side.parse(side), whole_number(points, "honours"))
        if points not in (FOUR_TRUMP_HONOURS, ALL_HONOURS):
            raise InputError(f"honours are worth 100 or 150, not {points}")

    @classmethod
    def of(cls, deal: DealLike, strain: Strain | Suit | str) -> Honours | None:
        """The honours that the deal holds in this strain, if any hand has them."""
        trumps = Strain.parse(strain).suit
        if trumps is None:
            cards = [Card(suit, Rank.ACE) for suit in Suit]
        else:
            cards = [Card(trumps, rank) for rank in _TRUMP_HONOURS]
        for seat, hand in zip(Seat, all_hands(Deal.parse(deal)), strict=True):
            held = sum(card in hand for card in cards)
            if held >= 4:
                return cls(seat, ALL_HONOURS if held == len(cards) else FOUR_TRUMP_HONOURS)
        return None

    def __repr__(self) -> str:
        return f"Honours('{self.side}', {self.points})"
