"""Cards, suits and small numbers, in words."""

from collections.abc import Sequence

from pybridgecore.game import Card, Rank, Suit

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_RANKS = {rank.index: rank.name.lower() for rank in Rank}
_SUITS = {suit.index: suit.name.lower() for suit in Suit}


def number(value: int) -> str:
    """A number of cards."""
    return _NUMBERS.split()[value]


def rank_name(rank: int) -> str:
    """Such as "queen"."""
    return _RANKS[rank]


def suit_name(suit: int) -> str:
    """Such as "clubs"."""
    return _SUITS[suit]


def card_name(card: int) -> str:
    """Such as "the queen of clubs"."""
    named = Card.from_index(card)
    return f"the {rank_name(named.rank.index)} of {suit_name(named.suit.index)}"


def counted(cards: int, suit: int) -> str:
    """Such as "a club" or "two clubs"."""
    return f"a {suit_name(suit)[:-1]}" if cards == 1 else f"{number(cards)} {suit_name(suit)}"


def listed(parts: Sequence[str], joint: str, *, comma: bool = False) -> str:
    """Such as "a, b or c". With ``comma``, parts that have a joint of their own are kept apart."""
    *most, last = parts
    apart = comma and any(f" {joint} " in part or "," in part for part in parts)
    return f"{', '.join(most)}{',' * apart} {joint} {last}" if most else last
