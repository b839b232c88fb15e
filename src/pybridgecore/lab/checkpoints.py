"""A match's journal.

Every later release must read what this one writes. A change to either kind of line, or to the
indexes of calls, cards, seats and vulnerabilities, needs a new version with a reader of its own.

A version lacks the options that ``_ADDED`` gives to later ones. Only a match that is not at IMPs
stores a board's gain. Estimated gains are fractions, and their boards have no tricks.

A last line cut short by a crash is played again, with a warning; other damage is refused with its
line number. A strict match refuses a file that holds a failure. A call without a seed takes the
file's.
"""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import starmap
from typing import Any

import attrs
import cattrs
import numpy as np

from pybridgecore.files import FilePath
from pybridgecore.game import Vulnerability
from pybridgecore.game.arguments import quoted
from pybridgecore.game.seats import SEATS
from pybridgecore.lab.board_results import BoardFailure, Room
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.duplicate import ESTIMATED
from pybridgecore.lab.identity import comparable, difference
from pybridgecore.lab.journal import Journal
from pybridgecore.lab.measures import MEASURES
from pybridgecore.lab.played_boards import PlayedBoards, Rooms
from pybridgecore.lab.rows import BLANK
from pybridgecore.plain.words import Measure, Play
from pybridgecore.scoring.values import IMPS

VERSION = 3
_ADDED = {2: {"scoring", "where", "only_differing", "timeout"}, 3: {"fitting", "precision"}}


@attrs.frozen(kw_only=True)
class Experiment:
    """Everything that decides a match's result."""

    names: tuple[str, str]
    players: tuple[dict[str, str], dict[str, str]]
    """Each player's settings, as text."""
    play: Play
    seed: int
    count: int
    boards: str
    """A digest of the boards."""
    release: str | None = None
    """The library's version when the match began, if known."""
    scoring: Measure = attrs.field(default=IMPS, validator=attrs.validators.in_(MEASURES))
    where: str | None = None
    fitting: str | None = None
    only_differing: int | None = None
    precision: float | None = attrs.field(
        default=None, validator=attrs.validators.optional(attrs.validators.gt(0))
    )
    timeout: str | None = None
    """In seconds, as text, since JSON has no infinity."""

    @property
    def fingerprints(self) -> tuple[str, str]:
        """Those of the players' systems."""
        return self.players[0]["system"], self.players[1]["system"]

    def facts(self) -> dict[str, object]:
        """Each fact under the name that a message gives it."""
        return {
            "play": self.play,
            "scoring": self.scoring,
            "seed": self.seed,
            "condition on the boards": self.where,
            "start of the auctions": self.fitting,
            "number of differing boards": self.only_differing,
            "precision": self.precision,
            "timeout": self.timeout,
            "number of boards": self.count,
            "boards' digest": self.boards,
            **{
                f"{place} player's {setting}": value
                for place, player in zip(("first", "second"), self.players, strict=True)
                for setting, value in player.items()
            },
            "pair of names": self.names,
        }


