"""A compiled table: which rules are in force at a point of an auction."""

from __future__ import annotations

from collections.abc import Iterator

from pybridgecore.bidding.auction.options import Block, Offer, Option, Turn
from pybridgecore.bidding.auction.places import Places
from pybridgecore.bidding.files.checks import AGREES, CUE_BID
from pybridgecore.bidding.files.schema import FORCES, Agreements, Place, Rule
from pybridgecore.bidding.handsets.terms import SUITS
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.notation import CallSpec
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, NO_HAND, Predicate, all_of

# What a player does when no rule fits, so that an auction ends under any table.
_NO_RULE = Place(
    id="default", rule=(Rule(id="pass", call="Pass", text="No rule of the system fits this hand"),)
)


class Rulebook:
    """A table's rules, and the order in which they are tried."""

    def __init__(self, table: Agreements, language: Language) -> None:
        self.table = table
        self.language = language
        self.places = Places(table, language)
        last = Block(len(table.place), [_NO_RULE], (), language, frozenset())
        (self.no_rule,) = last.legal((PASS, PASS, False), chosen=True).options
        self._no_rule = self.no_rule, ALWAYS
        #: Whether any pass can be artificial, forcing, tagged or followed.
        self.passes_tell = any(
            rule.artificial
            or rule.status in FORCES
            or rule.tags
            or f"{place.id}.{rule.id}" in self.places.followed_passes
            for place in table.place
            for rule in place.rule
            if CallSpec.parse(rule.call).height in ("Pass", "step")
        )
        #: By suit, whether the natural bid that ``me`` has just made agrees it.
        self.agrees = [language.public(AGREES, Scope((("x", suit),))) for suit in SUITS]
        #: By suit, whether a bid of it by the player to call would be a cue bid.
        self.cue_bids = [language.public(CUE_BID, Scope((("x", suit),))) for suit in SUITS]

    def offers(self, at: Turn) -> list[Offer]:
        """The rules that the computer tries here, in order. The last one fits any hand."""
        found: list[Offer] = []
        signature, room = at.signature, at.room
        # While partner's call is forcing, a rule that passes is not in force.
        barred = PASS if at.forced else None
        by_call: dict[int, tuple[Option, ...]] = {}
        blocks = self.places.candidates(at)
        bars = _bars([block for block in blocks if block.bars], at)
        for block in blocks:
            # This loop runs at every new point, so it spells out `given` and `true_at`.
            when = block.when.forms[signature & block.when.mask]
            if when is NEVER or not (block.chooses and (when is ALWAYS or when.holds(NO_HAND, at))):
                continue
            rows = block.legal(room, True)
            for when, call, offer in rows[signature & rows.mask]:
                if call == barred or not (when is ALWAYS or when.holds(NO_HAND, at)):
                    continue
                option, asked = offer
                unconditional = asked is ALWAYS and option.hand is ALWAYS
                if call in bars and (spared := _spared(option, bars[call], at)) is not ALWAYS:
                    if spared is NEVER:
                        continue
                    asked, unconditional = all_of([asked, spared]), False
                    offer = option, asked
                if call not in by_call:
                    by_call[call] = (option,)
                elif _shut_out(option, by_call[call], at):
                    continue
                else:
                    by_call[call] += (option,)
                if asked is not NEVER:
                    found.append(offer)
                    if unconditional:
                        return found
            if block.place.final:
                break
        found.append(self._no_rule)
        return found

    def readings(self, at: Turn, call: int) -> Iterator[list[Offer]]:
        """For each place in order, its rules that explain this call but never choose it."""
        for block in self.places.candidates(at):
            if block.explains and block.when.true_at(at):
                legal = block.legal(at.room, chosen=False).options
                if found := [o for o in legal if o.call == call and o.when.true_at(at)]:
                    yield [(option, option.hand.given(at.signature)) for option in found]


def _bars(blocks: list[Block], at: Turn) -> dict[int, list[tuple[int, Predicate]]]:
    """By call, the rank of each place that bars it here, and the hands that it is barred to."""
    found: dict[int, list[tuple[int, Predicate]]] = {}
    for block in blocks:
        if block.when.true_at(at):
            rows = block.barred(at.room)
            for when, call, (_, hands) in rows[at.signature & rows.mask]:
                if when.holds(NO_HAND, at):
                    found.setdefault(call, []).append((block.rank, hands))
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


def _shut_out(option: Option, rivals: tuple[Option, ...], at: Turn) -> bool:
    for rival in rivals:  # noqa: SIM110 - a generator is slower
        if rival.manner != option.manner and rival.shuts_out(option, at):
            return True
    return False
