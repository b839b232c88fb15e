"""A hand of cards and its point counts."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Iterator

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import evaluation
from pybridgecore.game.arguments import misspelt, whole_number
from pybridgecore.game.cards import (
    PACK_BITS,
    SUIT_MASK,
    SUIT_WIDTH,
    SUITS_DOWN,
    Card,
    Strain,
    Suit,
    cards_in,
    parse_cards,
    suit_bits,
)
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand_text import HAND_SIZE as HAND_SIZE
from pybridgecore.game.hand_text import RANK_BITS, read_hand
from pybridgecore.kernels.bits import hcp

_PLAIN = re.compile(r"\.".join(["([2-9TJQKA]{0,13})"] * 4))
_SHORTNESS = {0: 5, 1: 3, 2: 1}


@attrs.frozen(init=False, repr=False)
class Hand(Drawable):
    """Up to 13 cards. It iterates from the ace of spades down, and ``"SA" in hand`` works."""

    bits: int
    """The cards as a bit set: bit ``card.index`` is set for each."""

    def __init__(self, cards: Iterable[Card | str] = ()) -> None:
        bits = 0
        for card in parse_cards(cards):
            if bits >> card.index & 1:
                raise InputError(f"the hand holds {card} twice")
            bits |= 1 << card.index
        self.__attrs_init__(_checked(bits))

    @classmethod
    def from_bits(cls, bits: int) -> Hand:
        """The hand with these :attr:`bits`."""
        hand = object.__new__(cls)
        hand.__attrs_init__(_checked(whole_number(bits, "bits", 0)))
        return hand

    @classmethod
    def parse(cls, text: Hand | str) -> Hand:
        """Read ``AQ4.KJ3.K985.Q54``, ``AQ4-KJ3-K985-Q54``, ``♠AQ4 ♥KJ3 ...`` or ``SA SQ ...``.

        Spaces may also part the suits. A void is empty, ``-`` or ``void``, and
        a ten is ``T`` or ``10``.
        """
        if isinstance(text, Hand):
            return text
        if isinstance(text, str) and (plain := _plain_bits(text)):
            hand = object.__new__(cls)
            hand.__attrs_init__(plain)
            return hand
        bits, small = read_hand(text)
        if any(small):
            raise misspelt(text, "an exact hand", "name each card; x serves only to bid or to deal")
        return cls.from_bits(bits)

    @property
    def hcp(self) -> int:
        """High-card points: ace 4, king 3, queen 2, jack 1."""
        return hcp(self.bits)

    @property
    def shape(self) -> tuple[int, int, int, int]:
        """The lengths of spades, hearts, diamonds and clubs."""
        spades, hearts, diamonds, clubs = (
            (self.bits >> SUIT_WIDTH * suit.index & SUIT_MASK).bit_count() for suit in SUITS_DOWN
        )
        return spades, hearts, diamonds, clubs

    @property
    def length_points(self) -> int:
        """HCP plus one for each card beyond the fourth in a suit."""
        return self.hcp + sum(length - 4 for length in self.shape if length > 4)

    @property
    def losers(self) -> int:
        """The losing-trick count: A, K and Q missing from the first three cards of each suit."""
        return self._total(evaluation.losers)

    @property
    def controls(self) -> int:
        """Two for each ace and one for each king."""
        return self._total(evaluation.controls)

    @property
    def quick_tricks(self) -> float:
        """In each suit: AK 2, AQ 1.5, A or KQ 1, and Kx 0.5."""
        return self._total(evaluation.half_tricks) / 2

    @property
    def is_balanced(self) -> bool:
        """Whether there is no void or singleton, and at most one doubleton."""
        return evaluation.is_balanced(self.shape)

    def support_points(self, trump: Suit | Strain | str) -> int:
        """HCP plus 5, 3 and 1 for each void, singleton and doubleton outside trumps.

        Shortness is worth nothing at notrump.
        """
        trumps = Strain.parse(trump).suit
        if trumps is None:
            return self.hcp
        sides = (self.length(suit) for suit in Suit if suit is not trumps)
        return self.hcp + sum(_SHORTNESS.get(length, 0) for length in sides)

    def length(self, suit: Suit | str) -> int:
        """How many cards of the suit the hand holds."""
        return (self.bits & suit_bits(Suit.parse(suit))).bit_count()

    def holding(self, suit: Suit | str) -> tuple[Card, ...]:
        """The hand's cards in the suit, highest first."""
        return cards_in(self.bits & suit_bits(Suit.parse(suit)))

    def _total(self, count: Callable[[int, int], int]) -> int:
        suits = (self.bits >> SUIT_WIDTH * suit.index & SUIT_MASK for suit in Suit)
        return sum(count(*evaluation.length_and_honours(ranks)) for ranks in suits)

    def __contains__(self, card: Card | str) -> bool:
        return bool(self.bits >> Card.parse(card).index & 1)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self.bits))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __str__(self) -> str:
        return ".".join(
            "".join(str(card.rank) for card in self.holding(suit)) for suit in SUITS_DOWN
        )

    def __repr__(self) -> str:
        return f"Hand.parse('{self}')"


def _checked(bits: int) -> int:
    if bits & ~PACK_BITS:
        raise InputError(f"{bits:#x} has a bit that is no card's index")
    if bits.bit_count() > HAND_SIZE:
        raise InputError(f"a hand has at most 13 cards, not {bits.bit_count()}")
    return bits


def _plain_bits(text: str) -> int:
    """The cards of a hand written exactly as files have it, and 0 for any other text."""
    found = _PLAIN.fullmatch(text)
    if found is None:
        return 0
    bits = 0
    for ranks in found.groups():
        bits = bits << SUIT_WIDTH | _holding_bits(ranks)
    # A repeated card leaves the count short.
    return bits if len(text) - text.count(".") == bits.bit_count() <= HAND_SIZE else 0


@functools.lru_cache(maxsize=2**14)
def _holding_bits(ranks: str) -> int:
    return sum({RANK_BITS[rank] for rank in ranks})
