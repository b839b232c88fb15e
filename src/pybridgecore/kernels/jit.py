"""The one way to compile a kernel: on first use, cached on disk, and without the GIL."""

import contextlib
import hashlib
import importlib.resources
import logging
import pickle
import shutil
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from pybridgecore.kernels import intrinsics  # noqa: F401  (lets kernels call ``bits``)

P = ParamSpec("P")
R = TypeVar("R")

_log = logging.getLogger("pybridgecore")
# One lock for all kernels, since choosing a cache directory changes a numba global.
_compiling = threading.RLock()


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call a plain function, which is returned unchanged."""
    register_jitable(function)
    return function


def outline(function: Callable[P, R]) -> Callable[P, R]:
    """Like ``helper``, but stays a real call even from an ``inline`` function."""
    register_jitable(forceinline=False, _nrt=False, no_cfunc_wrapper=True)(function)
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Like ``helper``, for a function that allocates nothing and is copied into each caller."""
    register_jitable(forceinline=True, _nrt=False, no_cfunc_wrapper=True)(function)
    return function


def unrolled(function: Callable[P, R]) -> Callable[P, R]:
    """Paste a function into its caller before typing, so that it may call that caller back.

    numba cannot compile mutual recursion; this turns it into one function calling itself.
    """
    return cast("Callable[P, R]", numba.njit(inline="always")(function))


def recursive(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call a function that calls itself and allocates nothing.

    Every call must pass the same types, and so no literal: numba caches a second version wrongly.
    """
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast("Callable[P, R]", numba.njit(**options)(function))


def kernel(
    signature: str, *, purpose: str, uses: Sequence[str] = ()
) -> Callable[[Callable[P, R]], "Kernel[P, R]"]:
    """Make a function an entry point from Python into compiled code.

    ``signature`` is numba's, such as ``"int64(int64[::1], int64)"``. ``purpose`` completes the
    log message "Compiling ...". The cache follows the shared ``kernels`` modules and the
    function's own package; ``uses`` names any other package that it takes code or constants from.
    """
    return lambda function: Kernel(function, signature, purpose, uses)


class Kernel(Generic[P, R]):
    """A function that is compiled, or read from the cache, when first called from any thread."""

    def __init__(
        self, function: Callable[P, R], signature: str, purpose: str, uses: Sequence[str]
    ) -> None:
        self.interpreted = function
        self._signature = signature
        self._purpose = purpose
        self._packages = {__package__, function.__module__.rpartition(".")[0], *uses}
        self._compiled: Callable[P, R] | None = None
        self._failure: Exception | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._compiled or self.load())(*args, **kwargs)

    def load(self) -> Callable[P, R]:
        """The compiled function. The first call waits for the compiler or the cache."""
        if self._compiled is None:
            with _compiling:
                # A compilation that failed would only take as long to fail again.
                if self._failure is not None:
                    raise self._failure.with_traceback(None)
                try:
                    self._compiled = self._compiled or self._build()
                except Exception as error:
                    self._failure = error
                    raise
        return self._compiled

    def _build(self) -> Callable[P, R]:
        if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
            return self.interpreted
        directory = self._cache_directory()
        try:
            return self._compile(directory)
        except (pickle.UnpicklingError, EOFError):
            # numba never replaces a truncated cache file by itself.
            if directory is not None:
                shutil.rmtree(directory, ignore_errors=True)
            return self._compile(directory if directory and not directory.exists() else None)

    def _compile(self, directory: Path | None) -> Callable[P, R]:
        dispatcher = self._dispatcher(directory)
        with event.install_listener("numba:compile", _Announcer(dispatcher, self._purpose)):
            try:
                dispatcher.compile(self._signature)
            except OSError:
                # A cache that cannot be read or written, on a full disk say, is only a delay.
                if not dispatcher.signatures:
                    if directory is None:
                        raise
                    return self._compile(None)
        dispatcher.disable_compile()
        return cast("Callable[P, R]", dispatcher)

    def _dispatcher(self, directory: Path | None) -> Any:
        config: Any = numba.config
        dispatcher: Any = numba.njit(nogil=True)(self.interpreted)
        if directory is not None:
            previous, config.CACHE_DIR = config.CACHE_DIR, str(directory)
            try:
                dispatcher.enable_caching()
            finally:
                config.CACHE_DIR = previous
        return dispatcher

    def _cache_directory(self) -> Path | None:
        """A directory for this version of the sources, or None if nowhere is writable.

        numba notices edits only to the kernel's own file, and would run stale callees.
        """
        try:
            probe: Any = numba.njit(cache=True)(self.interpreted)
        except RuntimeError:
            return None
        name = f"{self.interpreted.__module__.rpartition('.')[2]}.{self.interpreted.__name__}"
        directory = Path(probe.stats.cache_path, f"{name}-{_digest(self._packages)}")
        for other in directory.parent.glob(f"{name}-{'[0-9a-f]' * 16}"):
            if other != directory:
                shutil.rmtree(other, ignore_errors=True)
        with contextlib.suppress(OSError):
            directory.mkdir(exist_ok=True)
            return directory
        return None


def _digest(packages: set[str]) -> str:
    """A hash of the modules directly inside the packages."""
    digest = hashlib.sha256()
    for package in sorted(filter(None, packages)):
        for file in sorted(importlib.resources.files(package).iterdir(), key=lambda f: f.name):
            if file.name.endswith(".py"):
                digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


class _Announcer(event.Listener):
    """Explains the wait when a kernel is not in the cache."""

    def __init__(self, dispatcher: Any, purpose: str) -> None:
        self._dispatcher = dispatcher
        self._purpose = purpose

    def on_start(self, event: Any) -> None:
        if event.data["dispatcher"] is self._dispatcher:
            _log.info("Compiling %s for first use; this takes up to half a minute.", self._purpose)

    def on_end(self, event: Any) -> None:
        pass
