"""How each kind of lead, ruff and discard has fared in this deal. It never changes an answer.

The network knows only what is good in general. These scores, added to its own, learn that here a
finesse loses or a suit must be kept. A card is known by its suit and its place in the holding,
with either its side's lengths in the suit or the owners of the suit's honours.
"""

from pybridgecore.kernels.bits import lowest
from pybridgecore.kernels.jit import inline, outline
from pybridgecore.kernels.solver.features import honours, side_lengths
from pybridgecore.kernels.solver.ranks import GOLDEN_RATIO, place_in_hand
from pybridgecore.kernels.solver.workspace import (
    HANDS,
    HISTORY,
    HISTORY_BITS,
    LED,
    WINNER,
    Words,
)

_FINENESS = 4  # bits that a score has below the network's unit
_LEAD_LIMIT, _REPLY_LIMIT = 1000, 500
# Sixty-fourths of the way to the limit that a score moves.
_SURPRISE, _ROUTINE = 20, 2


@inline
def _place(kind: int) -> int:
    return HISTORY + ((kind * GOLDEN_RATIO) >> (64 - HISTORY_BITS) & ((1 << HISTORY_BITS) - 1))


@inline
def _places(work: Words, frame: int, turn: int, seat: int, card: int) -> tuple[int, int]:
    trick = (lowest(work[turn + LED]) + 2 * seat + (work[turn + WINNER] & 1)) if seat else 0
    kind = trick << 13 | place_in_hand(work[frame + HANDS + seat], card) << 7
    return (
        _place(kind | side_lengths(work, frame, seat, card)),
        _place(kind | 64 | honours(work, frame, card)),
    )


@inline
def score(work: Words, frame: int, turn: int, seat: int, card: int) -> int:
    """What to add to the network's score for a card that does not follow suit."""
    first, second = _places(work, frame, turn, seat, card)
    return (work[first] + work[second]) >> _FINENESS


@inline
def _move(work: Words, places: tuple[int, int], goal: int, rate: int) -> None:
    work[places[0]] += (goal - work[places[0]]) * rate >> 6
    work[places[1]] += (goal - work[places[1]]) * rate >> 6


@outline
def learn(work: Words, frame: int, turn: int, seat: int, card: int, failed: int) -> None:
    """Note that ``card`` won where the cards ``failed`` did not."""
    limit = _REPLY_LIMIT if seat else _LEAD_LIMIT
    _move(work, _places(work, frame, turn, seat, card), limit, _SURPRISE if failed else _ROUTINE)
    while failed:
        _move(work, _places(work, frame, turn, seat, lowest(failed)), -limit, _SURPRISE)
        failed &= failed - 1
