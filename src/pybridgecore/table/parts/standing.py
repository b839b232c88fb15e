"""What can be read of a table."""

from __future__ import annotations

from collections.abc import Callable

from pybridgecore.bidding import Explanation, explain
from pybridgecore.game import Board, Call, Card, Seat
from pybridgecore.plain import ScreenDict
from pybridgecore.players import View
from pybridgecore.scoring import Sheet
from pybridgecore.table.deals import Supply
from pybridgecore.table.events import Subscribers
from pybridgecore.table.notices import Assist, Event, Failure, Phase
from pybridgecore.table.records import finished_board
from pybridgecore.table.screens import screen_of
from pybridgecore.table.seating import Suggestion
from pybridgecore.table.state import State
from pybridgecore.table.thinking import Thinking


class Standing:
    """A table's state, and all that tells of it without changing it."""

    def _open(self, state: State, supply: Supply) -> None:
        self._state = state
        self._supply = supply
        self._subscribers = Subscribers()
        self._thinking = Thinking()

    @property
    def phase(self) -> Phase:
        """How far the deal or the match has got."""
        return self._state.match.phase

    @property
    def turn(self) -> Seat | None:
        """Whose call or card comes next; None between deals and after the match."""
        return self._state.match.turn

    @property
    def actor(self) -> Seat | None:
        """Who chooses the next call or card: declarer, when dummy is to play."""
        return self._state.actor

    @property
    def humans(self) -> tuple[Seat, ...]:
        """The people's seats, whether or not the computer has taken one over."""
        return tuple(seat for seat in Seat if seat in self._state.seating.humans)

    def name(self, seat: Seat | str) -> str:
        """What the seat's player is called: as in ``names``, or else ``Human`` or its level."""
        return self._state.seating.name(Seat.parse(seat))

    @property
    def practice(self) -> bool:
        """Whether this is a practice table."""
        return self._state.seating.practice

    @property
    def legal_calls(self) -> tuple[Call, ...]:
        """The calls open to the actor; empty unless that is a person."""
        view = self._person_view()
        return () if view is None else view.legal_calls

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards open to the actor; empty unless that is a person."""
        view = self._person_view()
        return () if view is None else view.legal_cards

    @property
    def score(self) -> Sheet:
        """The score sheet, up to the last finished deal."""
        return self._state.match.sheet

    @property
    def boards(self) -> tuple[Board, ...]:
        """The finished deals, with each call's meaning as a note.

        At duplicate they keep the notes that came with the starting position, and the tags that
        describe the deal, such as ``Event`` and ``OptimumScore``.
        """
        return tuple(finished_board(self._state, at) for at in range(len(self.score.results)))

    @property
    def assisted(self) -> bool:
        """Whether any help has been used. Once true, it stays so."""
        return bool(self._state.assists)

    @property
    def assists(self) -> tuple[Assist, ...]:
        """Each use of help, in order."""
        return self._state.assists

    def aids(self, seat: Seat | str) -> frozenset[str]:
        """Which of ``suggested calls``, ``guided play`` and ``takeover`` are on for the seat."""
        wanted = Seat.parse(seat)
        return frozenset(kind for kind, whose in self._state.aids if whose is wanted)

    @property
    def failures(self) -> tuple[Failure, ...]:
        """Each time that a computer failed and Standard chose for it.

        A cause may name a hidden card, so it gives only the kind of failure until its deal is over.

        ``SystemExit`` and ``CancelledError`` are failures; Ctrl-C and an exit from a signal handler
        are not.
        """
        return tuple(map(self._state.redacted, self._state.failures))

    def view(self, seat: Seat | str) -> View:
        """What the seat may see. A dummy who plays for declarer gets declarer's view."""
        return self._state.view(Seat.parse(seat))

    def screen(self, seat: Seat | str) -> ScreenDict:
        """All that the seat's screen needs, as plain data that is safe to send to it.

        It has the keys of the seat's view, and more. It waits for any :attr:`suggestion` that the
        seat is to get.
        """
        state, seat = self._state, Seat.parse(seat)
        is_advised = seat in (state.guided, state.hinted)
        advice = self._thinking.advice(state, seat).result() if is_advised else None
        return screen_of(state, seat, advice)

    @property
    def suggestion(self) -> Suggestion | None:
        """The call or card suggested to the actor, if :meth:`assist` has switched that on."""
        guided = self._state.guided
        return None if guided is None else self._thinking.advice(self._state, guided).result()

    def explain(self, call: Call | str) -> Explanation:
        """What a call would mean if it were made now. This is not assistance."""
        match = self._state.match.after_calls(Call.parse(call))
        systems = self._state.seating.systems
        return explain(match.auction, vulnerable=self.score.vulnerable, system=systems)[-1]

    def review(self) -> tuple[Explanation, ...]:
        """The meaning of each call of this deal so far. This is not assistance."""
        return self.view(Seat.NORTH).explanations

    def subscribe(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        """Have ``callback`` told of each event. Returns a function that unsubscribes it.

        An exception in a callback is logged, not raised.
        """
        return self._subscribers.add(callback)

    def _person_view(self) -> View | None:
        actor = self.actor
        return self.view(actor) if actor and self._state.is_person(actor) else None
