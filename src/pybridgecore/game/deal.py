"""The four hands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias, TypeGuard

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import misspelt, quoted, typed, whole_number
from pybridgecore.game.cards import PACK, RANKS, SUITS, cards_in
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand import HAND_SIZE, Hand
from pybridgecore.game.seats import SEATS, Seat, Vulnerability, turned_seat, turned_vulnerability
from pybridgecore.game.seeds import seed_digest, seed_or_random

_ADVICE = "write the first seat, a colon and four hands clockwise, with - for an unknown hand"
_PACK_BITS = [1 << card.index for card in PACK]


class Row(Protocol):
    """A row of ``deal_array``, described so that nothing here needs numpy."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def tolist(self) -> Any: ...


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
    def parse(cls, text: DealLike) -> Deal:
        """Read a deal in PBN form. Without the ``N:`` prefix, North's hand comes first.

        An array is read by :meth:`from_array`, so whatever takes a deal takes a row too.
        """
        if isinstance(text, Deal):
            return text
        if is_array(text):
            return cls.from_array(text)
        hands = hand_texts(text)
        try:
            return cls(*hands)
        except InputError as error:
            raise misspelt(text, "a deal", str(error)) from None

    @classmethod
    def from_array(cls, row: Row | Sequence[Sequence[int]]) -> Deal:
        """The deal in a row of :func:`deal_array`: the seat that holds each suit's each rank."""
        hands = dict.fromkeys(range(len(SEATS)), 0)
        for bit, holder in zip(_PACK_BITS, _holders(row), strict=True):
            try:
                hands[holder] |= bit
            except (KeyError, TypeError):
                raise InputError(
                    f"a deal's array holds seats from 0 to 3, not {quoted(holder)}"
                ) from None
        for seat, bits in zip(SEATS, hands.values(), strict=True):
            if bits.bit_count() != HAND_SIZE:
                raise InputError(
                    f"a deal's array gives each seat 13 cards, and this gives {seat.full_name}"
                    f" {bits.bit_count()}"
                )
        return sound_deal(hands.values())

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

    def rotate(self, seats: int = 1) -> Deal:
        """The deal with each hand moved so many seats clockwise: by 1, North's goes to East.

        A deal that was dealt to fit an auction takes its dealer and vulnerability round with it.
        """
        seats = whole_number(seats, "the number of seats to rotate by")
        return Deal(*(self[turned_seat(seat, -seats)] for seat in SEATS))

    def __getitem__(self, seat: Seat | str) -> Hand | None:
        return self.hands[Seat.parse(seat).index]

    # Without this, iteration would fall back on deal[0] and complain that 0 is not a seat.
    __iter__ = None

    def __str__(self) -> str:
        return "N:" + " ".join("-" if hand is None else str(hand) for hand in self.hands)

    def __repr__(self) -> str:
        return f"Deal.parse('{self}')"


@attrs.frozen(init=False, repr=False, eq=False)
class FittedDeal(Deal):
    """A deal that was dealt to fit an auction. It equals any deal of the same cards."""

    dealt_for: tuple[Seat, Vulnerability] = attrs.field(init=False)

    def __new__(cls, *hands: Hand | str | None, **named: Hand | str | None) -> Any:
        # Other hands, as `attrs.evolve` gives, make an ordinary deal.
        return Deal(*hands, **named) if hands or named else super().__new__(cls)

    def rotate(self, seats: int = 1) -> Deal:
        hands, (dealer, vulnerable) = super().rotate(seats).hands, self.dealt_for
        fitted = object.__new__(FittedDeal)
        Deal.__init__(fitted, *hands)
        turned = turned_seat(dealer, seats), turned_vulnerability(vulnerable, seats)
        object.__setattr__(fitted, "dealt_for", turned)
        return fitted

    def __eq__(self, other: object) -> bool:
        return self.hands == other.hands if isinstance(other, Deal) else NotImplemented

    __hash__ = Deal.__hash__


def dealt_for(deals: object) -> tuple[Seat, Vulnerability] | tuple[None, None]:
    """The dealer and vulnerability at which a deal, or an array of them, fits its auction."""
    return getattr(deals, "dealt_for", None) or (None, None)


DealLike: TypeAlias = Deal | str | Row

_set_bits = vars(Hand)["bits"].__set__
_set_hand = [vars(Deal)[field.name].__set__ for field in attrs.fields(Deal)]


def is_array(value: object) -> TypeGuard[Row]:
    """Whether this is an array, of numpy's or of a library like it. numpy's strings are not."""
    return hasattr(value, "shape") and hasattr(value, "tolist") and not isinstance(value, str)


def _holders(row: object) -> list[Any]:
    """A row's 52 entries, in the order of the pack."""
    wanted = len(SUITS), len(RANKS)
    if is_array(row):
        if tuple(row.shape) != wanted:
            raise InputError(
                f"a deal's array has the shape {wanted}, and several deals (count, 4, 13);"
                f" here {tuple(row.shape)} stands for one deal"
            )
        row = row.tolist()
    suits = list(row) if isinstance(row, Sequence) and len(row) == len(SUITS) else [None]
    if not all(isinstance(suit, Sequence) and len(suit) == len(RANKS) for suit in suits):
        raise InputError(f"{quoted(row)} is not a row of deal_array, whose shape is {wanted}")
    return [holder for suit in suits for holder in suit or ()]


def hand_texts(text: object) -> list[str | None]:
    """The text of each hand in a deal's, from North round; None for an unknown hand."""
    first, _, rest = typed(text, "a deal", _ADVICE).rpartition(":")
    hands = [None if hand == "-" else hand for hand in rest.split()]
    if len(hands) != len(SEATS):
        raise misspelt(text, "a deal", _ADVICE)
    start = Seat.parse(first or Seat.NORTH).index
    return [hands[seat.index - start] for seat in SEATS]


def sound_deal(hands: Iterable[int]) -> Deal:
    """The deal of four hands' bits that are known to be sound, which saves checking them again."""
    deal = object.__new__(Deal)
    for seat, bits in enumerate(hands):
        hand = object.__new__(Hand)
        _set_bits(hand, bits)
        _set_hand[seat](deal, hand)
    return deal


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
