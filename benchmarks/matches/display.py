"""Single boards in print: the hands, the auctions, and what each bidder meant."""

import pybridgecore as pb

from .figures import first_changes
from .kinds import kind_of
from .rooms import written


class Display:
    """``epbot`` and ``ours`` give their readings of the calls; either may be None."""

    def __init__(self, epbot, ours):
        self._epbot, self._ours = epbot, ours

    def board(self, result, rooms=None):
        """Print a board, going through the calls of ``rooms``, or else of both rooms."""
        self._heading(result, f"{result.imps:+} IMPs, {kind_of(result)}")
        for room in result.rooms:
            self._room(f"We sit {room.ours}", room, f", {result.gain(room):+} IMPs on their own")
            if rooms is None or room in rooms:
                self._calls(room, result.departure(room))
        self._room("Their own auction", result.reference)
        # Only the call at which we left it, since the rooms show the rest.
        meanings = self._epbot and list(
            self._epbot.meanings(result.board, result.reference.auction)
        )
        for index in sorted({result.departure(room) for room in result.rooms} - {None}):
            meaning = meanings[index] if meanings else result.reference.rules[index]
            print(f"  * {_call(result.reference, index)} {meaning}")

    def change(self, now, before):
        self._heading(now, f"{before.imps:+} IMPs then, {now.imps:+} now")
        for room, old, index in first_changes(now, before):
            self._room(f"Then, sitting {old.ours}", old)
            print(f"  * {_call(old, index)} {old.rules[index]}")
            self._room("Now", room)
            self._calls(room, index)

    def _heading(self, result, outcome):
        board = result.board
        print(f"\nBoard {board.number}, dealer {board.dealer}, vul. {board.vulnerable}: {outcome}")
        for seat in (pb.Seat.NORTH, pb.Seat.SOUTH, pb.Seat.EAST, pb.Seat.WEST):
            row = board.table[5 * seat.index :][:5]
            tricks = " ".join(f"{strain}{n:<2}" for strain, n in zip(pb.Strain, row, strict=True))
            print(f"  {seat} {board.deal[seat]} {board.deal[seat].hcp:2} HCP   {tricks}".rstrip())

    def _room(self, title, room, remark=""):
        calls, outcome = written(room.auction.calls), "passed out"
        if room.contract:
            outcome = f"{room.contract}, {room.board.tricks(room.contract)} tricks"
        print(f"{title}: {calls} = {outcome}{f', {room.score:+}' if room.ours else ''}{remark}")

    def _calls(self, room, marked):
        board, auction = room.board, room.auction
        theirs = self._epbot and list(self._epbot.meanings(board, auction))
        ours = self._ours and self._ours.meanings(board, auction, room.side)
        for index, call in enumerate(auction.calls):
            own, passed = room.is_ours(index), call == pb.Call.PASS
            if passed and not own and index != marked:
                continue
            notes = [room.rules[index]]
            if theirs and not (passed and own):
                notes.append(f"EPBot{' reads' if own else ''}: {theirs[index]}")
            if ours and not own and not passed:
                notes.append(f"we read: {ours[index]}")
            mark = "*" if index == marked else " "
            print(f"  {mark} {_call(room, index)} {' | '.join(filter(None, notes))}")


def _call(room, index):
    return f"{room.auction.seat_of(index)} {written([room.auction.calls[index]]):3}"
