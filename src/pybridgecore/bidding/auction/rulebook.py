"""A compiled table: which rules are in force at a point of an auction."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter

from pybridgecore.bidding.auction.blocks import BARRED, CHOSEN, READINGS, Block
from pybridgecore.bidding.auction.menus import Menu, menu_of
from pybridgecore.bidding.auction.options import Offer, Option, Turn
from pybridgecore.bidding.auction.places import Places
from pybridgecore.bidding.auction.runs import Run, barring
from pybridgecore.bidding.files.checks import AGREES, CUE_BID
from pybridgecore.bidding.files.schema import Agreements, Place, Rule
from pybridgecore.bidding.handsets.terms import SUITS
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, NO_HAND, Predicate, all_of

# What a player does when no rule fits, so that an auction ends under any table.
_NO_RULE = Place(
    id="default", rule=(Rule(id="pass", call="Pass", text="No rule of the system fits this hand"),)
)
# By call, the rank of each place that bars it, and the hands that it is barred to.
_Bars = dict[int, list[tuple[int, Predicate]]]
_HAS_BARS = attrgetter("bars")


class Rulebook:
    """A table's rules, and the order in which they are tried."""

    def __init__(self, table: Agreements, language: Language) -> None:
        self.table = table
        self.language = language
        self.places = Places(table, language)
        last = Block(len(table.place), [_NO_RULE], (), language, frozenset())
        (self.no_rule,) = last.legal((PASS, PASS, False), CHOSEN).options
        #: By suit, whether the natural bid that ``me`` has just made agrees it.
        self.agrees = [language.public(AGREES, Scope((("x", suit),))) for suit in SUITS]
        #: By suit, whether a bid of it by the player to call would be a cue bid.
        self.cue_bids = [language.public(CUE_BID, Scope((("x", suit),))) for suit in SUITS]

    def menu(self, at: Turn) -> Menu:
        """The rules that the computer tries here, in order. The last one fits any hand."""
        found: list[Offer] = []
        tried: list[Option] = []
        signature, room, blocks = at.signature, at.room, self.places.candidates(at)
        bars = _bars(blocks, at)
        # While partner's call is forcing, a rule that passes is not in force.
        marks = sum(map(barring, {*bars, PASS} if at.forced else bars))
        for block in blocks:
            # This loop runs at every new point, so it spells out `given` and `true_at`.
            when = block.when.forms[signature & block.when.mask]
            if when is NEVER or not (block.chooses and (when is ALWAYS or when.holds(NO_HAND, at))):
                continue
            runs = block.legal(room, CHOSEN)
            for run in runs[signature & runs.mask]:
                if run.when is not ALWAYS and not run.when.holds(NO_HAND, at):
                    continue
                if run.clashes & marks:
                    if _singly(run, marks, found, tried, bars, at):
                        return menu_of(*found)
                else:
                    found += run.offers
                    if run.ends:
                        return menu_of(*found)
                    tried += run.options
                marks |= run.marks
            if block.place.final:
                break
        return menu_of(*found, (self.no_rule, ALWAYS))

    def barred_hands(self, at: Turn, call: int) -> list[Predicate]:
        """For each rule that bars the call here, the hands that it is barred to."""
        bars = _bars(self.places.candidates(at), at)
        return [hands for _, hands in bars.get(call, ())]

    def readings(self, at: Turn, call: int) -> Iterator[list[Offer]]:
        """For each place in order, its rules that explain this call but never choose it."""
        for block in self.places.candidates(at):
            if block.explains and block.when.true_at(at):
                legal = block.legal(at.room, READINGS).options
                if found := [o for o in legal if o.call == call and o.when.true_at(at)]:
                    yield [(option, option.hand.given(at.signature)) for option in found]


def _bars(blocks: list[Block], at: Turn) -> _Bars:
    found: _Bars = {}
    for block in filter(_HAS_BARS, blocks):
        if block.when.true_at(at):
            runs = block.legal(at.room, BARRED)
            for run in runs[at.signature & runs.mask]:
                for bar, hands in run.offers if run.when.holds(NO_HAND, at) else ():
                    found.setdefault(bar.call, []).append((block.rank, hands))
    return found


def _spared(option: Option, bars: list[tuple[int, Predicate]], at: Turn) -> Predicate:
    """The hands that the bars on its call leave to a rule.

    A call that is artificial or forcing offers no contract. And a higher rule that says which
    hands it takes is a deliberate agreement.
    """
    if option.rule.artificial or at.would_force(option.call, option.status(at)):
        return ALWAYS
    own = option.block.rank
    return all_of([hands.opposite for rank, hands in bars if rank <= own or not option.rule.hand])


def _singly(
    run: Run, marks: int, found: list[Offer], tried: list[Option], bars: _Bars, at: Turn
) -> bool:
    """Offer the rules of a run that no bar or higher rule keeps out. True if one ends the list."""
    for single in run.singly():
        (option,), offers, spared = single.options, single.offers, ALWAYS
        if single.clashes & marks:
            call = option.call
            spared = _spared(option, bars[call], at) if call in bars else ALWAYS
            if spared is NEVER or (call == PASS and at.forced) or _shut_out(option, tried, at):
                continue
            if spared is not ALWAYS:
                offers = tuple([(option, all_of([asked, spared])) for _, asked in offers])
        found += offers
        tried.append(option)
        if single.ends and spared is ALWAYS:
            return True
    return False


def _shut_out(option: Option, higher: list[Option], at: Turn) -> bool:
    call, manner = option.call, option.manner
    for rival in higher:
        if rival.call == call and rival.manner != manner and rival.shuts_out(option, at):
            return True
    return False
