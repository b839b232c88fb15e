"""Is a 14-16 notrump better than 15-17?

python examples/notrump_range.py [BOARDS]
"""

import argparse

import pybridgecore as pb
from pybridgecore import lab

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", nargs="?", type=int, default=20_000)
boards = parser.parse_args().boards

strong = pb.System.load("standard")
light = strong.with_params(nt_min=14, nt_max=16)
result = lab.match(
    light, strong, boards=boards, seed=1, play="double-dummy", names=("14-16", "15-17")
)
print(result)

low, high = result.interval
if low > 0 or high < 0:
    print(f"\nIn this system, {result.names[high < 0]} is better.")
else:
    print(f"\nToo close to call: neither range gains more than {max(-low, high):.3f} IMPs a board.")
