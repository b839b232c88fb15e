"""Integer and array code. Importing this package does not import numba; its compiled modules do."""

from pybridgecore.kernels import forking  # noqa: F401  (must be in force before numba is imported)
