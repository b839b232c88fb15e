"""Refusing a session in which a result would count for nobody, or count twice."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from pybridgecore.errors import FormatError
from pybridgecore.game import Board, Side
from pybridgecore.game.arguments import quoted
from pybridgecore.game.board import origin_of
from pybridgecore.game.tag_tables import columns_of, looks_like_row
from pybridgecore.scoring.sessions.contestants import Contestants
from pybridgecore.scoring.sessions.recorded import Recorded, board_name, fault_in
from pybridgecore.scoring.sessions.same_board import number_of
from pybridgecore.scoring.sessions.stated import NOTHING
from pybridgecore.scoring.sessions.table_results import Line

# The standard's other tables, whose rows are no results.
_OTHER_TABLE = re.compile(
    r"\[(?:TotalScore|InstantScore|Optimum\w{1,6}|Action|\w{1,7}Time)Table\b.*+(?>\n[^\[\n].*+)*+",
    re.IGNORECASE,
)
# A contract and its declarer, a score, an average or a pass-out.
_RESULT = re.compile(
    r"\b(?:[1-7](?:NT?|[CDHS])X{0,2}\"?\s++\"?[NESW]|(?:[4-9]|[0-9]{2,3})0|AVE?|PASS)\b|\bA(?:[-+=]|$)",
    re.IGNORECASE,
)
_PAIR_FIRST = re.compile(r'[0-9]++\s|"')
_PAIR_COLUMN = re.compile(r".*pair|(?:n.?s|e.?w)\Z")

_log = logging.getLogger("pybridgecore")


def check_all_count(
    records: Iterable[Board], boards: Sequence[Recorded], contestants: Contestants
) -> None:
    """Refuse the first result that is astray, has no pairs or no board, or is there twice."""
    for record in records:
        if row := next(_stray_rows(record), None):
            cause = f"{quoted(row)} looks like a result, but is in no ScoreTable"
            raise fault_in(record, f"{cause}: look for a tag or an unclosed {{ above it")
    played = [board for board in boards if _results(board)]
    _check_pairs(played, contestants)
    _check_boards(played)
    for board in played:
        _check_copies(board, contestants)


def _results(board: Recorded) -> list[Line]:
    return [line for line in board.lines if line.scores != NOTHING]


def _stray_rows(record: Board) -> Iterator[str]:
    """The lines shaped like results in the record's comments, other tags and stray text."""
    table, origin = record.tags.get("ScoreTable", ""), origin_of(record)
    if not table and (record.declarer_tricks is not None or record.passed_out):
        return
    columns, model = len(columns_of(table)), table.rpartition("\n")[2]
    tags = (f"[{name} {text}" for name, text in record.tags.items() if name != "ScoreTable")
    for text in (*origin.before, *origin.after, *tags, *(note.text for note in record.notes)):
        for line in _OTHER_TABLE.sub("", text).split("\n"):
            row = line.partition("{")[0].strip("% \t")
            is_whole = len(row.split()) == columns and row[:1].isalpha() and model[:1].isalpha()
            if (
                (is_whole or _PAIR_FIRST.match(row))
                and _RESULT.search(row)
                and looks_like_row(row, columns or len(row), model)
            ):
                yield row


def _check_pairs(boards: Sequence[Recorded], contestants: Contestants) -> None:
    for side in Side:
        named = [any(contestants.pairs(it, 1)[side.index] for it in b.lines) for b in boards]
        is_usual = any(named)
        for board, is_named in zip(boards, named, strict=True):
            unknown = (name for name in board.lines[0].cells if not name.startswith("pairid_"))
            if not is_named and (is_usual or any(map(_PAIR_COLUMN.match, unknown))):
                cause = f"its results name no {side} pairs: call their column PairId_{side}"
                raise fault_in(board.board, cause, *origin_of(board.board).score_lines[:1])


def _check_boards(boards: Sequence[Recorded]) -> None:
    """A slip in a record's number, cards, dealer or vulnerability makes it a board of its own."""
    undealt = {board.board.number for board in boards if not board.board.deal}
    is_usual = any(board.board.deal or board.board.number is not None for board in boards)
    has_comparisons = not all(map(_is_lone, boards))
    seen: dict[object, Recorded] = {}
    for board in boards:
        number, deal = board.board.number, board.board.deal
        if is_usual and number is None and not deal and (line := _results(board)[0]).is_record:
            cause = "this result has no Board or Deal: is there a blank line in its record?"
            raise fault_in(board.board, cause, line.file_line)
        hands = frozenset(filter(None, deal.hands if deal else ()))
        marks: list[object] = [hands] if hands else []
        if number is not None:
            marks += [(number, hand) for hand in hands] + [number] * (number in undealt)
        for twin in [twin for mark in marks if (twin := seen.setdefault(mark, board)) is not board]:
            if twin_fault := _unmatched(board, twin) or _unmatched(twin, board):
                # A deal may be used again under another number.
                if len({number_of(board.board), number_of(twin.board)} - {None}) < 2:
                    raise twin_fault
                if has_comparisons:
                    _log.warning("%s. It is scored as written.", str(twin_fault))


def _is_lone(board: Recorded) -> bool:
    results = (line for line in board.lines if line.scores != NOTHING)
    return next(results).is_record and not any(results)


def _unmatched(board: Recorded, twin: Recorded) -> FormatError | None:
    if not _is_lone(board):
        return None
    line = _results(twin)[0].file_line
    cause = (
        f"its result is compared with none, but is like {board_name(twin.board)}"
        f"{f' at line {line}' if line else ''}: make Board, Dealer, Vulnerable and Deal agree"
    )
    return fault_in(board.board, cause, _results(board)[0].file_line)


def _check_copies(board: Recorded, contestants: Contestants) -> None:
    seen = set()
    for line in _results(board):
        pairs = contestants.pairs(line, 1)
        # Tables that are known only by their place in the file may well have the same result.
        if line.record and pairs[0] != pairs[1] and pairs == contestants.pairs(line, 2):
            if line.record in seen:
                cause = "this record is there twice: remove one, or give each its Table"
                raise fault_in(line.record, cause)
            seen.add(line.record)
