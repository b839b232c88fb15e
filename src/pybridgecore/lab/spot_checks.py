"""Asking users' players some saved decisions again, since no setting tells two models apart.

Our own computers are not asked: their settings say all, and a later release may choose better.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pybridgecore.datasets import Record
from pybridgecore.game import Call, Card
from pybridgecore.game.calls import CALLS
from pybridgecore.lab.board_results import Room
from pybridgecore.lab.entrants import Entrant
from pybridgecore.lab.workers import Workers
from pybridgecore.plain.words import ScoringForm
from pybridgecore.players import ask, partnerships, view_of


class Played(NamedTuple):
    """A saved board. The first player sat North-South in the first room, East-West in a second."""

    board: Record
    rooms: Sequence[Room]


def changed_choice(
    pair: tuple[Entrant, Entrant],
    saved: Sequence[Played],
    workers: Workers,
    timeout: float | None,
    scoring: ScoringForm | None = None,
) -> str | None:
    """In words, a decision on these boards that a user's player would not repeat."""
    if all(each.player.is_computer for each in pair):
        return None
    with workers.each(partial(_changed_on, pair, timeout, scoring), saved) as found:
        return next(filter(None, found), None)


def _changed_on(
    pair: tuple[Entrant, Entrant],
    timeout: float | None,
    scoring: ScoringForm | None,
    saved: Played,
) -> str | None:
    board, rooms = saved
    ns, ew = (each.for_next_board(timeout) for each in pair)
    for room in rooms:
        state, players = board.dealt(), partnerships(ns, ew)
        calls = [CALLS[call] for call in room.calls]
        choices: list[Call | Card] = [*calls, *map(Card.from_index, room.played)]
        for made in choices:
            assert state.chooser is not None
            view = view_of(state, state.chooser, (ns.system, ew.system), scoring=scoring)
            player, state = players[view.seat], state.after(made)
            if player.own_choice(view) is None:
                continue
            if ask(player, view, strict=True, board=board.number).choice != made:
                return (
                    f"on board {board.number}, {player.name!r} does not choose {made} as it did"
                    " there. It has changed, or its choices do not follow from the view alone"
                )
        ns, ew = ew, ns
    return None
