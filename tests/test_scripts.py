"""Every script still imports and answers ``--help``. Nothing else runs most of them."""

import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXTRAS = {"endplay", "pyspiel", "scipy", "torch"}
SCRIPTS = [
    f"{folder}.{path.stem}"
    for folder in ("benchmarks", "training", "examples")
    for path in sorted((ROOT / folder).glob("*.py"))
    if ".parse_args(" in path.read_text(encoding="utf-8")
]


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("script", SCRIPTS)
def test_help(script, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [script, "--help"])
    try:
        with pytest.raises(SystemExit, match="0"):
            runpy.run_module(script, run_name="__main__")
    except ModuleNotFoundError as error:
        if error.name not in EXTRAS:
            raise
        pytest.skip(f"{error.name} is not installed")
    assert capsys.readouterr().out.startswith("usage:")
