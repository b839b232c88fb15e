"""Which card to try first. The order changes only the time taken, never an answer.

A small network scores each card by how cheaply it is likely to prove a win. The rows of weights
that ``features`` picks are summed, rectified and totalled. There is a model for each seat,
following suit or not, with trumps or without. ``training/fit.py`` fits the weights;
``killers`` and ``history`` adapt the choice to the deal.
"""

from pybridgecore.kernels.bits import lowest
from pybridgecore.kernels.jit import inline, outline
from pybridgecore.kernels.solver import history, killers
from pybridgecore.kernels.solver.features import card_rows, context_rows, model_for
from pybridgecore.kernels.solver.frames import frame_at, turn_at
from pybridgecore.kernels.solver.ranks import place_in_hand
from pybridgecore.kernels.solver.vectors import activate, add_rows
from pybridgecore.kernels.solver.workspace import (
    CARD_BITS,
    CARD_MASK,
    CONTEXT,
    HANDS,
    LED,
    MOVES,
    Words,
)

_NO_KILLER = -1
_WORST = -1 << 62
_LEAD_KILLER, _DISCARD_KILLER = 180, 60  # score bonuses


@inline
def _score_moves(
    work: Words, frame: int, turn: int, seat: int, left: int, cards: int, killer: int
) -> int:
    """List ``cards`` with their scores in the turn's moves, and return the best card.

    The card whose ``place_in_hand`` is ``killer`` gets a bonus.
    """
    model = model_for(work, frame, turn, seat)
    add_rows(work, CONTEXT, context_rows(work, frame, turn, seat, left, model))
    hand = work[frame + HANDS + seat]
    following = seat > 0 and cards & work[turn + LED] != 0
    bonus = _DISCARD_KILLER if seat else _LEAD_KILLER
    place, best = turn + MOVES, _WORST
    while cards:
        card = lowest(cards)
        score = activate(work, CONTEXT, card_rows(work, frame, turn, seat, model, card))
        if not following:
            score += history.score(work, frame, turn, seat, card)
            score += bonus if place_in_hand(hand, card) == killer else 0
        work[place] = move = score << CARD_BITS | card
        best = max(best, move)
        place += 1
        cards &= cards - 1
    return best & CARD_MASK


@outline
def _score_replies(
    work: Words, frame: int, turn: int, seat: int, left: int, cards: int, killer: int
) -> int:
    """``_score_moves`` in one copy for three seats. The leader's is compiled in, with no trick."""
    return _score_moves(work, frame, turn, seat, left, cards, killer)


@inline
def first_card(work: Words, left: int, seat: int, following: int, cards: int) -> tuple[int, int]:
    """The card to try first; and the spot for its killer, or 0 if there is no choice."""
    frame, turn = frame_at(left), turn_at(left, seat)
    if not cards & (cards - 1):
        return lowest(cards), 0
    if seat == 0:
        spot = killers.lead_spot(work, frame, turn)
        return _score_moves(work, frame, turn, 0, left, cards, killers.recall(work, spot)), spot
    if not following:
        spot = killers.discard_spot(work, frame, turn, seat)
        killer = killers.recall(work, spot)
        return _score_replies(work, frame, turn, seat, left, cards, killer), spot
    # In following suit the killer is right so often that the network is asked once for each spot.
    spot = killers.following_spot(work, frame, turn, seat, following)
    card = killers.recall(work, spot)
    if not (0 <= card <= CARD_MASK and cards >> card & 1):
        card = _score_replies(work, frame, turn, seat, left, cards, _NO_KILLER)
        killers.note(work, spot, card)
    return card, spot


@inline
def note_success(work: Words, left: int, seat: int, card: int, spot: int, failed: int) -> None:
    """Learn from a card that won after the cards ``failed`` did not."""
    frame, turn = frame_at(left), turn_at(left, seat)
    if seat and work[turn + LED] >> card & 1:
        killers.note(work, spot, card)
    else:
        killers.note(work, spot, place_in_hand(work[frame + HANDS + seat], card))
        history.learn(work, frame, turn, seat, card, failed)


@inline
def next_card(work: Words, turn: int, moves: int, untried: int) -> int:
    """The best of the listed cards that is in ``untried``."""
    best = _WORST
    for place in range(turn + MOVES, turn + MOVES + moves):
        move = work[place]
        best = max(best, move if untried >> (move & CARD_MASK) & 1 else _WORST)
    return best & CARD_MASK
