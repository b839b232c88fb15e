"""The help that a table gives to people."""

from __future__ import annotations

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Seat
from pybridgecore.game.arguments import true_or_false
from pybridgecore.plain.words import Aid
from pybridgecore.players.cards.plans.plan import Plan, plan
from pybridgecore.table.parts.actions import Actions
from pybridgecore.table.seating import Suggestion


class Assistance(Actions):
    """Each kind of help marks the match assisted."""

    def hint(self, *, seat: Seat | str | None = None) -> Suggestion:
        """A call or card, with its reason, for the person who is to act."""
        actor = self._state.person_to_act(seat, StateError)
        suggestion = self._thinking.advice(self._state, actor).result()
        self._become(self._state.assisted("hint", actor))
        return suggestion

    def plan(self, *, seat: Seat | str | None = None) -> Plan | None:
        """What :func:`plan` finds for the person who is declaring, and is to play."""
        actor = self._state.person_to_act(seat, StateError)
        found = plan(self._state.view(actor))
        self._become(self._state.assisted("plan", actor))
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
