"""Carrying out a script's actions on its deals."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat
from math import prod, sqrt

import numpy as np
from numpy.typing import NDArray

from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.dealing.conditions.program import Program
from pybridgecore.dealing.conditions.tables import Ints
from pybridgecore.dealing.dealer import USUAL_GENERATE, Dealer
from pybridgecore.dealing.orders import MOST_DEALS, Order
from pybridgecore.dealing.scripts.layouts import layouts, page
from pybridgecore.dealing.scripts.report import ScriptAverage, ScriptFrequency, ScriptReport
from pybridgecore.dealing.scripts.script import Histogram, Mean, Pages, Print, Script
from pybridgecore.errors import InputError

Column = NDArray[np.int32]

_USUAL_PRODUCE = 40
# The numbers of only so many actions and deals are held at once.
_NUMBERS_AT_ONCE = 4_000_000


class Run:
    """One run of an order's script. ``count`` takes the place of ``produce`` and ``generate``.

    If ``for_boards``, the caller wants the deals themselves, and nothing is printed.
    """

    def __init__(
        self, order: Order, count: int | None, seed: int, *, for_boards: bool = False
    ) -> None:
        assert order.script is not None
        script, actions = order.script, order.script.actions
        self._dealer, self._layouts = Dealer(order, seed), layouts(order.board)
        self._prints = [each for each in actions if isinstance(each, Print) and not for_boards]
        self._pages = [each for each in actions if isinstance(each, Pages) and not for_boards]
        self._tallies = [
            _Average(each) if isinstance(each, Mean) else _Frequency(each)
            for each in actions
            if isinstance(each, Mean | Histogram)
        ]
        self._count, self._generate = (count, None)
        if count is None:
            shows_deals = for_boards or bool(self._prints or self._pages)
            self._count, self._generate = _limits(script, shows_deals)
        limits = filter(None, (self._count, self._generate))
        if (for_boards or self._pages) and min(limits) > MOST_DEALS:
            raise InputError(f"at most {MOST_DEALS:,} deals can be kept: produce fewer")
        self._numbers = [number for tally in self._tallies for number in tally.numbers]
        self._numbers += [
            it for each in self._prints for it in each.items if isinstance(it, Amount)
        ]
        self._produced = 0

    @property
    def prints_pbn(self) -> bool:
        """Whether its text is meant to be read as PBN."""
        return any(each.layout == "printpbn" for each in self._prints)

    def deals(self) -> Iterator[Ints]:
        """The deals, some at a time."""
        return (deals for deals, _ in self._counted())

    def text(self) -> Iterator[str]:
        """What the print actions write, a piece at a time."""
        kept = []
        for deals, columns in self._counted():
            if self._prints:
                yield from self._printed(deals, columns)
            if self._pages:
                kept.append(deals)
        for seat in (seat for each in self._pages for seat in each.seats):
            yield from page(seat, np.concatenate(kept)[:, seat.index].tolist())

    def report(self) -> ScriptReport:
        """The statistics, once the deals or the text have been read."""
        statistics = tuple(tally.result() for tally in self._tallies)
        return ScriptReport(self._produced, max(self._dealer.generated, self._produced), statistics)

    def _counted(self) -> Iterator[tuple[Ints, list[Column]]]:
        """Some deals, once they are in the statistics, and the numbers to print with them."""
        program = Program(self._numbers)
        size = max(_NUMBERS_AT_ONCE // (len(self._numbers) + 1), 1)
        for trial in self._dealer.trials(self._count, self._generate):
            for start in range(0, len(trial), size):
                part = trial.take(slice(start, start + size))
                columns = iter(part.values(program))
                for tally in self._tallies:
                    tally.add(*(next(columns) for _ in tally.numbers))
                yield part.deals, list(columns)
                self._produced += len(part)
        if not self._produced:
            raise InputError(
                f"none of {self._generate:,} deals meets the conditions: loosen them, or raise the"
                " script's generate"
            )

    def _printed(self, deals: Ints, columns: list[Column]) -> Iterator[str]:
        rows, left = deals.tolist(), iter(columns)
        numbers = range(self._produced + 1, self._produced + 1 + len(rows))
        pieces: list[Iterable[str]] = []
        for layout, items in self._prints:
            if layout:
                pieces.append(map(self._layouts[layout], numbers, rows))
            pieces += [
                repeat(item, len(rows)) if isinstance(item, str) else map(str, next(left).tolist())
                for item in items
            ]
        return map("".join, zip(*pieces, strict=True))


def _limits(script: Script, shows_deals: bool) -> tuple[int | None, int | None]:
    """The most deals to produce, and to generate."""
    if script.produce is None and not shows_deals:
        return None, script.generate or USUAL_GENERATE
    return script.produce or _USUAL_PRODUCE, script.generate


class _Average:
    def __init__(self, action: Mean) -> None:
        self._label, self.numbers = action.label, [action.number]
        self._count, self._total, self._squares = 0, 0, 0.0

    def add(self, values: Column) -> None:
        self._count += len(values)
        self._total += int(values.sum(dtype=np.int64))
        self._squares += float(np.square(values, dtype=np.float64).sum())

    def result(self) -> ScriptAverage:
        mean = self._total / self._count
        variance = max(self._squares / self._count - mean**2, 0)
        return ScriptAverage(self._label, mean, sqrt(variance / max(self._count - 1, 1)))


class _Frequency:
    def __init__(self, action: Histogram) -> None:
        self._action, self.numbers = action, [axis.number for axis in action.axes]
        self._sizes = [axis.high - axis.low + 3 for axis in action.axes]
        self._counts = np.zeros(prod(self._sizes), np.int64)

    def add(self, *columns: Column) -> None:
        places, *second = (
            np.minimum(np.maximum(values, axis.low - 1), axis.high + 1) - (axis.low - 1)
            for values, axis in zip(columns, self._action.axes, strict=True)
        )
        if second:
            places = places * self._sizes[1] + second[0]
        self._counts += np.bincount(places, minlength=len(self._counts))

    def result(self) -> ScriptFrequency:
        values = tuple(range(axis.low, axis.high + 1) for axis in self._action.axes)
        rows = self._counts.reshape(self._sizes[0], -1).tolist()
        return ScriptFrequency(self._action.label, values, tuple(map(tuple, rows)))
