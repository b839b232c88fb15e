"""The kernels of the simulation, which are its plain functions and the policy's, compiled."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from types import ModuleType
from typing import Any

from pybridgecore.kernels import policy
from pybridgecore.kernels.jit import inline, kernel
from pybridgecore.kernels.simulation import play_outs, sampler


def register(*modules: ModuleType, how: Callable[[Any], object] = inline) -> None:
    """Let kernels call every function of these modules."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                how(function)


_POLICY = pkgutil.iter_modules(policy.__path__, f"{policy.__name__}.")
register(*(importlib.import_module(each.name) for each in _POLICY), play_outs, sampler)

sample_layouts = kernel(
    "void(int64[::1], int64[::1], int64[::1], int64[::1], int64[::1], int32[:, :, ::1],"
    " int64[:, :, :, ::1], int32[:, :, ::1], int64[::1], int32[:, :, ::1], int64[::1], int64,"
    " int64[:, ::1], int64[:, ::1])",
    purpose="the sampler of hidden hands",
    allocates=False,
)(sampler.sample_layouts)

continue_play = kernel(
    "void(int64[::1], int64[:, ::1], int64[::1], int64[::1], int64[:, ::1])",
    purpose="Expert's card play",
    uses=[policy.__name__],
    allocates=False,
)(play_outs.continue_play)
