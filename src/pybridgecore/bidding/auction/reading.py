"""Which rules explain a call, and which hands they leave its seat."""

from __future__ import annotations

from collections.abc import Sequence

from pybridgecore.bidding.auction.blocks import in_force
from pybridgecore.bidding.auction.options import Offer
from pybridgecore.bidding.auction.turn import Turn
from pybridgecore.bidding.files.schema import Kind
from pybridgecore.bidding.handsets.cells import Cells, all_cells
from pybridgecore.bidding.handsets.projection import Projection, hands_in, projection
from pybridgecore.kernels.records import Record

# A later call that the table makes on less than this share of the seat's hands far more often comes
# from a player who has strayed. Sets of more cells than this are seldom so rare, and go uncounted.
_FREAK_SHARE, _FREAK_CELLS = 0.003, 64

#: Some rules, and the cells that they take between them.
Taken = tuple[Sequence[Offer], Cells]


class Reading(Record):
    """The rules by which a call is understood."""

    offers: Sequence[Offer]
    #: Everything that the seat has shown.
    shown: Projection
    #: Whether the call is at odds with the seat's earlier calls, which it then overrides.
    contradicts: bool

    def __init__(self, offers: Sequence[Offer], shown: Projection, contradicts: bool) -> None:
        self.offers, self.shown, self.contradicts = offers, shown, contradicts

    @property
    def kind(self) -> Kind:
        """Whether the computer makes the call, only understands it, or has no agreement."""
        return self.offers[0].option.kind if self.offers else Kind.NO_AGREEMENT


def read(at: Turn, leading: Sequence[Offer], call: int, before: Projection) -> Reading:
    """The chosen rules if the seat can still hold a hand for them, or else the next best.

    ``leading`` is the menu as far as the last rule that makes the call.
    """
    offers, cells = making(leading, call, before.cells, at)
    if not cells:
        return _next_best(at, leading, call, before)
    if not offers[0].option.artificial and _only_freaks(at, cells, before):
        cells |= _as_understood(at, call, before)
    return Reading(offers, projection(cells), False)


def making(leading: Sequence[Offer], call: int, left: Cells, at: Turn) -> Taken:
    """The rules that choose a call, and those of the cells that higher rules may leave to them."""
    offers, cells, wanted = list[Offer](), 0, 0
    # Most higher rules take none of the hands that matter, and that is soon seen.
    for offer in leading:
        if offer.call == call:
            wanted |= offer.hand.possible(left, at)
    for offer in leading:
        if not wanted:
            break
        if offer.call == call:
            share = offer.hand.possible(wanted, at)
            if share:
                offers.append(offer)
                cells |= share
        if offer is not leading[-1]:
            wanted ^= offer.hand.certain(wanted, at)
    return offers, cells


def _only_freaks(at: Turn, cells: Cells, before: Projection) -> bool:
    """Whether a natural call, not the seat's first, is left to hardly any of its hands."""
    if at.rulebook.format == 1 or cells.bit_count() > _FREAK_CELLS:
        return False
    return before.cells != all_cells() and hands_in(cells) < _FREAK_SHARE * before.hands


def _as_understood(at: Turn, call: int, before: Projection) -> Cells:
    """The hands that would be read into a natural call if the computer never made it."""
    cells = 0
    for block in at.explaining:
        for offer in in_force(block.readings, at, at.room, 1 << call):
            if not offer.option.artificial:
                cells |= offer.hand.possible(before.cells, at)
        if cells:
            break
    return cells


def _next_best(at: Turn, leading: Sequence[Offer], call: int, before: Projection) -> Reading:
    afresh, cells = making(leading, call, all_cells(), at)
    if not (cells and afresh[0].option.artificial):
        for block in at.explaining:
            offers = in_force(block.readings, at, at.room, 1 << call)
            if not offers:
                continue
            fitting, left = _fitting(offers, before.cells, at)
            if left:
                return Reading(fitting, projection(left), False)
            if not cells or afresh[0].option.kind is Kind.CHOSEN:
                afresh, cells = _fitting(offers, all_cells(), at)
    if not cells:
        return Reading(afresh, before, False)
    # A player is more likely to have strayed in shape than in strength.
    return Reading(afresh, projection(before.within_hcp(cells) or cells), True)


def _fitting(offers: Sequence[Offer], among: Cells, at: Turn) -> Taken:
    """Those of some rules that a hand among the cells may meet, and all such cells."""
    fitting, cells = list[Offer](), 0
    for offer in offers:
        share = offer.hand.possible(among, at)
        if share:
            fitting.append(offer)
            cells |= share
    return fitting, cells
