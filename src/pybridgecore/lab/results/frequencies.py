"""How often something happens, with its uncertainty.

The standard library has no binomial, and scipy would slow numba's every start by half a second.
"""

import math

_TAIL = 0.025
_HALVINGS = 50
_NEGLIGIBLE = 1e-12


def frequency_interval(times: int, boards: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval.

    It holds for the rarest events, and also when boards are dealt until a set number of times.
    """
    return _least(times, boards), 1 - _least(boards - times, boards)


def _least(times: int, boards: int) -> float:
    """The chance below which so many times would be a surprise."""
    low, high = 0.0, times / boards
    for _ in range(_HALVINGS if times else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if _at_least(times, boards, middle) < _TAIL else (low, middle)
    return low


def _at_least(times: int, boards: int, chance: float) -> float:
    """The binomial tail, for ``times`` above the mean, where its terms only shrink."""
    ways = math.lgamma(boards + 1) - math.lgamma(times + 1) - math.lgamma(boards - times + 1)
    term = math.exp(ways + times * math.log(chance) + (boards - times) * math.log1p(-chance))
    total = 0.0
    while term > _NEGLIGIBLE:
        total += term
        term *= (boards - times) / (times + 1) * chance / (1 - chance)
        times += 1
    return total
