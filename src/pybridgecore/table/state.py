"""Everything about a table that changes, as one value, so that an action happens whole or not."""

from __future__ import annotations

from itertools import takewhile

import attrs

from pybridgecore.bidding import systems_by_side
from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Board, Call, Card, Contract, Seat
from pybridgecore.plain.words import Aid, AssistKind
from pybridgecore.players import View, discreet, view_of
from pybridgecore.table.match import Match
from pybridgecore.table.notices import Assist, Failure, Phase
from pybridgecore.table.seating import Seating


@attrs.frozen
class State:
    """A match, who is playing it just now, and the record of help and of failures."""

    seating: Seating
    match: Match
    aids: frozenset[tuple[Aid, Seat]] = frozenset()
    """The standing kinds of help now switched on."""
    assists: tuple[Assist, ...] = ()
    failures: tuple[Failure, ...] = ()
    own_call_last: bool = False
    """Whether the latest action was a call that a person made."""
    taken_over: tuple[tuple[int, int], ...] = ()
    """The `Match.moment` of each call and card that a computer chose for a person."""

    def is_person(self, seat: Seat | None) -> bool:
        """Whether a person now makes this seat's decisions."""
        return seat in self.seating.humans and ("takeover", seat) not in self.aids

    def chooser(self, seat: Seat) -> Seat:
        """Who chooses this seat's calls or cards."""
        return self.chooser_in(self.match.board.contract, seat)

    def chooser_in(self, contract: Contract | None, seat: Seat) -> Seat:
        """The same in any contract, or with None in the auction."""
        if contract is None or seat.side is not contract.declarer.side:
            return seat
        stands_in = self.seating.play_for_declarer and self.is_person(contract.dummy)
        if stands_in and not self.is_person(contract.declarer):
            return contract.dummy
        return contract.declarer

    @property
    def actor(self) -> Seat | None:
        turn = self.match.turn
        return None if turn is None else self.chooser(turn)

    @property
    def computer_to_act(self) -> Seat | None:
        """The actor, if that is a computer."""
        actor = self.actor
        return None if self.is_person(actor) else actor

    @property
    def guided(self) -> Seat | None:
        """The actor, if that is a person who has asked for a suggestion at such a turn."""
        actor = self.actor
        aid = "suggested calls" if self.match.phase is Phase.AUCTION else "guided play"
        return actor if self.is_person(actor) and (aid, actor) in self.aids else None

    @property
    def hinted(self) -> Seat | None:
        """The actor, if that is a person who has had a hint for this very turn."""
        actor = self.actor
        if actor is None or not self.is_person(actor):
            return None
        # Going back dates later hints from here, though they were for other turns.
        this_try = takewhile(lambda used: used.kind != "replay", reversed(self.assists))
        return actor if Assist("hint", actor, *self.match.moment) in this_try else None

    def view(self, seat: Seat) -> View:
        board = self.match.board
        # Not before the lead: the last call can still be undone until then.
        if board.contract and board.played and seat is self.chooser(board.contract.declarer):
            seat = board.contract.declarer
        systems = systems_by_side(self.seating.systems)
        view = view_of(self.match.current, seat, systems, self.match.sheet)
        if self.match.sheet.abandoned:
            return attrs.evolve(view, turn=None, legal_calls=(), legal_cards=())
        return view

    def person_to_act(self, seat: Seat | str | None, error: type[Exception]) -> Seat:
        """The actor, who must be a person, and ``seat`` if that is given."""
        actor, seat = self.actor, _seat_or_none(seat)
        if actor is None:
            raise error(f"nobody is to act: the {str(self.match.phase).replace(' ', ' is ')}")
        if seat not in (None, actor):
            raise error(f"it is {actor.full_name}'s turn to choose, not {seat.full_name}'s")
        if not self.is_person(actor):
            raise error(f"it is {actor.full_name}'s turn, and a computer plays that seat")
        return actor

    def may_claim(self, seat: Seat) -> bool:
        """Whether the seat's person is now declaring or defending."""
        is_playing = self.match.phase is Phase.PLAY
        return is_playing and self.is_person(seat) and self.chooser(seat) is seat

    def claimer(self, seat: Seat | str | None, action: str) -> Seat:
        """The person who claims or concedes: ``seat``, else the actor, else the only one able."""
        seat = _seat_or_none(seat)
        self.match.require(Phase.PLAY, action)
        able = list(filter(self.may_claim, Seat))
        if seat is None and len(able) > 1 and self.actor not in able:
            raise InputError(f"several people could {action}: say which with seat=")
        claimer = seat or (self.actor if self.actor in able else next(iter(able), None))
        if claimer is None or claimer not in able:
            raise StateError(f"only a person who is declaring or defending can {action}")
        return claimer

    @property
    def undo_fault(self) -> str | None:
        """Why Undo is not allowed now; None if it is."""
        if not self.seating.practice or len(self.seating.humans) != 1:
            return "Undo exists only in practice with one person"
        if self.match.turn is None:
            return "Undo is not possible once the deal is over"
        if self.match.board.played:
            return "Undo is blocked once the opening lead has shown dummy"
        if not self.own_call_last:
            return "Undo takes back only your own call, before another seat acts"
        return None

    def moved(self, match: Match, *, own_call: bool = False) -> State:
        return attrs.evolve(self, match=match, own_call_last=own_call)

    def moved_by_computer(self, choice: Call | Card) -> State:
        match, state = self.match, self
        if self.unaided().computer_to_act is None:
            state = attrs.evolve(self, taken_over=(*self.taken_over, match.moment))
        if isinstance(choice, Call):
            return state.moved(match.after_calls(choice))
        return state.moved(match.after_cards(choice))

    def unaided(self) -> State:
        return attrs.evolve(self, aids=frozenset())

    def assisted(self, kind: AssistKind, seat: Seat) -> State:
        return attrs.evolve(self, assists=(*self.assists, Assist(kind, seat, *self.match.moment)))

    def gone_back(self, earlier: Board) -> State:
        """With the deal in progress as it stood earlier, and the people in their seats again.

        Help used since then stays on record, but is dated from there.
        """
        match = self.match.gone_back(earlier)
        deal, action = now = match.moment
        return State(
            self.seating,
            match,
            aids=frozenset(aid for aid in self.aids if aid[0] != "takeover"),
            assists=tuple(
                attrs.evolve(used, action=min(used.action, action)) if used.deal == deal else used
                for used in self.assists
            ),
            failures=tuple(each for each in self.failures if (each.deal, each.action) < now),
            taken_over=tuple(each for each in self.taken_over if each < now),
        )

    def tried_again(self) -> State:
        """With a replay on record for each person who is playing."""
        state = self
        for seat in filter(self.is_person, Seat):
            state = state.assisted("replay", seat)
        return state

    def failed(self, seat: Seat, cause: str) -> State:
        failure = Failure(cause, seat, *self.match.moment)
        return attrs.evolve(self, failures=(*self.failures, failure))

    def is_secret(self, failure: Failure) -> bool:
        """Whether the failure's deal is still going on, so that its cause could show a card."""
        return failure.deal == len(self.match.boards) and self.match.turn is not None

    def redacted(self, failure: Failure) -> Failure:
        """The failure as every seat may know it now."""
        if not self.is_secret(failure):
            return failure
        return attrs.evolve(failure, cause=f"{discreet(failure.cause)} (details after the deal)")

    def switched(self, kind: Aid, seat: Seat, on: bool) -> State:
        """With a standing kind of help on or off. Switching it on is what marks the match."""
        if seat not in self.seating.humans:
            raise InputError(f"{seat.full_name} is a computer's seat; {kind} is for people")
        if not on:
            return attrs.evolve(self, aids=self.aids - {(kind, seat)})
        if self.match.phase is Phase.MATCH_OVER:
            raise StateError(f"cannot start {kind}: the match is over")
        if (kind, seat) in self.aids:
            return self
        return attrs.evolve(self.assisted(kind, seat), aids=self.aids | {(kind, seat)})


def _seat_or_none(seat: Seat | str | None) -> Seat | None:
    return None if seat is None else Seat.parse(seat)
