"""Turning a table's state into a saved match, and replaying one under the laws."""

import logging
import os
from collections.abc import Mapping

from pybridgecore.bidding import System
from pybridgecore.errors import BridgeError, FormatError, InputError
from pybridgecore.files import FilePath, read_text, replacing
from pybridgecore.game import Auction, Board, Deal, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.cards import parse_cards
from pybridgecore.players import Computer, Player, computer
from pybridgecore.scoring import Rubber
from pybridgecore.table.match import MAX_DEALS, SHEETS, Match, actions_in
from pybridgecore.table.match_file import (
    MAX_BYTES,
    MatchFile,
    SavedAid,
    SavedComputer,
    SavedDeal,
    decode,
    encode,
)
from pybridgecore.table.notices import Assist, Failure
from pybridgecore.table.seating import Seating
from pybridgecore.table.state import State
from pybridgecore.table.supply import Supply

_log = logging.getLogger(__name__)


def save(path: FilePath, state: State, supply: Supply) -> None:
    """Write the state, with the deals still to come."""
    seating, match = state.seating, state.match
    house = next(iter(seating.house.values()))
    remaining = supply.after(len(match.boards))
    saved = MatchFile(
        scoring="rubber" if isinstance(match.sheet, Rubber) else "chicago",
        first_dealer=match.sheet.first_dealer,
        seed=str(seating.seed),
        level=house.level,
        samples=house.samples,
        humans=[seat for seat in Seat if seat in seating.humans],
        players={seat: _saved_player(player) for seat, player in seating.guests.items()},
        practice=seating.practice,
        play_for_declarer=seating.play_for_declarer,
        deals=list(map(_saved_deal, match.boards)),
        abandoned=match.sheet.abandoned,
        own_call_last=state.own_call_last,
        aids=[SavedAid(kind, seat) for kind, seat in sorted(state.aids, key=str)],
        assists=list(state.assists),
        failures=list(state.failures),
        remaining_deals=None if remaining is None else list(map(str, remaining)),
        systems=[system.to_dict() for system in dict.fromkeys(seating.systems.values())],
    )
    with replacing(path) as file:
        file.write(encode(saved))


def load(path: FilePath, guests: Mapping[Seat, Player]) -> tuple[State, Supply]:
    """Read a saved match, seating ``guests`` in place of the computers that it names."""
    text = read_text(path, limit=MAX_BYTES)
    try:
        saved = decode(text)
        state = State(
            _seating(saved, guests),
            _replayed(saved),
            frozenset((aid.kind, aid.seat) for aid in saved.aids),
            tuple(saved.assists),
            tuple(saved.failures),
            saved.own_call_last,
        )
        _check_record(state)
        later = saved.remaining_deals
        deals = None if later is None else [deal.deal for deal in saved.deals] + later
        return state, Supply(state.seating.seed, deals)
    except BridgeError as error:
        raise FormatError(str(error), os.fspath(path)) from None


def _saved_player(player: Player) -> SavedComputer | None:
    if type(player) is not Computer:
        return None
    return SavedComputer(player.level, str(player.seed), player.samples)


def _saved_deal(board: Board) -> SavedDeal:
    cards = " ".join(map(str, board.played))
    return SavedDeal(str(board.deal), str(board.auction), cards, board.claimed)


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"the file is damaged: {quoted(text)} is not a seed") from None


def _seating(saved: MatchFile, guests: Mapping[Seat, Player]) -> Seating:
    if len(saved.systems) not in (1, 2):
        raise InputError("the file is damaged: it must hold one system, or one for each side")
    read = list(map(System.from_dict, saved.systems))
    systems = (read[0], read[-1])
    players = dict(guests)
    for seat, guest in guests.items():
        # Not an error: "standard" may have changed since, and the file must still open.
        if System.load(guest.system) != systems[seat.side.index]:
            _log.warning("%s bids another system, but is read by the saved one", seat.full_name)
    for seat, player in saved.players.items():
        if seat in players:
            continue
        if player is None:
            raise InputError(
                f"{seat.full_name} was your own player: give it again, as players={{'{seat}': ...}}"
            )
        players[seat] = computer(
            player.level,
            system=systems[seat.side.index],
            seed=_seed(player.seed),
            samples=player.samples,
        )
    return Seating.arrange(
        seed=_seed(saved.seed),
        humans=saved.humans,
        players=players,
        level=saved.level,
        samples=saved.samples,
        systems=systems,
        practice=saved.practice,
        play_for_declarer=saved.play_for_declarer,
    )


def _replayed(saved: MatchFile) -> Match:
    if not 0 < len(saved.deals) <= MAX_DEALS:
        raise InputError(f"the file is damaged: a match has from 1 to {MAX_DEALS:,} deals")
    blank = SHEETS[saved.scoring.upper()](first_dealer=saved.first_dealer)
    match = None
    for number, record in enumerate(saved.deals, 1):
        try:
            deal = Deal.parse(record.deal)
            if not deal.is_complete:
                raise InputError("it does not give all 52 cards")
            match = Match.begun(blank, deal) if match is None else match.dealt(deal)
            match = _with_actions(match, record)
        except BridgeError as error:
            raise InputError(f"deal {number} is inconsistent: {error}") from None
    assert match is not None
    return match.abandoned() if saved.abandoned else match


def _with_actions(match: Match, record: SavedDeal) -> Match:
    auction = Auction.parse(record.calls, dealer=match.sheet.dealer)
    match = match.after_calls(*auction.calls)
    if cards := parse_cards(record.cards):
        match = match.after_cards(*cards)
    return match if record.claimed is None else match.after_claim(record.claimed)


def _check_record(state: State) -> None:
    match, humans = state.match, state.seating.humans
    entries: tuple[Assist | Failure, ...] = (*state.assists, *state.failures)
    for entry in entries:
        board = match.boards[entry.deal - 1] if 0 < entry.deal <= len(match.boards) else None
        # An Undo is dated by the call that it took back, which is no longer there.
        if board is None or not 0 <= entry.action <= actions_in(board) + 1:
            raise InputError("the file is inconsistent: it records an event outside the match")
    used = {(assist.kind, assist.seat) for assist in state.assists}
    if (
        not state.aids <= used
        or any(seat not in humans for _, seat in used)
        or (not state.seating.practice and any(kind == "undo" for kind, _ in used))
    ):
        raise InputError("the file is inconsistent: its record of assistance does not add up")
    calls = len(match.auction.calls)
    if state.own_call_last and not (calls and match.auction.seat_of(calls - 1) in humans):
        raise InputError("the file is inconsistent: no person made the last call")
