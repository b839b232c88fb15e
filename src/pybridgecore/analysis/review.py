"""What each card of a board gave away."""

from __future__ import annotations

import attrs

from pybridgecore.analysis.solving import values_in
from pybridgecore.analysis.workers import DEFAULT_MEMORY_MB, solve_each
from pybridgecore.errors import InputError
from pybridgecore.game import Board, Card, Position, Seat
from pybridgecore.game.board import checked_board
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.game.texts import text_of
from pybridgecore.plain import ReviewedCardDict


@attrs.frozen(kw_only=True)
class ReviewedCard:
    """One card of the play, judged with all four hands on view."""

    trick: int
    """The trick's number, from 1."""
    seat: Seat
    """The hand that the card came from, which may be dummy."""
    card: Card
    given_away: int
    """How many fewer tricks its side takes than after the best card."""
    best: tuple[Card, ...]
    """The cards that would have given nothing away."""
    declarer_tricks: int
    """Declarer's total for the board if both sides play perfectly after this card."""

    def to_dict(self) -> ReviewedCardDict:
        """Plain data for JSON."""
        return {
            "trick": self.trick,
            "seat": text_of(self.seat),
            "card": text_of(self.card),
            "given_away": self.given_away,
            "best": [text_of(card) for card in self.best],
            "declarer_tricks": self.declarer_tricks,
        }


def review_play(board: Board, *, memory_mb: int = DEFAULT_MEMORY_MB) -> tuple[ReviewedCard, ...]:
    """Judge each known card of a board, in order of play. A claim is not judged.

    A board with no cards played gives an empty tuple; any other needs all four hands.
    """
    checked_board(board)
    positions = _positions(board)
    all_values = solve_each(values_in, positions, memory_mb=memory_mb)
    reviewed = []
    for card, position, values in zip(board.played, positions, all_values, strict=True):
        seat = position.turn
        assert seat is not None
        total = position.tricks(seat) + values[card]
        size = len(position.deal[seat] or ())
        reviewed.append(
            ReviewedCard(
                trick=len(position.played) // TRICK_SIZE + 1,
                seat=seat,
                card=card,
                given_away=max(values.values()) - values[card],
                best=values.best,
                declarer_tricks=size - total if seat.side is position.leader.side else total,
            )
        )
    return tuple(reviewed)


def _positions(board: Board) -> list[Position]:
    """The position before each card."""
    if not board.played or board.contract is None:
        return []
    if board.deal is None:
        raise InputError("all four hands are needed to review the play, but the board has no deal")
    positions = [Position(board.deal, strain=board.contract.strain, leader=board.contract.leader)]
    for card in board.played[:-1]:
        positions.append(positions[-1].after(card))
    return positions
