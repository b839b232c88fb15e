"""What rules a card out before any is weighed, from the view alone.

Samples can miss the one layout that matters, and habits look at one suit at a time. So every level
but Easy chooses only among its safest cards.
"""

from collections.abc import Callable
from enum import Enum, auto

from pybridgecore.bidding.language.calls import SLAM_LEVEL
from pybridgecore.kernels.bits import ACE, JACK, NOTRUMP, RANKS, SUIT_BITS, highest, holding
from pybridgecore.kernels.policy.holdings import equals
from pybridgecore.kernels.policy.lead_conventions import heads_sequence
from pybridgecore.kernels.policy.sight import (
    BID,
    OPPOSITE,
    Public,
    declarer_to_play,
    is_marked,
    is_opening_lead,
)
from pybridgecore.players.position.lightner import suit_asked_for
from pybridgecore.players.position.seen import Seen
from pybridgecore.players.position.sure_tricks import sure_cards


class Safety(Enum):
    """Which cards may be chosen, from the safest kind down."""

    SURE = auto()
    """Those that make or beat the contract on every layout."""
    UNLESS_RUFFED = auto()
    """Those that beat it unless a hidden hand is very short in a suit, and ruffs."""
    ASKED_FOR = auto()
    """Opening leads of the suit that partner's Lightner double asks for."""
    SLAM_LEAD = auto()
    """Opening leads against a slam that are not away from an honour."""
    NONE = auto()


ANY_CARD: tuple[Safety, Callable[[int], bool]] = Safety.NONE, lambda card: True


def safest_cards(
    seen: Seen, runs: Callable[[], list[list[int]]], wanted: int
) -> tuple[Safety, Callable[[int], bool]]:
    """The safest kind of card for a side that wants so many tricks, and a test for one of them."""
    public, contract = seen.public, seen.view.contract
    if test := sure_cards(seen, runs, wanted):
        return Safety.SURE, test
    may_be_ruffed = public.trump != NOTRUMP and not declarer_to_play(public)
    if may_be_ruffed and (test := sure_cards(seen, runs, wanted, likely=True)):
        return Safety.UNLESS_RUFFED, test
    if is_opening_lead(public) and contract and contract.level >= SLAM_LEVEL:
        if (asked := suit_asked_for(seen.view, contract)) is not None:
            return Safety.ASKED_FOR, lambda card: card // SUIT_BITS == asked.index
        safe = _safe_leads(public, seen.known[public.turn])
        return Safety.SLAM_LEAD, lambda card: bool(safe >> card & 1)
    return ANY_CARD


def _safe_leads(public: Public, hand: int) -> int:
    """The cards that are no lead away from an honour; failing any, those away from a jack.

    Partner has next to nothing, so the honour's trick would be the price. A low card is safe only
    in a suit that partner has bid, and even then not from the ace.
    """
    safe = from_jack = aces = 0
    for suit in range(NOTRUMP):
        mine = holding(hand, suit)
        top, cards = highest(mine), mine << SUIT_BITS * suit
        if top < JACK or (top < ACE and is_marked(public, BID, OPPOSITE, suit)):
            safe |= cards
        elif heads_sequence(mine, top):
            safe |= equals(mine, top, RANKS ^ mine) << SUIT_BITS * suit
        elif top == ACE:
            aces |= 1 << highest(cards)
        elif top == JACK:
            from_jack |= cards
    if safe or from_jack:
        return (safe or from_jack) | aces
    # Every suit is a risk, and an ace is still not underled.
    for suit in range(NOTRUMP):
        if highest(holding(hand, suit)) < ACE:
            safe |= holding(hand, suit) << SUIT_BITS * suit
    return safe | aces
