"""Names for kinds of board, and for the point at which our bidding took its own course."""

from typing import NamedTuple

import pybridgecore as pb

from .rooms import Result, Room, written

_GAME_LEVELS = {"C": 5, "D": 5, "H": 4, "S": 4, "NT": 3}


def kind_of(result):
    rooms = [room for room in result.rooms if room.contract]
    if not rooms:
        return "passed out"
    if doubled := {room.we_declare for room in rooms if room.contract.doubled}:
        return "doubled: " + (
            "both" if len(doubled) > 1 else "ours" if True in doubled else "theirs"
        )
    contracts = [room.contract for room in rooms]
    if any(contract.level >= 6 for contract in contracts):
        height = "slam"
    elif any(contract.level >= _GAME_LEVELS[str(contract.strain)] for contract in contracts):
        height = "game"
    else:
        height = "partscore"
    contested = any(len({seat.side for seat in _actors(room.auction)}) > 1 for room in rooms)
    return f"{'contested' if contested else 'uncontested'} {height}"


def position_of(auction):
    """The role of the seat to call, and how many turns it has had in that role."""
    seat, actors = auction.turn, _actors(auction)
    if not actors:
        return "opening"
    opening = next(index for index, call in enumerate(auction.calls) if call.is_bid)
    if seat.side is actors[0].side:
        role, start = "opener" if seat is actors[0] else "responder", opening
        setting = ", contested" if any(actor.side is not seat.side for actor in actors) else ""
    else:
        start = next(
            (
                index
                for index, call in enumerate(auction.calls)
                if call != pb.Call.PASS and auction.seat_of(index).side is seat.side
            ),
            None,
        )
        if start is None:
            if auction.calls[-2:] == (pb.Call.PASS,) * 2:
                return "balancing"
            return "overcall" if len(auction.calls) == opening + 1 else "late overcall"
        role, setting = "overcaller" if auction.seat_of(start) is seat else "advancer", ""
    turn = (len(auction.calls) - start) // 4 + 1
    return f"{role}'s call {turn if turn < 4 else '4+'}{setting}"


class Departure(NamedTuple):
    """Our first call in a room that the opponents' bidder would not have made."""

    result: Result
    room: Room
    index: int

    @property
    def imps(self):
        return self.result.gain(self.room)

    @property
    def rule(self):
        return self.room.rule(self.index)

    @property
    def position(self):
        return position_of(self.room.before(self.index))

    @property
    def auction(self):
        """The calls before it, from the opening bid."""
        return written(self.room.auction.calls[: self.index]).lstrip("P ")

    @property
    def calls(self):
        ours, other = (
            room.auction.calls[self.index] for room in (self.room, self.result.reference)
        )
        return f"{written([ours])} for {written([other])}"


def departures(result):
    indexes = ((room, result.departure(room)) for room in result.rooms)
    return [Departure(result, room, index) for room, index in indexes if index is not None]


def _actors(auction):
    """The seats that did not pass, in order."""
    return [auction.seat_of(i) for i, call in enumerate(auction.calls) if call != pb.Call.PASS]
