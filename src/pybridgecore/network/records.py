"""A session as the text of a PBN or LIN file, which may have been cut short at any byte.

What only a resuming host needs is kept in remarks, which readers of boards pass over.
"""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pybridgecore.errors import FormatError, InputError
from pybridgecore.formats import lin, pbn, read_boards
from pybridgecore.game import Board
from pybridgecore.game.cards import PACK
from pybridgecore.network.turns import log

Settings = Mapping[str, str]

_SETTINGS, _PAUSE = "Settings: ", "No program has seen the next board."
_SETTINGS_LINE = re.compile(rf"(?:^% |(?<=\|pg\|)){_SETTINGS}([^|\r\n]*)", re.MULTILINE)
# Every seat in a session has a name, and a record that ends in a blank line was written to its end.
_NOT_TORN = re.compile(r'\[West "\?"|pn\|,|\n[ \t\r]*\n\Z')
_MARK, _SPACE = "\xef\xbb\xbf", " \t\r\n"


class Saved(NamedTuple):
    """What a file has of a session."""

    boards: tuple[Board, ...] = ()
    settings: Settings | None = None
    is_paused: bool = False
    """Whether it ends by saying that no program has seen the next board."""
    size: int = 0
    """The bytes to keep."""
    gap: bytes = b""
    """What must follow them to end the last record, if an editor has trimmed it."""


class Layout(NamedTuple):
    """How the boards of a session follow one another in a format."""

    write: Callable[[Board, str], str]
    """A board's record, with a remark unless that is empty."""
    header: str
    end: str
    """Of a record."""
    pause: str
    openings: tuple[str, ...]
    """How a record starts, with any number as 1."""

    def record(self, board: Board, settings: Settings | None) -> str:
        pairs = "; ".join(f"{key}={value}" for key, value in (settings or {}).items())
        return self.write(board, pairs and _SETTINGS + pairs)

    def read(self, data: bytes, name: str) -> Saved:
        """All but a torn last record. Text that is not a session's is never taken for one."""
        # A power cut can leave noughts at the end. Latin-1 has a character for every byte.
        text = data.rstrip(b"\0").decode("latin-1")
        if "\0" in text:
            raise InputError(f"cannot add to {name}: save it as UTF-8")
        record_end = self.end.replace("\r\n", "\r{0,2}\n")
        earlier = re.match(f"(?s).*{record_end}", text.rstrip(_SPACE))
        last = text[earlier.end() if earlier else 0 :]
        is_paused = last.strip() == self.pause.strip()
        if is_paused:
            text = text.removesuffix(last)
        elif last.strip() and self._is_torn(last):
            log.warning("%s ends in a torn record, which is dropped.", name)
            text = text.removesuffix(last)
        kept = text.rstrip(_SPACE)
        if not kept:
            return Saved()
        end = self.end if text.startswith(kept + self.end) else ""
        found = _SETTINGS_LINE.search(kept)
        return Saved(
            boards=_boards(kept, name),
            settings=dict(re.findall(r" ?([^=;]+)=(\w+)", found[1])) if found else None,
            is_paused=is_paused,
            size=len(kept + end),
            gap=self.end.removeprefix(end).encode(),
        )

    def _is_torn(self, last: str) -> bool:
        text = self._bare(last)
        is_several = len(re.findall(r'\[Deal "|\|md\|', text)) > 1
        if not self._opens(text) or is_several or _NOT_TORN.search(last):
            return False
        try:
            boards = _boards(last, "")
        except FormatError:
            return True
        # The start of a record can read as a whole one with a claim, or with a note missing.
        return not any(_is_finished(it) and text == self._bare(self.write(it, "")) for it in boards)

    def _opens(self, text: str) -> bool:
        """Whether the text is the start of something that a session writes."""
        start = _numberless(text)
        remarks = (*self.header.splitlines(), f"% {_SETTINGS}", self.pause)
        return start.startswith(self.openings) or any(
            _numberless(each).startswith(start) for each in (*self.openings, *remarks)
        )

    def _bare(self, record: str) -> str:
        """Without the header, the settings and what an editor may change."""
        text = _SETTINGS_LINE.sub("", record.removeprefix(_MARK)).replace("\r", "")
        for line in self.header.splitlines():
            text = text.lstrip().removeprefix(line)
        return text.strip()


def _boards(text: str, name: str) -> tuple[Board, ...]:
    file = io.BytesIO(text.encode("latin-1"))
    file.name = name
    return tuple(read_boards(file))


def _is_finished(board: Board) -> bool:
    is_bid = board.auction is not None and board.auction.is_over
    return is_bid and (board.passed_out or len(board.played) == len(PACK))


def _numberless(text: str) -> str:
    return re.sub(r"\d+", "1", text)


def _pbn(board: Board, remark: str) -> str:
    _, bracket, game = pbn.dumps([board]).partition("[")
    return (remark and f"% {remark}\r\n") + bracket + game


def _lin(board: Board, remark: str) -> str:
    # LIN has no comments, but a record ends in a page break whose value means nothing.
    return lin.dumps([board]).removesuffix("|\n") + f"{remark}|\n"


LAYOUTS = {
    ".pbn": Layout(
        _pbn,
        # It does not claim the export format, as it cannot vouch for boards that are to come.
        header="% PBN 2.1\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n",
        end="\r\n\r\n",
        pause=f"% {_PAUSE}\r\n",
        openings=('[Event "?"]\n[Site "?"]\n[Date "?"]\n[Board "1"]\n',),
    ),
    ".lin": Layout(
        _lin, header="", end="\n", pause=f"pg|{_PAUSE}|\n", openings=("qx|o1|pn|", "qx|c1|pn|")
    ),
}
