"""The one way to compile a kernel: on first use, cached on disk, and without the GIL."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from pybridgecore.kernels import intrinsics  # noqa: F401  (lets kernels call ``bits``)
from pybridgecore.kernels.cache import enable_caching
from pybridgecore.kernels.forking import compiling

P = ParamSpec("P")
R = TypeVar("R")

_log = logging.getLogger("pybridgecore")


def is_compiling() -> bool:
    """False if ``NUMBA_DISABLE_JIT`` is set, so that kernels run as plain Python."""
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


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
            with compiling:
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
        if not is_compiling():
            return self.interpreted
        dispatcher: Any = numba.njit(nogil=True)(self.interpreted)
        enable_caching(dispatcher, self._packages)
        with event.install_listener("numba:compile", _Announcer(dispatcher, self._purpose)):
            try:
                dispatcher.compile(self._signature)
            except OSError:
                # A cache that cannot be written, on a full disk say, is only a delay next time.
                if not dispatcher.signatures:
                    raise
        dispatcher.disable_compile()
        return cast("Callable[P, R]", dispatcher)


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
