"""The kernels of the simulation, which are its plain functions and the policy's, compiled."""

import importlib
import inspect
import pkgutil

from pybridgecore.kernels import policy
from pybridgecore.kernels.jit import inline, kernel
from pybridgecore.kernels.simulation import continuations, evidence, sampler


def _register() -> None:
    """Let kernels call every function of the policy and of the simulation."""
    found = pkgutil.iter_modules(policy.__path__, f"{policy.__name__}.")
    modules = [importlib.import_module(each.name) for each in found]
    for module in (*modules, continuations, evidence, sampler):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                inline(function)


_register()

sample_layouts = kernel(
    "void(int64[::1], int64[::1], int64[::1], int64[::1], int64[::1], int32[:, :, ::1],"
    " int64[:, :, :, ::1], int32[:, :, ::1], int64[::1], int32[:, :, ::1], int64[::1], int64,"
    " int64[:, ::1])",
    purpose="the sampler of hidden hands",
)(sampler.sample_layouts)

continue_play = kernel(
    "void(int64[::1], int64[:, ::1], int64[::1], int64[::1], int64[:, ::1])",
    purpose="Expert's card play",
    uses=[policy.__name__],
)(continuations.continue_play)

weigh_layouts = kernel(
    "void(int64[::1], int64[::1], int64, int64[:, ::1], float64[::1])",
    purpose="Master's reading of the play",
    uses=[policy.__name__],
)(evidence.weigh_layouts)
