"""Deals as values and as an array. numpy and numba are imported by the first call."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat, starmap
from typing import TYPE_CHECKING, TextIO, TypeVar

import attrs

from pybridgecore.bidding import Systems
from pybridgecore.dealing.demands import Known
from pybridgecore.dealing.orders import MOST_DEALS, MOST_ROWS, Order, order_of
from pybridgecore.dealing.scripts.report import ScriptReport
from pybridgecore.dealing.scripts.script import Script
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Deal, Hand, Rank, Suit, Vulnerability
from pybridgecore.game.arguments import whole_number
from pybridgecore.game.deal import FittedDeal
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.kernels.collector import collector_paused

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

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
    script: FilePath | None = None,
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
    :param script: a script for the `dealer` program, as a path or as text. The deals meet its
        condition, and remember its ``dealer`` and ``vulnerable``. :func:`run_script` does the rest.
    :param known: cards that seats must hold, a whole hand or part of one: ``{"S": "AK5..."}``.
        An ``x`` is any small card.
    :param fitting: an auction, finished or not, that the hands would bid exactly. It may have
        suit variables, as in ``"1M P 2M"``. The deals remember its dealer and vulnerability, and
        are played at those.
    :param vulnerable: the vulnerability at which ``fitting`` is bid. The default, unlike the text
        ``"None"``, gives way to a script's.
    :param system: bids ``fitting`` and lends its parameters to conditions.
    """
    from pybridgecore.dealing.dealer import Dealer

    wanted = whole_number(count, "the number of deals", 0, MOST_DEALS)
    order = _order((north, east, south, west), where, script, known, fitting, vulnerable, system)
    return as_deals(Dealer(order, seed_or_random(seed)).rounds(wanted), order)


def deal_array(
    count: int,
    *,
    seed: int | None = None,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    where: str | None = None,
    script: FilePath | None = None,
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
    from pybridgecore.game.deal_arrays import fitted_array, holders

    wanted = whole_number(count, "the number of deals", 0, MOST_ROWS)
    order = _order((north, east, south, west), where, script, known, fitting, vulnerable, system)
    array = np.empty((wanted, len(Suit), len(Rank)), np.uint8)
    start = 0
    for rows in Dealer(order, seed_or_random(seed)).rounds(wanted):
        array[start : start + len(rows)] = holders(rows)
        start += len(rows)
    return array if order.dealt_for is None else fitted_array(array, order.dealt_for)


def run_script(
    script: FilePath,
    count: int | None = None,
    *,
    file: TextIO | None = None,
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
) -> ScriptReport:
    """Carry out a `dealer` script's actions, on the deals that :func:`deals` gives with it.

    :param script: a path, or the text.
    :param count: how many deals, in place of the script's ``produce`` and ``generate``.
    :param file: takes what the print actions write; standard output by default.
    """
    from pybridgecore.dealing.runs import Run
    from pybridgecore.dealing.scripts.statements import script_of

    wanted = None if count is None else whole_number(count, "the number of deals", 1)
    read = script_of(script)
    order = _order((north, east, south, west), where, read, known, fitting, vulnerable, system)
    run = Run(order, wanted, seed_or_random(seed))
    (file or sys.stdout).writelines(run.text())
    return run.report()


def deal_bits(
    count: int, seed: int, order: Order, cells: Sequence[int] | None = None
) -> Iterator[NDArray[np.int64]]:
    """The hands' bits in the deals that :func:`deals` gives, an array of some at a time.

    Given each seat's ``cells``, the hands lie in those, and never run out: the caller will keep
    ``count`` of them.
    """
    from pybridgecore.dealing.dealer import Dealer

    if cells is not None:
        demands = tuple(
            attrs.evolve(demand, possible=own, certain=own, wording="fit the auction")
            for demand, own in zip(order.demands, cells, strict=True)
        )
        order = attrs.evolve(order, demands=demands)
    return Dealer(order, seed).rounds(count, endless=cells is not None)


def meeting(order: Order, deals: NDArray[np.int64], seed: int = 0) -> NDArray[np.bool_]:
    """Whether each deal, given as its hands' bits, meets an order's ``where`` and its script."""
    import numpy as np

    from pybridgecore.dealing.conditions.trial import Dice, Sieve, Trial

    met = np.ones(len(deals), np.bool_)
    if order.where is not None:
        sieve, trial = Sieve(order.where.test), Trial(deals, np.arange(len(deals)), Dice(seed))
        for start in range(0, len(deals), _TESTED_AT_ONCE):
            part = slice(start, start + _TESTED_AT_ONCE)
            met[part] = sieve.passing(trial.take(part))
    return met


def as_deals(rounds: Iterable[NDArray[np.int64]], order: Order) -> list[Deal]:
    """The values of some deals that were dealt to an order."""
    dealt: list[Deal] = []
    rounds = list(rounds)
    with collector_paused():
        for rows in rounds:
            columns = zip(("north", "east", "south", "west"), rows.T.tolist(), strict=True)
            hands = {seat: _unchecked(Hand, bits=bits) for seat, bits in columns}
            if order.dealt_for is None:
                dealt += _unchecked(Deal, **hands)
            else:
                dealt += _unchecked(FittedDeal, **hands, dealt_for=[order.dealt_for] * len(rows))
    return dealt


def _order(
    conditions: Sequence[str | None],
    where: str | None,
    script: FilePath | Script | None,
    known: Known | None,
    fitting: Auction | str | None,
    vulnerable: Vulnerability | str,
    system: Systems,
) -> Order:
    (north, east, south, west), at_risk = conditions, Vulnerability.parse(vulnerable)
    is_stated = vulnerable is not Vulnerability.NONE and not (fitting is None and script is None)
    return order_of(
        north=north,
        east=east,
        south=south,
        west=west,
        where=where,
        script=script,
        known=known,
        fitting=fitting,
        vulnerable=at_risk if is_stated else None,
        system=system,
    )


def _unchecked(kind: type[T], **columns: Sequence[object]) -> list[T]:
    """Many frozen values, filled a field at a time.

    The dealer's output is sound already, and checking each value would cost ten times the dealing.
    """
    # Both functions take a tuple of arguments, which map would build anew for every value.
    values = list(starmap(object.__new__, repeat((kind,), min(map(len, columns.values())))))
    for field, column in columns.items():
        deque(starmap(getattr(kind, field).__set__, zip(values, column, strict=True)), maxlen=0)
    return values
