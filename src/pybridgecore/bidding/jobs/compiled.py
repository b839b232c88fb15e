"""The engine as a kernel. This is the only part of it that needs numba."""

from collections.abc import Callable

from pybridgecore.bidding.auction.blocks import Block
from pybridgecore.bidding.auction.departures import penalties, questions, statements
from pybridgecore.bidding.auction.honours import HonoursShown
from pybridgecore.bidding.auction.meaning import Meaning
from pybridgecore.bidding.auction.options import Setting
from pybridgecore.bidding.forgetting import when_forgetting
from pybridgecore.bidding.handsets.cells import all_cells
from pybridgecore.bidding.handsets.projection import census, hcp_up_and_down, shortness
from pybridgecore.bidding.handsets.suppositions import stoppers
from pybridgecore.bidding.jobs import alternatives, inspection, walk  # noqa: F401  (every kind of job)
from pybridgecore.bidding.jobs.job import Job
from pybridgecore.bidding.language.facts import Honours, SeatFacts
from pybridgecore.kernels import records
from pybridgecore.kernels.jit import is_compiling, kernel
from pybridgecore.kernels.records.program import Program
from pybridgecore.kernels.records.store import Store

_PACKAGES = [f"pybridgecore.bidding.{n}" for n in ("auction", "handsets", "jobs", "language")]
_TAGS = [penalties, questions, statements]
_ENGINE = Program(
    Job,
    packages=_PACKAGES,
    protocols={SeatFacts: Meaning, Honours: HonoursShown, Setting: Block},
    constants=[all_cells, census, hcp_up_and_down, shortness, stoppers, *_TAGS],
)
_run: Callable[[int, int, int], bool] = _ENGINE.run


@kernel(
    "boolean(int64, int64, int64)",
    purpose="the bidding engine",
    uses=[*_PACKAGES, "pybridgecore.bidding.files", "pybridgecore.game", records.__name__],
)
def take_steps(store: int, job: int, steps: int) -> bool:
    """Go on with the job at an address, and tell whether there is more to do."""
    return _run(store, job, steps)


#: It is None if numba has been told not to compile.
STORE = Store(_ENGINE, take_steps) if is_compiling() else None
if STORE is not None:
    when_forgetting(STORE.empty)
