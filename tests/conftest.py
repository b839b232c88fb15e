import gc
import io
import logging
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

FALLBACKS = pytest.StashKey()


def pytest_configure(config):
    config.addinivalue_line("markers", "fallback: Standard is expected to stand in for a failure")
    config.addinivalue_line("markers", "slow: left out of CI, and run by `nox -s slow`")
    # With so many systems loaded, the default would spend a sixth of the run looking for garbage.
    gc.set_threshold(20_000, 10, 10)
    # A shell's background job ignores Ctrl-C, and some tests press it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    folder, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    config.stash[FALLBACKS] = Path(folder.name, "fallbacks")
    config.stash[FALLBACKS].touch()
    watch = Path(__file__).parent / "watch"
    patch.setenv("PYBRIDGECORE_TEST_FALLBACKS", str(config.stash[FALLBACKS]))
    patch.setenv("PYTHONPATH", str(watch), prepend=os.pathsep)
    runpy.run_path(str(watch / "sitecustomize.py"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Standard stands in for whatever fails, so without this a broken level would pass."""
    file = item.config.stash[FALLBACKS]
    try:
        result = yield
    finally:
        fallbacks = file.read_text(encoding="utf-8").splitlines()
        file.write_bytes(b"")
    if item.get_closest_marker("fallback"):
        assert fallbacks, "the test is marked `fallback`, but Standard stood in for nobody"
    elif fallbacks:
        pytest.fail(f"Standard stood in, and the test is not marked `fallback`: {fallbacks[0]}")
    return result


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public records and solved deals, which are not ours to distribute."""
    folder = os.environ.get("PYBRIDGECORE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the public records: set PYBRIDGECORE_TEST_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def command():
    """Runs the real command in a new process, and checks its exit status."""

    def run(*arguments, typed="", status=0):
        done = subprocess.run(
            [sys.executable, "-m", "pybridgecore", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def run(monkeypatch, capsys, caplog):
    """As ``command``, but in this process, which spares the loading of systems and kernels."""
    from pybridgecore.cli import main

    logger = logging.getLogger("pybridgecore")
    handlers = list(logger.handlers)
    caplog.set_level(logging.INFO, logger.name)

    def run(*arguments, typed="", status=0):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:  # noqa: PT012
            patch.setattr(logger, "handlers", list(handlers))
            patch.setattr(sys, "argv", ["pybridgecore", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
            main()
        done = subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run
