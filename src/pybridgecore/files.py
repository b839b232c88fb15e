"""Reading users' text files, and replacing files whole or not at all."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pybridgecore.errors import FormatError, InputError

FilePath = str | os.PathLike[str]

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def _checked(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a file's path is needed, not a value of type {type(path).__name__}")
    return Path(path)


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows Latin-1."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def read_text(path: FilePath, *, limit: int) -> str:
    """The text of a file of at most ``limit`` bytes."""
    with open(_checked(path), "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FormatError(f"the file is over the limit of {limit:,} bytes", os.fspath(path))
    return decode(data)


def check_writable(path: FilePath) -> None:
    """Raise now the ``OSError`` that :func:`replacing` would, and change nothing."""
    with _drafting(path) as (draft, _):
        draft.touch(exist_ok=False)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once the block has finished without error."""
    with _drafting(path) as (draft, target):
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)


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
def _drafting(path: FilePath) -> Iterator[tuple[Path, Path]]:
    """A name for a draft that is gone after the block, and the file that it is to replace."""
    _check_replaceable(_checked(path))
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:32]}.{os.urandom(4).hex()}.tmp")
    try:
        yield draft, target
    except OSError as error:
        # The user never named the draft.
        if error.filename == os.fspath(draft):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
