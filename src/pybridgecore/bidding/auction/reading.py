"""Which rules explain a call, and which hands they leave its seat."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from pybridgecore.bidding.auction.menus import Menu
from pybridgecore.bidding.auction.options import Offer, Option, Turn
from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.cells import all_cells, hands_in, with_hcp
from pybridgecore.bidding.handsets.projection import Projection, projection
from pybridgecore.bidding.handsets.terms import HandKey
from pybridgecore.bidding.language.facts import ELSEWHERE

_READINGS_KEPT = 5000
# A later call that the table makes on less than this share of the seat's hands far more often comes
# from a player who has strayed. Sets of more cells than this are seldom so rare, and go uncounted.
_FREAK_SHARE, _FREAK_CELLS = 0.003, 64


class Before(Turn, Protocol):
    """The point at which a call was made."""

    rulebook: Rulebook
    their_rulebook: Rulebook
    #: Whether the last bid is game or more.
    game: bool
    #: Whether either partner has forced to game.
    committed: bool

    @property
    def menu(self) -> Menu:
        """The rules that the computer tries there."""

    def choose(self, hand: HandKey) -> Option:
        """The first rule that the hand meets."""


class Reading(NamedTuple):
    """The rules by which a call is understood."""

    offers: Sequence[Offer]
    #: Everything that the seat has shown.
    shown: Projection
    #: Whether the call is at odds with the seat's earlier calls, which it then overrides.
    contradicts: bool = False


def shares(offers: Sequence[Offer], call: int, cells: int, at: Turn) -> list[tuple[Offer, int]]:
    """Each rule that chooses the call, with those of the cells that may be left to it."""
    found = []
    for offer in offers:
        option, hand = offer
        if option.call == call:
            if share := hand.possible(cells, at):
                found.append((offer, share))
            if not share or offer is offers[-1]:
                continue
        if (taken := hand.certain(cells, at)) and not (cells := cells ^ taken):
            break
    return found


def read(at: Before, call: int, before: Projection) -> Reading:
    """The chosen rules if the seat can still hold a hand for them, or else the next best."""
    leading, sources = at.menu.up_to(call)
    # Other auctions often lead to the same rules, with the same hands shown where it matters.
    known = (
        []
        if ELSEWHERE in sources
        else _slot(at.menu, call, before, *[at.seats[s].shown for s in sources])
    )
    if not known and (found := shares(leading, call, before.cells, at)):
        offers, cells = _joined(found)
        if _only_freaks(at, offers[0][0], cells, before):
            return Reading(offers, projection(cells | _as_understood(at, call, before)))
        known.append(Reading(offers, projection(cells)))
    return known[0] if known else _next_best(at, call, before)


def _only_freaks(at: Before, option: Option, cells: int, before: Projection) -> bool:
    """Whether a natural call, not the seat's first, is left to hardly any of its hands."""
    if cells.bit_count() > _FREAK_CELLS or option.rule.artificial or at.rulebook.table.format == 1:
        return False
    return before.cells != all_cells() and hands_in(cells) < _FREAK_SHARE * hands_in(before.cells)


def _as_understood(at: Before, call: int, before: Projection) -> int:
    """The hands that would be read into a natural call if the computer never made it."""
    for offers in at.rulebook.readings(at, call):
        natural = [o for o in offers if not o[0].rule.artificial]
        if cells := _joined([(o, o[1].possible(before.cells, at)) for o in natural])[1]:
            return cells
    return 0


def _next_best(at: Before, call: int, before: Projection) -> Reading:
    afresh, cells = _joined(shares(at.menu.up_to(call).offers, call, all_cells(), at))
    if not (cells and afresh[0][0].rule.artificial):
        for offers in at.rulebook.readings(at, call):
            fitting, left = _joined([(o, o[1].possible(before.cells, at)) for o in offers])
            if left:
                return Reading(fitting, projection(left))
            if not cells or afresh[0][0].rule.kind is Kind.CHOSEN:
                afresh, cells = _joined([(o, o[1].possible(all_cells(), at)) for o in offers])
    if not cells:
        return Reading((), before)
    # A player is more likely to have strayed in shape than in strength.
    cells = with_hcp(cells, before.min_hcp, before.max_hcp) or cells
    return Reading(afresh, projection(cells), contradicts=True)


@lru_cache(maxsize=_READINGS_KEPT)
def _slot(*key: object) -> list[Reading]:
    return []


def _joined(found: Sequence[tuple[Offer, int]]) -> tuple[tuple[Offer, ...], int]:
    cells = 0
    for _, share in found:
        cells |= share
    return tuple([offer for offer, share in found if share]), cells
