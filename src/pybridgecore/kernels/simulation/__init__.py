"""Compiled kernels that guess at the hidden hands and play the guesses out.

A *layout* is a row of four ints: the thirteen cards that North, East, South and West were dealt.
"""

import importlib
import inspect
import pkgutil

from pybridgecore.kernels import policy
from pybridgecore.kernels.jit import inline


def _register_policy() -> None:
    """Let kernels call every function of the policy, which itself knows nothing of numba."""
    for found in pkgutil.iter_modules(policy.__path__, f"{policy.__name__}."):
        module = importlib.import_module(found.name)
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                inline(function)


_register_policy()
