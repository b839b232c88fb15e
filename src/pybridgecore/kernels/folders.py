"""Where compiled kernels are kept, and whose files may be run."""

# mypy: disable-error-code="no-untyped-call, attr-defined"

import contextlib
import hashlib
import inspect
import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from numba.core import config
from numba.misc.appdirs import user_cache_dir


class Folders:
    """In order: ``NUMBA_CACHE_DIR``, beside the function's source, and the user's own cache.

    numba passes over any that it cannot write to. Here those are still read.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        source = Path(inspect.getfile(function))
        home = source.absolute().parent
        # Named for the installation, since several may share a cache.
        own = f"{home.name}_{hashlib.sha256(os.fsencode(home)).hexdigest()[:16]}"
        self._beside = home / "__pycache__"
        self._users = Path(user_cache_dir("numba", appauthor=False), own)
        self._shared = [Path(config.CACHE_DIR, own).absolute()] if config.CACHE_DIR else []
        # A module in a zip file has no folder.
        self._shared += [self._beside] if source.exists() else []
        # With no home, the path would begin with a folder called "~".
        self._private = [self._users] if self._users.is_absolute() and source.is_absolute() else []

    def __iter__(self) -> Iterator[Path]:
        """Those to read. A build in the user's own must not pass for one that others can use."""
        yield from self._shared
        if not any(map(_is_writable, self._shared)):
            yield from self._private

    def writable(self) -> Path | None:
        """The one to write to."""
        return next(filter(_is_writable, self._shared + self._private), None)

    def is_safe(self, path: Path, file: os.stat_result) -> bool:
        """Whether no stranger can have written the file, which is code that will be run."""
        # Whoever can write beside the source can change the bytecode that Python runs.
        if sys.platform == "win32" or path.parent == self._beside:
            return True
        if _is_open_to_others(file):
            return False
        above = (folder.stat() for folder in path.resolve().parents)
        return file.st_uid in (0, os.geteuid()) or not any(map(_is_open_to_others, above))

    def share(self, path: Path) -> None:
        """Whatever the umask, let all read a file and its folder, unless that is the user's own."""
        if path.parent != self._users:
            _let_all_read(path.parent)
            _let_all_read(path)


def make_named_folder() -> None:
    """Make ``NUMBA_CACHE_DIR`` so that all can read it. One that exists keeps its mode."""
    named = Path(config.CACHE_DIR or ".").absolute()
    with contextlib.suppress(OSError):
        for folder in reversed([named, *named.parents]):
            if not folder.exists():
                folder.mkdir(0o755)
                _let_all_read(folder)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _is_open_to_others(found: os.stat_result) -> bool:
    """Images often give root's group the owner's rights."""
    return bool(found.st_mode & (stat.S_IWOTH | (stat.S_IWGRP if found.st_gid else 0)))


def _let_all_read(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.chmod(path.stat().st_mode | (0o055 if path.is_dir() else 0o044))
