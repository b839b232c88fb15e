"""Which card to try first. The order changes only the time taken, never an answer.

A small network scores each card by how cheaply it is likely to prove a win. Every feature picks
a row of weights; the rows are summed, rectified and totalled. There is a model for each seat,
following suit or not, with trumps or without. ``training/fit.py`` fits the weights.
"""

from pybridgecore.kernels.bits import ACE, RANKS, TWOS, count, highest, lowest, rank_of
from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.solver.layout import (
    BEST,
    CONTEXT,
    HANDS,
    LED,
    LIVE_TRUMPS,
    MODEL_ROWS,
    MODELS,
    MOVES,
    NEED,
    ROW_SIZE,
    SHAPE,
    SUIT_FEATURES,
    TRUMP_SHIFT,
    WEIGHTS,
    WINNER,
    Words,
)
from pybridgecore.kernels.solver.ranks import whole_suit
from pybridgecore.kernels.solver.vectors import activate, add_rows

CARD_BITS = 6  # a move is its score, then its card
_NIBBLES = 0x1111 * TWOS

# A suit has four features of 64 values each.
_HONOURS, _SPOTS, _EVEN_LENGTHS, _ODD_LENGTHS = range(4)
# Where each group of rows starts in a model.
_SIDE_SUIT = 0
_TRUMP_SUIT = 256
_OWN_SUIT = 512  # and 768 when it is trumps
_HIGHER = 1024
_LOWER = 1280
_EFFECT = 1536
_TARGET = 1792
_WINNING = 1856
_LED_HONOURS = 1920
_LED_VOIDS = 1984


@inline
def describe_suits(work: Words, frame: int, odd: int, far: int) -> None:
    """Work out, for all suits at once, the features that last for the whole trick."""
    three = 7 * TWOS
    features = frame + SUIT_FEATURES
    work[features + _HONOURS] = (odd >> 10 & three) | (far >> 10 & three) << 3
    work[features + _SPOTS] = (odd >> 7 & three) | (far >> 7 & three) << 3
    shape = work[frame + SHAPE]
    capped = shape | (shape >> 3 & _NIBBLES) * 7
    work[features + _EVEN_LENGTHS] = (capped & three) | (capped >> 8 & three) << 3
    work[features + _ODD_LENGTHS] = (capped >> 4 & three) | (capped >> 12 & three) << 3


