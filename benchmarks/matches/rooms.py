"""One board of a match: its two rooms, and the opponents' own auction to compare them with."""

from functools import cached_property

import pybridgecore as pb
from pybridgecore.scoring import imps

ABSURD_TRUMPS = 5
# Our team is North-South in the first room and East-West in the second.
PAIRS, ALONE = ("NS", "EW"), ("N", "E")


def written(calls):
    return " ".join(map(str, calls)).replace("Pass", "P")


class Room:
    """An auction, with the rule behind each call. ``ours`` names the seats that our bidder held."""

    def __init__(self, board, ours, auction, rules):
        self.board, self.ours, self.auction, self.rules = board, ours, auction, rules
        self.contract = auction.contract

    @property
    def side(self):
        return pb.Seat.parse(self.ours[0]).side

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

    def is_ours(self, index):
        return str(self.auction.seat_of(index)) in self.ours


class Result:
    """``reference`` is the room in which the opponents' bidder holds all four seats."""

    def __init__(self, board, rooms, reference):
        self.board, self.rooms, self.reference = board, rooms, reference

    @cached_property
    def imps(self):
        return imps(sum(room.score for room in self.rooms))

    def departure(self, room):
        """The index of our first call that the opponents' bidder would not make, if any."""
        pairs = zip(room.auction.calls, self.reference.auction.calls, strict=False)
        return next((index for index, (ours, other) in enumerate(pairs) if ours != other), None)

    def gain(self, room):
        """Our IMPs in one room against the reference, which the other room cannot disturb."""
        return imps(room.score - self.board.score(self.reference.contract, room.side))


def play(board, ours, theirs, seating):
    """Bid a board in both rooms, with our bidder in the seats of `PAIRS` or `ALONE`."""
    answers = {}

    def bid(seats):
        auction, rules = pb.Auction(dealer=board.dealer), []
        while (seat := auction.turn) is not None:
            bidder = ours if str(seat) in seats else theirs
            try:
                if (answer := answers.get(question := (bidder, auction.calls))) is None:
                    call, rule = bidder.call(board, auction)
                    answer = answers[question] = auction.after(call), rule
            except Exception as error:
                error.add_note(f"{bidder.name} on board {board.number}, {board.deal}: {auction}")
                raise
            auction = answer[0]
            rules.append(answer[1])
        return Room(board, seats, auction, rules)

    return Result(board, [bid(seats) for seats in seating], bid(""))
