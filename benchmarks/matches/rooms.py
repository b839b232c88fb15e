"""A board of a finished match: its two rooms, and the opponents' own auction to compare with."""

from functools import cached_property

import pybridgecore as pb
from pybridgecore.players import Computer
from pybridgecore.scoring import imps

from .teams import ALONE, PAIRS, Opposite

ABSURD_TRUMPS = 5


def written(calls):
    return " ".join(map(str, calls)).replace("Pass", "P")


class Room:
    """An auction between two bidders, of which ours held the ``seats`` named."""

    def __init__(self, board, auction, seats, ours, theirs):
        self.board, self.auction, self.contract = board, auction, auction.contract
        self.seats, self.ours, self.theirs = seats, ours, theirs

    @property
    def side(self):
        return pb.Seat.parse(self.seats[0]).side

    @property
    def score(self):
        return self.board.score(self.contract, self.side)

    @property
    def we_declare(self):
        return self.contract is not None and self.contract.declarer.side is self.side

    @property
    def is_absurd(self):
        trumps = self.board.trumps(self.contract)
        return trumps is not None and trumps <= ABSURD_TRUMPS

    @property
    def systems(self):
        """What each side declares. With no seat of ours, their bidder still expects our system."""
        if not self.seats:
            return dict.fromkeys(pb.Side, self.ours.system)
        return {self.side: self.ours.system, self.side.opponents: self.theirs.system}

    def is_ours(self, index):
        return str(self.auction.seat_of(index)) in self.seats

    def before(self, index):
        return pb.Auction(self.auction.calls[:index], dealer=self.auction.dealer)

    def rule(self, index):
        """The rule behind a call. A level that leaves its table names the rule that it left."""
        bidder = self.ours if self.is_ours(index) else self.theirs
        so_far = self.board.after(self.before(index))
        view = pb.View.of(so_far, self.auction.seat_of(index), system=self.systems)
        if not isinstance(bidder, Computer):
            return bidder.rule(view)
        made = pb.computer("standard", system=bidder.system, seed=0).suggest_call(view)
        left = made.call != self.auction.calls[index]
        return f"{bidder.level}/{made.rule}" if left else made.rule


class Result:
    """A `lab.BoardResult`, with its solved board and the two bidders that bid it."""

    def __init__(self, board, played, seating, ours, theirs):
        self.board, self.imps, self.seating = board, played.imps, seating
        self.rooms = [
            Room(board, auction, seats, ours, theirs)
            for auction, seats in zip(played.auctions, seating, strict=True)
        ]

    @cached_property
    def reference(self):
        """The room in which the opponents' bidder holds all four seats."""
        ours, theirs = self.rooms[0].ours, self.rooms[0].theirs
        auction = self.board.bid(dict.fromkeys(pb.Side, theirs), declared=ours.system)
        return Room(self.board, auction, "", ours, theirs)

    def departure(self, room):
        """The index of our first call that the opponents' bidder would not make, if any."""
        return parting(room.auction, self.reference.auction)

    def gain(self, room):
        """Our IMPs in one room against the reference, which the other room cannot disturb."""
        return imps(room.score - self.board.score(self.reference.contract, room.side))


def results_of(match, boards, first, second):
    """The boards of a `lab.MatchResult`, ready to be read."""
    seating, ours = (ALONE, first.ours) if isinstance(first, Opposite) else (PAIRS, first)
    numbered = {board.number: board for board in boards}
    return [Result(numbered[each.number], each, seating, ours, second) for each in match.boards]


def parting(auction, other):
    pairs = enumerate(zip(auction.calls, other.calls, strict=False))
    return next((index for index, (call, rival) in pairs if call != rival), None)
