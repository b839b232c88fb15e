"""Drafts, named so that the next save of a file clears away what a killed one left.

Saves that overlap take the next number. A draft is in use while its maker holds a lock on it, which
the system drops when that process dies. Windows needs no lock: it deletes no file that is open.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import BinaryIO


@contextmanager
def new_draft(stem: Path) -> Iterator[BinaryIO]:
    """An empty file named after ``stem``. It is deleted after the block, unless it was renamed."""
    for number in count():
        name = f"{stem}.{number}.tmp"
        with suppress(OSError), open(name, "r+b") as abandoned:
            lock(abandoned)
            _delete(abandoned)
        try:
            draft = open(name, "xb")  # noqa: SIM115 - only the opening is to be tried again
        except FileExistsError:
            continue
        with draft:
            if _is_mine(draft):
                try:
                    yield draft
                finally:
                    with suppress(OSError):
                        _delete(draft)
                return


def free_to_move(draft: BinaryIO) -> None:
    """Let the draft be renamed or deleted."""
    if sys.platform == "win32":
        draft.close()


def _is_mine(draft: BinaryIO) -> bool:
    """Lock a new draft. False if another save has just taken it for an abandoned one."""
    try:
        lock(draft)
    except BlockingIOError:
        return False
    except OSError:
        return True  # A drive without locks, on which no draft is taken for abandoned.
    return _has_its_name(draft)


def lock(file: BinaryIO | FileIO) -> None:
    """Keep the file from others who lock it, until it is closed. ``BlockingIOError`` if one has."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def unlock(file: BinaryIO) -> None:
    """Closing would not do, if a forked process has inherited the file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_UN)


def _has_its_name(draft: BinaryIO) -> bool:
    try:
        return os.path.samestat(os.fstat(draft.fileno()), os.stat(draft.name))
    except FileNotFoundError:
        return False


def _delete(draft: BinaryIO) -> None:
    free_to_move(draft)
    if draft.closed or _has_its_name(draft):
        os.unlink(draft.name)
