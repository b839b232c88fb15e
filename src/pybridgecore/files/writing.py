"""A file is written as a draft beside it, which takes its name only once it is whole."""

import errno
import os
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from pybridgecore.files.drafts import free_to_move, new_draft
from pybridgecore.files.paths import FilePath, checked_path


class NewFile(os.PathLike[str]):
    """A path at which nothing is replaced but what was written through this same object."""

    def __init__(self, path: FilePath) -> None:
        self._path = os.fspath(path)
        self.is_written = False

    def __fspath__(self) -> str:
        return self._path

    __str__ = __fspath__


def check_writable(path: FilePath) -> None:
    """Raise now the ``OSError`` that :func:`replacing` would, and change nothing."""
    with _drafting(path):
        pass


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once the block has finished without error."""
    with _drafting(path) as (draft, target):
        yield draft
        draft.flush()
        os.fsync(draft.fileno())
        free_to_move(draft)
        if isinstance(path, NewFile) and not path.is_written:
            _move_without_replacing(draft.name, target)
            path.is_written = True
        else:
            if target.exists():
                shutil.copymode(target, draft.name)
            os.replace(draft.name, target)


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Name the file in errors that name none, such as that of a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno is None or error.filename is not None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _move_without_replacing(draft: str, target: Path) -> None:
    """If the name has been taken, the work, which may have been long, is kept under another."""
    spares = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
    for name in chain([target], spares):
        with suppress(FileExistsError):
            # Creating the file claims the name in one step, on drives that have no links too.
            name.touch(exist_ok=False)
            break
    os.replace(draft, name)
    if name != target:
        raise FileExistsError(
            f"{target.name} appeared meanwhile, and is left as it is. The output is in {name.name}"
        )


def _check_replaceable(path: FilePath) -> None:
    """A rename asks leave only of the folder, so it would replace what must not be written."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not a regular file, but a pipe or device", os.fspath(path))
    # The system lets root write anything, so the file's own mark is read too.
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "Permission denied, as the file is read-only", os.fspath(path))


@contextmanager
def _drafting(path: FilePath) -> Iterator[tuple[BinaryIO, Path]]:
    """An empty draft that is gone after the block, and the file that it is to replace."""
    target = checked_path(path).resolve()
    _check_replaceable(path)
    stem = target.with_name(f".{target.name[:32]}.{zlib.crc32(os.fsencode(target.name)):08x}")
    try:
        with naming(path), new_draft(stem) as draft:
            yield draft, target
    except OSError as error:
        # The user never named the draft.
        if str(error.filename).startswith(str(stem)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
