"""How long ``import pybridgecore`` takes, beside ``import endplay``."""

import argparse
import statistics
import subprocess
import sys

TARGET = 0.5


def seconds_to_import(package):
    program = (
        f"import time; t = time.perf_counter(); import {package}; print(time.perf_counter() - t)"
    )
    return float(subprocess.check_output([sys.executable, "-c", program]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    runs = 3 if parser.parse_args().quick else 15
    pairs = [(seconds_to_import("pybridgecore"), seconds_to_import("endplay")) for _ in range(runs)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"import pybridgecore {ours * 1000:.0f} ms, endplay {theirs * 1000:.0f} ms")
    print(f"ratio {ours / theirs:.2f} (median of {runs}; target under {TARGET})")


if __name__ == "__main__":
    main()
