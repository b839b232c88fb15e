"""Two bidders' match on solved deals, as `lab` plays it."""

import math

import pybridgecore as pb
from benchmarks.options import load_system
from pybridgecore import lab
from pybridgecore.players import Computer, seated

# Our team is North-South in the first room and East-West in the second.
PAIRS, ALONE = ("NS", "EW"), ("N", "E")


def our_bidder(system, level, seed):
    return pb.computer(level, system=load_system(system), seed=seed, threads=1)


def name_of(bidder):
    if not isinstance(bidder, Computer):
        return bidder.name
    return bidder.system.name + ("" if bidder.level == "standard" else f" ({bidder.level})")


class Opposite:
    """A side with our bidder in North's or East's seat, and theirs as its partner."""

    def __init__(self, ours, theirs):
        self.ours, self.theirs, self.system = ours, theirs, ours.system
        self.name = f"{name_of(ours)} opposite {name_of(theirs)}"
        self._seated = seated(ours), seated(theirs)

    def choose_call(self, view):
        ours, theirs = self._seated
        return (ours if str(view.seat) in ALONE else theirs).choose(view)


def match(first, second, boards, *, workers=1, checkpoint=None):
    """The `lab.MatchResult` of solved boards, scored by their trick tables."""
    names = name_of(first), name_of(second)
    solved = lab.Dataset.of(
        [board.unbid for board in boards],
        [[board.tricks_of(seat) for seat in pb.Seat] for board in boards],
    )
    return lab.match(
        first,
        second,
        boards=solved,
        play="double-dummy",
        names=names if names[0] != names[1] else (names[0], "itself"),
        seed=0,  # The boards are given, and each computer has its own.
        workers=workers,
        checkpoint=checkpoint,
        timeout=math.inf,  # With a limit, every call would be handed to another thread.
    )


def add_arguments(parser):
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="keep the boards; the same command resumes from it"
    )