class Checkpoint:
    """The file, with the experiment that it is of, if one has begun."""

    def __init__(self, path: FilePath) -> None:
        self.journal = Journal[PlayedBoards](path, "match checkpoint", "checkpoint")

    @property
    def experiment(self) -> Experiment | None:
        """As the file has it now."""
        header = self.journal.header()
        return None if header is None else self._experiment(header)

    def boards(self) -> PlayedBoards | None:
        """Those finished, if any are."""
        saved = self.experiment
        parts = [] if saved is None else self.journal.read(partial(_unpacked, experiment=saved))
        return PlayedBoards.in_order(parts) if parts else None

    def check_is_of(self, wanted: Experiment, *, any_timeout: bool) -> None:
        """Refuse the file of another experiment."""
        if (saved := self.experiment) is None:
            return
        one, other = map(comparable, wanted.players, saved.players)
        timeout = saved.timeout if any_timeout else wanted.timeout
        wanted = attrs.evolve(wanted, players=(one, other), timeout=timeout)
        if found := difference(saved.facts(), wanted.facts()):
            # A shipped system can change under the same name, and no setting brings it back.
            upgraded = (
                ". If an upgrade has changed that system, lab.MatchResult.load still reads the"
                " finished boards, and the release that began the match can finish it"
            )
            raise self.journal.fault(
                f"this is the checkpoint of a different experiment: {found}. Resume it with the"
                f" same settings, or name another file{upgraded * (' system is ' in found)}"
            )

    def open_for(self, experiment: Experiment) -> None:
        """Make the file, whose boards have been read, ready for more."""
        if (saved := self.experiment) is None:
            self.journal.begin({"version": VERSION} | attrs.asdict(experiment))
        else:
            self.journal.go_on(saved.release)

    def add(self, boards: PlayedBoards) -> None:
        """Keep finished boards."""
        self.journal.add(_packed(boards))

    def _experiment(self, header: dict[str, Any]) -> Experiment:
        if (version := header.pop("version", None)) not in range(1, VERSION + 1):
            raise self.journal.fault(
                f"the checkpoint has version {quoted(version)}, and this release reads up to"
                f" {VERSION}: upgrade pybridgecore"
            )
        if any(options - header.keys() for since, options in _ADDED.items() if since <= version):
            raise self.journal.fault(f"the checkpoint lacks settings that version {version} has")
        try:
            return cattrs.structure(header, Experiment)
        except cattrs.BaseValidationError:
            raise self.journal.fault("the checkpoint is damaged", 1) from None


def held(checkpoint: Checkpoint | None) -> AbstractContextManager[None]:
    """Keep other runs off the file, if there is one."""
    return nullcontext() if checkpoint is None else checkpoint.journal.held()


def _packed(boards: PlayedBoards) -> list[object]:
    rules = zip(boards.rules.tolist(), boards.partings.tolist(), strict=True)
    columns = (
        boards.places.tolist(),
        boards.fixtures.records(),
        (
            [(it.calls.hex(), it.played.hex(), it.tricks) for it in two]
            for two in boards.rooms.each()
        ),
        boards.imps.tolist(),
        (None if parted == BLANK else ids for ids, parted in rules),
        ([*map(attrs.astuple, failures)] for failures in boards.failures),
        *([] if boards.scoring == IMPS else [boards.gains.tolist()]),
    )
    return list(zip(*columns, strict=True))


def _unpacked(line: Any, experiment: Experiment) -> PlayedBoards:
    places, records, rooms, imps, rules, failures, *more = zip(*line, strict=True)
    (gains,) = [imps, *more] if experiment.scoring == IMPS else more
    numbers, dealers, vulnerable, hands = zip(*records, strict=True)
    count, is_estimated = len(places), experiment.play == ESTIMATED
    fixtures = Fixtures(
        np.array([*map(range(experiment.count).index, places)], np.int64),
        np.array(numbers, np.int64).reshape(count),
        np.array([*map(range(len(SEATS)).index, dealers)], np.uint8),
        np.array([*map(range(len(Vulnerability)).index, vulnerable)], np.uint8),
        np.array(hands, np.int64).reshape(count, len(SEATS)),
    )
    kind = np.float64 if is_estimated else np.int32
    return PlayedBoards(
        fixtures,
        Rooms.of([[_room(*room) for room in two] for two in rooms]),
        np.array(imps, kind).reshape(count),
        np.array(gains, kind).reshape(count),
        # Each id is held once, however many boards have it.
        np.array(
            [[id and sys.intern(id) for id in ids or (None, None)] for ids in rules], object
        ).reshape(count, 2),
        np.fromiter((tuple(starmap(BoardFailure, each)) for each in failures), object),
        experiment.scoring,
        is_estimated,
    )


def _room(calls: str, played: str, tricks: int | None) -> Room:
    return Room(bytes.fromhex(calls), bytes.fromhex(played), tricks)
