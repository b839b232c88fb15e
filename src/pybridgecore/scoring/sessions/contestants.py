"""Which pairs and teams sat at a table, by whatever the records say of them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pybridgecore.game import Side
from pybridgecore.game.tag_tables import RowError, rows_of
from pybridgecore.scoring.sessions.columns import Row
from pybridgecore.scoring.sessions.recorded import Recorded, fault_in
from pybridgecore.scoring.sessions.stated import NOTHING
from pybridgecore.scoring.sessions.table_results import Line

Pairs = tuple[str | None, str | None]


class Contestants:
    """Gives each pair of a session one label, such as ``7``, ``A3 NS`` or ``Ada & Ben``."""

    def __init__(self, boards: Sequence[Recorded]) -> None:
        rows = [line.cells for board in boards for line in board.lines]
        self._has_sections = len({row["section"] for row in rows if "section" in row}) > 1
        # In a Mitchell both directions may be numbered from 1, and no pair plays a board twice.
        # On a few boards only, a number in both directions is a slip of the pen.
        shared = [
            bool(ours & self._numbers(board, Side.EW))
            for board in boards
            if (ours := self._numbers(board, Side.NS))
        ]
        self._by_direction = any(shared) and 2 * sum(shared) >= len(shared)
        self._spellings: dict[str, str] = {}
        self._names = dict(self._listed_names(boards))
        for row in rows:
            for side in Side:
                if (number := self._number(row, side)) and (names := _players(row, side)):
                    self._names.setdefault(self._numbered(number, side), names)

    def pairs(self, line: Line, place: int) -> Pairs:
        """North-South and East-West. ``place`` counts the board's lines, from 1."""
        return self._pair(line, Side.NS, place), self._pair(line, Side.EW, place)

    def names(self, pair: str) -> str:
        """The players of a pair that is known by its number; empty if they are not given."""
        return self._names.get(pair, "")

    def repeated(self, board: Recorded) -> list[str]:
        """The pairs that have more than one result on the board."""
        seated = Counter(
            pair
            for line in board.lines
            for side, pair in zip(Side, self.pairs(line, 1), strict=True)
            # One name for both partners is a team's or a robot's, and may be at many tables.
            if pair and line.scores != NOTHING and (self._number(line.cells, side) or " & " in pair)
        )
        return [pair for pair, times in seated.items() if times > 1]

    def _pair(self, line: Line, side: Side, place: int) -> str | None:
        row = line.cells
        if number := self._number(row, side):
            return self._numbered(number, side)
        if names := _players(row, side):
            return self._spellings.setdefault(names.casefold(), names)
        if teams := teams_of(line):
            return f"{teams[side.index]} {side}"
        if not line.is_record:
            return None
        table = f"Table {row.get('table', place)}" if "table" in row or "room" not in row else ""
        seated = side.opponents if line.is_replay else side
        return " ".join(filter(None, (table, row.get("room"), str(seated))))

    def _number(self, row: Row, side: Side) -> str | None:
        number = row.get(f"pairid_{str(side).lower()}")
        return number and self._in_section(row, number)

    def _in_section(self, row: Row, number: str) -> str:
        section = row.get("section", "") if self._has_sections else ""
        if number.isdigit():
            number = number.lstrip("0") or "0"
        return f"{section}{'/' * section[-1:].isdigit()}{number}"

    def _numbered(self, number: str, side: Side | str) -> str:
        return f"{number} {side}" if self._by_direction else number

    def _numbers(self, board: Recorded, side: Side) -> set[str]:
        return {number for line in board.lines if (number := self._number(line.cells, side))}

    def _listed_names(self, boards: Sequence[Recorded]) -> Iterator[tuple[str, str]]:
        tables = {
            record.tags["TotalScoreTable"]: record
            for board in boards
            for record in board.records
            if "TotalScoreTable" in record.tags
        }
        for table, record in tables.items():
            section = record.tags.get("Section", "")
            try:
                rows = rows_of(table)
            except RowError as error:
                raise fault_in(record, f"in the TotalScoreTable, {error}") from None
            for row in rows:
                if "pairid" in row and "names" in row:
                    number = self._in_section({"section": section} | row, row["pairid"])
                    direction = row.get("direction", "").upper().replace("-", "").replace("/", "")
                    yield self._numbered(number, direction), row["names"]


def teams_of(line: Line) -> tuple[str, str] | None:
    """The teams sitting North-South and East-West. The home team changes sides with the room."""
    row = line.cells
    home = row.get("hometeam") or row.get("teamid_home")
    away = row.get("visitteam") or row.get("teamid_away")
    if not home or not away:
        return None
    return (away, home) if room_of(row) == "closed" or line.is_replay else (home, away)


def room_of(row: Row) -> str:
    """``open`` or ``closed`` in a team match."""
    room = row.get("room", "").lower()
    return {"o": "open", "c": "closed"}.get(room, room)


def _players(row: Row, side: Side) -> str:
    # Partners may change seats.
    seated = dict.fromkeys(row.get(seat.full_name.lower(), "").strip() for seat in side.seats)
    players = sorted(filter(None, seated), key=str.casefold)
    return row.get(f"names_{str(side).lower()}") or " & ".join(players)
