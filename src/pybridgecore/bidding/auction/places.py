"""Finding the places that may apply at a point of an auction, without trying them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count

from pybridgecore.bidding.auction.blocks import Block
from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.files.schema import Agreements
from pybridgecore.bidding.language.compiler import Language
from pybridgecore.bidding.language.facts import AuctionFacts
from pybridgecore.bidding.language.notation import Binding, Pattern, bindings, variables_among
from pybridgecore.bidding.language.predicates import NEVER
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.kernels.records import Given, lazy, remembered

#: The id of the rule by which a hand passes when no other fits.
NO_RULE = "default.pass"


class Route(Given):
    """The first steps of one of a place's ``auction`` patterns, with the suits that they settle."""

    rank: int
    #: Whether it has taken all the steps.
    has_arrived: bool

    def __init__(
        self, places: Places, rank: int, pattern: Pattern, steps: int, binding: Binding
    ) -> None:
        self._places, self._pattern, self._steps, self._binding = places, pattern, steps, binding
        self.rank, self.has_arrived = rank, steps == len(pattern.steps)

    @lazy
    def onward(self) -> Sequence[tuple[int, Route]]:
        """The calls that take it a step further, a bit each, and where they take it."""
        places, pattern, steps = self._places, self._pattern, self._steps
        return [
            (calls, places.route(self.rank, pattern, steps + 1, binding))
            for binding, calls in pattern.onward(steps, self._binding).items()
        ]

    @lazy
    def blocks(self) -> Sequence[Block]:
        """The place that it leads to."""
        return self._places.blocks(self.rank, self._binding)


def routes_after(routes: Sequence[Route], call: int) -> Sequence[Route]:
    """The routes that an auction is still on after a call."""
    if not routes:
        return routes
    found = list[Route]()
    for route in routes:
        if not route.has_arrived:
            for calls, further in route.onward:
                if calls >> call & 1:
                    found.append(further)
    return found


class Places(Given):
    """The places of a table, by what leads to them: an auction, a call, or only a condition."""

    #: A route for each pattern, before the opening bid.
    routes: Sequence[Route]
    _anywhere: Sequence[Block]

    def __init__(self, table: Agreements, language: Language) -> None:
        self.language, self._places = language, table.place
        self._by_id = {place.id: place for place in table.place}
        #: Every rule's id. Arrays of rules hold indexes into this.
        self.rule_ids = (NO_RULE, *(f"{p.id}.{rule.id}" for p in table.place for rule in p.rule))
        self._numbers = {id: number for number, id in enumerate(self.rule_ids)}
        #: Every option made so far, for a kernel's notes to name.
        self.options: dict[int, Option] = {}
        self._serials = count()
        self.blocks: Callable[[int, Binding], list[Block]] = cache(self._blocks)
        self.route: Callable[..., Route] = cache(lambda *steps: Route(self, *steps))
        self._followers: defaultdict[str, list[int]] = defaultdict(list)
        for rank, place in enumerate(table.place):
            for label in place.follows:
                self._followers[label].append(rank)
        # In format 1 nothing followed a pass.
        followed = (id for id in table.ids() if id in self._followers or id in language.labels)
        self.followed_passes = frozenset(followed if table.format > 1 else ())
        ranked = list(enumerate(table.place))
        self.routes = [
            self.route(rank, Pattern.parse(text), 0, ()) for rank, p in ranked for text in p.auction
        ]
        free = [rank for rank, place in ranked if not place.auction and not place.follows]
        self._anywhere = [b for rank in free for b in self.blocks(rank, ()) if b.when is not NEVER]

    def candidates(
        self, at: AuctionFacts, routes: Sequence[Route], followed: Sequence[Option]
    ) -> Sequence[Block]:
        """In order, the places that may apply. Each one's ``when`` has still to be tested."""
        found, signature = list[Block](), at.signature
        for block in self._anywhere:
            if signature & block.screen == block.wanted:
                found.append(block)
        led_to = _reached_by(routes)
        for option in followed:
            if option.is_followed:
                led_to = _merged(led_to, self._following(option))
        return _merged(found, led_to)

    def number_of(self, rule_id: str) -> int:
        """A rule's place in `rule_ids`."""
        return self._numbers[rule_id]

    def enrol(self, option: Option) -> int:
        """Give an option its key in `options`."""
        self.options[serial := next(self._serials)] = option
        return serial

    def followers(self, labels: Sequence[str]) -> list[int]:
        """In order, the rank of each place that follows any of a call's ids and tags."""
        return sorted({rank for label in labels for rank in self._followers.get(label, ())})

    @remembered
    def _following(self, option: Option) -> Sequence[Block]:
        ranks = self.followers(option.labels)
        return [block for rank in ranks for block in self.blocks(rank, option.binding)]

    def _blocks(self, rank: int, base: Binding) -> list[Block]:
        """A place, for each choice of the suits that ``base`` leaves open."""
        place = self._places[rank]
        places = [place, *(self._by_id[id] for id in place.reuses if id in self._by_id)]
        choices = bindings(base, variables_among(names_in(place.when)), upward=False)
        return [Block(rank, places, binding, self) for binding in choices]


def _reached_by(routes: Sequence[Route]) -> Sequence[Block]:
    """The places at which routes have arrived. Of one place's patterns, the first counts."""
    found, rank = list[Block](), -1
    for route in routes:
        if route.has_arrived and route.rank != rank:
            rank = route.rank
            for block in route.blocks:
                found.append(block)
    return found


def _merged(first: Sequence[Block], second: Sequence[Block]) -> Sequence[Block]:
    """Two lists in order of rank, as one. A place that both have keeps the suits of the first."""
    if not first or not second:
        return first if first else second
    found, taken = list[Block](), 0
    for block in second:
        while taken < len(first) and first[taken].rank <= block.rank:
            found.append(first[taken])
            taken += 1
        if not taken or first[taken - 1].rank != block.rank:
            found.append(block)
    for index in range(taken, len(first)):
        found.append(first[index])
    return found
