"""The sets of layouts on which a line can fail.

The defenders see every card and know the line, so it fails on a layout if any defence beats it.
Declarer must play alike on all the layouts that look alike. Which is best depends on the rounds
before, so each position keeps every set of failures that no other line improves on: its *front*.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import and_, or_

from pybridgecore.analysis.suits.rounds import Holdings, Outcome, Suit, choices, is_sure, replies

Reply = list[Outcome]
Lead = list[list[Reply]]
"""For each card of second hand's, the replies to choose from."""


class Losses:
    """The search of one suit, with all that it has worked out."""

    def __init__(self, suit: Suit) -> None:
        self.suit = suit
        self.leads = cache(self._leads)
        self.hopeless, self.front = cache(self._hopeless), cache(self._front)

    def _leads(self, now: Holdings) -> list[Lead]:
        outcomes = self.suit.outcomes
        return [
            [
                [
                    list(outcomes(now, south_leads, lead, second, third))
                    for third in replies(now[not south_leads], lead, second)
                ]
                for second in choices(now.out)
            ]
            for south_leads in (False, True)
            for lead in sorted(set(now[south_leads]), reverse=True)
        ]

    def _hopeless(self, now: Holdings, tricks: int) -> int:
        """The layouts that fail even with the cards on view."""
        if is_sure(now, tricks):
            return 0
        if tricks > max(len(now.north), len(now.south)):
            return self.suit.layouts(now.out)
        return reduce(and_, (self.lost_by_lead(lead, tricks) for lead in self.leads(now)))

    def lost_by_lead(self, lead: Lead, tricks: int) -> int:
        """The layouts that are hopeless after a lead."""
        lost = (reduce(and_, (self.lost_by(reply, tricks) for reply in each)) for each in lead)
        return reduce(or_, lost)

    def lost_by(self, reply: Reply, tricks: int) -> int:
        """The layouts that are hopeless after third hand's card."""
        lost = 0
        for _, after, won, shift, marked in reply:
            lost |= (self.hopeless(after, tricks - won) & (marked or -1)) << shift
        return lost

    def guesses(self, reply: Reply, tricks: int) -> Iterator[list[int]]:
        """The front of each outcome of a reply. None is needed once a defender has shown out."""
        for _, after, won, shift, marked in reply:
            if not marked:
                yield [lost << shift for lost in self.front(after, tricks - won)]

    def _front(self, now: Holdings, tricks: int) -> list[int]:
        hopeless = self.hopeless(now, tricks)
        if is_sure(now, tricks) or hopeless == self.suit.layouts(now.out):
            return [hopeless]
        front: list[int] = []
        for lead in self.leads(now):
            front = _least([*front, *self._front_of(lead, tricks, front)])
            if front == [hopeless]:
                break
        return front

    def _front_of(self, lead: Lead, tricks: int, known: list[int]) -> list[int]:
        """The front of a lead, less any line that fails wherever a known one does."""
        floor = self.lost_by_lead(lead, tricks)
        front = _better([floor], known)
        for each in lead:
            options: list[int] = []
            for reply in each if front else ():
                lines = _better([floor | self.lost_by(reply, tricks)], known + options)
                for guess in self.guesses(reply, tricks) if lines else ():
                    lines = _better(_joined(lines, guess), known + options)
                options = _least(options + lines)
            front = _better(_joined(front, options), known)
        return front

    def keeps(self, outcome: Outcome, tricks: int, wanted: int) -> bool:
        """Whether one line takes the tricks on every wanted layout that the outcome leaves."""
        _, after, won, shift, marked = outcome
        wanted = wanted >> shift & (marked or self.suit.layouts(after.out))
        if not wanted or wanted & self.hopeless(after, tricks - won):
            return not wanted
        return bool(marked) or any(not lost & wanted for lost in self.front(after, tricks - won))


def _joined(first: list[int], second: list[int]) -> list[int]:
    """The front where a defender chooses between two positions with these fronts."""
    return _least(one | other for one in first for other in second)


def _better(lines: list[int], known: list[int]) -> list[int]:
    return [lost for lost in lines if all(other & ~lost for other in known)]


def _least(lines: Iterable[int]) -> list[int]:
    """Those of some sets that contain no other."""
    kept: list[int] = []
    for lost in sorted(set(lines), key=lambda lost: (lost.bit_count(), lost)):
        if all(other & ~lost for other in kept):
            kept.append(lost)
    return kept
