"""A match's results on disk: a line of JSON for the match, then one for each board."""

import json
from pathlib import Path
from typing import NamedTuple

import pybridgecore as pb

from .rooms import Result, Room, written
from .solved import COLUMNS, SolvedBoard


class Run(NamedTuple):
    title: str
    card: str | None
    """EPBot's card, if it played."""
    results: list[Result]


def save(path, run):
    lines = [{"title": run.title, "card": run.card}, *map(_written, run.results)]
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")


def load(paths):
    """One run from the parts of a match. A board that is in several counts once."""
    matches, results = set(), {}
    for path in paths:
        try:
            lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
            head, *boards = map(json.loads, filter(str.strip, lines))
            matches.add((head["title"], head["card"]))
            results |= {identity(result): result for result in map(_read, boards)}
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{path} is not a saved run: {error!r}") from None
    if len(matches) > 1:
        titles = "; ".join(sorted(title for title, _ in matches))
        raise ValueError(f"these are runs of different matches: {titles}")
    return Run(*matches.pop(), list(results.values()))


def identity(result):
    """What makes two results those of one board, whichever file and row it came from."""
    return result.board.deal, result.board.dealer, result.board.vulnerable


def _written(result):
    rooms = [
        {
            "ours": room.ours,
            "calls": written(room.auction.calls),
            "rules": room.rules,
            "contract": room.contract and str(room.contract),
            "score_ns": result.board.score(room.contract, pb.Side.NS),
        }
        for room in [*result.rooms, result.reference]
    ]
    row = {column: result.board.row[column] for column in COLUMNS}
    return {"board": result.board.number, **row, "imps": result.imps, "rooms": rooms}


def _read(line):
    board = SolvedBoard(line["board"], line)
    first, second, reference = (
        Room(
            board, room["ours"], pb.Auction.parse(room["calls"], dealer=board.dealer), room["rules"]
        )
        for room in line["rooms"]
    )
    return Result(board, [first, second], reference)
