"""The search as a kernel."""

from pybridgecore.kernels import policy
from pybridgecore.kernels.jit import kernel, outline
from pybridgecore.kernels.proof import (
    choices,
    lengths,
    prospects,
    rivals,
    search,
    table,
    winners,
    workspace,
)
from pybridgecore.kernels.simulation.compiled import register

register(workspace)
# Copying these into their callers would double the time to compile, and gain little.
register(lengths, prospects, winners, choices, rivals, table, search, how=outline)

prove = kernel(
    "int64(int64[::1], int64, int64)",
    purpose="the search for sure tricks",
    uses=[policy.__name__],
    allocates=False,
)(search.prove)
