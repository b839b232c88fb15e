"""Building every kernel ahead of its first use, each in a process of its own."""

from __future__ import annotations

import logging
import os
import pkgutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pybridgecore.errors import StateError
from pybridgecore.game.arguments import checked_progress, true_or_false, whole_number
from pybridgecore.waiting import PATIENCE

if TYPE_CHECKING:
    from pybridgecore.kernels.jit import Kernel
    from pybridgecore.kernels.processors import Processor

# The slowest first, so that the cores finish together.
KERNELS = (
    "pybridgecore.bidding.jobs.compiled:take_steps",
    "pybridgecore.kernels.proof.compiled:prove",
    "pybridgecore.kernels.evidence.compiled:weigh_layouts",
    "pybridgecore.kernels.solver.root:solve",
    "pybridgecore.kernels.simulation.compiled:continue_play",
    "pybridgecore.kernels.simulation.compiled:sample_layouts",
    "pybridgecore.kernels.estimator.network:estimate",
    "pybridgecore.kernels.dealer.draw:draw",
    "pybridgecore.kernels.dealer.evaluate:evaluate",
)
_WORKER = "import pkgutil, sys; pkgutil.resolve_name(sys.argv[1]).build(afresh=True)"

_log = logging.getLogger("pybridgecore")


def precompile(
    *,
    generic: bool = False,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> None:
    """Compile all that would otherwise be compiled on first use, and load it into this process.

    What is already built is kept, so a second call only loads. Other users may read the result,
    unless it has to go in your own cache. With nowhere to keep it, this raises :class:`StateError`.

    :param generic: build for any processor of this architecture, and not for this one alone.
    :param workers: how many processes compile at once; by default one a core.
    :param progress: called with the builds finished and their total.
    """
    import loky

    report, generic = checked_progress(progress), true_or_false(generic, "generic")
    workers = loky.cpu_count() if workers is None else whole_number(workers, "workers", 1)
    builds = _builds(generic)
    lacking = [build for build in builds if build.file is None]
    if not all(build.kernel.cache.folders.writable() for build in lacking):
        raise StateError(
            "there is nowhere to keep compiled code: run this as the user who installed"
            " pybridgecore, or set NUMBA_CACHE_DIR to a folder that can be written to"
            + "; if it was built with --generic, pass that or generic=True"
            * (not generic)
        )
    report(ready := len(builds) - len(lacking), len(builds))
    with closing(_compiled(lacking, workers)) as finished:
        for done, build in enumerate(finished, ready + 1):
            what = build.kernel.purpose + generic * f" for {build.processor.name}"
            _log.info("Compiled %s (%d of %d).", what, done, len(builds))
            report(done, len(builds))
    files = [build.shared() for build in builds]
    for build in builds:
        build.kernel.load()
    _log.info("The compiled code is ready, in %s", os.path.commonpath(files))


class _Build(NamedTuple):
    """One kernel, for one processor."""

    name: str
    processor: Processor

    @property
    def kernel(self) -> Kernel[..., Any]:
        found: Kernel[..., Any] = pkgutil.resolve_name(self.name)
        return found

    @property
    def file(self) -> Path | None:
        found = self.kernel.cache.find(self.processor)
        return found and found[0]

    def start(self, folder: Path) -> subprocess.Popen[bytes]:
        """Not by multiprocessing, which would run the caller's script again."""
        # Python ignores whatever is not a string there, such as a Path.
        imports = os.pathsep.join(each for each in sys.path if isinstance(each, str))
        paths = {"PYTHONPATH": imports, "NUMBA_CACHE_DIR": str(folder)}
        with (folder / "output").open("wb") as output:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", _WORKER, self.name],
                env=os.environ | paths | self.processor.variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def keep(self, folder: Path, status: int) -> None:
        """Move a worker's file into the cache."""
        for file in folder.rglob("*.nbc"):
            self.kernel.cache.keep(self.processor, file.read_bytes())
        if self.file is None:
            said = (folder / "output").read_text(errors="replace").strip()[-1000:]
            cause = said or f"its process ended with status {status}; it may lack memory or disk"
            raise StateError(f"could not compile {self.kernel.purpose}: {cause}")

    def shared(self) -> Path:
        file = self.file
        assert file is not None
        self.kernel.cache.folders.share(file)
        return file


def _builds(generic: bool) -> list[_Build]:
    from pybridgecore.kernels.jit import is_compiling

    if not is_compiling():
        raise StateError("nothing can be compiled: unset NUMBA_DISABLE_JIT")
    from pybridgecore.kernels import folders, processors

    folders.make_named_folder()
    wanted = processors.generic() if generic else [processors.own()]
    return [_Build(name, processor) for name in KERNELS for processor in wanted]


def _compiled(builds: list[_Build], workers: int) -> Generator[_Build, None, None]:
    """Each build, once it is in the cache. Workers write elsewhere, so they can be killed."""
    waiting = builds[::-1]
    running: dict[subprocess.Popen[bytes], tuple[_Build, Path]] = {}
    with ExitStack() as clean_up:
        while waiting or running:
            while waiting and len(running) < workers:
                build = waiting.pop()
                folder = Path(clean_up.enter_context(tempfile.TemporaryDirectory()))
                worker = build.start(folder)
                clean_up.callback(worker.wait)
                clean_up.callback(worker.kill)
                running[worker] = build, folder
            time.sleep(PATIENCE)
            for worker in [each for each in running if each.poll() is not None]:
                build, folder = running.pop(worker)
                build.keep(folder, worker.returncode)
                yield build
