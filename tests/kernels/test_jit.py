"""The cache can only be seen from successive processes, so these tests start some."""

import os
import subprocess
import sys

import pytest
from numba import TypingError

from pybridgecore.kernels.jit import Kernel

ENTRY = """
from pybridgecore.kernels.jit import kernel
from sample.constants import STEP

@kernel("int64(int64)", purpose="the sample")
def advance(number):
    return number + STEP
"""
RUN = """
import logging
from concurrent.futures import ThreadPoolExecutor
from sample.entry import advance

logging.basicConfig(level=logging.INFO)
print(*ThreadPoolExecutor(3).map(advance, range(3)))
"""


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "sample"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "constants.py").write_text("STEP = 1")
    (package / "entry.py").write_text(ENTRY)
    return package


def run(package, **variables):
    """What the process printed, and how many times it compiled."""
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | variables
    done = subprocess.run(
        [sys.executable, "-B", "-c", f"import sys; sys.path[0] = {str(package.parent)!r}{RUN}"],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), done.stderr.count("Compiling the sample")


def test_the_cache_is_reused_until_it_is_damaged_or_a_source_changes(package):
    assert run(package) == ("1 2 3", 1)
    assert run(package) == ("1 2 3", 0)

    (data,) = package.rglob("*.nbc")
    data.write_bytes(data.read_bytes()[:100])
    assert run(package) == ("1 2 3", 1)
    assert data.stat().st_size > 100

    (package / "constants.py").write_text("STEP = 5")
    assert run(package) == ("5 6 7", 1)
    assert not data.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the home cache is not set by a variable")
def test_a_kernel_runs_with_nowhere_to_cache_it(package):
    # A file where a directory is needed stops even the superuser from writing.
    blocked = package / "__pycache__"
    blocked.touch()
    assert run(package, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ("1 2 3", 1)
    assert not list(package.parent.rglob("*.nbc"))


def test_a_failed_compilation_is_not_repeated(caplog):
    caplog.set_level("INFO", "pybridgecore")
    faulty = Kernel(lambda number: number.missing, "int64(int64)", "the fault", ())
    faulty._cache_directory = lambda: None
    for _ in range(2):
        with pytest.raises(TypingError):
            faulty(1)
    assert caplog.text.count("Compiling the fault") == 1
