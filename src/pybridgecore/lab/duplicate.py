"""A worker's job: boards played at both tables and scored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pybridgecore.analysis import contract_tricks
from pybridgecore.game import Contract, Deal, Side, Strain
from pybridgecore.game.deal_state import DealState
from pybridgecore.lab.board_results import BoardFailure, BoardResult, Room, parting
from pybridgecore.lab.boards import Fixture
from pybridgecore.lab.entrants import Entrant
from pybridgecore.players import Seated, partnerships, play_on, rule_behind, view_of
from pybridgecore.scoring.sheets.sheet import ScoringForm
from pybridgecore.scoring.values import IMPS, Valuation

Play = Literal["cards", "double-dummy"]
CARDS: Play = "cards"
DOUBLE_DUMMY: Play = "double-dummy"
# Ample for nearly every single contract, and it keeps a rare hard one from swelling each worker.
_SOLVER_MB = 16


class Conditions(NamedTuple):
    """How each board is played and scored."""

    play: Play
    scoring: ScoringForm
    strict: bool
    timeout: float | None


def play_batch(
    pair: tuple[Entrant, Entrant], conditions: Conditions, boards: Mapping[int, Fixture]
) -> dict[int, BoardResult]:
    """The result of each board, under the same keys."""
    return {place: _play_board(pair, conditions, each) for place, each in boards.items()}


def _play_board(
    pair: tuple[Entrant, Entrant], conditions: Conditions, fixture: Fixture
) -> BoardResult:
    play, scoring, strict, timeout = conditions
    packed = fixture.packed
    dealer, vulnerable, deal = packed.parts()
    first, second = (each.for_next_board(timeout) for each in pair)
    start = DealState.dealt(deal, dealer, vulnerable)
    ends, lapses = [], defaultdict(list)
    for ns, ew in (first, second), (second, first):
        players = partnerships(ns, ew)
        end, failed = play_on(
            start,
            players,
            (ns.system, ew.system),
            cards=play == CARDS,
            strict=strict,
            board=packed.number,
            scoring=scoring,
        )
        ends.append(end)
        for lapse in failed:
            lapses[players[lapse.view.seat].name].append(lapse.cause)
    contracts = [end.contract for end in ends]
    if play == CARDS:
        tricks = [end.declarer_tricks for end in ends]
    else:
        tricks = _solved(deal, contracts, fixture.tricks)
    one, other = map(_room, ends, tricks)
    parted = parting(one, other)
    swings = {
        form: _swing(Valuation(form, vulnerable), contracts, tricks) for form in {IMPS, scoring}
    }
    return BoardResult(
        packed,
        (one, other),
        swings[IMPS],
        None if parted is None else _rules(start, ends, parted, (first, second), scoring),
        tuple(
            BoardFailure(packed.number, each.name, len(causes), causes[0])
            for each in pair
            if (causes := lapses[each.name])
        ),
        scoring,
        swings[scoring],
    )


def _room(end: DealState, tricks: int | None) -> Room:
    calls = bytes(call.index for call in end.auction.calls)
    return Room(calls, bytes(card.index for card in end.played), tricks)


def _solved(
    deal: Deal, contracts: Sequence[Contract | None], table: bytes | None
) -> list[int | None]:
    """Declarer's tricks at each table; unknown in the same contract, which is a tie anyway."""
    if contracts[0] == contracts[1]:
        return [None, None]
    needed = {(each.strain, each.declarer): each for each in contracts if each is not None}
    tricks = {
        key: contract_tricks(deal, contract, memory_mb=_SOLVER_MB)
        if table is None
        else table[len(Strain) * contract.declarer.index + contract.strain.index]
        for key, contract in needed.items()
    }
    return [None if each is None else tricks[each.strain, each.declarer] for each in contracts]


def _swing(
    valuation: Valuation, contracts: Sequence[Contract | None], tricks: Sequence[int | None]
) -> int:
    """The gain of those who sat North-South at the first table."""
    one, other = map(partial(_score_ns, valuation), contracts, tricks)
    return round(valuation.swing(one - other))


def _score_ns(valuation: Valuation, contract: Contract | None, tricks: int | None) -> int:
    if contract is None or tricks is None:
        return 0
    score = valuation.points(contract, tricks)
    return score if contract.declarer.side is Side.NS else -score


def _rules(
    start: DealState,
    ends: Sequence[DealState],
    parted: int,
    players: tuple[Seated, Seated],
    scoring: ScoringForm,
) -> tuple[str | None, str | None]:
    """The first and the second player's rules for the calls at which the auctions parted."""
    before = start.after_legal(ends[0].auction.calls[:parted])
    seat, systems = ends[0].auction.seat_of(parted), (players[0].system, players[1].system)

    def rule(player: int) -> str | None:
        room = player ^ seat.side.index
        view = view_of(before, seat, systems[::-1] if room else systems, scoring=scoring)
        return rule_behind(players[player], view, ends[room].auction.calls[parted])

    return rule(0), rule(1)
