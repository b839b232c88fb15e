"""Two tiny kernels stand in for the library's, which would take a minute each time."""

import gc
import importlib
import os
import pkgutil
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import grimp
import pytest

import pybridgecore as pb
from pybridgecore.kernels.jit import Kernel
from pybridgecore.precompiling import KERNELS

ENTRY = """
import os, sys, time
import numpy as np
from pybridgecore.kernels.jit import kernel

@kernel("int64(int64)", purpose="the sample")
def advance(number):
    return number + len(np.empty(1))

@kernel("int64(int64)", purpose="the fault")
def faulty(number):
    return number.missing

if sys.argv[0] == "-c" and "STALL" in os.environ:
    with open(os.environ["STALL"], "w") as file:
        print(os.getpid(), file=file)
    time.sleep(60)
"""
# It has no guard, and would print twice if a worker ran it.
SCRIPT = """
import logging, os, signal
import pybridgecore as pb
from pybridgecore import precompiling
from sample.entry import advance

signal.signal(signal.SIGINT, signal.default_int_handler)
logging.basicConfig(level=logging.INFO)
precompiling.KERNELS = ("sample.entry:advance",)
"""
# The interpreter may lie where only root can read, so all is imported before the rights are lost.
AS_A_STRANGER = """
from numba.core.registry import cpu_target
cpu_target.target_context.refresh()
import loky
if os.geteuid() == 0:
    os.setgroups([]), os.setgid(65534), os.setuid(65534)
for folder in ("sample", "sample/__pycache__", "cache"):
    assert not os.access(folder, os.W_OK)
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs users, modes and signals")


@pytest.fixture
def app():
    """Not under tmp_path, which only its owner can enter."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "app")
        (folder / "sample").mkdir(parents=True)
        (folder / "sample" / "__init__.py").touch()
        (folder / "sample" / "entry.py").write_text(ENTRY)
        for path in (folder.parent, folder, *folder.rglob("*")):
            path.chmod(0o755)
        yield folder


def start(app, script, **variables):
    (app.parent / "script.py").write_text(SCRIPT + script)
    ours = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA_", "XDG_"))}
    paths = {"PYTHONPATH": os.pathsep.join([str(app), *sys.path]), "HOME": os.devnull}
    return subprocess.Popen(
        [sys.executable, app.parent / "script.py"],
        cwd=app,
        env=ours | paths | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(app, script, status=0, **variables):
    with start(app, script, **variables) as process:
        output, log = process.communicate()
    assert process.returncode == status, log
    return output, log


def test_every_kernel_is_listed():
    names = [each.name for each in pkgutil.walk_packages(pb.__path__, "pybridgecore.")]
    for name in names:
        if not name.endswith("__main__") and not name.startswith("pybridgecore.env."):
            importlib.import_module(name)
    kernels = (each for each in gc.get_objects() if type(each) is Kernel)
    found = {each for each in kernels if each.interpreted.__module__ in names}
    assert found == set(map(pkgutil.resolve_name, KERNELS))


def test_a_kernels_cache_follows_every_module_that_it_could_take_a_constant_from():
    graph = grimp.build_graph("pybridgecore", cache_dir=None)
    names = "errors", "files", "plain", "render", "bidding.forgetting"
    never_compiled = tuple(f"pybridgecore.{name}" for name in names)
    for kernel in map(pkgutil.resolve_name, KERNELS):
        reached, waiting = set(), {kernel.interpreted.__module__}
        while waiting:
            reached.add(name := waiting.pop())
            assert importlib.import_module(name).__package__ in kernel._packages, kernel.purpose
            imported = graph.find_modules_directly_imported_by(name) - reached
            waiting |= {each for each in imported if not each.startswith(never_compiled)}


@pytest.mark.parametrize("variables", [{}, {"NUMBA_CACHE_DIR": "cache/kernels"}])
def test_an_image_runs_for_another_user_on_another_processor_and_cannot_be_written_to(
    app, variables
):
    build = "os.umask(0o077); pb.precompile(generic=True, progress=print)"
    steps = [line.split() for line in run(app, build, **variables)[0].splitlines()]
    assert steps == [[str(done), str(len(steps) - 1)] for done in range(len(steps))]

    # A layer is copied with new dates, and its modes as they were.
    shutil.copytree(app.rename(app.with_name("layer")), app, copy_function=shutil.copy)
    for path in (app, *app.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o222)
    serve = f"{AS_A_STRANGER}print(advance(1)); pb.precompile(generic=True); pb.precompile()"
    output, log = run(app, serve, status=1, NUMBA_CPU_FEATURES="-avx2", **variables)
    assert output == "2\n"
    assert "Compil" not in log
    assert "is ready" in log
    assert "StateError: there is nowhere to keep compiled code" in log


def test_a_generic_build_does_not_pass_for_this_processors_own(app):
    assert "for first use" in run(app, "advance(1)", NUMBA_CPU_NAME="generic")[1]
    log = run(app, "advance(1); pb.precompile(); pb.precompile()")[1]
    assert "for first use" not in log
    assert log.count("Compiled the sample (1 of 1)") == 1


def test_a_path_object_among_the_places_to_import_from_does_no_harm(app):
    script = "import pathlib, sys; sys.path.append(pathlib.Path()); pb.precompile()"
    assert "is ready" in run(app, script)[1]


def test_a_failure_gives_its_cause(app):
    log = run(app, "precompiling.KERNELS = ['sample.entry:faulty']; pb.precompile()", status=1)[1]
    assert "StateError: could not compile the fault" in log
    assert "missing" in log


def test_ctrl_c_leaves_no_process_and_no_file(app, tmp_path):
    stalled, scratch = tmp_path / "stalled", tmp_path / "scratch"
    scratch.mkdir()
    with start(app, "pb.precompile()", STALL=str(stalled), TMPDIR=str(scratch)) as process:
        while not (stalled.exists() and stalled.read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in process.communicate(timeout=20)[1]
    with pytest.raises(ProcessLookupError):
        os.kill(int(stalled.read_text()), 0)
    assert not [*scratch.iterdir(), *app.rglob("*.nbc"), *app.rglob("*.tmp")]


def test_the_command_compiles_and_says_where_the_code_is(command):
    assert "The compiled code is ready, in " in command("precompile").stderr
    assert "Compil" not in command("precompile").stderr
