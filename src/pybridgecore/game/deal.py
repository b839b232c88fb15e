"""The four hands."""

from __future__ import annotations

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import misspelt, typed
from pybridgecore.game.cards import PACK, cards_in
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand import HAND_SIZE, Hand
from pybridgecore.game.seats import SEATS, Seat
from pybridgecore.game.seeds import seed_digest, seed_or_random

_ADVICE = "write the first seat, a colon and four hands clockwise, with - for an unknown hand"


@attrs.frozen(init=False, repr=False)
class Deal(Drawable):
    """Four hands of equal size, fewer than 13 cards each in an ending. None is an unknown hand."""

    north: Hand | None
    east: Hand | None
    south: Hand | None
    west: Hand | None

    def __init__(
        self,
        north: Hand | str | None = None,
        east: Hand | str | None = None,
        south: Hand | str | None = None,
        west: Hand | str | None = None,
    ) -> None:
        hands = (north, east, south, west)
        self.__attrs_init__(*(None if hand is None else Hand.parse(hand) for hand in hands))
        _check(known_hands(self))

    @classmethod
    def parse(cls, text: Deal | str) -> Deal:
        """Read a deal in PBN form. Without the ``N:`` prefix, North's hand comes first."""
        if isinstance(text, Deal):
            return text
        hands = hand_texts(text)
        try:
            return cls(*hands)
        except InputError as error:
            raise misspelt(text, "a deal", str(error)) from None

    @classmethod
    def random(cls, *, seed: int | None = None) -> Deal:
        """A uniformly random deal. A seed gives the same deal everywhere, in every release."""
        # The 512-bit digest is read as the digits of a shuffle. There are under 2**226 shuffles,
        # so the bias is below 2**-286.
        digits = int.from_bytes(seed_digest(seed_or_random(seed), "deal"))
        pack = list(PACK)
        hands = [0] * len(SEATS)
        for dealt in range(len(PACK)):
            digits, pick = divmod(digits, len(pack))
            hands[dealt // HAND_SIZE] |= 1 << pack.pop(pick).index
        return cls(*map(Hand.from_bits, hands))

    @property
    def hands(self) -> tuple[Hand | None, Hand | None, Hand | None, Hand | None]:
        """The hands of North, East, South and West."""
        return self.north, self.east, self.south, self.west

    @property
    def is_complete(self) -> bool:
        """Whether all 52 cards are known."""
        return all(hand is not None and len(hand) == HAND_SIZE for hand in self.hands)

    def __getitem__(self, seat: Seat | str) -> Hand | None:
        return self.hands[Seat.parse(seat).index]

    # Without this, iteration would fall back on deal[0] and complain that 0 is not a seat.
    __iter__ = None

    def __str__(self) -> str:
        return "N:" + " ".join("-" if hand is None else str(hand) for hand in self.hands)

    def __repr__(self) -> str:
        return f"Deal.parse('{self}')"


def hand_texts(text: str) -> list[str | None]:
    """The text of each hand in a deal's, from North round; None for an unknown hand."""
    first, _, rest = typed(text, "a deal", _ADVICE).rpartition(":")
    hands = [None if hand == "-" else hand for hand in rest.split()]
    if len(hands) != len(SEATS):
        raise misspelt(text, "a deal", _ADVICE)
    start = Seat.parse(first or Seat.NORTH).index
    return [hands[seat.index - start] for seat in SEATS]


def known_hands(deal: Deal) -> dict[Seat, Hand]:
    """The hands that are known, by seat."""
    return {seat: hand for seat, hand in zip(SEATS, deal.hands, strict=True) if hand is not None}


def all_hands(deal: Deal) -> tuple[Hand, ...]:
    """The four hands from North round, for a job that cannot do without any."""
    known = known_hands(deal)
    if unknown := [seat.full_name for seat in SEATS if seat not in known]:
        raise InputError(f"all four hands are needed, but the deal lacks {', '.join(unknown)}")
    return tuple(known.values())


def _check(hands: dict[Seat, Hand]) -> None:
    dealt = 0
    for hand in hands.values():
        if dealt & hand.bits:
            card = cards_in(dealt & hand.bits)[0]
            holders = " and ".join(seat.full_name for seat in hands if card in hands[seat])
            raise InputError(f"{card} is held by {holders}; each card belongs to one hand")
        dealt |= hand.bits
    if len(set(map(len, hands.values()))) > 1:
        sizes = ", ".join(f"{seat.full_name} has {len(hand)}" for seat, hand in hands.items())
        raise InputError(f"the hands must hold equally many cards, but {sizes}")
