"""Checkpoint files: a header line, then a line for each batch of finished boards.

Lines are sealed as in :mod:`lines`, and only ever appended, so a crash can spoil the last one
alone, and its boards are then played again.

Every later release must read what this one writes. A change to either kind of line, or to the
indexes of calls, cards, seats and vulnerabilities, needs a new version with a reader of its own.

Version 2 adds the options in ``_LATER`` to the header, and its gain to each board of a match that
is not scored in IMPs. A match that uses none of those options is written as version 1.
"""

from __future__ import annotations

import codecs
import importlib.metadata
import logging
import os
import struct
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import attrs
import cattrs

from pybridgecore.errors import FormatError, InputError
from pybridgecore.files import FilePath, replacing
from pybridgecore.game.arguments import quoted
from pybridgecore.lab.board_results import (
    BoardFailure,
    BoardResult,
    PackedBoard,
    Room,
    packed_parts,
    scoring_of,
)
from pybridgecore.lab.lines import add_line, sealed, unsealed
from pybridgecore.lab.settings import comparable
from pybridgecore.scoring.values import FORMS, IMPS

VERSION = 2
_LATER = {"scoring": IMPS, "where": None, "only_differing": None, "timeout": None}
_FORMAT = "pybridgecore match checkpoint"
_LINE_LIMIT = 4_000_000

_log = logging.getLogger("pybridgecore")


@attrs.frozen(kw_only=True)
class Experiment:
    """Everything that decides a match's result."""

    names: tuple[str, str]
    players: tuple[dict[str, str], dict[str, str]]
    """Each player's settings, as text."""
    play: str
    seed: int
    count: int
    boards: str
    """A digest of the boards."""
    release: str | None = None
    """The library's version when the match began, if known."""
    scoring: str = attrs.field(default=IMPS, validator=attrs.validators.in_(FORMS))
    where: str | None = None
    only_differing: int | None = None
    timeout: str | None = None
    """In seconds, as text, since JSON has no infinity."""

    @property
    def fingerprints(self) -> tuple[str, str]:
        """Those of the players' systems."""
        return self.players[0]["system"], self.players[1]["system"]

    def facts(self) -> dict[str, object]:
        """Each fact under the name that a message gives it."""
        return {
            "the play": self.play,
            "the scoring": self.scoring,
            "the seed": self.seed,
            "the condition on the boards": self.where,
            "the number of differing boards": self.only_differing,
            "the timeout": self.timeout,
            "the number of boards": self.count,
            "the boards' digest": self.boards,
            **{
                f"the {place} player's {setting}": value
                for place, player in zip(("first", "second"), self.players, strict=True)
                for setting, value in player.items()
            },
            "the pair of names": self.names,
        }


def this_release() -> str | None:
    """The library's version; None if it is run without being installed."""
    try:
        return importlib.metadata.version("pybridgecore")
    except importlib.metadata.PackageNotFoundError:
        return None


