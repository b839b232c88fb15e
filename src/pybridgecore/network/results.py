"""The finished boards of a session, each on disk before anything else can go wrong."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from pybridgecore.errors import InputError
from pybridgecore.files import FilePath, check_writable, replacing
from pybridgecore.files.drafts import lock
from pybridgecore.files.paths import checked_path
from pybridgecore.formats.source import MAX_FILE
from pybridgecore.game import Board
from pybridgecore.game.arguments import quoted, true_or_false
from pybridgecore.network.faults import NetworkError
from pybridgecore.network.records import LAYOUTS, Saved, Settings

OnBoard = Callable[[Board], object]


class Results:
    """Keeps each board, adds it to a file if one is named, and then reports it.

    The file must be new, unless ``resume`` takes its boards as the first, or ``force`` has the
    first board replace it.
    """

    def __init__(
        self,
        output: FilePath | None,
        on_board: OnBoard | None,
        *,
        force: bool,
        resume: bool = False,
        settings: Settings | None = None,
    ) -> None:
        if on_board is not None and not callable(on_board):
            raise InputError(f"on_board must be a function of a board, not {quoted(on_board)}")
        force, resume = true_or_false(force, "force"), true_or_false(resume, "resume")
        if resume and output is None:
            raise InputError("to resume a session, name the file of its results as the output")
        self._on_board = on_board
        self._file = None if output is None else _File(checked_path(output), force, resume)
        self.saved = self._file.saved if self._file else Saved()
        self.boards = list(self.saved.boards)
        self.is_next_seen = bool(self._file and self._file.is_resumed and not self.saved.is_paused)
        """Whether a program may have seen the board that a resumed session would start with."""
        self._unsaved_settings = None if self.saved.settings else settings

    def show_next(self) -> None:
        """Take back any word that the next board is unseen, before its cards go out."""
        with self._writing("the session") as file:
            if file:
                file.mend()
        self.is_next_seen = True

    def add(self, board: Board) -> None:
        self.boards.append(board)
        with self._writing(f"board {board.number}") as file:
            if file:
                header = file.layout.header * (len(self.boards) == 1)
                file.append(header + file.layout.record(board, self._unsaved_settings))
        self.is_next_seen, self._unsaved_settings = False, None
        if self._on_board is not None:
            self._on_board(board)

    def close(self, *, is_unfinished: bool = False) -> None:
        """Let go of the file. A new one is removed if it has nothing to tell a resumed session."""
        file, self._file = self._file, None
        if file is None:
            return
        # Without the remark, a resumed session errs on the safe side.
        with file.handle, suppress(OSError):
            if is_unfinished and not self.is_next_seen and file.has_grown:
                file.append(file.layout.pause)
            elif file.is_new and not file.has_grown and not self.is_next_seen:
                file.remove()

    @contextmanager
    def _writing(self, what: str) -> Iterator[_File | None]:
        try:
            yield self._file
        except OSError as error:
            where = self._file and self._file.path
            cause = f"cannot write {what} to {where}: {error.strerror or error}"
            raise NetworkError(cause, boards=self.boards) from None


class _File:
    """A session's file, held against other sessions, and unchanged until there is more to say."""

    def __init__(self, path: Path, force: bool, resume: bool) -> None:
        if path.suffix.lower() not in LAYOUTS:
            raise InputError(f"cannot write {path}: end the name with .pbn or .lin")
        self.path, self.layout = path.absolute(), LAYOUTS[path.suffix.lower()]
        self.saved, self.has_grown = Saved(), False
        try:
            self.handle, self.is_new = _claimed(path, may_exist=force or resume)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        self.is_resumed = resume and not self.is_new
        self._size = os.fstat(self.handle.fileno()).st_size
        try:
            if self.is_resumed and self._size > MAX_FILE:
                raise InputError(f"{path} is over the limit of {MAX_FILE:,} bytes")
            if self.is_resumed:
                self.saved = self.layout.read(self.handle.readall(), str(path))
        except BaseException:
            self.handle.close()
            raise
        self._is_mended = not self.is_resumed

    def mend(self) -> None:
        """Leave a resumed file with its whole records, and nothing after them."""
        if not self._is_mended:
            self._write(self.saved.size, self.saved.gap)
            self._is_mended = True

    def append(self, text: str) -> None:
        """Add all of the text or none. Replacing the file would take longer with every board."""
        if self.is_new or self.is_resumed or self.has_grown:
            self.mend()
            self._write(self._size, text.encode())
        else:
            # The file was forced, and keeps its old contents until now.
            self._replace(text.encode())
        self.has_grown = True

    def remove(self) -> None:
        self._check_undisturbed()
        self.handle.close()
        self.path.unlink()

    def _write(self, place: int, data: bytes) -> None:
        self._check_undisturbed()
        self._size = self.handle.seek(self.handle.truncate(place))
        try:
            while data:
                data = data[self.handle.write(data) :]
        except BaseException:
            self.handle.truncate(place)
            raise
        self._size = self.handle.tell()
        os.fsync(self.handle.fileno())

    def _replace(self, data: bytes) -> None:
        with replacing(self.path) as file:
            file.write(data)
            if sys.platform == "win32":
                self.handle.close()
        with self.handle:
            self.handle = _locked(FileIO(self.path, "r+"))
        self._size = len(data)

    def _check_undisturbed(self) -> None:
        """A lock holds off only our own sessions, and not on every drive."""
        held = os.fstat(self.handle.fileno())
        if held.st_size != self._size or not os.path.samestat(held, self.path.stat()):
            raise OSError("another program has changed it")


def _claimed(path: Path, *, may_exist: bool) -> tuple[FileIO, bool]:
    """The open file, and whether it is new. Creating it claims the name in one step."""
    with suppress(FileExistsError):
        return _locked(FileIO(path.resolve(), "x+")), True
    if not may_exist:
        raise InputError(
            f"{path} exists: choose another name, or replace it with --force. "
            "A host can also go on with --resume"
        )
    check_writable(path)
    return _locked(FileIO(path, "r+")), False


def _locked(file: FileIO) -> FileIO:
    try:
        lock(file)
    except BlockingIOError as error:
        file.close()
        raise OSError(error.errno, "another session is writing to it") from None
    except OSError:
        pass  # A drive without locks.
    return file
