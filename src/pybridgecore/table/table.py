"""The facade that an app talks to."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Self

from pybridgecore.bidding import Explanation, Systems, explain
from pybridgecore.errors import IllegalCallError, IllegalCardError, InputError, StateError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Call, Card, Seat
from pybridgecore.game.arguments import look_up, true_or_false
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.players import Answer, Computer, View, ask
from pybridgecore.scoring import Sheet
from pybridgecore.table.claims import rest_is_sure
from pybridgecore.table.concessions import unlosable_tricks
from pybridgecore.table.events import Subscribers, events_between
from pybridgecore.table.match import SHEETS, Match
from pybridgecore.table.notices import Aid, Assist, Event, Failure, Phase
from pybridgecore.table.seating import Players, Seating, Suggestion, agreed_systems, guests_by_seat
from pybridgecore.table.state import State
from pybridgecore.table.supply import DealSource, Supply
from pybridgecore.table.worker import Thought

_log = logging.getLogger(__name__)


class Table:
    """A rubber or a Chicago between any mix of people and computers.

    Use a table from one thread: only that thread changes it or hears its events. An action that
    is refused raises a :class:`BridgeError` and changes nothing.

    :param scoring: ``rubber`` or ``chicago``.
    :param level: of every computer that ``players`` does not name.
    :param humans: the seats that people play.
    :param practice: allows Undo, if there is one person.
    :param seed: decides the deals and the computers' choices.
    :param system: one for both sides, or ``{"NS": a, "EW": b}``.
    :param samples: the effort of Expert or Master.
    :param players: your own players by seat. Each one's system becomes its side's.
    :param deals: cards to use in place of shuffling. The sheet decides dealer and vulnerability.
    :param play_for_declarer: a person who is dummy plays both hands for a computer declarer.
    """

    def __init__(
        self,
        *,
        scoring: str = "rubber",
        level: str = "standard",
        humans: Iterable[Seat | str] | Seat = (),
        practice: bool = False,
        seed: int | None = None,
        system: Systems = "standard",
        samples: int | None = None,
        players: Players | None = None,
        first_dealer: Seat | str = Seat.NORTH,
        deals: DealSource | None = None,
        play_for_declarer: bool = False,
    ) -> None:
        sheet = look_up(SHEETS, scoring, "a form of scoring", "write rubber or chicago")
        guests = guests_by_seat(players)
        seating = Seating.arrange(
            seed=seed_or_random(seed),
            humans=humans,
            players=guests,
            level=level,
            samples=samples,
            systems=agreed_systems(system, guests),
            practice=practice,
            play_for_declarer=play_for_declarer,
        )
        blank = sheet(first_dealer=first_dealer)
        supply = Supply(seating.seed, deals)
        self._open(State(seating, Match.begun(blank, supply.deal(1))), supply)
        if seating.practice and len(seating.humans) > 1:
            warnings.warn("Undo is off: practice=True allows it only with one person", stacklevel=2)

    def _open(self, state: State, supply: Supply) -> None:
        self._state = state
        self._supply = supply
        self._subscribers = Subscribers()
        self._answer: Thought[Answer] | None = None
        self._advice: Thought[Suggestion] | None = None

    # What stands at the table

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
        """The finished deals, with each call's meaning as a note."""
        return tuple(map(self._state.recorded, self._state.match.finished))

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
        """
        return tuple(map(self._state.told, self._state.failures))

    def view(self, seat: Seat | str) -> View:
        """What the seat may see. A dummy who plays for declarer gets declarer's view."""
        return self._state.view(Seat.parse(seat))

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

    # People's actions

    def call(self, call: Call | str, *, seat: Seat | str | None = None) -> None:
        """Make a person's call. With ``seat``, refuse it unless that seat is the actor."""
        state = self._state
        state.person_to_act(_seat_or_none(seat), IllegalCallError)
        self._become(state.moved(state.match.after_calls(Call.parse(call)), own_call=True))

    def play(self, card: Card | str, *, seat: Seat | str | None = None) -> None:
        """Play a person's card. With ``seat``, refuse it unless that seat is the actor."""
        state = self._state
        state.person_to_act(_seat_or_none(seat), IllegalCardError)
        self._become(state.moved(state.match.after_cards(Card.parse(card))))

    def claim(self, *, seat: Seat | str | None = None) -> None:
        """Claim all the remaining tricks for a person, as sure winners.

        Only the claimer's view is consulted. If some layout that it allows would lose a trick,
        this raises :class:`StateError` and play goes on.
        """
        state = self._state
        claimer = state.claimer(_seat_or_none(seat), "claim")
        if not rest_is_sure(state.view(claimer)):
            raise StateError("the claim does not stand: the rest are not sure winners, so play on")
        self._become(state.moved(state.match.with_rest_to(claimer.side)))

    def concede(self, *, seat: Seat | str | None = None) -> None:
        """Give the unfinished tricks to a person's opponents, but for any that cannot be lost."""
        state = self._state
        loser = state.claimer(_seat_or_none(seat), "concede")
        kept = unlosable_tricks(state.match.board, loser.side)
        self._become(state.moved(state.match.with_rest_to(loser.side.opponents, but=kept)))

    # Help, all of which marks the match assisted

    def hint(self, *, seat: Seat | str | None = None) -> Suggestion:
        """A call or card, with its reason, for the person who is to act."""
        actor = self._state.person_to_act(_seat_or_none(seat), StateError)
        suggestion = self._advice_for(actor).result()
        self._become(self._state.assisted("hint", actor))
        return suggestion

    def assist(
        self,
        seat: Seat | str,
        *,
        suggested_calls: bool | None = None,
        guided_play: bool | None = None,
    ) -> None:
        """Switch a person's automatic :attr:`suggestion` on or off, for calls and for cards."""
        state = self._state
        switches: dict[Aid, bool | None] = {
            "suggested calls": suggested_calls,
            "guided play": guided_play,
        }
        if suggested_calls is None and guided_play is None:
            raise InputError("say which help to switch: suggested_calls= or guided_play=")
        for kind, on in switches.items():
            if on is not None:
                state = state.switched(kind, Seat.parse(seat), true_or_false(on, kind))
        self._become(state)

    @property
    def suggestion(self) -> Suggestion | None:
        """The call or card suggested to the actor, if :meth:`assist` has switched that on."""
        guided = self._guided()
        return None if guided is None else self._advice_for(guided).result()

    def takeover(self, seat: Seat | str) -> None:
        """Have the computer play a person's seat until :meth:`hand_back`."""
        self._become(self._state.switched("takeover", Seat.parse(seat), True))

    def hand_back(self, seat: Seat | str) -> None:
        """Give a seat back to its person."""
        self._become(self._state.switched("takeover", Seat.parse(seat), False))

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` would be allowed now."""
        return self._state.undo_fault is None

    def undo(self) -> None:
        """Take back the person's call, in practice, while it is still the latest action."""
        state = self._state
        if (fault := state.undo_fault) is not None:
            raise StateError(fault)
        self._become(state.assisted("undo", self.humans[0]).moved(state.match.without_last_call()))

    # The computers

    def think(self) -> Future[None]:
        """Start the computer's decision in the background, and return at once.

        The future is done when :meth:`step` (or :attr:`suggestion`) will not wait. It can be
        polled, or awaited through :func:`asyncio.wrap_future`, and reveals nothing.
        """
        if (actor := self._computer_to_act()) is not None:
            return self._answer_of(actor).start()
        if (guided := self._guided()) is not None:
            return self._advice_for(guided).start()
        done: Future[None] = Future()
        done.set_result(None)
        return done

    def step(self) -> Call | Card:
        """Make one computer's call or card, and return it."""
        actor, state = self._computer_to_act(), self._state
        if actor is None:
            person = state.person_to_act(None, StateError)
            raise StateError(f"no computer is to act: it is {person.full_name}'s turn")
        answer = self._answer_of(actor).result()
        if answer.failure is not None:
            state = state.failed(actor, answer.failure)
        if isinstance(answer.choice, Call):
            self._become(state.moved(state.match.after_calls(answer.choice)))
        else:
            self._become(state.moved(state.match.after_cards(answer.choice)))
        return answer.choice

    def advance(self) -> None:
        """Step until a person must act or the deal is over."""
        while self._computer_to_act() is not None:
            self.step()

    # The match

    def next_deal(self) -> None:
        """Deal again, once a deal is over and the match is not."""
        state = self._state
        state.match.require(Phase.DEAL_OVER, "deal")
        deal = self._supply.deal(len(state.match.boards) + 1)
        self._become(state.moved(state.match.dealt(deal)))

    def play_match(self) -> Sheet:
        """Let the computers finish the match, and return its score sheet."""
        for seat in filter(self._state.is_person, Seat):
            raise StateError(f"play_match needs four computers, but a person is {seat.full_name}")
        self.advance()
        while self.phase is Phase.DEAL_OVER:
            self.next_deal()
            self.advance()
        return self.score

    def abandon(self) -> None:
        """End the match now, scoring a rubber as unfinished. A deal in progress does not count."""
        self._become(self._state.moved(self._state.match.abandoned()))

    def save(self, path: FilePath) -> None:
        """Write the match as JSON, replacing the file whole or not at all.

        The file holds all four hands and the seed, so keep it from the players.
        """
        from pybridgecore.table.saving import save

        save(path, self._state, self._supply)

    @classmethod
    def load(cls, path: FilePath, *, players: Players | None = None) -> Self:
        """Resume a saved match. Give ``players`` again for any that are not the library's own."""
        from pybridgecore.table.saving import load

        table = cls.__new__(cls)
        table._open(*load(path, guests_by_seat(players)))
        return table

    def close(self) -> None:
        """Drop any background thinking. The table can still be read and saved."""
        for thought in (self._answer, self._advice):
            if thought is not None:
                thought.drop()
        self._answer = self._advice = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table: deal {self._state.match.board.number}, {self.phase}>"

    def _become(self, state: State) -> None:
        before = self._state
        if state.match is not before.match or state.actor is not before.actor:
            self.close()
        self._state = state
        _log_failures(before, state)
        self._subscribers.tell(events_between(before, state))

    def _person_view(self) -> View | None:
        actor = self.actor
        return self.view(actor) if actor and self._state.is_person(actor) else None

    def _computer_to_act(self) -> Seat | None:
        actor = self.actor
        return None if self._state.is_person(actor) else actor

    def _guided(self) -> Seat | None:
        actor, state = self.actor, self._state
        aid = "suggested calls" if self.phase is Phase.AUCTION else "guided play"
        return actor if state.is_person(actor) and (aid, actor) in state.aids else None

    def _answer_of(self, actor: Seat) -> Thought[Answer]:
        if self._answer is None:
            player = self._state.seating.player(actor)
            self._answer = Thought(
                partial(ask, player, self.view(actor)), may_hang=type(player) is not Computer
            )
        return self._answer

    def _advice_for(self, actor: Seat) -> Thought[Suggestion]:
        if self._advice is None:
            self._advice = Thought(partial(self._state.seating.advice, self.view(actor)))
        return self._advice


def _log_failures(before: State, after: State) -> None:
    """Tell of a new failure at once, and again in full when its deal ends."""
    if after.failures and before.match.turn is not None:
        ended = after.match.turn is None
        fresh = after.failures[len(before.failures) :]
        for failure in filter(before.is_secret, after.failures if ended else fresh):
            seat, cause = failure.seat.full_name, after.told(failure).cause
            _log.warning("%s failed, so Standard chose: %s", seat, cause)


def _seat_or_none(seat: Seat | str | None) -> Seat | None:
    return None if seat is None else Seat.parse(seat)
