"""Which records are of the same board, numbered or not, and turned round the table or not."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pybridgecore.game import Board, Deal, Vulnerability
from pybridgecore.game.arguments import several
from pybridgecore.game.board import checked_board
from pybridgecore.game.seats import SEATS, turned_seat, turned_vulnerability

Records = tuple[Board, ...]


class SameBoard(NamedTuple):
    """The records of one board."""

    records: Records
    replays: list[tuple[int, Records]]
    """Those in which it was played with the cards turned clockwise, and by how many seats."""


def distinct_boards(boards: Iterable[Board]) -> list[SameBoard]:
    """The records, grouped by board, in order of first appearance."""
    found: list[SameBoard] = []
    by_cards: dict[object, SameBoard] = {}
    for records in _unturned([*map(checked_board, several(boards, "boards"))]):
        deal = _known(records, "deal")
        number = next((each for each in map(number_of, records) if each is not None), None)
        # With no result, a turned deal is there to be played from another seat.
        for seats in range(1, len(SEATS)) if deal and any(map(_has_result, records)) else ():
            first = by_cards.get((number, deal.hands[seats:] + deal.hands[:seats]))
            if first and _is_turned(first.records, records, seats):
                first.replays.append((seats, records))
                break
        else:
            found.append(SameBoard(records, []))
            by_cards.setdefault((number, deal and deal.hands), found[-1])
    return found


def vulnerability_of(records: Records) -> Vulnerability | None:
    """As some record gives it, or else that of the board's number."""
    number = _known(records, "number")
    stated: Vulnerability | None = _known(records, "vulnerable")
    return stated or (Board.numbered(number, Deal()).vulnerable if number else None)


def _is_turned(first: Records, replay: Records, seats: int) -> bool:
    """Whether the dealer and the vulnerability went round with the cards."""
    dealer = _known(first, "dealer")
    due = {
        "dealer": dealer and turned_seat(dealer, seats),
        "vulnerable": turned_vulnerability(vulnerability_of(first), seats),
    }
    return all(it is None or _known(replay, part) in (None, it) for part, it in due.items())


def _known(records: Records, part: str) -> Any:
    return next((value for each in records if (value := getattr(each, part)) is not None), None)


def number_of(board: Board) -> object:
    """The board's number as it is written, such as 12 or ``12a``."""
    return board.tags.get("StatedBoard", board.number)


def _has_result(board: Board) -> bool:
    is_scored = any(text for name, text in board.tags.items() if name.startswith("Score"))
    return board.passed_out or board.declarer_tricks is not None or is_scored


def _unturned(boards: Sequence[Board]) -> list[Records]:
    """The records grouped by number, deal, dealer and vulnerability."""
    numbers = {
        b.deal: number_of(b) for b in reversed(boards) if b.deal and number_of(b) is not None
    }

    def key(board: Board) -> object:
        if (number := number_of(board)) is not None:
            return number
        # Only a number shows that a record without cards is of another record's board.
        if board.deal is None:
            return None, board.tags.get("ScoreTable")
        return numbers.get(board.deal, board.deal)

    keys = [*map(key, boards)]
    for part in ("deal", "dealer", "vulnerable"):
        keys = _refined(keys, [getattr(board, part) for board in boards])
    groups: dict[object, list[Board]] = {}
    for refined, board in zip(keys, boards, strict=True):
        groups.setdefault(refined, []).append(board)
    return [*map(tuple, groups.values())]


def _refined(keys: list[object], values: list[object]) -> list[object]:
    """Each key with its value. A missing value is the last one given for that key, or the next."""
    pairs = [*zip(keys, values, strict=True)]
    latest = {key: value for key, value in reversed(pairs) if value is not None}
    refined: list[object] = []
    for key, value in pairs:
        if value is not None:
            latest[key] = value
        refined.append((key, latest.get(key)))
    return refined
