"""Compiled kernels on disk.

numba's own files do not serve. It notices edits only to the kernel's own module, and would run
stale callees; and it runs whatever machine code it finds, however damaged.
"""

# mypy: disable-error-code="no-untyped-call"

import contextlib
import hashlib
import importlib.resources
import logging
import os
import pickle
import secrets
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import numba
from numba.core import compiler, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime.nrt import rtsys

from pybridgecore.kernels import IMPORTED_AT, processors
from pybridgecore.kernels.folders import Folders
from pybridgecore.kernels.processors import Processor

_log = logging.getLogger("pybridgecore")


class Cache:
    """One kernel's builds: a file for each processor, under a hash of all that counts.

    A file that is stale, damaged or half written fails the hash. No path or date is part of it.
    """

    def __init__(
        self, function: Callable[..., object], signature: str, packages: Iterable[str]
    ) -> None:
        self.folders = Folders(function)
        self._function = function
        modules = _modules_in(packages)
        digests = b"".join(hashlib.sha256(module.read_bytes()).digest() for module in modules)
        self._sources = digests + signature.encode() + function.__code__.co_code
        # After an edit or an upgrade, old code must neither be kept as new nor call the new.
        self._is_outdated = any(map(_has_changed_since_import, modules))

    def load(self) -> Any:
        """The fastest build that this processor can run, as numba's compiler gives it, or None."""
        if self._is_outdated:
            return None
        for processor in processors.runnable():
            if found := self.find(processor):
                with global_compiler_lock:
                    # The rest of numba's start-up takes half a second, and serves only to compile.
                    rtsys.initialize(context := cpu_target.target_context)
                    return compiler.CompileResult._rebuild(context, *pickle.loads(found[1]))
        return None

    def save(self, compiled: Any) -> None:
        """Keep what this process has compiled. A full disk, say, is only a delay next time."""
        # Dynamic globals are addresses that are good in this process alone.
        if not compiled.library.has_dynamic_globals and not self._is_outdated:
            processor, code = processors.own(), serialize.dumps(compiled._reduce())
            with contextlib.suppress(OSError):
                self.keep(processor, self._seal(processor, code) + b"\n" + code)

    def find(self, processor: Processor) -> tuple[Path, bytes] | None:
        """A sound build for the processor: its file, and its code."""
        for path in (folder / self._name(processor) for folder in self.folders):
            with contextlib.suppress(OSError), path.open("rb") as file:
                if not self.folders.is_safe(path, os.fstat(file.fileno())):
                    _log.warning("%s is not used, since other users can write there.", path)
                    continue
                seal, _, code = file.read().partition(b"\n")
                if seal == self._seal(processor, code):
                    return path, code
        return None

    def keep(self, processor: Processor, contents: bytes) -> None:
        """Write a build's file, whole or not at all, if there is anywhere to write."""
        if (folder := self.folders.writable()) is None:
            return
        draft = folder / f"{secrets.token_hex(4)}.tmp"
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o644)) as file:
                file.write(contents)
            draft.replace(folder / self._name(processor))
        finally:
            draft.unlink(missing_ok=True)

    def _name(self, processor: Processor) -> str:
        """Short, since Windows limits a path to 260 characters."""
        return f"{self._function.__name__}-{self._target(processor)[:8]}.nbc"

    def _target(self, processor: Processor) -> str:
        """Tells apart the Pythons and processors that may share a folder."""
        python = sys.implementation.cache_tag, getattr(sys, "abiflags", ""), numba.__version__
        target = self._function.__module__, python, processors.architecture(), *processor
        return hashlib.sha256(repr(target).encode()).hexdigest()

    def _seal(self, processor: Processor, code: bytes) -> bytes:
        purpose = self._sources + self._target(processor).encode()
        return hashlib.sha256(purpose + code).hexdigest().encode()


def _modules_in(packages: Iterable[str]) -> list[Traversable]:
    """The source files directly inside the packages."""
    return [
        file
        for package in sorted(filter(None, packages))
        for file in sorted(importlib.resources.files(package).iterdir(), key=lambda f: f.name)
        if file.name.endswith(".py")
    ]


def _has_changed_since_import(module: Traversable) -> bool:
    """A date in the future comes from another clock, and tells nothing."""
    return isinstance(module, Path) and IMPORTED_AT < module.stat().st_mtime <= time.time()
