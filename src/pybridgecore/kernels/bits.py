"""Sets of cards as non-negative ints, in plain Python.

A card is bit ``16 * suit + rank``, with ranks from 0 (the two) to 12 (the ace). Every function
here can also be called from a kernel, where ``intrinsics`` gives it the same meaning.
"""

CLUBS, DIAMONDS, HEARTS, SPADES, NOTRUMP = range(5)
NORTH, EAST, SOUTH, WEST = range(4)
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

SUIT_BITS = 16
RANKS = 0x1FFF
"""Every rank of one suit, as a holding."""
TWOS = 0x0001_0001_0001_0001
"""The four twos. Shifted left by a rank, the four cards of that rank."""
DECK = RANKS * TWOS


def count(cards: int) -> int:
    """How many bits are set."""
    return cards.bit_count()


def lowest(cards: int) -> int:
    """The index of the lowest set bit, or -1 if there is none."""
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    """The index of the highest set bit, or -1 if there is none."""
    return cards.bit_length() - 1


def suit_of(card: int) -> int:
    """The suit of a card index."""
    return card >> 4


def rank_of(card: int) -> int:
    """The rank of a card index."""
    return card & 15


def suit_mask(suit: int) -> int:
    """All thirteen cards of a suit; none for ``NOTRUMP``."""
    return 0 if suit == NOTRUMP else RANKS << (SUIT_BITS * suit)


def holding(cards: int, suit: int) -> int:
    """The cards of one suit (not ``NOTRUMP``), as bits 0 to 12."""
    return (cards >> (SUIT_BITS * suit)) & RANKS


def hcp(cards: int) -> int:
    """High-card points: ace 4, king 3, queen 2, jack 1."""
    return (
        4 * count(cards & TWOS << ACE)
        + 3 * count(cards & TWOS << KING)
        + 2 * count(cards & TWOS << QUEEN)
        + count(cards & TWOS << JACK)
    )
