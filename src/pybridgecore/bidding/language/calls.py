"""Arithmetic on calls as their indexes: Pass 0, X 1, XX 2, then 1C 3 up to 7NT 37."""

from pybridgecore.game.calls import FIRST_BID as FIRST_BID

PASS, DOUBLE, REDOUBLE = 0, 1, 2
LAST_BID = 37
NOTRUMP = 4
STRAINS = {"C": 0, "D": 1, "H": 2, "S": 3, "NT": NOTRUMP}
STRAIN_NAMES = ("clubs", "diamonds", "hearts", "spades", "notrump")
GAME_LEVELS = (5, 5, 4, 4, 3)
SLAM_LEVEL = 6


def bid(level: int, strain: int) -> int:
    """The index of a bid."""
    return FIRST_BID + 5 * (level - 1) + strain


def level_of(call: int) -> int:
    """The level of a bid, and 0 for any other call."""
    return (call + 2) // 5


def strain_of(call: int) -> int:
    """The strain of a bid, and -1 for any other call."""
    return (call + 2) % 5 if call >= FIRST_BID else -1


def is_game(call: int) -> bool:
    """Whether a call is a bid of game or more."""
    return call >= FIRST_BID and level_of(call) >= GAME_LEVELS[strain_of(call)]


def cheapest_level(last_bid: int, strain: int) -> int:
    """The lowest level at which a strain can be bid, or 8. ``last_bid`` is Pass before any bid."""
    return max(level_of(last_bid) + (strain <= strain_of(last_bid)), 1)
