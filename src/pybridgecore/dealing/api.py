"""Deals as values and as an array. numpy and numba are imported by the first call."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat, starmap
from typing import TYPE_CHECKING, TypeVar

from pybridgecore.bidding import Systems
from pybridgecore.dealing.demands import Known, Where, demands_of
from pybridgecore.game import Auction, Deal, Hand, Rank, Seat, Suit, Vulnerability
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.kernels.bits import SUIT_BITS
from pybridgecore.kernels.collector import collector_paused

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

# Each comes to about 5 GB.
MOST_DEALS, MOST_ROWS = 10_000_000, 100_000_000
_TESTED_AT_ONCE = 16_384


def deals(
    count: int,
    *,
    seed: int | None = None,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    where: str | None = None,
    known: Known | None = None,
    fitting: Auction | str | None = None,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> list[Deal]:
    """Random deals, in which every deal that meets the conditions is equally likely.

    Conditions that are impossible, or too rare to find, raise :class:`InputError` with the reason.

    :param seed: repeats the deals. A larger ``count`` then only adds deals at the end.
    :param north: a condition in the bidding rules' language, such as ``"hcp >= 12 and balanced"``.
        The other seats likewise.
    :param where: a condition on several hands, in the same language with a seat before each word:
        ``"north.hcp + south.hcp >= 25 and (east.has('SK') or west.has('SK'))"``.
    :param known: cards that seats must hold, a whole hand or part of one: ``{"S": "AK5..."}``.
        An ``x`` is any small card.
    :param fitting: an auction, finished or not, that the hands would bid exactly.
    :param vulnerable: the vulnerability at which ``fitting`` is bid.
    :param system: bids ``fitting`` and lends its parameters to conditions.
    """
    from pybridgecore.dealing.dealer import Dealer

    wanted = whole_number(count, "the number of deals", 0, MOST_DEALS)
    joint = Where.of(where, system)
    demands = demands_of((north, east, south, west), joint, known, fitting, vulnerable, system)
    dealt: list[Deal] = []
    rounds = list(Dealer(demands, joint, seed_or_random(seed)).rounds(wanted))
    with collector_paused():
        for rows in rounds:
            columns = zip(("north", "east", "south", "west"), rows.T.tolist(), strict=True)
            hands = {seat: _unchecked(Hand, bits=bits) for seat, bits in columns}
            dealt += _unchecked(Deal, **hands)
    return dealt


def deal_array(
    count: int,
    *,
    seed: int | None = None,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    where: str | None = None,
    known: Known | None = None,
    fitting: Auction | str | None = None,
    vulnerable: Vulnerability | str = Vulnerability.NONE,
    system: Systems = "standard",
) -> NDArray[np.uint8]:
    """The same deals as :func:`deals` gives, as an array of shape ``(count, 4, 13)``.

    ``array[deal, suit.index, rank.index]`` is the index of the seat that holds that card. Suits
    run from clubs up, ranks from the two up, and seats clockwise from North.
    """
    import numpy as np

    from pybridgecore.dealing.dealer import Dealer

    wanted = whole_number(count, "the number of deals", 0, MOST_ROWS)
    joint = Where.of(where, system)
    demands = demands_of((north, east, south, west), joint, known, fitting, vulnerable, system)
    holders = np.zeros((wanted, len(Suit), len(Rank)), np.uint8)
    start = 0
    for rows in Dealer(demands, joint, seed_or_random(seed)).rounds(wanted):
        # East and West have the low bit of a seat's index; South and West have the high one.
        for weight, seat in ((1, Seat.EAST), (2, Seat.SOUTH)):
            cards = (rows[:, seat.index] | rows[:, Seat.WEST.index]).astype("<i8")
            bits = np.unpackbits(cards.view(np.uint8), bitorder="little")
            by_suit = bits.reshape(len(rows), len(Suit), SUIT_BITS)[:, :, : len(Rank)]
            holders[start : start + len(rows)] += weight * by_suit
        start += len(rows)
    return holders


def deal_bits(count: int, seed: int, where: str | None, system: Systems) -> Iterator[list[int]]:
    """The hands' bits in each deal that :func:`deals` gives, without holding them all."""
    from pybridgecore.dealing.dealer import Dealer

    joint = Where.of(where, system)
    demands = demands_of([None] * len(Seat), joint, None, None, Vulnerability.NONE, system)
    for rows in Dealer(demands, joint, seed).rounds(count):
        yield from rows.tolist()


def meeting(where: str, system: Systems, deals: Iterable[Sequence[int]]) -> Iterator[bool]:
    """Whether each deal, given as its hands' bits, meets a condition on several hands."""
    import numpy as np

    from pybridgecore.dealing.where import Trial

    joint, rest = Where.of(where, system), iter(deals)
    while rows := list(islice(rest, _TESTED_AT_ONCE)):
        met = True if joint is None else Trial(np.array(rows, np.int64)).meets(joint.test)
        yield from np.broadcast_to(met, len(rows)).tolist()


def _unchecked(kind: type[T], **columns: list[int] | list[Hand]) -> list[T]:
    """Many frozen values, filled a field at a time.

    The dealer's output is sound already, and checking each value would cost ten times the dealing.
    """
    # Both functions take a tuple of arguments, which map would build anew for every value.
    values = list(starmap(object.__new__, repeat((kind,), min(map(len, columns.values())))))
    for field, column in columns.items():
        deque(starmap(vars(kind)[field].__set__, zip(values, column, strict=True)), maxlen=0)
    return values
