"""Reading users' text files, and replacing files whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` only once the block has finished without error."""
    target = _checked(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        # The user never named the draft.
        if error.filename == os.fspath(draft):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)
