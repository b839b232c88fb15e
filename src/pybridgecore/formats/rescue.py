"""Boards for a use that needs only their cards, so that other faults in a record do no harm."""

import logging
from collections.abc import Iterator
from itertools import chain

from pybridgecore.errors import FormatError
from pybridgecore.files import FilePath
from pybridgecore.formats.boards import read_boards
from pybridgecore.formats.source import NoBoardError, OnError, OpenFile
from pybridgecore.game import Board

_MOST_WARNINGS = 10
_UNTOLD = "the record is faulty (convert --skip-bad says how, and may name its cards)"

_log = logging.getLogger("pybridgecore")


def read_deals(
    source: FilePath | OpenFile,
    *,
    on_error: OnError | None = None,
    encoding: str | None = None,
    number: int | None = None,
    to_play: bool = False,
) -> Iterator[Board]:
    """As :func:`read_boards`, with the sound parts of each faulty record that has a sound deal.

    Those get a warning, unless a ``number`` is given and is not theirs. Somebody who is about
    ``to_play`` the boards is told only where a fault is, since its cause may name a card.
    """
    faults: list[FormatError] = []
    warnings = 0
    if to_play:
        _log.addFilter(_gives_nothing_away)
    try:
        for board in chain(read_boards(source, on_error=faults.append, encoding=encoding), [None]):
            for fault in faults:
                is_secret = to_play and not isinstance(fault, NoBoardError)
                told = FormatError(_UNTOLD, fault.file, fault.line) if is_secret else fault
                if fault.board is not None:
                    if number in (None, fault.board.number):
                        _warn(told, warnings := warnings + 1)
                    yield fault.board
                elif on_error is None:
                    raise told
                else:
                    on_error(told)
            faults.clear()
            if board is not None:
                yield board
    finally:
        _log.removeFilter(_gives_nothing_away)


def _warn(fault: FormatError, count: int) -> None:
    if count <= _MOST_WARNINGS:
        _log.warning("Warning: %s. The deal is sound, and is used.", str(fault))
    elif count == _MOST_WARNINGS + 1:
        _log.warning("Warning: so are more faulty records' deals. convert --skip-bad lists them.")


def _gives_nothing_away(record: logging.LogRecord) -> bool:
    """The readers' doubts about a record quote its contract and result."""
    return not any(isinstance(each, FormatError) and each.line for each in record.args or ())
