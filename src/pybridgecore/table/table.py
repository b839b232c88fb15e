"""The facade that an app talks to."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from concurrent.futures import Future
from typing import Any, Self

from pybridgecore.bidding import Explanation, Systems, explain, systems_by_side
from pybridgecore.errors import IllegalCallError, IllegalCardError, InputError, StateError
from pybridgecore.files import FilePath
from pybridgecore.game import Board, Call, Card, Seat
from pybridgecore.game.arguments import true_or_false, whole_number
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.plain import TableDict
from pybridgecore.plain.words import Aid, Level, ScoringForm
from pybridgecore.players import View
from pybridgecore.players.cards.plans.plan import Plan, plan
from pybridgecore.players.position.sure_tricks import rest_is_sure
from pybridgecore.scoring import OtherResult, Sheet
from pybridgecore.table.boards import BoardSource, other_result
from pybridgecore.table.claims.concessions import unlosable_tricks
from pybridgecore.table.deals import DealSource, Supply
from pybridgecore.table.events import Subscribers, events_between
from pybridgecore.table.notices import Assist, Event, Failure, Phase
from pybridgecore.table.records import finished_board
from pybridgecore.table.seating import (
    Names,
    Players,
    Seating,
    Suggestion,
    agreed_systems,
    players_by_seat,
)
from pybridgecore.table.setting_up import new_match, replay_of
from pybridgecore.table.state import State
from pybridgecore.table.thinking import Thinking

_log = logging.getLogger(__name__)


class Table:
    """A rubber, a Chicago or a set of duplicate boards, between any mix of people and computers.

    Use a table from one thread: only that thread changes it or hears its events. An action that
    is refused raises a :class:`BridgeError` and changes nothing.

    :param scoring: ``rubber``, ``chicago``, ``imps`` or ``matchpoints``.
    :param level: of every computer that ``players`` does not name.
    :param humans: the seats that people play.
    :param practice: allows Undo, if there is one person.
    :param seed: decides the deals and the computers' choices.
    :param system: one for both sides, or ``{"NS": a, "EW": b}``.
    :param samples: the effort of Expert or Master.
    :param threads: the most that a Master solves on, unless it has a limit of its own; by default
        one a core. No choice depends on it, and it is not saved.
    :param players: by seat, any player that :func:`pybridgecore.lab.match` takes. A system that
        one declares becomes its side's.
    :param deals: cards to use in place of shuffling. The sheet decides dealer and vulnerability.
    :param play_for_declarer: a person who is dummy plays both hands for a computer declarer.
        :attr:`actor` and ``seat=`` stay the person's own seat.
    :param first_dealer: who deals first in a rubber or a Chicago; North by default.
    :param boards: for IMPs or matchpoints, boards to play as written, or how many to shuffle. The
        results that they record are those to compare with.
    :param start: ``deal``, or ``record`` to go on from the calls and cards that a board has.
    :param names: what players are called, by seat.
    """

    def __init__(
        self,
        *,
        scoring: ScoringForm = "rubber",
        level: Level = "standard",
        humans: Iterable[Seat | str] | Seat = (),
        practice: bool = False,
        seed: int | None = None,
        system: Systems = "standard",
        samples: int | None = None,
        threads: int | None = None,
        players: Players | None = None,
        first_dealer: Seat | str = Seat.NORTH,
        deals: DealSource | None = None,
        play_for_declarer: bool = False,
        boards: BoardSource | None = None,
        start: str = "deal",
        names: Names | None = None,
    ) -> None:
        systems = systems_by_side(system)
        brought = players_by_seat(players, systems)
        seating = Seating.arrange(
            seed=seed_or_random(seed),
            humans=humans,
            players=brought,
            level=level,
            samples=samples,
            threads=threads,
            systems=agreed_systems(systems, brought),
            practice=practice,
            play_for_declarer=play_for_declarer,
            names=names,
        )
        match, supply = new_match(
            scoring=scoring,
            first_dealer=first_dealer,
            deals=deals,
            boards=boards,
            start=start,
            seed=seating.seed,
        )
        self._open(State(seating, match), supply)
        if seating.practice and len(seating.humans) > 1:
            warnings.warn("Undo is off: practice=True allows it only with one person", stacklevel=2)

    def _open(self, state: State, supply: Supply) -> None:
        self._state = state
        self._supply = supply
        self._subscribers = Subscribers()
        self._thinking = Thinking()

    @classmethod
    def _opened(cls, state: State, supply: Supply) -> Self:
        table = cls.__new__(cls)
        table._open(state, supply)
        return table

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

    def claim(self, *, seat: Seat | str | None = None, tricks: int | None = None) -> None:
        """Claim for a person all the unfinished tricks, or so many ``tricks`` of them.

        Only the claimer's view is consulted. If some layout that it allows would give fewer,
        this raises :class:`StateError` and play goes on. Any others are conceded.

        The line is found for the claimer: it may draw trumps, unblock, ruff, or give up the lead. A
        defender gets no help from partner. An early claim of some tricks can be refused, if its
        lines are too many to check.
        """
        state = self._state
        claimer, left = state.claimer(_seat_or_none(seat), "claim"), state.match.tricks_left
        name = "the tricks claimed, out of those left,"
        claimed = left if tricks is None else whole_number(tricks, name, 0, left)
        if claimed and not rest_is_sure(state.view(claimer), but=left - claimed):
            doubt = "the rest are not sure winners"
            if claimed < left:
                doubt = f"you are not sure of {claimed} of the last {left} tricks"
            raise StateError(f"the claim does not stand: {doubt}, so play on")
        self._settle(claimer, claimed)

    def concede(self, *, seat: Seat | str | None = None) -> None:
        """Give the unfinished tricks to a person's opponents, but for any that cannot be lost."""
        self._settle(self._state.claimer(_seat_or_none(seat), "concede"), 0)

    def _settle(self, claimer: Seat, tricks: int) -> None:
        match, side = self._state.match, claimer.side
        if tricks < match.tricks_left:
            tricks = max(tricks, unlosable_tricks(match.board, side))
        self._become(self._state.moved(match.with_rest_to(side.opponents, but=tricks)))

    # Help, all of which marks the match assisted

    def hint(self, *, seat: Seat | str | None = None) -> Suggestion:
        """A call or card, with its reason, for the person who is to act."""
        actor = self._state.person_to_act(_seat_or_none(seat), StateError)
        suggestion = self._thinking.advice(self._state, actor).result()
        self._become(self._state.assisted("hint", actor))
        return suggestion

    def plan(self, *, seat: Seat | str | None = None) -> Plan | None:
        """What :func:`plan` finds for the person who is declaring, and is to play."""
        actor = self._state.person_to_act(_seat_or_none(seat), StateError)
        found = plan(self._state.view(actor))
        self._become(self._state.assisted("hint", actor))
        return found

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
        guided = self._state.guided
        return None if guided is None else self._thinking.advice(self._state, guided).result()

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
        """Take back the person's call, in practice, while it is still the latest action.

        A final pass can be taken back until the opening lead shows dummy.
        """
        state = self._state
        if (fault := state.undo_fault) is not None:
            raise StateError(fault)
        self._become(state.assisted("undo", self.humans[0]).moved(state.match.without_last_call()))

    # The computers

    def think(self) -> Future[None]:
        """Start the computer's decision in the background, and return at once.

        The future is done when :meth:`step` (or :attr:`suggestion`) will not wait. It can be
        polled, or awaited through :func:`asyncio.wrap_future`, and reveals nothing.
        At duplicate, it also starts the second table, if the board needs one.

        All tables share a few daemon threads. One that a player never gives back is replaced after
        about a second, so other tables go on.
        """
        return self._thinking.start(self._state)

    def step(self) -> Call | Card:
        """Make one computer's call or card, and return it."""
        actor, state = self._state.computer_to_act, self._state
        if actor is None:
            person = state.person_to_act(None, StateError)
            raise StateError(f"no computer is to act: it is {person.full_name}'s turn")
        answer = self._thinking.answer(state, actor).result()
        if answer.failure is not None:
            state = state.failed(actor, answer.failure)
        if isinstance(answer.choice, Call):
            self._become(state.moved(state.match.after_calls(answer.choice)))
        else:
            self._become(state.moved(state.match.after_cards(answer.choice)))
        return answer.choice

    def advance(self) -> None:
        """Step until a person must act or the deal is over."""
        while self._state.computer_to_act is not None:
            self.step()

    # The match

    def next_deal(self) -> None:
        """Deal again, once a deal is over and the match is not."""
        match = self._state.match
        match.require(Phase.DEAL_OVER, "deal")
        if match.schedule:
            match = match.with_next_board()
        else:
            match = match.dealt(self._supply.deal(len(match.boards) + 1))
        self._become(self._state.moved(match))

    def replay(self, *, calls: int | None = None, cards: int | None = None) -> Self:
        """A new table at which the same players have the latest finished deal again.

        It starts where the deal did, or as :meth:`Board.up_to` leaves it, and is compared with
        the result just made. This table is not changed.
        """
        seating, match = self._state.seating, replay_of(self._state.match, calls, cards)
        return self._opened(State(seating, match), Supply(seating.seed, None))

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

        It also holds the deals to come, so saving reads ahead in a ``deals`` iterator.
        """
        from pybridgecore.table.saving.saved_tables import save

        save(path, self._state, self._supply)

    @classmethod
    def load(
        cls, path: FilePath, *, players: Players | None = None, threads: int | None = None
    ) -> Self:
        """Resume a saved match. Give ``players`` again for any that are not the library's own.

        Their calls are still read by the saved systems, with a warning if they now bid another.
        """
        from pybridgecore.table.saving.saved_tables import load

        return cls._opened(*load(path, players, threads))

    def to_dict(self, *, systems: MutableMapping[str, Any] | None = None) -> TableDict:
        """All that :meth:`save` writes, as plain data for JSON. Keep it from the players.

        :param systems: your store of systems by fingerprint, to which any that it lacks are added.
            The data then names its systems and does not hold them.
        """
        from pybridgecore.table.saving.saved_tables import to_dict

        return to_dict(self._state, self._supply, systems)

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        players: Players | None = None,
        systems: Mapping[str, Any] | None = None,
        threads: int | None = None,
    ) -> Self:
        """Resume a match from :meth:`to_dict`, given the same store of ``systems`` if any.

        The store may hold :class:`System` values. An unchanged shipped system needs no store.
        """
        from pybridgecore.table.saving.saved_tables import from_dict

        return cls._opened(*from_dict(data, players, systems, threads))

    def close(self) -> None:
        """Drop any background thinking. The table can still be read and saved."""
        self._thinking.drop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table: deal {self._state.match.board.number}, {self.phase}>"

    def _become(self, state: State) -> None:
        before = self._state
        if state.match.awaits_comparison:
            state = state.moved(state.match.compared(self._other_results()))
        if state.match is not before.match or state.actor is not before.actor:
            self._thinking.drop(keep_second_table=state.match.turn is not None)
        self._state = state
        _log_failures(before, state)
        self._subscribers.tell(events_between(before, state))

    def _person_view(self) -> View | None:
        actor = self.actor
        return self.view(actor) if actor and self._state.is_person(actor) else None

    def _other_results(self) -> tuple[OtherResult, ...]:
        scheduled = self._state.match.scheduled_now
        if scheduled is not None and scheduled.results:
            return scheduled.results
        return (other_result(self._thinking.second_table(self._state).result()),)


def _log_failures(before: State, after: State) -> None:
    """Tell of a new failure at once, and again in full when its deal ends."""
    if after.failures and before.match.turn is not None:
        ended = after.match.turn is None
        fresh = after.failures[len(before.failures) :]
        for failure in filter(before.is_secret, after.failures if ended else fresh):
            seat, cause = failure.seat.full_name, after.redacted(failure).cause
            _log.warning("%s failed, so Standard chose: %s", seat, cause)


def _seat_or_none(seat: Seat | str | None) -> Seat | None:
    return None if seat is None else Seat.parse(seat)
