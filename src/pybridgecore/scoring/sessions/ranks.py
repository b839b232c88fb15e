"""Places in order of merit, with ties."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction


def ranked(merits: Mapping[str, Fraction]) -> Iterator[tuple[str, int, bool]]:
    """Each name, best first, with its rank and whether that is shared."""
    sharing = Counter(merits.values())
    ranks: dict[Fraction, int] = {}
    for place, name in enumerate(sorted(merits, key=lambda name: -merits[name]), 1):
        yield name, ranks.setdefault(merits[name], place), sharing[merits[name]] > 1
