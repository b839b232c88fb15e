"""The one rule for a file that a command writes: it replaces nothing without ``--force``."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from pybridgecore import InputError
from pybridgecore.files import FilePath, NewFile, check_writable


def target_of(path: Path, force: bool, *suffixes: str) -> FilePath:
    """What to write to. This refuses before a long run what could not be written after it."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"cannot write {path}: end the name with {' or '.join(suffixes)}")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    try:
        check_writable(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    if force:
        return path
    if path.exists():
        raise InputError(f"{path} exists: choose another name, or replace it with --force")
    return NewFile(path)


def is_same_file(one: FilePath, other: FilePath) -> bool:
    """Whether two names lead to one file, which need not exist yet. ``other`` may be ``-``."""
    if other == "-":
        with suppress(OSError):
            return os.path.samestat(os.stat(one), os.fstat(sys.stdin.fileno()))
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
