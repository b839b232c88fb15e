"""The results recorded for each distinct board, in repeated records or in its ScoreTable."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import repeat

import attrs

from pybridgecore.errors import FormatError, InputError
from pybridgecore.game import Board, Vulnerability
from pybridgecore.game.board import origin_of
from pybridgecore.game.seats import SEATS, turned_seat, turned_vulnerability
from pybridgecore.game.tag_tables import RowError
from pybridgecore.scoring.sessions.columns import score_rows
from pybridgecore.scoring.sessions.same_board import (
    Records,
    distinct_boards,
    vulnerability_of,
)
from pybridgecore.scoring.sessions.spotting_awards import Awards
from pybridgecore.scoring.sessions.stated import NOTHING
from pybridgecore.scoring.sessions.table_results import Line, record_line, row_line

MOST_TABLES = 100_000

_OTHER_SIDE = {"_ns": "_ew", "_ew": "_ns"}


@attrs.frozen
class Recorded:
    """One distinct board, and what is recorded of it at every table."""

    records: tuple[Board, ...]
    lines: tuple[Line, ...]
    """With those of any rotated replay, turned back to the seats of ``records``."""

    @property
    def board(self) -> Board:
        """The first record that has the deal, or else the first."""
        return next((record for record in self.records if record.deal), self.records[0])


def recorded_results(boards: Iterable[Board]) -> tuple[Recorded, ...]:
    """Each distinct board with its results, in order of first appearance."""
    found = []
    for records, replays in distinct_boards(boards):
        vulnerable = vulnerability_of(records)
        lines = [*_lines(records, vulnerable)]
        for seats, replay in replays:
            theirs = turned_vulnerability(vulnerable, seats) or vulnerability_of(replay)
            lines += (_turned_back(line, seats) for line in _lines(replay, theirs))
        found.append(Recorded(records, tuple(lines)))
    return tuple(found)


def board_name(board: Board) -> str:
    """The board as an error names it."""
    return "a board with no number" if board.number is None else f"board {board.number}"


def fault_in(record: Board, cause: object, line: int | None = None) -> FormatError:
    """The error for a record's results, at a line of its file or else at its first."""
    origin = origin_of(record)
    return FormatError(f"{board_name(record)}: {cause}", origin.file, line or origin.line)


def _lines(records: Records, vulnerable: Vulnerability | None) -> Iterator[Line]:
    tabled: Counter[int | None] = Counter()
    # Every table's record may carry the same ScoreTable.
    tables = {
        (record.tags["ScoreTable"], _section(record)): record
        for record in reversed(records)
        if "ScoreTable" in record.tags
    }
    for record in reversed(tables.values()):
        for line in _table_lines(record, vulnerable):
            tabled[line.score_ns] += line.count
            yield line
    for record, line in zip(records, _record_lines(records, vulnerable), strict=True):
        if tabled and (line.scores == NOTHING or "\n" in record.tags.get("ScoreTable", "")):
            continue
        if tabled[line.score_ns]:
            tabled[line.score_ns] -= 1
        else:
            yield line


def _section(record: Board) -> str:
    """The section, unless the ScoreTable says for itself."""
    header = record.tags["ScoreTable"].partition("\n")[0]
    return "" if "section" in header.lower() else record.tags.get("Section", "").strip("?")


def _record_lines(records: Records, vulnerable: Vulnerability | None) -> list[Line]:
    is_thorough = any(record.auction and "Score" in record.tags for record in records)
    try:
        return _settled(record_line(record, vulnerable, is_thorough) for record in records)
    except RowError as error:
        raise fault_in(records[error.row - 1], error.cause) from None


def _table_lines(record: Board, vulnerable: Vulnerability | None) -> list[Line]:
    header, *places = origin_of(record).score_lines or (0,)
    section = {"section": name} if (name := record.tags.get("Section", "").strip("?")) else {}
    try:
        rows = [section | row for row in score_rows(record.tags["ScoreTable"])]
        # Rows that share or span lines go by the header's.
        places = places if len(places) == len(rows) else [header] * len(rows)
        lines = _settled(map(row_line, rows, repeat(vulnerable), places))
    except RowError as error:
        at = places[error.row - 1] if 0 < error.row <= len(places) else header
        raise fault_in(record, f"in the ScoreTable, {error}", at) from None
    if sum(line.count for line in lines) > MOST_TABLES:
        cause = f"in the ScoreTable, the results are over the limit of {MOST_TABLES:,} tables"
        raise fault_in(record, cause, header)
    return lines


def _settled(lines: Iterator[Line]) -> list[Line]:
    """The lines, with awards told from results, which takes all of them to do."""
    read = _listed(lines)
    return _listed(map(Awards(read).settled, read))


def _listed(lines: Iterator[Line]) -> list[Line]:
    """A fault in making one of the lines is raised with its place."""
    made: list[Line] = []
    try:
        for line in lines:
            made.append(line)
    except InputError as error:
        raise RowError(error, len(made) + 1) from None
    return made


def _turned_back(line: Line, seats: int) -> Line:
    """A replay's line, with the players in the seats that first held their cards."""
    names = {seat.full_name.lower(): turned_seat(seat, -seats).full_name.lower() for seat in SEATS}
    if is_odd := bool(seats % 2):
        names |= {n: n[:-3] + _OTHER_SIDE[n[-3:]] for n in line.cells if n[-3:] in _OTHER_SIDE}
    contract = line.contract
    return attrs.evolve(
        line,
        contract=contract
        and attrs.evolve(contract, declarer=turned_seat(contract.declarer, -seats)),
        scores=line.scores[::-1] if is_odd else line.scores,
        cells={names.get(name, name): text for name, text in line.cells.items()},
        is_replay=is_odd,
    )
