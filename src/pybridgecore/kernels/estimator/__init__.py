"""A quick estimate of double-dummy tricks, from a small network."""

from pybridgecore.kernels import jit  # noqa: F401  (must be the first to import numba)
