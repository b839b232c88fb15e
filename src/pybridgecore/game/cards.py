"""Suits, strains, ranks and cards."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import total_ordering
from typing import Self

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game.arguments import look_up, quoted, several, typed
from pybridgecore.game.seats import Named
from pybridgecore.game.sequences import Searchable

SUIT_WIDTH = 16
SUIT_MASK = (1 << 13) - 1


@total_ordering
class _Ranked(Named):
    def __lt__(self, other: Self) -> bool:
        return self.index < other.index if type(other) is type(self) else NotImplemented


class Suit(_Ranked):
    """A suit. Suits iterate and compare upward from clubs."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @classmethod
    def parse(cls, text: Suit | Strain | str) -> Suit:
        """Read ``S``, ``♠`` or ``spades``. A strain other than notrump stands for its suit."""
        if isinstance(text, Suit):
            return text
        spelling = str(text) if isinstance(text, Strain) else text
        return look_up(_SUITS, spelling, "a suit", "write S, H, D or C")

    @property
    def symbol(self) -> str:
        """``♣``, ``♦``, ``♥`` or ``♠``."""
        return "♣♦♥♠"[self.index]


class Strain(_Ranked):
    """What a contract is played in. Strains iterate and compare in bidding order."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NOTRUMP = "NT"

    @classmethod
    def parse(cls, text: Strain | Suit | str) -> Strain:
        """Read ``NT``, ``N``, ``notrump`` or any spelling of a suit."""
        if isinstance(text, Strain):
            return text
        if isinstance(text, Suit):
            return STRAINS[text.index]
        return look_up(STRAIN_SPELLINGS, text, "a strain", "write C, D, H, S or NT")

    @property
    def suit(self) -> Suit | None:
        """The trump suit; None at notrump."""
        return None if self is Strain.NOTRUMP else SUITS[self.index]

    @property
    def symbol(self) -> str:
        """The suit's symbol, or ``NT``."""
        return "NT" if self.suit is None else self.suit.symbol


class Rank(_Ranked):
    """A card's rank. Ranks iterate and compare upward from the two."""

    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    @classmethod
    def parse(cls, text: Rank | str) -> Rank:
        """Read ``A``, ``T``, ``10`` or ``ace``."""
        if isinstance(text, Rank):
            return text
        return look_up(_RANKS, text, "a rank", "write A, K, Q, J, T (or 10) or 9 to 2")


@attrs.frozen(init=False, repr=False, order=True)
class Card:
    """A playing card. Cards sort by suit, then by rank."""

    suit: Suit = attrs.field(eq=False)
    rank: Rank = attrs.field(eq=False)
    index: int = attrs.field(init=False)
    """``16 * suit.index + rank.index``: this card's bit in :attr:`Hand.bits`."""

    def __init__(self, suit: Suit | str, rank: Rank | str) -> None:
        self.__attrs_init__(Suit.parse(suit), Rank.parse(rank))
        object.__setattr__(self, "index", SUIT_WIDTH * self.suit.index + self.rank.index)

    @classmethod
    def parse(cls, text: Card | str) -> Card:
        """Read ``SA``, ``♠A``, ``as`` or ``H10``."""
        if isinstance(text, Card):
            return text
        return look_up(_CARDS, text, "a card", "write a suit and a rank, as in SA or H10")

    @classmethod
    def from_index(cls, index: int) -> Card:
        """The card with this :attr:`index`."""
        card = _BY_INDEX.get(index)
        if card is None:
            raise InputError(f"no card has the index {quoted(index)}: it is 16 * suit + rank")
        return card

    def __str__(self) -> str:
        return f"{self.suit}{self.rank}"

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


class Cards(Searchable[Card]):
    """A tuple of cards, for which ``"SA" in cards`` works."""

    __slots__ = ()
    _parse = Card.parse


def parse_cards(cards: Iterable[Card | str] | str) -> tuple[Card, ...]:
    """Cards in the order given, from a list or from text such as ``SA S2 S5``."""
    if isinstance(cards, str):
        cards = re.findall(r"[^\s,-]+", typed(cards, "a list of cards", "write SA S2 S5"))
    given = several(cards, "cards")
    return Cards([card if type(card) is Card else Card.parse(card) for card in given])


def cards_in(bits: int) -> tuple[Card, ...]:
    """The cards of a bit set, from the ace of spades down."""
    cards = []
    while bits:
        index = bits.bit_length() - 1
        cards.append(_BY_INDEX[index])
        bits ^= 1 << index
    return Cards(cards)


def suit_bits(suit: Suit) -> int:
    """All thirteen cards of a suit, as a bit set."""
    return SUIT_MASK << SUIT_WIDTH * suit.index


SUITS = tuple(Suit)
STRAINS = tuple(Strain)
RANKS = tuple(Rank)
SUITS_DOWN = SUITS[::-1]

_SUITS = {text: suit for suit in SUITS for text in (str(suit), suit.name, suit.name[:-1])}
_RANKS = {text: rank for rank in RANKS for text in (str(rank), rank.name)} | {"10": Rank.TEN}
STRAIN_SPELLINGS = {
    **{text: STRAINS[suit.index] for text, suit in _SUITS.items()},
    **dict.fromkeys(("NT", "N", "NOTRUMP", "NOTRUMPS", "NO-TRUMP"), Strain.NOTRUMP),
}

PACK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)
PACK_BITS = sum(map(suit_bits, SUITS))
_BY_INDEX = {card.index: card for card in PACK}
_CARDS = {
    text: card
    for card in PACK
    for rank in (("T", "10") if card.rank is Rank.TEN else (card.rank,))
    for text in (f"{card.suit}{rank}", f"{rank}{card.suit}")
}
