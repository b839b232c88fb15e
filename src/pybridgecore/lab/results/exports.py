"""Writes a match's boards as CSV and JSON, one board at a time."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from pybridgecore.files import FilePath, replacing
from pybridgecore.game import Vulnerability
from pybridgecore.lab.board_results import BoardResult
from pybridgecore.plain import MatchResultDict

_BOARD_FIELDS = ("number", "dealer", "vulnerable", "deal", "imps")
_ROOM_FIELDS = ("auction", "contract", "tricks", "score_ns")
_ROOMS = ("open", "closed")
_HEADER = (
    *_BOARD_FIELDS,
    *(f"{room}_{field}" for room in _ROOMS for field in _ROOM_FIELDS),
    *("first_rule", "second_rule", "failures", "failure"),
)
# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|[\d\s.,:/%eE+-]*\d%?$")


def write_csv(path: FilePath, boards: Iterable[BoardResult], more: Sequence[str]) -> None:
    """Write a header and a row for each board, which end with ``more`` of a board's keys."""
    with replacing(path) as file:
        writer = csv.writer(codecs.getwriter("utf-8")(file, "backslashreplace"))
        writer.writerow([*_HEADER, *more])
        writer.writerows(map(_as_text, _row(board, more)) for board in boards)


def write_json(path: FilePath, summary: MatchResultDict, boards: Iterable[BoardResult]) -> None:
    """Write the summary's keys, then ``results`` with a line for each board."""
    with replacing(path) as file:
        file.write(f'{json.dumps(summary).removesuffix("}")}, "results": ['.encode())
        for at, board in enumerate(boards):
            file.write(f"{',' if at else ''}\n{json.dumps(board.to_dict())}".encode())
        file.write(b"\n]}\n")


def _row(board: BoardResult, more: Sequence[str]) -> list[object]:
    data: dict[str, Any] = dict(board.to_dict())
    if data["vulnerable"] == str(Vulnerability.NONE):
        # PBN's other word for it, since pandas reads "None" as a missing value.
        data["vulnerable"] = "Love"
    return [
        *(data[field] for field in _BOARD_FIELDS),
        *(data[f"{room}_room"][field] for room in _ROOMS for field in _ROOM_FIELDS),
        *(board.rules or (None, None)),
        sum(failure.count for failure in board.failures),
        " | ".join(f"{failure.player}: {failure.cause}" for failure in board.failures),
        *(data[field] for field in more),
    ]


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.match(cell) else cell
