"""What a partscore at rubber does to the meaning of a call. The systems know nothing of it."""

from pybridgecore.bidding import Meaning
from pybridgecore.bidding.language.calls import FIRST_BID, is_game, level_of, strain_of
from pybridgecore.game import Contract, Seat
from pybridgecore.game.cards import STRAINS
from pybridgecore.scoring.values import Valuation


def makes_game(bid: int, seat: Seat, valuation: Valuation) -> bool:
    """Whether a bid by this seat would, if it made, score a game."""
    return valuation.makes_game(Contract(level_of(bid), STRAINS[strain_of(bid)], seat))


def is_enough(bid: int, seat: Seat, valuation: Valuation) -> bool:
    """Whether a bid is game only thanks to its side's partscore."""
    held = valuation.partscores[seat.side.index] > 0
    return held and not is_game(bid) and makes_game(bid, seat, valuation)


def is_unlimited(made: Meaning, seat: Seat, valuation: Valuation) -> bool:
    """Whether a call settles for such a game, and so may hide a hand that would have bid more."""
    at = made.at
    if made.artificial or made.forcing or not made.partner.actions:
        return False
    if made.passed:
        return at.ours and is_enough(at.last_bid, seat, valuation)
    return made.call >= FIRST_BID and is_enough(made.call, seat, valuation)
