"""Integer and array code. Importing this package does not import numba; its compiled modules do."""

import time

from pybridgecore.kernels import forking  # noqa: F401  (must be in force before numba is imported)

#: A source file that has changed since then may not hold what this process runs.
IMPORTED_AT = time.time()
