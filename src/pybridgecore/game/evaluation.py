"""The counts that a hand and a bidding condition share, so that the two cannot disagree.

A suit is given as its length and its honours, which have a bit each.
"""

ACE, KING, QUEEN, JACK, TEN = 16, 8, 4, 2, 1
_SPOT_CARDS = 8


def length_and_honours(ranks: int) -> tuple[int, int]:
    """A suit that is given as a bit for each rank, from the two up."""
    return ranks.bit_count(), ranks >> _SPOT_CARDS


def losers(length: int, honours: int) -> int:
    """The losing-trick count."""
    return sum(not honours & honour for honour in (ACE, KING, QUEEN)[:length])


def controls(length: int, honours: int) -> int:
    """Two for the ace and one for the king."""
    return 2 * bool(honours & ACE) + bool(honours & KING)


def half_tricks(length: int, honours: int) -> int:
    """Twice the quick tricks."""
    if honours & ACE:
        return 4 if honours & KING else 3 if honours & QUEEN else 2
    return (2 if honours & QUEEN else length > 1) if honours & KING else 0


def is_balanced(shape: tuple[int, int, int, int]) -> bool:
    """Whether there is no void or singleton, and at most one doubleton."""
    return min(shape) >= 2 and shape.count(2) <= 1
