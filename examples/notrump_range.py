"""Is a 14-16 notrump better than 15-17?

python examples/notrump_range.py [BOARDS]
"""

import sys

import pybridgecore as pb
from pybridgecore import lab

boards = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000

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
