"""Compiled kernels on disk.

numba's own files do not serve. It notices edits only to the kernel's own module, and would run
stale callees; and it runs whatever machine code it finds, however damaged.
"""

import contextlib
import hashlib
import importlib.resources
import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize


def enable_caching(dispatcher: Any, packages: Iterable[str]) -> None:
    """Cache the dispatcher's code until a package changes, if anywhere is writable."""
    function = dispatcher.py_func
    try:
        cache: Any = caching.FunctionCache(function)  # type: ignore[no-untyped-call]
    except RuntimeError:
        return
    cache._cache_file = _SealedFile(Path(cache.cache_path), function, _digest(packages))
    dispatcher._cache = cache


class _SealedFile:
    """Takes the place of numba's index and data files: one file, under a hash of all that counts.

    A file that is stale, damaged or half written fails the hash, and is compiled and written anew.
    """

    def __init__(self, directory: Path, function: Callable[..., object], sources: bytes) -> None:
        self._directory = directory
        self._function = function
        self._sources = sources

    def load(self, key: tuple[object, ...]) -> object:
        try:
            seal, _, code = self._path(key).read_bytes().partition(b"\n")
        except OSError:
            return None
        return pickle.loads(code) if seal == self._seal(key, code) else None

    def save(self, key: tuple[object, ...], compiled: object) -> None:
        code = serialize.dumps(compiled)  # type: ignore[no-untyped-call]
        with contextlib.suppress(OSError):
            self._path(key).write_bytes(self._seal(key, code) + b"\n" + code)

    def _path(self, key: tuple[object, ...]) -> Path:
        """Short, since Windows limits a path to 260 characters."""
        return self._directory / f"{self._function.__name__}-{self._target(key)[:8]}.nbc"

    def _target(self, key: tuple[object, ...]) -> str:
        """Tells apart the Pythons and processors that may share a directory."""
        _, processor, _ = key
        python = sys.implementation.cache_tag, getattr(sys, "abiflags", "")
        target = self._function.__module__, python, numba.__version__, processor
        return hashlib.sha256(repr(target).encode()).hexdigest()

    def _seal(self, key: tuple[object, ...], code: bytes) -> bytes:
        purpose = f"{self._target(key)}{key}".encode()
        return hashlib.sha256(self._sources + purpose + code).hexdigest().encode()


def _digest(packages: Iterable[str]) -> bytes:
    """A hash of the modules directly inside the packages."""
    digest = hashlib.sha256()
    for package in sorted(filter(None, packages)):
        for file in sorted(importlib.resources.files(package).iterdir(), key=lambda f: f.name):
            if file.name.endswith(".py"):
                digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.digest()
