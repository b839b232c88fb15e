"""Single boards in print: the hands, the auctions, and what each bidder meant."""

import pybridgecore as pb

from .earlier import first_changes
from .epbot import EPBot
from .kinds import kind_of
from .rooms import written


def print_board(result, rooms=None):
    """Print a board, going through the calls of ``rooms``, or else of both rooms."""
    _print_heading(result.board, f"{result.imps:+} IMPs, {kind_of(result)}")
    for room in result.rooms:
        _print_room(f"We sit {room.seats}", room, f", {result.gain(room):+} IMPs on their own")
        if rooms is None or room in rooms:
            _print_calls(room, result.departure(room))
    reference = result.reference
    _print_room("Their own auction", reference)
    # Only the call at which we left it, since the rooms show the rest.
    meanings = _to_epbot(reference)
    for index in sorted({result.departure(room) for room in result.rooms} - {None}):
        meaning = meanings[index] if meanings else reference.rule(index)
        print(f"  * {_call(reference, index)} {meaning}")


def print_change(now, before):
    _print_heading(now.board, f"{before.imps:+} IMPs then, {now.imps:+} now")
    for room, old, index in first_changes(now, before):
        _print_room(f"Then, sitting {old.seats}", old)
        print(f"  * {_call(old, index)} {old.rule(index)}")
        _print_room("Now", room)
        _print_calls(room, index)


def _print_heading(board, outcome):
    print(f"\nBoard {board.number}, dealer {board.dealer}, vul. {board.vulnerable}: {outcome}")
    for seat in (pb.Seat.NORTH, pb.Seat.SOUTH, pb.Seat.EAST, pb.Seat.WEST):
        row = zip(pb.Strain, board.tricks_of(seat), strict=True)
        tricks = " ".join(f"{strain}{count:<2}" for strain, count in row)
        print(f"  {seat} {board.deal[seat]} {board.deal[seat].hcp:2} HCP   {tricks}".rstrip())


def _print_room(title, room, remark=""):
    calls, outcome = written(room.auction.calls), "passed out"
    if room.contract:
        outcome = f"{room.contract}, {room.board.tricks(room.contract)} tricks"
    print(f"{title}: {calls} = {outcome}{f', {room.score:+}' if room.seats else ''}{remark}")


def _print_calls(room, marked):
    theirs = _to_epbot(room)
    ours = pb.explain(room.auction, vulnerable=room.board.vulnerable, system=room.systems)
    for index, call in enumerate(room.auction.calls):
        own, passed = room.is_ours(index), call == pb.Call.PASS
        if passed and not own and index != marked:
            continue
        notes = [room.rule(index)]
        if theirs and not (passed and own):
            notes.append(f"EPBot{' reads' if own else ''}: {theirs[index]}")
        if not own and not passed:
            notes.append(f"we read: {ours[index].text}")
        mark = "*" if index == marked else " "
        print(f"  {mark} {_call(room, index)} {' | '.join(filter(None, notes))}")


def _to_epbot(room):
    """What each call means to EPBot, if it played."""
    return isinstance(room.theirs, EPBot) and list(room.theirs.meanings(room.board, room.auction))


def _call(room, index):
    return f"{room.auction.seat_of(index)} {written([room.auction.calls[index]]):3}"
