import os
import subprocess
import sys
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
