"""The cache can only be seen from successive processes, so these tests start some."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from numba import TypingError, njit, types

from pybridgecore.kernels.folders import Folders
from pybridgecore.kernels.jit import Kernel, inline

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
FORK = """
import logging, os, signal, threading, time
import pybridgecore.kernels

def use():
    {use}

announced = threading.Event()
logging.getLogger("pybridgecore").setLevel(logging.INFO)
logging.getLogger("pybridgecore").addFilter(lambda record: announced.set())
threading.Thread(target=use).start()
while not {moment}:
    time.sleep(0.001)
if not os.fork():
    signal.alarm(30)
    use()
    os._exit(0)
print(os.wait()[1])
"""


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "sample"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "constants.py").write_text("STEP = 1")
    (package / "entry.py").write_text(ENTRY)
    return package


def run(package, script=RUN, **variables):
    """What the process printed, and how many times it compiled."""
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | variables
    done = subprocess.run(
        [sys.executable, "-B", "-c", f"import sys; sys.path[0] = {str(package.parent)!r}{script}"],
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
    assert run(package) == ("1 2 3", 0)

    (package / "constants.py").write_text("STEP = 5")
    assert run(package) == ("5 6 7", 1)
    assert list(package.rglob("*.nb?")) == [data]


def test_a_process_that_outlives_an_upgrade_neither_keeps_its_old_code_nor_runs_the_new(package):
    constants = f"pathlib.Path({str(package / 'constants.py')!r})"
    upgrade = f"""
import pathlib, subprocess, time
from sample.entry import advance
time.sleep(0.05)
{constants}.write_text({constants}.read_text() + "0")
"""
    assert run(package, upgrade + RUN) == ("1 2 3", 1)
    assert run(package) == ("10 11 12", 1)

    script = f"import sys; sys.path[0] = {str(package.parent)!r}{RUN}"
    newer = f"subprocess.run([sys.executable, '-B', '-c', {script!r}])"
    assert run(package, upgrade + newer + RUN) == ("100 101 102\n10 11 12", 2)


def test_a_build_beside_the_package_is_used_though_another_cache_is_named(package, tmp_path):
    run(package)
    assert run(package, NUMBA_CACHE_DIR=str(tmp_path / "empty")) == ("1 2 3", 0)


def test_a_zeroed_block_is_never_run(package):
    run(package)
    (data,) = package.rglob("*.nbc")
    sound = data.read_bytes()
    # Zeros inside the machine code leave the pickle around it well formed.
    start = sound.index(b"\x7fELF") + 64 if b"\x7fELF" in sound else len(sound) // 4
    data.write_bytes(sound[:start] + bytes(512) + sound[start + 512 :])
    assert run(package) == ("1 2 3", 1)
    assert run(package) == ("1 2 3", 0)


def test_cache_paths_are_short_enough_for_windows(package):
    run(package)
    assert max(len(str(path.relative_to(package))) for path in package.rglob("*")) < 40


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    ("moment", "use"),
    [
        ("'numba' in sys.modules", "import pybridgecore.dealing.dealer"),
        ("announced.is_set()", "from sample.entry import advance; assert advance(1) == 2"),
    ],
)
def test_a_child_forked_during_the_first_use_can_run_the_kernel(package, moment, use):
    assert run(package, FORK.format(moment=moment, use=use))[0] == "0"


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
    for _ in range(2):
        with pytest.raises(TypingError):
            faulty(1)
    assert caplog.text.count("Compiling the fault") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_a_file_that_others_can_write_to_is_replaced_and_never_run(package, tmp_path):
    shared = {"NUMBA_CACHE_DIR": str(tmp_path / "shared")}
    run(package, **shared)
    (data,) = tmp_path.rglob("*.nbc")
    data.chmod(0o666)
    assert run(package, **shared) == ("1 2 3", 1)
    assert data.stat().st_mode & 0o022 == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_another_users_file_is_run_only_where_a_stranger_could_not_have_put_it(tmp_path):
    folders, stranger = Folders(run), os.geteuid() + 1
    file = SimpleNamespace(st_mode=0o644, st_uid=stranger, st_gid=stranger)
    assert folders.is_safe(Path("/kernel.nbc"), file)
    tmp_path.chmod(0o1777)
    assert not folders.is_safe(tmp_path / "kernel.nbc", file)
    file.st_uid = 0
    assert folders.is_safe(tmp_path / "kernel.nbc", file)
    file.st_mode = 0o664
    assert not folders.is_safe(tmp_path / "kernel.nbc", file)


def test_a_fault_in_a_helper_is_named_and_numba_is_left_as_it_was():
    @inline
    def inner(number):
        return number.missing

    before = dict(vars(types.Function))
    with pytest.raises(TypingError, match="missing"):
        Kernel(lambda number: inner(number) + 1, "int64(int64)", "the fault", ())(1)
    assert dict(vars(types.Function)) == before


def test_the_training_scripts_own_numba_functions_can_call_nested_helpers():
    @inline
    def inner(number):
        return number + 1

    @inline
    def outer(number):
        return 2 * inner(number)

    assert njit(lambda number: outer(number) + inner(number))(1) == 6
