"""What the estimator is told about each seat's holding in each suit.

Ranks are relative to the cards still out, so endings are described as whole deals are.
"""

import numpy as np
from numpy.typing import NDArray

from pybridgecore.kernels.bits import count, highest, holding
from pybridgecore.kernels.jit import inline

TOP_CARDS, SHORT_LENGTHS = 7, 5
FEATURES = 28
"""How many numbers describe one holding."""


@inline
def _held(hands: NDArray[np.int64], seat: int, suit: int) -> int:
    return holding(int(hands[seat & 3]), suit)


@inline
def _top(cards: int) -> int:
    return (1 << highest(cards | 1)) & cards


@inline
def _establish(ours: int, rounds: int, one: int, other: int) -> tuple[int, int, int]:
    """Lead our cards from the top against two holdings, which win as cheaply as they can.

    Returns our tricks before losing the lead, before losing it twice, and in all.
    """
    at_once = after_one = won = lost = 0
    for _ in range(rounds):
        led = _top(ours)
        ours ^= led
        higher = (one | other) & -led
        winner = higher & -higher
        one = one ^ winner if one & winner else one & (one - 1)
        other = other ^ winner if other & winner else other & (other - 1)
        won += winner == 0
        lost += winner != 0
        at_once, after_one = (won if lost == 0 else at_once), (won if lost <= 1 else after_one)
    return at_once, after_one, won


@inline
def describe(hands: NDArray[np.int64], suit: int, seat: int, out: NDArray[np.float32]) -> None:
    """Fill ``out`` with the features of one holding."""
    mine, left = _held(hands, seat, suit), _held(hands, seat + 1, suit)
    partner, right = _held(hands, seat + 2, suit), _held(hands, seat + 3, suit)
    length, ours, unranked = count(mine), mine | partner, mine | partner | left | right
    for place in range(TOP_CARDS):
        card = _top(unranked)
        unranked ^= card
        out[place] = mine & card != 0
    for cards in range(SHORT_LENGTHS):
        out[TOP_CARDS + cards] = length > cards

    rounds, theirs = max(length, count(partner)), max(count(left), count(right))
    at_once, after_one, in_all = _establish(ours, rounds, left, right)
    # An opponent who plays before this hand can be finessed.
    _, _, with_finesses = _establish(ours, rounds, left, 0)
    alone_at_once, _, alone = _establish(mine, length, left, right)
    tricks = (
        length,
        at_once,
        after_one,
        in_all,
        with_finesses - in_all,
        alone_at_once,
        alone,
        max(length - theirs, 0),  # long cards
        max(count(partner) - length, 0),  # partner's cards to ruff
        max(min(count(left), count(right)) - length, 0),  # ruffs that cannot be overruffed
        count(int(hands[seat])) - 10,  # tells endings from whole deals
    )
    start = TOP_CARDS + SHORT_LENGTHS
    for place in range(len(tricks)):
        out[start + place] = tricks[place] / 2

    # Of two holdings, the greater number has the higher top card.
    partners_lowest = partner & -partner
    entries = (
        mine > left,
        mine > right,
        mine > partner,
        0 < partners_lowest < mine,  # partner can lead to this hand
        0 < partners_lowest < mine and mine > left | right,  # and it wins
    )
    for place in range(len(entries)):
        out[start + len(tricks) + place] = entries[place]
