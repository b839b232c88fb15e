"""What in a session's records is more likely a mistake than a ruling.

The slips are a pair with two results, points that no contract scores, the same points for both
sides, and half a result.
"""

import logging
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from pybridgecore.game import Contract, Strain, Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.scoring.sessions import stated
from pybridgecore.scoring.sessions.columns import misspelling
from pybridgecore.scoring.sessions.contestants import Contestants
from pybridgecore.scoring.sessions.recorded import Recorded, board_name, fault_in
from pybridgecore.scoring.sessions.same_board import vulnerability_of
from pybridgecore.scoring.sessions.stated import NOTHING
from pybridgecore.scoring.sessions.table_results import Line, computed, sides

_MOST_NAMED = 10
_UNITS = {"percentage": "percent", "mp": "matchpoints", "imp": "IMPs"}

_log = logging.getLogger("pybridgecore")


class Earnings(NamedTuple):
    """What we give the two sides at a table, for the file's column of this name."""

    board: Recorded
    line: Line
    column: str
    values: Sequence[Fraction | None]


def check(board: Recorded, contestants: Contestants) -> None:
    """Refuse a board that cannot be scored for certain, and warn of each likely slip."""
    for record in board.records:
        parts = {
            "Board": record.number,
            "Vulnerable": record.vulnerable,
            "Declarer": record.contract,
            "Contract": record.contract,
            "Result": record.declarer_tricks,
            "ScoreTable": record.tags.get("ScoreTable"),
            "Scoring": record.tags.get("Scoring"),
        }
        missing = [name for name, part in parts.items() if part is None]
        if slip := misspelling(record.tags.keys() - parts.keys(), missing):
            raise fault_in(record, f"the tag {slip}")
    for line in board.lines:
        if line.doubt:
            raise fault_in(board.board, line.doubt, line.file_line)
        if line.scores == NOTHING and line.tricks is not None:
            raise fault_in(board.board, "it cannot be scored: give its vulnerability")
    for slip in dict.fromkeys(_likely_mistakes(board, contestants)):
        _log.warning("%s: %s. It is scored as written.", board_name(board.board), slip)


def _likely_mistakes(board: Recorded, contestants: Contestants) -> Iterator[str]:
    for pair in contestants.repeated(board):
        yield f"pair {quoted(pair)} has more than one result"
    vulnerable = vulnerability_of(board.records)
    for line in board.lines:
        at = f"at line {line.file_line}, " if line.file_line else ""
        yield from (at + slip for slip in _slips(line, vulnerable))


def _slips(line: Line, vulnerable: Vulnerability | None) -> Iterator[str]:
    ours, theirs = (score if isinstance(score, int) else 0 for score in line.scores)
    if ours and ours == theirs:
        yield f"both sides at a table have {ours:+}"
    due = computed(line.contract, line.tricks, vulnerable)[0]
    if due is not None and line.score_ns not in (None, due) and -theirs != due:
        yield f"{line.contract} with {line.tricks} tricks is NS {due:+}, not {ours:+}"
    else:
        for points in (abs(ours), abs(theirs)):
            if points not in _possible_points():
                yield f"no contract scores {points}"
    # A LIN record, which has no line, may simply stop where the table did.
    if line.scores != NOTHING or (line.record and line.record.auction and not line.file_line):
        return
    if contract := line.contract or line.cells.get("statedcontract"):
        yield f"{contract} has no result, and counts as not played"
    elif (tricks := line.cells.get("statedresult", "0")) != "0":
        yield f"the result {quoted(tricks)} has no contract, and counts as not played"


@cache
def _possible_points() -> frozenset[int]:
    every = product(range(1, 8), Strain, range(3), range(HAND_SIZE + 1), ("None", "All"))
    return frozenset(
        abs(Contract(level, strain, "N", doubled=doubled).score(tricks, vulnerable=vulnerable))
        for level, strain, doubled, tricks, vulnerable in every
    ) | {0}


def compare_with_file(earnings: Sequence[Earnings]) -> None:
    """Warn, once, where the file states other matchpoints, percentages or IMPs than ours."""
    # Scorers count 1 or 2 matchpoints for a win.
    differences = min(
        ([*_differences(earnings, scale)] for scale in (1, 2, Fraction(1, 2))), key=len
    )
    if not differences:
        return
    names = [*dict.fromkeys(board_name(each.board.board) for each, _ in differences)]
    listed = ", ".join(names[:_MOST_NAMED]) + " and others" * (len(names) > _MOST_NAMED)
    first, cause = differences[0]
    where = "" if first.line.file_line is None else f"At line {first.line.file_line} it"
    _log.warning(
        "The file's own figures differ from ours on %s. %s gives %s. Ours are used.",
        *(listed, where or "It", cause),
    )


def _differences(
    earnings: Sequence[Earnings], scale: Fraction | int
) -> Iterator[tuple[Earnings, str]]:
    for each in earnings:
        texts = sides(each.line.cells, each.column)
        figures = [*map(stated.figure, texts)]
        for place, side in enumerate(("NS", "EW")):
            value, figure = each.values[place], figures[place]
            # At teams the loser's IMPs may be written as nought.
            is_blank = each.column == "imp" and figure == 0 and (figures[1 - place] or 0) > 0
            if value is None or figure is None or (is_blank and value < 0):
                continue
            ours = value * (scale if each.column == "mp" else 1)
            if not _is_printed_as(ours, texts[place] or "", figure, each.column):
                unit = _UNITS[each.column]
                yield each, f"{side} {float(figure):g} {unit}, and we give {float(ours):.4g}"


def _is_printed_as(value: Fraction, text: str, figure: Fraction, column: str) -> bool:
    """Whether the value, rounded or cut to as many places as the text has, may be its figure."""
    places = sum(map(str.isdigit, text.replace(",", ".").partition(".")[2]))
    gap = abs(value - figure)
    if places:
        return gap < Fraction(1, 10**places)
    # Half a matchpoint is a tie, and no rounding.
    return 2 * gap < 1 or (2 * gap == 1 and column != "mp")
