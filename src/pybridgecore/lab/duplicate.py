"""A worker's job: boards played at both tables and scored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding import System
from pybridgecore.bidding.bulk.arrays import bid_boards
from pybridgecore.bidding.system import rule_ids
from pybridgecore.datasets.dataset import Record
from pybridgecore.game.calls import CALLS
from pybridgecore.game.deal_state import DealState
from pybridgecore.lab.board_results import BoardFailure, Room
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.entrants import Entrant, bid_by_system
from pybridgecore.lab.gains import counted_gains, estimated_gains, solved_tricks, tricks_gained
from pybridgecore.lab.measures import TRICKS, played_for
from pybridgecore.lab.played_boards import PlayedBoards, Rooms
from pybridgecore.lab.rows import BLANK
from pybridgecore.plain.words import Measure, Play, ScoringForm
from pybridgecore.players import partnerships, play_on, rule_behind, view_of
from pybridgecore.scoring.values import IMPS

CARDS: Play = "cards"
DOUBLE_DUMMY: Play = "double-dummy"
ESTIMATED: Play = "estimated"

_UNBID = (Room(b"", b"", None),) * 2


class Conditions(NamedTuple):
    """How each board is played and scored."""

    play: Play
    scoring: Measure
    strict: bool
    timeout: float | None


def play_batch(
    pair: tuple[Entrant, Entrant], conditions: Conditions, boards: Fixtures
) -> PlayedBoards:
    """The boards' results."""
    play, scoring = conditions.play, conditions.scoring
    form = played_for(scoring)
    failures = np.empty(len(boards), object)
    failures.fill(())
    if scoring == TRICKS or bid_by_system(pair):
        rooms, rules = _bid_in_bulk(boards, pair[0].player.system, pair[1].player.system)
        if play == CARDS:
            rooms, failures = _ask_players(pair, conditions, boards, [*rooms.each()])
    else:
        rooms, failures = _ask_players(pair, conditions, boards, [_UNBID] * len(boards))
        rules = _rules_asked(pair, form, boards, rooms)
    contracts = rooms.contracts(boards.dealers)
    if play == DOUBLE_DUMMY:
        rooms = attrs.evolve(rooms, tricks=solved_tricks(boards, contracts))
    forms = {IMPS, form}
    gains = (
        estimated_gains(forms, boards, contracts)
        if play == ESTIMATED
        else counted_gains(forms, boards, contracts, rooms.tricks)
    )
    gain = tricks_gained(contracts, rooms.tricks) if scoring == TRICKS else gains[form]
    kept = attrs.evolve(boards, tricks=None)
    return PlayedBoards(kept, rooms, gains[IMPS], gain, rules, failures, scoring, play == ESTIMATED)


def _bid_in_bulk(
    boards: Fixtures, first: System, second: System
) -> tuple[Rooms, NDArray[np.object_]]:
    """The auctions, and each player's rule where they parted."""
    # Turned one seat, the closed room has the open room's systems, so the two share their work.
    both = Fixtures.joined([attrs.evolve(boards, tricks=None), boards.turned()])
    bids = bid_boards(both.hands, both.dealers, both.vulnerable, (first, second))
    calls, numbers = (np.stack(np.split(each, 2), axis=1) for each in bids)
    rooms, rules = Rooms.unplayed(calls), np.full((len(boards), 2), None)
    partings = rooms.partings()
    rows = np.flatnonzero(partings != BLANK)
    sides = (boards.dealers[rows] + partings[rows]) % 2
    for player, system in enumerate((first, second)):
        ids = np.array(rule_ids(system), object)
        rules[rows, player] = ids[numbers[rows, player ^ sides, partings[rows]]]
    return rooms, rules


def _ask_players(
    pair: tuple[Entrant, Entrant],
    conditions: Conditions,
    boards: Fixtures,
    so_far: Sequence[Sequence[Room]],
) -> tuple[Rooms, NDArray[np.object_]]:
    """The rooms once the players have made the rest of their choices, and each board's failures."""
    given = zip(boards.records(), so_far, strict=True)
    rooms, failures = zip(*(_play_board(pair, conditions, *each) for each in given), strict=True)
    return Rooms.of(rooms), np.fromiter(failures, object)


def _play_board(
    pair: tuple[Entrant, Entrant], conditions: Conditions, board: Record, so_far: Sequence[Room]
) -> tuple[list[Room], tuple[BoardFailure, ...]]:
    play, scoring, strict, timeout = conditions
    first, second = (each.for_next_board(timeout) for each in pair)
    start, rooms, lapses = board.dealt(), [], defaultdict(list)
    for (ns, ew), room in zip([(first, second), (second, first)], so_far, strict=True):
        players = partnerships(ns, ew)
        end, failed = play_on(
            start.after_legal([CALLS[call] for call in room.calls]),
            players,
            (ns.system, ew.system),
            cards=play == CARDS,
            strict=strict,
            board=board.number,
            scoring=played_for(scoring),
        )
        rooms.append(_room(end, play))
        for lapse in failed:
            lapses[players[lapse.view.seat].name].append(lapse.cause)
    return rooms, tuple(
        BoardFailure(board.number, each.name, len(causes), causes[0])
        for each in pair
        if (causes := lapses[each.name])
    )


def _room(end: DealState, play: Play) -> Room:
    calls = bytes(call.index for call in end.auction.calls)
    played = bytes(card.index for card in end.played)
    return Room(calls, played, end.declarer_tricks if play == CARDS else None)


def _rules_asked(
    pair: tuple[Entrant, Entrant], scoring: ScoringForm, boards: Fixtures, rooms: Rooms
) -> NDArray[np.object_]:
    """Each player's rule where the auctions parted, if its call has one."""
    rules, systems = np.full((len(boards), 2), None), (pair[0].player.system, pair[1].player.system)
    for row, (board, turn) in enumerate(zip(boards.records(), rooms.partings(), strict=True)):
        if turn == BLANK:
            continue
        before = board.dealt().after_legal([CALLS[call] for call in rooms.calls[row, 0, :turn]])
        seat = before.auction.seat_of(int(turn))
        for player, entrant in enumerate(pair):
            room = player ^ seat.side.index
            view = view_of(before, seat, systems[::-1] if room else systems, scoring=scoring)
            call = CALLS[rooms.calls[row, room, turn]]
            rules[row, player] = rule_behind(entrant.player, view, call)
    return rules
