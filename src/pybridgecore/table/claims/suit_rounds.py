"""The rounds of one suit, known only by who wins each and who plays under the winner.

Whether such rounds can be given cards depends neither on their order nor on the other suits.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")

Round = tuple[int, tuple[int, ...]]
"""The seat that plays the best card, and those that play lower ones."""
Rounds = tuple[Round, ...]
Lengths = tuple[int, ...]


class SuitRounds:
    """What one suit's cards allow. ``holdings`` are bit sets, by seat."""

    def __init__(self, holdings: Sequence[int]) -> None:
        cards = reversed(range(max(holdings).bit_length()))
        self._owners = [
            seat for at in cards for seat, held in enumerate(holdings) if held >> at & 1
        ]
        self._by_future: dict[object, Rounds] = {}
        self.after = cache(self._after)
        self.simplest = cache(self._simplest)

    def _after(self, rounds: Rounds, more: Round) -> Rounds | None:
        """The rounds with one more; None if no choice of cards gives them all."""
        if not more[1]:
            return rounds
        longer = tuple(sorted((*rounds, more)))
        return longer if _fits(self._owners, longer, ()) else None

    def _simplest(self, rounds: Rounds, lengths: Lengths) -> Rounds:
        """One history to stand for all that allow the same future, so that searches meet.

        Not for trumps: it takes a seat that misses a round to have none of the suit left.
        """
        holders = [seat for seat, length in enumerate(lengths) if length]
        future: list[object] = [lengths]
        for seats in _subsets(holders):
            rest = tuple(length - 1 if seat in seats else 0 for seat, length in enumerate(lengths))
            for winner in seats:
                after = self.after(rounds, (winner, _without(seats, winner)))
                future.append(None if after is None else self.simplest(after, rest))
        return self._by_future.setdefault(tuple(future), rounds)


def _subsets(seats: list[int]) -> Iterator[tuple[int, ...]]:
    for size in range(2, len(seats) + 1):
        yield from combinations(seats, size)


def _fits(owners: list[int], rounds: Rounds, owed: tuple[int, ...]) -> bool:
    """Whether cards with these owners, from the top down, can make up the rounds.

    ``owed`` are the seats yet to play under a winner already chosen. A card that can win a round
    loses nothing by doing so, since any lower one would serve as well to follow.
    """
    for at, seat in enumerate(owners):
        if won := {each for each in rounds if each[0] == seat}:
            return any(
                _fits(owners[at + 1 :], _without(rounds, each), owed + each[1]) for each in won
            )
        if seat in owed:
            owed = _without(owed, seat)
    return not rounds and not owed


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]
