"""What the checker's jobs report, as rows of numbers."""

from __future__ import annotations

from typing import NamedTuple

from pybridgecore.bidding.auction.options import Option
from pybridgecore.bidding.language.calls import LAST_BID
from pybridgecore.kernels.records import Int8s, Int64s

# What a note says of its option, and what its two details are.
APPLIES = 0  # There is no option. The place of this rank applies.
LEGAL = 1
CHOSEN = 2  # Some hand reaches it.
RULED_OUT = 3  # No hand does, since none that made the earlier calls meets it,
RESERVED = 4  # or since this option has the call,
TAKEN = 5  # or since this option takes most of its hands.
STATUS_KEPT = 6
OVERRIDDEN = 7  # This option gives the call another status.
READ = 8  # Its sentence was read in this form; and whether the hands keep off one of its limits.
MISSTATED = 9  # The claim in this place is false of so many millionths of its hands.
FOLLOWED_UP = 10  # Its call is to be followed up; and whether the auction is contested.
PASSED_OVER = 11  # Its call is not followed up.
# Of partner's last call.
FORCE_PASSED = 12  # Some hands have no rule, and pass it.
ANSWERED = 13
IGNORED = 14
# Of the option that one hand chose. The first detail is partner's, or NOBODY.
PASSES_FORCE = 15
PASSES_ARTIFICIAL = 16
RAISES_ARTIFICIAL = 17
NO_RULE_FITS = 18

NOBODY = -1
MILLION = 1_000_000
FOLLOW_UPS_A_RULE = 2 * (LAST_BID + 1)


class Note(NamedTuple):
    """One thing that is found at a point. Options are given by their serial numbers."""

    kind: int
    option: int
    first: int
    second: int


def note(kind: int, option: Option) -> Note:
    """A note that has no details."""
    return Note(kind, option.serial, 0, 0)


class Settled(NamedTuple):
    """What the checker knows already, and needs no more notes of. Each array holds 1 or 0."""

    #: By the rank of a place.
    applies: Int8s
    #: By the number of a rule.
    legal: Int8s
    chosen: Int8s
    read_enough: Int8s
    passed_over_enough: Int8s
    #: By `follow_up_key`.
    followed_up: Int8s
    #: Forms that have been read, each at its remainder by the array's length.
    forms: Int64s


def follow_up_key(option: Option, contested: int) -> int:
    """One number for a rule, its call, and whether the opponents have acted."""
    return FOLLOW_UPS_A_RULE * option.number + 2 * option.call + contested
