"""Par: the result when both sides bid perfectly with all four hands on view."""

from __future__ import annotations

import attrs

from pybridgecore.analysis.values import TrickTable, of_full_deal
from pybridgecore.game import Contract, Seat, Side, Vulnerability
from pybridgecore.game.cards import STRAINS
from pybridgecore.game.contract import BOOK
from pybridgecore.game.seats import SEATS
from pybridgecore.plain import ParDict

_BIDS = [(level, strain) for level in range(1, 8) for strain in STRAINS]


@attrs.frozen(kw_only=True)
class Par:
    """The par score, and the contracts that give it; none if the deal should be passed out."""

    score_ns: int
    contracts: tuple[Contract, ...]
    """For each strain and declarer, the lowest that the opponents cannot profitably outbid."""

    def to_dict(self) -> ParDict:
        """Plain data for JSON."""
        return {"score_ns": self.score_ns, "contracts": [str(each) for each in self.contracts]}

    def __str__(self) -> str:
        score = f"NS {self.score_ns:+}" if self.score_ns else "NS 0"
        return f"{score}: {', '.join(map(str, self.contracts)) or 'passed out'}"


def par(tricks: TrickTable | str, *, dealer: Seat | str, vulnerable: Vulnerability | str) -> Par:
    """The duplicate score that neither side can better by bidding on.

    A contract that fails is doubled. The dealer matters when both sides can make the same bid.
    The table must be that of a full deal: an ending has no par.
    """
    table, first = of_full_deal(TrickTable.parse(tricks)), Seat.parse(dealer)
    vulnerability = Vulnerability.parse(vulnerable)

    # From 7NT down. For each seat, ``overcall`` is the best score to be had by a higher bid with
    # perfect bidding after it, and ``bought`` the best if that bid ended the auction.
    overcall: dict[Seat, int] = {}
    bought: dict[Seat, int] = {}
    standing: list[tuple[Contract, int]] = []
    for level, strain in reversed(_BIDS):
        scores, outcomes = {}, {}
        for seat in SEATS:
            taken = table[seat, strain]
            contract = Contract(level, strain, seat, doubled=int(taken < BOOK + level))
            points = contract.score(taken, vulnerable=vulnerability)
            scores[seat] = score = points if seat.side is Side.NS else -points
            outcomes[seat] = _after_round((seat.lho, seat.partner, seat.rho), overcall, score)
            if _after_round((seat.lho, seat.rho), bought, score) == score:
                standing.append((contract, score))
        overcall = {seat: _better(seat, outcomes[seat], overcall.get(seat)) for seat in SEATS}
        bought = {seat: _better(seat, scores[seat], bought.get(seat)) for seat in SEATS}

    score_ns = _after_round((first, first.lho, first.partner, first.rho), overcall, 0)
    lowest = {(c.strain, c.declarer): c for c, score in standing if score == score_ns}
    contracts = sorted(lowest.values(), key=lambda c: (c.level, c.strain.index, c.declarer.index))
    return Par(score_ns=score_ns, contracts=tuple(contracts))


def _better(seat: Seat, score_ns: int, other: int | None) -> int:
    if other is None:
        return score_ns
    return max(score_ns, other) if seat.side is Side.NS else min(score_ns, other)


def _after_round(seats: tuple[Seat, ...], bids: dict[Seat, int], if_all_pass: int) -> int:
    """The score when each of the seats in turn may pass or make its best bid."""
    score_ns = if_all_pass
    for seat in reversed(seats):
        score_ns = _better(seat, score_ns, bids.get(seat))
    return score_ns
