import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "boards", "printed"),
    [
        ("notrump_range.py", 20, ["14-16 against 15-17", "95% interval"]),
        ("add_a_convention.py", 4, ["minor is diamonds", "4, of which 4 differed"]),
    ],
)
def test_example(name, boards, printed, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setenv("PYTHONUTF8", "1")
    done = subprocess.run(
        [sys.executable, EXAMPLES / name, str(boards)],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert all(text in done.stdout for text in printed), done.stdout
