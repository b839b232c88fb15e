"""A compiled table: which rules are in force at a point of an auction."""

from __future__ import annotations

from collections.abc import Iterator

from pybridgecore.bidding.auction.options import Block, Offer, Option, Turn
from pybridgecore.bidding.auction.places import Places
from pybridgecore.bidding.files.checks import AGREES
from pybridgecore.bidding.files.schema import FORCES, Agreements, Place, Rule
from pybridgecore.bidding.handsets.terms import SUITS
from pybridgecore.bidding.language.calls import PASS
from pybridgecore.bidding.language.compiler import Language, Scope
from pybridgecore.bidding.language.notation import CallSpec
from pybridgecore.bidding.language.predicates import ALWAYS, NEVER, NO_HAND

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
        (self.no_rule,) = last.legal((PASS, PASS, False), chosen=True)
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

    def offers(self, at: Turn) -> list[Offer]:
        """The rules that the computer tries here, in order. The last one fits any hand."""
        found = []
        signature, room = at.signature, at.room
        # While partner's call is forcing, a rule that passes is not in force.
        barred = PASS if at.forced else None
        by_call: dict[int, list[Option]] = {}
        for block in self.places.candidates(at):
            # This loop runs at every new point, so it spells out `given` and `true_at`.
            when = block.when.forms[signature & block.when.mask]
            if (
                when is NEVER
                or not block.chooses
                or not (when is ALWAYS or when.holds(NO_HAND, at))
            ):
                continue
            for option in block.legal(room, True):
                when = option.when.forms[signature & option.when.mask]
                if when is NEVER or not (when is ALWAYS or when.holds(NO_HAND, at)):
                    continue
                if (call := option.call) in by_call:
                    if _shut_out(option, by_call[call], at):
                        continue
                    by_call[call].append(option)
                elif call == barred:
                    continue
                else:
                    by_call[call] = [option]
                hand = option.hand
                if (asked := hand.forms[signature & hand.mask]) is not NEVER:
                    found.append((option, asked))
                if hand is ALWAYS:
                    return found
            if block.place.final:
                break
        found.append((self.no_rule, ALWAYS))
        return found

    def readings(self, at: Turn, call: int) -> Iterator[list[Offer]]:
        """For each place in order, its rules that explain this call but never choose it."""
        for block in self.places.candidates(at):
            if block.explains and block.when.true_at(at):
                legal = block.legal(at.room, chosen=False)
                if found := [o for o in legal if o.call == call and o.when.true_at(at)]:
                    yield [(option, option.hand.given(at.signature)) for option in found]


def _shut_out(option: Option, rivals: list[Option], at: Turn) -> bool:
    for rival in rivals:  # noqa: SIM110 - a generator is slower
        if rival.manner != option.manner and rival.shuts_out(option, at):
            return True
    return False
