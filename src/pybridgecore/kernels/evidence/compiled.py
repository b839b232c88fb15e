"""The kernel that weighs layouts, which is this package's plain functions, compiled."""

from pybridgecore.kernels import policy, simulation
from pybridgecore.kernels.evidence import features, likelihood, past, signals
from pybridgecore.kernels.jit import kernel
from pybridgecore.kernels.simulation.compiled import register

register(features, likelihood, past, signals)

weigh_layouts = kernel(
    "void(int64[::1], int64[::1], int64, int64[:, ::1], float32[:, :, :, ::1], float32[:, ::1],"
    " float64[::1], boolean[::1], float64[::1])",
    purpose="Master's reading of the play",
    uses=[policy.__name__, simulation.__name__],
)(likelihood.weigh_layouts)
