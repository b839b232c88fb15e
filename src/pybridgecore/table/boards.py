"""The boards of a duplicate match: where each begins, and what it is compared with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import attrs

from pybridgecore.errors import InputError
from pybridgecore.game import Auction, Board, Deal
from pybridgecore.game.arguments import quoted, whole_number
from pybridgecore.game.board import board_at, conditions_of
from pybridgecore.game.cards import PACK
from pybridgecore.game.deal import DealLike
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.seeds import derive_seed
from pybridgecore.scoring.sessions.recorded import Recorded, board_name, recorded_results
from pybridgecore.scoring.sheets.duplicate import OtherResult

BoardSource = Iterable[Board | DealLike] | int

MAX_RECORDS = 20_000
# One round of every dealer at every vulnerability.
USUAL_BOARDS = 16

# These tell of the deal. Others tell of the table where it was recorded, and are untrue of ours.
_DEAL_TAGS = (
    *("Event", "Site", "Description", "Annotator"),
    *("DoubleDummyTricks", "OptimumResultTable", "OptimumScore", "ParContract"),
)


@attrs.frozen
class Scheduled:
    """One board to play."""

    start: Board
    """As play begins, with all its cards, a number, a vulnerability and an auction."""
    results: tuple[OtherResult, ...]
    """Those recorded for it. If there are none, the computers play it at a second table."""

    def __attrs_post_init__(self) -> None:
        name, deal = board_name(self.start), self.start.deal
        if deal is None or not deal.is_complete:
            raise InputError(f"{name} cannot be played: it does not give all 52 cards")
        if DealState.of(self.start).turn is None:
            raise InputError(f"{name} has nothing left to play: start from earlier in its record")


def schedule_of(boards: BoardSource, *, from_record: bool, seed: int) -> tuple[Scheduled, ...]:
    """Each distinct board once, or ``from_record`` each distinct position that is given of it."""
    schedule = []
    for place, group in enumerate(recorded_results(_records(boards, seed)), 1):
        blank, results = _blank(group, place), _results(group)
        for record in _prepared(group) if from_record else [group.board.up_to(calls=0)]:
            schedule.append(Scheduled(_start(blank, record), results))
    if not schedule:
        raise InputError("there are no boards to play")
    return tuple(schedule)


def cards_only(deals: Iterable[Board | DealLike]) -> Iterator[DealLike]:
    """The deals without anything else that their boards say."""
    for given in _listed(deals, "deals"):
        yield (given.deal or Deal()) if isinstance(given, Board) else given


def can_go_on(record: Board) -> bool:
    """Whether the record stops short of the last card of the deal."""
    return not record.passed_out and len(record.played) < len(PACK)


def other_result(board: Board) -> OtherResult:
    """The result of a finished board."""
    assert board.score_ns is not None
    return OtherResult(board.contract, board.declarer_tricks, board.score_ns)


def _listed(given: Iterable[Board | DealLike], name: str) -> Iterable[Board | DealLike]:
    if isinstance(given, str | bytes | Deal | Mapping) or not isinstance(given, Iterable):
        raise InputError(
            f"{name} must be a list of boards or deals, as from read_boards, not {quoted(given)}"
        )
    return given


def _records(boards: BoardSource, seed: int) -> list[Board]:
    if isinstance(boards, int):
        numbers = range(1, whole_number(boards, "boards", 1, MAX_RECORDS) + 1)
        boards = (Deal.random(seed=derive_seed(seed, "table deal", n)) for n in numbers)
    given = list(islice(_listed(boards, "boards"), MAX_RECORDS + 1))
    if len(given) > MAX_RECORDS:
        raise InputError(f"a table takes at most {MAX_RECORDS:,} records of boards")
    records = (board_at(place, each) for place, each in enumerate(given, 1))
    # A result can be scored only at some vulnerability.
    return [
        each if each.number or each.vulnerable else attrs.evolve(each, vulnerable="None")
        for each in records
    ]


def _blank(group: Recorded, place: int) -> Board:
    """The board before its first call. What its records leave out follows from its number."""
    number, deal = group.board.number, group.board.deal
    dealer, vulnerable = conditions_of(*group.records)
    return Board(
        number=place if number is None else number,
        auction=Auction(dealer=dealer),
        vulnerable=vulnerable,
        deal=deal,
    )


def _prepared(group: Recorded) -> list[Board]:
    """The records that have no result; failing those, the first that stops short of the end."""
    dealt = [record for record in group.records if record.deal] or [group.board]
    unfinished = [each for each in dealt if each.declarer_tricks is None and not each.passed_out]
    # A record with no call or card beside one that has some is only the hand record.
    begun = [each for each in unfinished if each.contract or (each.auction and each.auction.calls)]
    claimed = [each for each in dealt if each.claimed is not None and can_go_on(each)]
    positions: dict[object, Board] = {}
    for record in begun or unfinished or claimed[:1] or dealt[:1]:
        positions.setdefault((record.auction, record.contract, record.played), record)
    return list(positions.values())


def _start(blank: Board, record: Board) -> Board:
    calls = () if record.auction is None else record.auction.calls
    # An auction that breaks off goes on from there, wherever the record says that it ended.
    settled = record.played or not calls
    return attrs.evolve(
        blank,
        auction=record.auction or blank.auction,
        contract=record.contract if settled else None,
        passed_out=record.passed_out and not calls,
        played=record.played,
        tags={name: record.tags[name] for name in _DEAL_TAGS if name in record.tags},
        notes=record.notes,
    )


def _results(group: Recorded) -> tuple[OtherResult, ...]:
    """North-South's best first. A director's award is no score to compare with."""
    tables: Counter[OtherResult] = Counter()
    for line in group.lines:
        if line.score_ns is not None:
            tables[OtherResult(line.contract, line.tricks, line.score_ns)] += line.count
    counted = (attrs.evolve(result, tables=count) for result, count in tables.items())
    return tuple(sorted(counted, key=lambda result: -result.score_ns))
