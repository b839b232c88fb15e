"""Results already found, each from the start of a trick.

A line that is sure stays sure when the rivals have less freedom, and a failure stays one when they
have more. So a result serves other limits too, and a table can be kept while limits are tried.
"""

from pybridgecore.kernels.bits import TWOS
from pybridgecore.kernels.proof.workspace import (
    BREADTH,
    BUCKETS,
    CARD_MASK,
    CARDS,
    FREE,
    LEAST,
    LEFT,
    MOST,
    NEED,
    NO_CARD,
    OWN,
    PARTNER,
    POSITION,
    RIGHT,
    SEAT,
    SPARE,
    TABLE,
    THROWN,
    TRIED,
    Words,
    is_ours,
    our_cards,
    rival_cards,
)

FAILED, PROVED, UNKNOWN = range(3)

# An entry is a position; the older entry in its bucket; the breadth at which it failed, or else
# ``_SURE``; and the last lead tried, which settled it if the leader succeeded.
_OLDER, _FAILED_AT, _LEAD = range(POSITION, POSITION + 3)
ENTRY = POSITION + 3
_SURE = -1
_MOST_COMPARED = 48
_BORROWS = TWOS << 4


def look_up(work: Words, at: int) -> tuple[int, int]:
    """The result if it is known, and a lead that succeeded with the same cards."""
    entry, lead, seat = work[_bucket(work, at)], NO_CARD, work[at + SEAT]
    for _ in range(_MOST_COMPARED):
        if not entry:
            break
        if work[entry + SEAT] == seat and _same_cards(work, entry, at):
            is_sure = work[entry + _FAILED_AT] == _SURE
            if is_sure and _is_harder(work, entry, at):
                return PROVED, lead
            if work[entry + _FAILED_AT] >= work[BREADTH] and _is_harder(work, at, entry):
                return FAILED, lead
            if lead == NO_CARD and is_sure == is_ours(work, seat):
                lead = work[entry + _LEAD]
        entry = work[entry + _OLDER]
    return UNKNOWN, lead


def store(work: Words, at: int, result: int) -> None:
    """Keep a frame's result, if there is room."""
    entry, bucket = work[FREE], _bucket(work, at)
    if entry + ENTRY > len(work):
        return
    for word in range(POSITION):
        work[entry + word] = work[at + word]
    work[entry + _OLDER] = work[bucket]
    work[entry + _FAILED_AT] = _SURE if result == PROVED else work[BREADTH]
    work[entry + _LEAD] = work[at + TRIED] & CARD_MASK
    work[bucket], work[FREE] = entry, entry + ENTRY


def _bucket(work: Words, at: int) -> int:
    ours = work[at + CARDS + OWN] | our_cards(work, at, PARTNER)
    return TABLE + (2 * ours + rival_cards(work, at) + work[at + SEAT]) % work[BUCKETS]


def _same_cards(work: Words, one: int, other: int) -> bool:
    return (
        work[one + CARDS + OWN] == work[other + CARDS + OWN]
        and our_cards(work, one, PARTNER) == our_cards(work, other, PARTNER)
        and rival_cards(work, one) == rival_cards(work, other)
    )


def _is_harder(work: Words, one: int, other: int) -> bool:
    """Whether one position asks as much as another, and leaves the rivals as much freedom."""
    if work[one + NEED] < work[other + NEED] or work[one + SPARE] > work[other + SPARE]:
        return False
    for seat in range(LEFT, RIGHT + 1):
        if (
            work[other + CARDS + seat] & ~work[one + CARDS + seat]
            or not _at_least(work[other + LEAST + seat], work[one + LEAST + seat])
            or not _at_least(work[one + MOST + seat], work[other + MOST + seat])
        ):
            return False
    return work[one + THROWN] >= work[other + THROWN]


def _at_least(lengths: int, others: int) -> bool:
    """Whether each of four numbers is as large as its fellow, and so borrows nothing."""
    return (lengths | _BORROWS) - others & _BORROWS == _BORROWS
