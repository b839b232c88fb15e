"""The one way to compile a kernel: on first use, cached on disk, and without the GIL."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Generic, ParamSpec, TypeVar, cast

from pybridgecore.kernels.availability import importing_numba
from pybridgecore.kernels.forking import compiling

with importing_numba():
    import numba

    from pybridgecore.kernels import intrinsics  # noqa: F401  (lets kernels call ``bits``)
    from pybridgecore.kernels.cache import Cache
    from pybridgecore.kernels.compiler import Pipeline, make_callable, quickly

P = ParamSpec("P")
R = TypeVar("R")

_log = logging.getLogger("pybridgecore")


def is_compiling() -> bool:
    """False if ``NUMBA_DISABLE_JIT`` is set, so that kernels run as plain Python."""
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let kernels call a plain function, which is returned unchanged."""
    make_callable(function, inlined=False, allocates=True)
    return function


def outline(function: Callable[P, R]) -> Callable[P, R]:
    """Like ``helper``, for a function that allocates nothing. LLVM may copy it into callers."""
    make_callable(function, inlined=False, allocates=False)
    return function


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Like ``outline``, for a function that is always copied into its callers."""
    make_callable(function, inlined=True, allocates=False)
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
    return cast("Callable[P, R]", _dispatcher(function, _nrt=False, no_cpython_wrapper=True))


def kernel(
    signature: str, *, purpose: str, uses: Sequence[str] = (), allocates: bool = True
) -> Callable[[Callable[P, R]], "Kernel[P, R]"]:
    """Make a function an entry point from Python into compiled code.

    ``signature`` is numba's, such as ``"int64(int64[::1], int64)"``. ``purpose`` completes the
    log message "Compiling ...". The cache follows the shared ``kernels`` modules and the
    function's own package; ``uses`` names any other package that it takes code or constants from.
    A function that ``allocates`` no arrays compiles faster if it says so.
    """
    return lambda function: Kernel(function, signature, purpose, uses, allocates)


class Kernel(Generic[P, R]):
    """A function that is compiled, or read from the cache, when first called from any thread."""

    def __init__(
        self,
        function: Callable[P, R],
        signature: str,
        purpose: str,
        uses: Sequence[str],
        allocates: bool = True,
    ) -> None:
        self.interpreted = function
        self.purpose = purpose
        self._signature, self._allocates = signature, allocates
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
                    self._compiled = self._compiled or self.build()
                except Exception as error:
                    self._failure = error
                    raise
        return self._compiled

    @property
    def cache(self) -> Cache:
        """Its builds on disk."""
        return Cache(self.interpreted, self._signature, self._packages)

    def build(self, *, afresh: bool = False) -> Callable[P, R]:
        """Read it from the cache; or compile and save it, if it is not there or ``afresh``."""
        if not is_compiling():
            return self.interpreted
        dispatcher = _dispatcher(self.interpreted, nogil=True, _nrt=self._allocates)
        if not afresh and (compiled := self.cache.load()) is not None:
            dispatcher.add_overload(compiled)
        else:
            _log.info("Compiling %s for first use; this takes some seconds.", self.purpose)
            with quickly():
                dispatcher.compile(self._signature)
                self.cache.save(*dispatcher.overloads.values())
        dispatcher.disable_compile()
        return cast("Callable[P, R]", dispatcher)


def _dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    options |= {"pipeline_class": Pipeline, "no_cfunc_wrapper": True}
    return numba.njit(**options)(function)
