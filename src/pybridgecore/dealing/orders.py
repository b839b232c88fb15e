"""All that a caller asks of some deals, checked and compiled."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from pybridgecore.bidding import HandFilter, Systems
from pybridgecore.dealing.auctions import auctions_of, names_dealer
from pybridgecore.dealing.demands import (
    Demand,
    Known,
    Where,
    demands_of,
    known_cards,
    seat_filters,
    ways_to_bid,
)
from pybridgecore.dealing.scripts.script import Script
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Board, Deal, Seat, Vulnerability

# Each comes to about 5 GB.
MOST_DEALS, MOST_ROWS = 10_000_000, 100_000_000


@attrs.frozen(eq=False)
class Order:
    """What each hand must be, and the whole deal."""

    demands: tuple[Demand, ...]
    where: Where | None
    script: Script | None
    predealt: tuple[int, ...]
    """The bits of each seat's cards that are never shuffled: the known, and the script's."""
    ways: Sequence[Sequence[HandFilter]]
    """If there are several auctions that the deal may fit, the four hands that would bid each."""
    dealer: Seat | None
    vulnerable: Vulnerability | None

    @property
    def dealt_for(self) -> tuple[Seat, Vulnerability] | None:
        """What the deals remember, if anything has fixed their dealer or vulnerability."""
        if self.dealer is None and self.vulnerable is None:
            return None
        return self.dealer or Seat.NORTH, self.vulnerable or Vulnerability.NONE

    def board(self, number: int, deal: Deal) -> Board:
        """A deal as a board. What is not fixed follows the duplicate rotation."""
        board = Board.numbered(number, deal)
        return attrs.evolve(
            board,
            dealer=self.dealer or board.dealer,
            vulnerable=self.vulnerable or board.vulnerable,
        )


def order_of(
    *,
    north: str | None = None,
    east: str | None = None,
    south: str | None = None,
    west: str | None = None,
    where: str | None = None,
    script: FilePath | Script | None = None,
    known: Known | None = None,
    fitting: Auction | str | None = None,
    dealer: Seat | str | None = None,
    vulnerable: Vulnerability | str | None = None,
    system: Systems = "standard",
) -> Order:
    """The options of :func:`deals`. A dealer or vulnerability given here overrides the script's."""
    seat = None if dealer is None else Seat.parse(dealer)
    at_risk = None if vulnerable is None else Vulnerability.parse(vulnerable)
    if (read := read_script(script)) is not None:
        seat = seat or (None if names_dealer(fitting) else read.dealer)
        at_risk = at_risk or read.vulnerable
    auctions = [] if fitting is None else auctions_of(fitting, seat)
    if auctions:
        # An auction fits only under the dealer and the vulnerability that it was bid with.
        seat, at_risk = auctions[0].dealer, at_risk or Vulnerability.NONE
    filters, of_seats = seat_filters((north, east, south, west), system)
    joint = Where.of(where, system, read, of_seats)
    bid_at = at_risk or Vulnerability.NONE
    ways = ways_to_bid(auctions, bid_at, system)
    cards = known_cards(known)
    demands = demands_of(filters, joint, cards, ways, bid_at, system)
    predealt = tuple(
        (cards[each].named.bits if each in cards else 0)
        | (read.predealt[each.index] if read else 0)
        for each in Seat
    )
    several = [*ways.values()] if len(ways) > 1 else []
    return Order(demands, joint, read, predealt, several, seat, at_risk)


def read_script(script: FilePath | Script | None) -> Script | None:
    """The script at a path or in a text. The parser is imported only if there is one."""
    if script is None or isinstance(script, Script):
        return script
    from pybridgecore.dealing.scripts.statements import script_of

    return script_of(script)
