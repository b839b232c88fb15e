"""The one place where a numba that is missing or broken becomes an error of the library's."""

from collections.abc import Iterator
from contextlib import contextmanager

from pybridgecore.errors import StateError

# A second try would find numba half imported, and give a cause that misleads.
_failures: list[Exception] = []


@contextmanager
def importing_numba() -> Iterator[None]:
    """For the imports that first load numba. Any failure of theirs is a `StateError`."""
    if not _failures:
        try:
            yield
        except Exception as error:
            _failures.append(error)
        else:
            return
    cause = _failures[0]
    raise StateError(
        f"this needs numba, which failed to load ({type(cause).__name__}: {cause})."
        " Install it again, or use Easy and Standard, which do without"
    ) from cause
