"""Makes a fork wait while another thread compiles a kernel, or imports what it needs to.

The child would inherit the locks of the compiler or the importer, with no thread to release them.
"""

import contextlib
import importlib

# Hooks run in the reverse order of registering. logging's takes a lock that the compiling thread
# needs, so it must be registered first.
import logging  # noqa: F401
import os
import sys
import threading

compiling = threading.RLock()

_IMPORTED_LATE = ("pybridgecore.", "numba", "numpy")


def _wait_for_other_threads() -> None:
    awaited: set[str] = set()
    compiling.acquire()
    while new := {name for name in sys.modules.copy() if name.startswith(_IMPORTED_LATE)} - awaited:
        awaited |= new
        compiling.release()
        try:
            for name in new:
                # This waits if another thread is importing it, and a failure is that thread's.
                with contextlib.suppress(Exception):
                    importlib.import_module(name)
        finally:
            compiling.acquire()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_wait_for_other_threads,
        after_in_parent=compiling.release,
        after_in_child=compiling.release,
    )