def checked_path(path: FilePath) -> FilePath:
    """The argument, if it is a path. ``open`` would take a number for a file already open."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"checkpoint must be a path, not {quoted(path)}")
    return path


def saved_seed(path: FilePath) -> int | None:
    """The seed of the match in a checkpoint; None if there is no such match yet."""
    if _is_new(path):
        return None
    with open(path, "rb") as file:
        return _header(file).seed


def read_finished(path: FilePath) -> tuple[Experiment, tuple[BoardResult, ...]]:
    """The experiment in a checkpoint, and its finished boards in order."""
    with open(path, "rb") as file:
        experiment = _header(file)
        finished = dict(_boards(file, experiment))
    if not finished:
        raise FormatError("the checkpoint holds no finished board yet", os.fspath(path))
    return experiment, tuple(finished[place] for place in sorted(finished))


def resume(
    path: FilePath,
    experiment: Experiment,
    check: Callable[[dict[int, BoardResult]], None],
    *,
    any_timeout: bool,
) -> dict[int, BoardResult]:
    """Make the file ready for :func:`append`, and return its boards by their place in the match.

    ``check`` may refuse those boards, before anything is changed.
    """
    if _is_new(path):
        with replacing(path) as draft:
            draft.write(sealed(_header_data(experiment)))
        return {}
    with open(path, "r+b") as file:
        saved = _header(file)
        if any_timeout:
            experiment = attrs.evolve(experiment, timeout=saved.timeout)
        one, other = map(comparable, experiment.players, saved.players)
        _check_same(saved, attrs.evolve(experiment, players=(one, other)), file.name)
        finished = dict(_boards(file, experiment))
        end = file.tell()
        check(finished)
        file.truncate(end)
        file.seek(-1, os.SEEK_END)
        if file.read() != b"\n":
            file.write(b"\n")
    if saved.release not in (None, experiment.release) and len(finished) < experiment.count:
        _log.warning(
            "This match began under pybridgecore %s, whose computers may have played differently.",
            quoted(saved.release),
        )
    return finished


def append(path: FilePath, boards: Mapping[int, BoardResult]) -> None:
    """Add finished boards, given by their place in the match."""
    add_line(path, [_packed(place, board) for place, board in boards.items()])


def _is_new(path: FilePath) -> bool:
    return not Path(path).exists() or not Path(path).stat().st_size


def _check_same(saved: Experiment, wanted: Experiment, file: str) -> None:
    there, here = saved.facts(), wanted.facts()
    for fact in there | here:
        if there.get(fact) != here.get(fact):
            # A shipped system can change under the same name, and no setting brings it back.
            upgraded = (
                ". If an upgrade has changed that system, lab.MatchResult.load still reads the"
                " finished boards, and the release that began the match can finish it"
            )
            raise FormatError(
                f"this is the checkpoint of a different experiment: {fact} is"
                f" {quoted(there.get(fact))} there and {quoted(here.get(fact))} here."
                " Resume it with the same settings, or name another file"
                + upgraded
                * fact.endswith("'s system"),
                file,
            )


def _header_data(experiment: Experiment) -> dict[str, object]:
    data = attrs.asdict(experiment)
    if _LATER.items() <= data.items():
        return {"format": _FORMAT, "version": 1} | {k: data[k] for k in data if k not in _LATER}
    return {"format": _FORMAT, "version": VERSION} | data


def _header(file: BinaryIO) -> Experiment:
    data = unsealed(file.readline(_LINE_LIMIT).removeprefix(codecs.BOM_UTF8))
    if not isinstance(data, dict) or data.pop("format", None) != _FORMAT:
        raise FormatError(
            "this is not a match checkpoint, or it has been edited or saved in another encoding",
            str(file.name),
        )
    if (version := data.pop("version", None)) not in range(1, VERSION + 1):
        raise FormatError(
            f"the checkpoint has version {quoted(version)}, and this release reads up to"
            f" {VERSION}: upgrade pybridgecore",
            str(file.name),
        )
    if version > 1 and not _LATER.keys() <= data.keys():
        raise FormatError(
            f"the checkpoint lacks settings that version {version} has", str(file.name)
        )
    try:
        return cattrs.structure(data, Experiment)
    except cattrs.BaseValidationError:
        raise _damaged(file, 1) from None


def _boards(file: BinaryIO, experiment: Experiment) -> Iterator[tuple[int, BoardResult]]:
    """The boards after the header. The file is left at the end of its last sound line."""
    end, torn = file.tell(), None
    for number, line in enumerate(iter(partial(file.readline, _LINE_LIMIT), b""), 2):
        if line.isspace():
            continue
        if torn is not None:
            raise _damaged(file, torn)
        if (batch := unsealed(line)) is None:
            torn = number
            continue
        try:
            yield from (_unpacked(board, experiment) for board in batch)
        except (TypeError, ValueError, struct.error):
            raise _damaged(file, number) from None
        end = file.tell()
    if torn is not None:
        _log.warning("Line %d of the checkpoint is incomplete, so its boards are left out.", torn)
    file.seek(end)


def _damaged(file: BinaryIO, line: int) -> FormatError:
    cause = "the checkpoint is damaged; delete this line and its boards will be played again"
    return FormatError(cause if line > 1 else "the checkpoint is damaged", str(file.name), line)


def _packed(place: int, board: BoardResult) -> list[object]:
    packed, rooms = packed_parts(board)
    return [
        place,
        (packed.number, packed.dealer, packed.vulnerable, packed.hands),
        [(room.calls.hex(), room.played.hex(), room.tricks) for room in rooms],
        board.imps,
        board.rules,
        [(each.board, each.player, each.count, each.cause) for each in board.failures],
        *([] if scoring_of(board) == IMPS else [board.gain]),
    ]


def _unpacked(data: Any, experiment: Experiment) -> tuple[int, BoardResult]:
    place, packed, rooms, imps, rules, failures, *more = data
    (gain,) = [imps, *more] if experiment.scoring == IMPS else more
    one, other = (
        Room(bytes.fromhex(calls), bytes.fromhex(played), tricks) for calls, played, tricks in rooms
    )
    return range(experiment.count).index(place), BoardResult(
        PackedBoard.of(*packed),
        (one, other),
        imps,
        rules and tuple(rules),
        tuple(BoardFailure(*failure) for failure in failures),
        experiment.scoring,
        gain,
    )
