"""Trick tables and card values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from pybridgecore.analysis.values import CardValues, TrickTable, of_ending
from pybridgecore.analysis.workers import DEFAULT_MEMORY_MB, solve_each
from pybridgecore.errors import InputError
from pybridgecore.game import Contract, Deal, Position
from pybridgecore.game.arguments import checked_progress, quoted, several
from pybridgecore.game.cards import STRAINS
from pybridgecore.game.deal import DealLike, all_hands
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import SEATS

if TYPE_CHECKING:
    from pybridgecore.analysis.workers import Flag
    from pybridgecore.kernels.solver.engine import Solver


def trick_table(
    deal: DealLike, *, threads: int = 1, memory_mb: int = DEFAULT_MEMORY_MB
) -> TrickTable:
    """The tricks that each declarer takes in each strain, in a full deal or an ending.

    :param threads: how many strains to solve at once.
    :param memory_mb: the most that each thread uses. Less is slower, and never less exact.
    """
    return trick_tables([deal], threads=threads, memory_mb=memory_mb)[0]


def trick_tables(
    deals: Iterable[DealLike],
    *,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> list[TrickTable]:
    """The :func:`trick_table` of each deal, in order. All are checked before any is solved.

    :param progress: called in the calling thread with the deals finished and their total.
        An error that it raises stops the work.
    """
    report, given = checked_progress(progress), several(deals, "deals")
    tables: dict[int, TrickTable] = {}

    def keep(place: int, table: TrickTable) -> None:
        tables[place] = table
        report(len(tables), len(given))

    solve_tables(given, keep, threads=threads, memory_mb=memory_mb)
    return [tables[place] for place in range(len(given))]


def solve_tables(
    deals: Sequence[DealLike],
    keep: Callable[[int, TrickTable], object],
    *,
    threads: int,
    memory_mb: int,
) -> None:
    """Give ``keep`` each deal's place and table as it is finished, so that Ctrl-C loses none."""
    dealt = [_hand_bits(deal) for deal in deals]
    columns: dict[int, dict[int, Sequence[int]]] = defaultdict(dict)

    def finished(job: int, column: Sequence[int]) -> None:
        place, strain = divmod(job, len(STRAINS))
        columns[place][strain] = column
        if len(columns[place]) == len(STRAINS):
            by_strain = (each for _, each in sorted(columns.pop(place).items()))
            table = TrickTable(zip(*by_strain, strict=True))
            keep(place, table if dealt[place][0].bit_count() == HAND_SIZE else of_ending(table))

    solve_each(
        lambda solver, job, stop: solver.declarers(*job, stop=stop),
        [(hands, strain.index) for hands in dealt for strain in STRAINS],
        memory_mb=memory_mb,
        threads=threads,
        finished=finished,
    )


def contract_tricks(
    deal: DealLike, contract: Contract | str, *, memory_mb: int = DEFAULT_MEMORY_MB
) -> int:
    """The tricks that declarer takes: one entry of the table, at a fraction of the cost."""
    hands, bid = _hand_bits(deal), Contract.parse(contract)
    (defenders,) = solve_each(
        lambda solver, leader, stop: solver.tricks(hands, bid.strain.index, leader, stop=stop),
        [bid.leader.index],
        memory_mb=memory_mb,
    )
    return hands[0].bit_count() - defenders


def card_values(position: Position, *, memory_mb: int = DEFAULT_MEMORY_MB) -> CardValues:
    """For each legal card, how many of the unfinished tricks its side then takes.

    The trick in progress counts; those already won do not. Empty when the play is over.
    """
    if not isinstance(position, Position):
        raise InputError(
            f"{quoted(position)} is not a Position: make one with Position(deal, strain=, leader=)"
        )
    return solve_each(values_in, [position], memory_mb=memory_mb)[0]


def values_in(solver: Solver, position: Position, stop: Flag) -> CardValues:
    """The work of :func:`card_values`, on a worker's thread."""
    if position.is_over:
        return CardValues({})
    trick = position.trick
    values = solver.card_values(
        [position.hand(seat).bits for seat in SEATS],
        position.strain.index,
        trick.leader.index,
        [card.index for card in trick.cards],
        stop=stop,
    )
    return CardValues({card: values[card.index] for card in position.legal_cards})


def _hand_bits(deal: DealLike) -> tuple[int, ...]:
    return tuple(hand.bits for hand in all_hands(Deal.parse(deal)))
