"""What the limits on the rivals' lengths imply. Each function is false if no layout fits them."""

from pybridgecore.kernels.bits import NOTRUMP, SUIT_BITS, count, suit_mask
from pybridgecore.kernels.proof.workspace import (
    CARDS,
    LEAST,
    MOST,
    THROWN,
    Words,
    is_ours,
    length,
    rival_cards,
    total,
)


def marked_cards(work: Words, at: int, seat: int) -> int:
    """The cards that no rival but this one may hold."""
    one, other = _fellows(seat)
    return work[at + CARDS + seat] & ~(work[at + CARDS + one] | work[at + CARDS + other])


def _fellows(seat: int) -> tuple[int, int]:
    """The other two seats that are not the player's own. If one is ours, its lengths are 0."""
    return seat % 3 + 1, (seat + 1) % 3 + 1


def limit(work: Words, at: int, seat: int, suit: int, least: int, most: int) -> bool:
    """Keep a rival's length within these as well."""
    fewest, longest = length(work[at + LEAST + seat], suit), length(work[at + MOST + seat], suit)
    least, most = max(least, fewest), min(most, longest)
    if least > most:
        return False
    work[at + LEAST + seat] += least - fewest << SUIT_BITS * suit
    work[at + MOST + seat] -= longest - most << SUIT_BITS * suit
    if most == 0:
        work[at + CARDS + seat] &= ~suit_mask(suit)
    return True


def share_suit(work: Words, at: int, suit: int, seat: int) -> bool:
    """Between them the rivals hold all of a suit's cards, but for any unnamed discards."""
    cards, thrown = rival_cards(work, at) & suit_mask(suit), work[at + THROWN]
    out = count(cards)
    for _ in range(3):
        one, other = _fellows(seat)
        if not is_ours(work, seat):
            elsewhere = length(work[at + MOST + one], suit) + length(work[at + MOST + other], suit)
            least = max(out - elsewhere, count(marked_cards(work, at, seat) & cards)) - thrown
            most = out - length(work[at + LEAST + one] + work[at + LEAST + other], suit)
            if not limit(
                work, at, seat, suit, least, min(most, count(work[at + CARDS + seat] & cards))
            ):
                return False
        seat = one
    return True


def fill_hand(work: Words, at: int, seat: int, size: int) -> bool:
    """A rival's four lengths add up to the size of the hand."""
    least, most = work[at + LEAST + seat], work[at + MOST + seat]
    room, excess = size - total(least), total(most) - size
    for suit in range(NOTRUMP):
        fewest, longest = length(least, suit), length(most, suit)
        binds = longest - fewest > min(room, excess)
        if binds and not limit(work, at, seat, suit, longest - excess, fewest + room):
            return False
    return True


def one_fewer(lengths: int, suit: int) -> int:
    """The four numbers, with one suit's lowered unless it is 0."""
    return lengths - (1 << SUIT_BITS * suit) if length(lengths, suit) else lengths
