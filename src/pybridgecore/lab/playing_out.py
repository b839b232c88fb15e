"""One board's cards, played afresh."""

import logging

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import Board, Note, Side
from pybridgecore.game.arguments import true_or_false
from pybridgecore.game.board import checked_board
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seeds import derive_seed
from pybridgecore.players import Contender, partnerships, play_on, seated

_log = logging.getLogger("pybridgecore")


def play_out(
    board: Board, *, declarer: Contender, defenders: Contender, strict: bool = True
) -> Board:
    """The board with its auction kept and all its cards played afresh.

    The players are given as to :func:`match`; a computer with no seed always gets the same one.
    The tags, and the notes that are not on calls, belong to the old play and are left out. A
    player's failure raises :class:`BridgeError`. Unless ``strict``, the card is Standard's instead
    and carries a note, and a warning is logged.
    """
    checked_board(board)
    if board.deal is None or not board.deal.is_complete:
        raise InputError("a board can be played out only if all 52 cards are known")
    if board.contract is None and not board.passed_out:
        raise InputError("a board can be played out only if it has a contract")
    ns, ew = (seated(each).with_seed(derive_seed(0, "players")) for each in (declarer, defenders))
    if board.contract is not None and board.contract.declarer.side is Side.EW:
        ns, ew = ew, ns
    notes = [note for note in board.notes if note.call is not None]
    bid = attrs.evolve(board, played=(), claimed=None, tags={}, notes=notes)
    end, lapses = play_on(
        DealState.of(bid),
        partnerships(ns, ew),
        (ns.system, ew.system),
        strict=true_or_false(strict, "strict"),
    )
    notes += (Note(f"Standard chose {each.cause}", card=len(each.view.played)) for each in lapses)
    if lapses:
        _log.warning(
            "Failed decisions in the play: %d. The first was %r", len(lapses), lapses[0].cause
        )
    return attrs.evolve(bid, played=end.played, notes=notes)
