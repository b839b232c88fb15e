"""A worker's job: boards played at both tables and scored."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import attrs

from pybridgecore.analysis import contract_tricks
from pybridgecore.bidding import System
from pybridgecore.game import Auction, Contract, Deal, Side, Vulnerability
from pybridgecore.game.deal_state import DealState
from pybridgecore.lab.board_results import BoardFailure, BoardResult, PackedBoard, Room, parting
from pybridgecore.lab.entrants import Entrant
from pybridgecore.lab.rooms import Sitting, systems_of
from pybridgecore.players import Player, rule_behind, view_of
from pybridgecore.scoring import imps

CARDS, DOUBLE_DUMMY = "cards", "double-dummy"
# Ample for nearly every single contract, and it keeps a rare hard one from swelling each worker.
_SOLVER_MB = 16


def play_batch(
    pair: tuple[Entrant, Entrant], play: str, boards: Mapping[int, PackedBoard]
) -> dict[int, BoardResult]:
    """The result of each board, under the same keys."""
    systems = systems_of((pair[0].player, pair[1].player))
    return {place: _play_board(pair, systems, play, packed) for place, packed in boards.items()}


def _play_board(
    pair: tuple[Entrant, Entrant], systems: tuple[System, System], play: str, packed: PackedBoard
) -> BoardResult:
    dealer, vulnerable, deal = packed.parts()
    players = pair[0].player, pair[1].player
    sittings = Sitting(players, systems), Sitting(players[::-1], systems[::-1])
    start = DealState.dealt(deal, dealer, vulnerable)
    ends = [sitting.finish(start, cards=play == CARDS) for sitting in sittings]
    auctions, contracts = [end.auction for end in ends], [end.contract for end in ends]
    tricks = [end.declarer_tricks for end in ends] if play == CARDS else _solved(deal, contracts)
    one, other = map(_room, ends, tricks)
    parted = parting(one, other)
    return BoardResult(
        packed,
        (one, other),
        imps(
            _score_ns(contracts[0], one.tricks, vulnerable)
            - _score_ns(contracts[1], other.tricks, vulnerable)
        ),
        None if parted is None else _rules(start, auctions, parted, players, systems),
        tuple(_failures(packed.number, pair, sittings)),
    )


def _room(end: DealState, tricks: int | None) -> Room:
    calls = bytes(call.index for call in end.auction.calls)
    return Room(calls, bytes(card.index for card in end.played), tricks)


def _solved(deal: Deal, contracts: Sequence[Contract | None]) -> list[int | None]:
    """Declarer's tricks at each table; unknown in the same contract, which is a tie anyway."""
    if contracts[0] == contracts[1]:
        return [None, None]
    needed = {(each.strain, each.declarer): each for each in contracts if each is not None}
    tricks = {
        key: contract_tricks(deal, contract, memory_mb=_SOLVER_MB)
        for key, contract in needed.items()
    }
    return [None if each is None else tricks[each.strain, each.declarer] for each in contracts]


def _score_ns(contract: Contract | None, tricks: int | None, vulnerable: Vulnerability) -> int:
    if contract is None or tricks is None:
        return 0
    score = contract.score(tricks, vulnerable=vulnerable)
    return score if contract.declarer.side is Side.NS else -score


def _rules(
    start: DealState,
    auctions: Sequence[Auction],
    parted: int,
    players: tuple[Player, Player],
    systems: tuple[System, System],
) -> tuple[str | None, str | None]:
    """The first and the second player's rules for the calls at which the auctions parted."""
    seat = auctions[0].seat_of(parted)
    before = start._replace(
        auction=attrs.evolve(auctions[0], calls=auctions[0].calls[:parted]), turn=seat
    )

    def rule(player: int) -> str | None:
        room = player ^ seat.side.index
        view = view_of(before, seat, systems[::-1] if room else systems)
        return rule_behind(players[player], view, auctions[room].calls[parted])

    return rule(0), rule(1)


def _failures(
    number: int, pair: tuple[Entrant, Entrant], sittings: Sequence[Sitting]
) -> Iterator[BoardFailure]:
    for player, entrant in enumerate(pair):
        causes = [
            slip.cause
            for room, sitting in enumerate(sittings)
            for slip in sitting.slips
            if slip.side.index == player ^ room
        ]
        if causes:
            yield BoardFailure(number, entrant.name, len(causes), causes[0])
