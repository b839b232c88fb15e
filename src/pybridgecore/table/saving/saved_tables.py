"""Turning a table's state into a saved match, and back."""

import logging
import os
from collections.abc import Mapping, MutableMapping
from typing import Any

from pybridgecore.bidding import System
from pybridgecore.errors import BridgeError, FormatError, InputError
from pybridgecore.files import FilePath, read_text, replacing
from pybridgecore.game import Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.texts import text_of
from pybridgecore.plain import SavedComputerDict, TableDict
from pybridgecore.players import Seated, computer, seated
from pybridgecore.players.levels import thread_limit
from pybridgecore.table.deals import Supply
from pybridgecore.table.match import actions_in
from pybridgecore.table.notices import Assist, Failure
from pybridgecore.table.saving import match_file
from pybridgecore.table.saving.match_file import FORMAT, MAX_BYTES, VERSION
from pybridgecore.table.saving.saved_deals import replayed, saved_board, saved_deals
from pybridgecore.table.saving.saved_systems import check_store, keep, systems_of
from pybridgecore.table.seating import Players, Seating, players_by_seat
from pybridgecore.table.state import State

_log = logging.getLogger(__name__)


def save(path: FilePath, state: State, supply: Supply) -> None:
    """Write the state, with the deals still to come."""
    with replacing(path) as file:
        file.write(match_file.encode(to_dict(state, supply, None)))


def load(path: FilePath, players: Players | None, threads: int | None) -> tuple[State, Supply]:
    """Read a saved match, seating ``players`` in place of the computers that it names."""
    threads = thread_limit(threads)
    text = read_text(path, limit=MAX_BYTES)
    try:
        return _resumed(match_file.decode(text), players, {}, threads)
    except BridgeError as error:
        raise FormatError(str(error), os.fspath(path)) from None


def from_dict(
    data: object, players: Players | None, store: Mapping[str, Any] | None, threads: int | None
) -> tuple[State, Supply]:
    """The same from plain data, whose systems may be in the store."""
    check_store(store, Mapping)
    threads = thread_limit(threads)
    try:
        return _resumed(data, players, {} if store is None else store, threads)
    except BridgeError as error:
        raise FormatError(str(error)) from None


def to_dict(state: State, supply: Supply, store: MutableMapping[str, Any] | None) -> TableDict:
    """The state as plain data. Given a store, the systems go there instead."""
    check_store(store, MutableMapping)
    seating, match = state.seating, state.match
    usual = next(iter(seating.computers.values()))
    remaining = supply.after(len(match.boards))
    systems = dict.fromkeys(seating.systems.values())
    return {
        "format": FORMAT,
        "version": VERSION,
        "scoring": match.sheet.scoring,
        "first_dealer": text_of(match.sheet.first_dealer),
        "seed": str(seating.seed),
        "level": usual.level,
        "samples": usual.samples,
        "humans": [text_of(seat) for seat in Seat if seat in seating.humans],
        "players": {text_of(seat): _saved_player(each) for seat, each in seating.players.items()},
        "names": {text_of(seat): name for seat, name in seating.names.items()},
        "practice": seating.practice,
        "play_for_declarer": seating.play_for_declarer,
        "boards": list(map(saved_board, match.schedule)),
        "deals": saved_deals(match),
        "abandoned": match.sheet.abandoned,
        "own_call_last": state.own_call_last,
        "taken_over": [{"deal": deal, "action": action} for deal, action in state.taken_over],
        "aids": [
            {"kind": kind, "seat": text_of(seat)} for kind, seat in sorted(state.aids, key=str)
        ],
        "assists": [
            {"kind": it.kind, "seat": text_of(it.seat), "deal": it.deal, "action": it.action}
            for it in state.assists
        ],
        "failures": [
            {"cause": it.cause, "seat": text_of(it.seat), "deal": it.deal, "action": it.action}
            for it in state.failures
        ],
        "remaining_deals": None if remaining is None else list(map(str, remaining)),
        "systems": [system.to_dict() for system in systems] if store is None else [],
        "kept_systems": [] if store is None else keep(systems, store),
    }


def _resumed(
    data: object, players: Players | None, store: Mapping[str, Any], threads: int | None
) -> tuple[State, Supply]:
    saved = match_file.structure(data)
    state = State(
        _seating(saved, players, systems_of(saved, store), threads),
        replayed(saved),
        frozenset((aid["kind"], Seat(aid["seat"])) for aid in saved["aids"]),
        tuple(
            Assist(it["kind"], Seat(it["seat"]), it["deal"], it["action"])
            for it in saved["assists"]
        ),
        tuple(
            Failure(it["cause"], Seat(it["seat"]), it["deal"], it["action"])
            for it in saved["failures"]
        ),
        saved["own_call_last"],
        tuple((it["deal"], it["action"]) for it in saved["taken_over"]),
    )
    _check_record(state)
    later = saved["remaining_deals"]
    deals = None if later is None else [deal["deal"] for deal in saved["deals"]] + later
    return state, Supply(state.seating.seed, deals)


def _saved_player(player: Seated) -> SavedComputerDict | None:
    ours = player.computer
    if not player.is_computer:
        return None
    return {"level": ours.level, "seed": str(ours.seed), "samples": ours.samples}


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"the file is damaged: {quoted(text)} is not a seed") from None


def _seating(
    saved: TableDict, players: Players | None, systems: tuple[System, System], threads: int | None
) -> Seating:
    brought = players_by_seat(players, systems)
    for seat, given in brought.items():
        # Not an error: "standard" may have changed since, and the file must still open.
        if given.system != systems[seat.side.index]:
            _log.warning("%s bids another system, but is read by the saved one", seat.full_name)
    for text, player in saved["players"].items():
        if (seat := Seat(text)) in brought:
            continue
        if player is None:
            raise InputError(
                f"{seat.full_name} was your own player: give it again, as players={{'{seat}': ...}}"
            )
        system, seed = systems[seat.side.index], _seed(player["seed"])
        brought[seat] = seated(
            computer(player["level"], system=system, seed=seed, samples=player["samples"])
        )
    return Seating.arrange(
        seed=_seed(saved["seed"]),
        humans=saved["humans"],
        players=brought,
        level=saved["level"],
        samples=saved["samples"],
        threads=threads,
        systems=systems,
        practice=saved["practice"],
        play_for_declarer=saved["play_for_declarer"],
        names={Seat(text): name for text, name in saved["names"].items()},
    )


def _check_record(state: State) -> None:
    match, humans = state.match, state.seating.humans
    entries: tuple[Assist | Failure, ...] = (*state.assists, *state.failures)
    for deal, action in (*state.taken_over, *((it.deal, it.action) for it in entries)):
        board = match.boards[deal - 1] if 0 < deal <= len(match.boards) else None
        # An Undo is dated by the call that it took back, which is no longer there.
        if board is None or not 0 <= action <= actions_in(board) + 1:
            raise InputError("the file is inconsistent: it records an event outside the match")
    used = {(assist.kind, assist.seat) for assist in state.assists}
    if (
        not state.aids <= used
        or any(seat not in humans for _, seat in used)
        or (not state.seating.practice and any(kind == "undo" for kind, _ in used))
    ):
        raise InputError("the file is inconsistent: its record of assistance does not add up")
    calls = len(match.auction.calls)
    prepared = 0 if match.scheduled_now is None else actions_in(match.scheduled_now.start)
    if state.own_call_last and not (
        calls > prepared and match.auction.seat_of(calls - 1) in humans
    ):
        raise InputError("the file is inconsistent: no person made the last call")
