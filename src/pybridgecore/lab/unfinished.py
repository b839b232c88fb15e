"""The file that keeps a data set's finished boards until all are done.

It has a header line, then a line for each batch. A spoilt line costs only its own boards, which
are worked out again.
"""

from __future__ import annotations

import codecs
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pybridgecore.errors import FormatError
from pybridgecore.files import replacing
from pybridgecore.game.arguments import quoted
from pybridgecore.lab.labels import Labels, Told
from pybridgecore.lab.lines import add_line, sealed, unsealed

_FORMAT = "pybridgecore unfinished data set 1"
_LONGEST_HEADER = 4_000_000

_log = logging.getLogger("pybridgecore")


class Unfinished:
    """The labels so far, by each board's place. The file is made when the first ones come."""

    def __init__(self, path: Path, about: Mapping[str, object], *, resume: bool) -> None:
        self.labels: dict[int, Labels] = {}
        self._path, self._about = path, about
        self._told: dict[Told, Told] = {}
        self._is_begun = resume
        if resume:
            self._resume()

    def add(self, batch: Mapping[int, Labels]) -> None:
        """Keep more boards."""
        if not self._is_begun:
            if self._path.exists():
                raise FormatError("another run has begun this data set", str(self._path))
            self._is_begun = True
            with replacing(self._path) as file:
                file.write(sealed({"format": _FORMAT, **self._about}))
        boards = [(at, it.calls.hex(), it.told, it.tricks.hex()) for at, it in batch.items()]
        add_line(self._path, boards)
        self._hold(batch.items())

    def _resume(self) -> None:
        if (release := read_about(self._path).get("release")) != self._about["release"]:
            _log.warning(
                "This data set began under pybridgecore %s, whose computers may bid differently.",
                quoted(release),
            )
        with open(self._path, "r+b") as file:
            line = file.readline()
            for number, line in enumerate(file, 2):
                if (batch := unsealed(line)) is not None:
                    self._hold(map(_unpacked, batch))
                elif not line.isspace():
                    _log.warning("Line %d of %s is spoilt, and is left out.", number, self._path)
            if not line.endswith(b"\n"):
                file.write(b"\n")

    def _hold(self, boards: Iterable[tuple[int, Labels]]) -> None:
        for place, labels in boards:
            # Most explanations come thousands of times, and need be in memory only once.
            told = tuple(self._told.setdefault(each, each) for each in labels.told)
            self.labels[place] = labels._replace(told=told)


def read_about(path: Path) -> dict[str, Any]:
    """What the file was begun with."""
    with open(path, "rb") as file:
        about = unsealed(file.readline(_LONGEST_HEADER).removeprefix(codecs.BOM_UTF8))
    if not isinstance(about, dict) or about.pop("format", None) != _FORMAT:
        cause = "this release cannot resume from this file: delete it to begin again"
        raise FormatError(cause, str(path))
    return about


def _unpacked(board: Any) -> tuple[int, Labels]:
    place, calls, told, tricks = board
    each = (Told(text, forcing, odd, tuple(ends)) for text, forcing, odd, ends in told)
    return place, Labels(bytes.fromhex(calls), tuple(each), bytes.fromhex(tricks))
