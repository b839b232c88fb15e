"""A match from before a change to the bidding, board by board beside today's.

A checkpoint holds the calls but not their rules, so the systems of the day are kept next to it.
"""

import json
from pathlib import Path
from types import SimpleNamespace

import pybridgecore as pb
from pybridgecore import lab

from .rooms import Result, parting


def keep_systems(checkpoint, ours, theirs):
    kept = {"level": ours.level, "ours": ours.system.to_dict(), "theirs": theirs.system.to_dict()}
    _systems_file(checkpoint).write_text(json.dumps(kept), encoding="utf-8")


class Earlier:
    def __init__(self, checkpoint):
        match = lab.MatchResult.load(checkpoint)
        kept = json.loads(_systems_file(checkpoint).read_bytes())
        self.title = " against ".join(match.names)
        self._played = {_identity(played.open_room): played for played in match.boards}
        self._ours = pb.computer(kept["level"], system=pb.System.from_dict(kept["ours"]), seed=0)
        self._theirs = SimpleNamespace(system=pb.System.from_dict(kept["theirs"]), rule=_no_rule)

    def paired(self, results):
        """Each board that is in both matches, as (now, before)."""
        pairs = [
            (now, Result(now.board, played, now.seating, self._ours, self._theirs))
            for now in results
            if (played := self._played.get(_identity(now.board)))
        ]
        if not pairs:
            raise ValueError("the two runs have no board in common")
        return pairs


def first_changes(now, before):
    """Each room whose auction changed, with its earlier self and the index of the change."""
    for room, old in zip(now.rooms, before.rooms, strict=True):
        if (index := parting(room.auction, old.auction)) is not None:
            yield room, old, index


def _systems_file(checkpoint):
    return Path(f"{checkpoint}.systems.json")


def _identity(board):
    """What makes two boards the same, whichever file and row they came from."""
    return board.deal, board.dealer, board.vulnerable


def _no_rule(view):
    return ""
