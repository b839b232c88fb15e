"""What a condition can ask about the auction, which all four players know."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from operator import attrgetter
from typing import Any, NamedTuple

from pybridgecore.bidding.calls import cheapest_level
from pybridgecore.bidding.predicates import Public


class Takes(Enum):
    """What goes between a name's brackets."""

    NOTHING = "no brackets"
    SUIT = "one suit"
    STRAIN = "one suit or NT"
    CALL = "one call in quotes"
    RULE = "the id of a rule or a place, in quotes"


class Word(NamedTuple):
    """A name, and how to make the function that reads its value from a `Situation`."""

    takes: Takes
    yes_or_no: bool
    reader: Callable[[Any], Public]


def _word(path: str, takes: Takes, yes_or_no: bool) -> Word:
    get = attrgetter(path)
    if takes is Takes.NOTHING:
        return Word(takes, yes_or_no, lambda _: get)
    if takes is Takes.CALL:
        return Word(takes, yes_or_no, lambda call: lambda at: get(at) == call)
    if yes_or_no:
        return Word(takes, yes_or_no, lambda item: lambda at: item in get(at))
    return Word(takes, yes_or_no, lambda suit: lambda at: get(at)[suit])


# Each name's attribute of a `Meaning`, its argument, and whether it is a yes or a no.
_OF_A_SEAT = {
    "hcp": ("shown.min_hcp", Takes.NOTHING, False),
    "max_hcp": ("shown.max_hcp", Takes.NOTHING, False),
    "likely_hcp": ("shown.likely.hcp", Takes.NOTHING, False),
    "points": ("shown.min_points", Takes.NOTHING, False),
    "max_points": ("shown.max_points", Takes.NOTHING, False),
    "likely_points": ("shown.likely.points", Takes.NOTHING, False),
    "support": ("shown.min_support", Takes.SUIT, False),
    "max_support": ("shown.max_support", Takes.SUIT, False),
    "likely_support": ("shown.likely.support", Takes.SUIT, False),
    "length": ("shown.min_lengths", Takes.SUIT, False),
    "max_length": ("shown.max_lengths", Takes.SUIT, False),
    "likely_length": ("shown.likely.lengths", Takes.SUIT, False),
    "balanced": ("shown.balanced", Takes.NOTHING, True),
    "aces": ("min_aces", Takes.NOTHING, False),
    "max_aces": ("max_aces", Takes.NOTHING, False),
    "kings": ("min_kings", Takes.NOTHING, False),
    "max_kings": ("max_kings", Takes.NOTHING, False),
    "stopper": ("stoppers", Takes.SUIT, True),
    "actions": ("actions", Takes.NOTHING, False),
    "level": ("level", Takes.NOTHING, False),
    "opened": ("opened", Takes.NOTHING, True),
    "passed": ("passed", Takes.NOTHING, True),
    "passed_hand": ("passed_hand", Takes.NOTHING, True),
    "invited": ("invited", Takes.NOTHING, True),
    "signed_off": ("signed_off", Takes.NOTHING, True),
    "artificial": ("artificial", Takes.NOTHING, True),
    "off_table": ("off_table", Takes.NOTHING, True),
    "bid": ("strains_bid", Takes.STRAIN, True),
    "showed": ("strains_shown", Takes.STRAIN, True),
    "just_bid": ("strain_just_bid", Takes.STRAIN, True),
    "called": ("call", Takes.CALL, True),
    "said": ("rule_ids", Takes.RULE, True),
    "has_said": ("all_rule_ids", Takes.RULE, True),
}
# The same for attributes of the `Situation` itself.
_OF_THE_AUCTION = {
    "we.vulnerable": ("we_vulnerable", Takes.NOTHING, True),
    "they.vulnerable": ("they_vulnerable", Takes.NOTHING, True),
    "contract.level": ("level", Takes.NOTHING, False),
    "contract.strain": ("strain", Takes.STRAIN, True),
    "contract.ours": ("ours", Takes.NOTHING, True),
    "contract.theirs": ("theirs", Takes.NOTHING, True),
    "contract.game": ("game", Takes.NOTHING, True),
    "contract.doubled": ("doubled", Takes.NOTHING, True),
    "position": ("position", Takes.NOTHING, False),
    "contested": ("contested", Takes.NOTHING, True),
    "balancing": ("balancing", Takes.NOTHING, True),
    "forced": ("forced", Takes.NOTHING, True),
    "game_forced": ("game_forced", Takes.NOTHING, True),
    "agreed": ("agreed", Takes.SUIT, True),
}

WORDS: dict[str, Word] = {
    **{
        f"{seat}.{name}": _word(f"{seat}.{path}", takes, yes_or_no)
        for seat in ("me", "partner", "lho", "rho")
        for name, (path, takes, yes_or_no) in _OF_A_SEAT.items()
    },
    **{name: _word(*entry) for name, entry in _OF_THE_AUCTION.items()},
    "cheapest": Word(
        Takes.STRAIN, False, lambda strain: lambda at: cheapest_level(at.last_bid, strain)
    ),
}
