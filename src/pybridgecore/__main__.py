"""Runs the command as ``python -m pybridgecore``."""

from pybridgecore.cli import main

if __name__ == "__main__":
    main()
