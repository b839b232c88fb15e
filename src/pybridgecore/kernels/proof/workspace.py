"""Where the search keeps everything: one list of ints, or an array when compiled.

Seats count clockwise from the player's own, which is 0.
"""

from collections.abc import MutableSequence

from pybridgecore.kernels.bits import NOTRUMP, SUIT_BITS, TWOS, suit_mask, suit_of

Words = MutableSequence[int]

OWN, LEFT, PARTNER, RIGHT = range(4)
NO_CARD = -1

# The *breadth* of a search. Each tries more kinds of line: those with enough top tricks and trumps;
# that go straight for enough tricks in sight; that wait, or are a trick short; and that turn on the
# rivals' discards.
TOP_TRICKS, PLAIN, ENDPLAYS, SQUEEZES = range(4)

# A position. These three have a word for each seat: the cards that it holds or may hold, and the
# fewest and the most that a rival has of each suit, in that suit's bits.
CARDS, LEAST, MOST = 0, 4, 8
# How many discards were left unnamed, and so are still among the rivals' cards; the tricks that
# must be won, and that may be lost on the way; and whose turn it is.
THROWN, NEED, SPARE, SEAT = range(12, 16)
POSITION = 16
# A frame is a position, the trick in progress, whether the last lead only crossed to the other
# hand, and the moves from there.
TRICKS, PLACE, LED, BEST, WINNER, CROSSED = range(POSITION, POSITION + 6)
TRIED, UNTRIED, MOVES = range(CROSSED + 1, CROSSED + 4)
FRAME = MOVES + 56

# What holds for a whole search. ``CONTROLS`` is 1 if partner's cards are ours, and ``TRUSTS`` if
# partner at least never ruffs by choice. ``DEALT`` has what each rival might hold at the start.
TRUMP, CONTROLS, TRUSTS, BREADTH, NODES, BUCKETS, FREE = range(7)
# Of the first cards, one to try first and a set not to try; and the tricks in sight at the start.
FAVOURITE, SHUNNED, IN_SIGHT, DEALT = range(FREE + 1, FREE + 5)
# By the tricks left and the seat, the lead that last succeeded.
KILLERS = DEALT + 4
ROOT = KILLERS + 14 * 4
TABLE = ROOT + 53 * FRAME

# A move is a card, and above it whatever ``choices`` or ``rivals`` adds; its merit comes highest.
CARD_MASK, MERIT_SHIFT = 0xFF, 20


def is_ours(work: Words, seat: int) -> bool:
    """Whether the player chooses this seat's cards."""
    return seat == OWN or (seat == PARTNER and work[CONTROLS] == 1)


def our_cards(work: Words, at: int, seat: int) -> int:
    """A seat's cards if they are ours, or else none."""
    return work[at + CARDS + seat] if is_ours(work, seat) else 0


def rival_cards(work: Words, at: int) -> int:
    """Every card that a rival may hold."""
    partners = 0 if work[CONTROLS] else work[at + CARDS + PARTNER]
    return work[at + CARDS + LEFT] | work[at + CARDS + RIGHT] | partners


def trump_cards(work: Words) -> int:
    """All thirteen trumps, or none."""
    return suit_mask(work[TRUMP])


def beats(work: Words, card: int, best: int) -> bool:
    """Whether a card takes the trick over from the best so far, which may be ``NO_CARD``."""
    if best == NO_CARD or suit_of(card) == suit_of(best):
        return card > best
    return suit_of(card) == work[TRUMP] and work[TRUMP] != NOTRUMP


def length(lengths: int, suit: int) -> int:
    """One suit's number, out of four."""
    return lengths >> SUIT_BITS * suit & 15


def total(lengths: int) -> int:
    """The sum of the four numbers."""
    return lengths * TWOS >> 3 * SUIT_BITS & 0xFF


def offer(work: Words, at: int, move: int, merit: int) -> None:
    """Add a move to a frame's. Those of most merit, which may be negative, are tried first."""
    work[at + MOVES + work[at + UNTRIED]] = move + (merit << MERIT_SHIFT)
    work[at + UNTRIED] += 1


def take(work: Words, at: int, place: int) -> int:
    """Remove one of a frame's moves, and return it."""
    move = work[at + MOVES + place]
    work[at + UNTRIED] -= 1
    work[at + MOVES + place] = work[at + MOVES + work[at + UNTRIED]]
    return move
