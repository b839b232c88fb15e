"""The killer: the card that last won in a similar spot. Like ``ordering``, it changes no answer.

Repeating a choice also leads back to positions that the table already holds. Each killer is one
word in a direct-mapped cache: most of a hash of the spot, then the card.
"""

from pybridgecore.kernels.bits import ACE, TWOS, lowest
from pybridgecore.kernels.jit import helper, inline
from pybridgecore.kernels.solver.features import honours
from pybridgecore.kernels.solver.ranks import mix
from pybridgecore.kernels.solver.workspace import (
    BEST,
    CARD_MASK,
    HANDS,
    HISTORY,
    HISTORY_BITS,
    KILLER_BITS,
    KILLERS,
    LED,
    NEED,
    SHAPE,
    WINNER,
    Words,
)

_LEADERS_LENGTHS = 0x000F * TWOS
_LEADING_SIDES_LENGTHS = 0x0F0F * TWOS
_ACES = TWOS << ACE


@inline
def lead_spot(work: Words, frame: int, turn: int) -> int:
    """A lead is known by the side's shape and aces, and what it needs."""
    aces = (work[frame + HANDS] | work[frame + HANDS + 2]) & _ACES
    return mix(((work[frame + SHAPE] & _LEADING_SIDES_LENGTHS) | aces) ^ work[turn + NEED] << 4)


@inline
def following_spot(work: Words, frame: int, turn: int, seat: int, legal: int) -> int:
    """Following suit is known by the holding, the suit's lengths and honours, and the best card."""
    led = work[turn + LED]
    suit_lengths = work[frame + SHAPE] & (led | led << 3)
    trick = 77 * work[turn + BEST] + seat + 4 * (work[turn + WINNER] & 1)
    return mix(mix(legal + trick) + suit_lengths + (honours(work, frame, lowest(led)) << 7))


@inline
def discard_spot(work: Words, frame: int, turn: int, seat: int) -> int:
    """A discard or ruff is known by the hand's shape, the suit led, the winner and the need."""
    trick = work[turn + LED] + 2 * work[turn + NEED] + (work[turn + WINNER] & 1)
    return mix(mix(trick) + (work[frame + SHAPE] & _LEADERS_LENGTHS << 4 * seat))


@inline
def _place(spot: int) -> int:
    return KILLERS + (spot >> (64 - KILLER_BITS) & ((1 << KILLER_BITS) - 1))


@helper
def clear(work: Words) -> None:
    """Drop every killer, and the history that is stored after them."""
    for place in range(KILLERS, HISTORY + (1 << HISTORY_BITS)):
        work[place] = 0


@inline
def recall(work: Words, spot: int) -> int:
    """The card noted for the spot, or a number that is no card. It may not be legal now."""
    return work[_place(spot)] ^ (spot & ~CARD_MASK)


@inline
def note(work: Words, spot: int, card: int) -> None:
    """Make ``card`` the killer for the spot."""
    work[_place(spot)] = (spot & ~CARD_MASK) | card