@inline
def model_for(work: Words, frame: int, turn: int, seat: int) -> int:
    """Where the weights for this turn start."""
    void = seat > 0 and not work[frame + HANDS + seat] & work[turn + LED]
    number = seat + (3 if void else 0) + (MODELS // 2 if work[frame + LIVE_TRUMPS] else 0)
    return WEIGHTS + number * MODEL_ROWS * ROW_SIZE


@inline
def _suit_row(work: Words, frame: int, group: int, feature: int, shift: int) -> int:
    return group + ROW_SIZE * (64 * feature + (work[frame + SUIT_FEATURES + feature] >> shift & 63))


@inline
def _suit_rows(work: Words, frame: int, group: int, shift: int) -> tuple[int, int, int]:
    return (
        _suit_row(work, frame, group, _HONOURS, shift),
        _suit_row(work, frame, group, _EVEN_LENGTHS, shift),
        _suit_row(work, frame, group, _ODD_LENGTHS, shift),
    )


@inline
def _up_to_three(counts: int) -> int:
    """Four counts of four bits as four of two bits, where 3 stands for three or more."""
    capped = (counts | ((counts >> 2 | counts >> 3) & 0x1111) * 3) & 0x3333
    return (capped | capped >> 6) & 255


@inline
def context_rows(work: Words, frame: int, turn: int, left: int, model: int) -> tuple[int, ...]:
    """The rows that all the cards of a turn share."""
    trumps, need, best = work[frame + LIVE_TRUMPS], work[turn + NEED], work[turn + BEST]
    side = model + ROW_SIZE * _SIDE_SUIT
    last = model + ROW_SIZE * (_TRUMP_SUIT if trumps else _SIDE_SUIT)
    led = lowest(work[turn + LED]) & 48
    winning = min(ACE - rank_of(highest(best | 1)), 7) + 8 * work[turn + WINNER]
    shape = work[frame + SHAPE] >> led
    held = (shape | shape >> 1 | shape >> 2 | shape >> 3) & 0x1110
    voids = (held >> 4 | held >> 7 | held >> 10) & 7
    honours = work[frame + SUIT_FEATURES + _HONOURS] >> led & 63
    return (
        _suit_rows(work, frame, side, 0)
        + _suit_rows(work, frame, side, 16)
        + _suit_rows(work, frame, side, 32)
        + _suit_rows(work, frame, last, TRUMP_SHIFT)
        + (
            model + ROW_SIZE * (_TARGET + 8 * min(need - 1, 7) + min(left - need, 7)),
            model + ROW_SIZE * (_WINNING + winning + (32 if best & trumps else 0)),
            model + ROW_SIZE * (_LED_HONOURS + (honours if best else 0)),
            model + ROW_SIZE * (_LED_VOIDS + (voids + 8 * min(shape & 15, 7) if best else 0)),
        )
    )


@inline
def _can_beat(hand: int, led: int, trumps: int, best: int) -> int:
    """1 if the hand has a legal card above ``best``. Trumps are the highest bits."""
    return 1 if (hand & led or hand & trumps) > best else 0


@inline
def card_rows(
    work: Words, frame: int, turn: int, seat: int, model: int, card: int
) -> tuple[int, ...]:
    """The rows for playing ``card``, the top of a run."""
    hands = frame + HANDS
    trumps, shift, bit = work[frame + LIVE_TRUMPS], card & 48, 1 << card
    above = (RANKS << shift) & -(2 * bit)
    higher = (
        count(work[hands] & above)
        | count(work[hands + 1] & above) << 4
        | count(work[hands + 2] & above) << 8
        | count(work[hands + 3] & above) << 12
    )
    lower = (work[frame + SHAPE] >> shift & 0xFFFF) - higher - (1 << 4 * seat)

    led = work[turn + LED] or whole_suit(card)
    best = max(work[turn + BEST], bit & (led | trumps))
    threats = (
        _can_beat(work[hands + 1], led, trumps, best)
        | _can_beat(work[hands + 2], led, trumps, best) << 1
        | _can_beat(work[hands + 3], led, trumps, best) << 2
    ) & (7 << seat)
    touching = (work[hands + seat] << 2 >> card) & 3
    effect = threats | touching << 3 | (32 if best == bit else 0) | (work[turn + WINNER] & 1) << 6
    is_trump = 1 if bit & trumps else 0
    own = model + ROW_SIZE * (_OWN_SUIT + 256 * is_trump)
    return _suit_rows(work, frame, own, shift) + (  # noqa: RUF005
        _suit_row(work, frame, own, _SPOTS, shift),
        model + ROW_SIZE * (_HIGHER + _up_to_three(higher)),
        model + ROW_SIZE * (_LOWER + _up_to_three(lower)),
        model + ROW_SIZE * (_EFFECT + effect + 128 * is_trump),
    )


@inline
def score_moves(work: Words, frame: int, turn: int, seat: int, left: int, cards: int) -> int:
    """List ``cards`` with their scores in the turn's moves, and return the best move."""
    model = model_for(work, frame, turn, seat)
    add_rows(work, CONTEXT, context_rows(work, frame, turn, left, model))
    place, best = turn + MOVES, -1 << 62
    while cards:
        card = lowest(cards)
        rows = card_rows(work, frame, turn, seat, model, card)
        move = activate(work, rows + (CONTEXT,)) << CARD_BITS | card  # noqa: RUF005
        work[place] = move
        best = max(best, move)
        place += 1
        cards &= cards - 1
    return best


@inline
def best_move(work: Words, turn: int, moves: int, untried: int) -> int:
    """The best of the listed moves whose card is in ``untried``."""
    best = -1 << 62
    for place in range(turn + MOVES, turn + MOVES + moves):
        move = work[place]
        best = max(best, move if untried >> (move & 63) & 1 else best)
    return best
