"""Who really made each choice of a table's deal: a person, a computer, or a person on a hint."""

from pybridgecore.game import Board, Seat
from pybridgecore.players import View
from pybridgecore.players.levels import gives_signals
from pybridgecore.players.position.situation import Situation
from pybridgecore.players.review.verdicts import Verdict
from pybridgecore.scoring import Sheet
from pybridgecore.table.match import actions_in
from pybridgecore.table.notices import Assist
from pybridgecore.table.table import Table

_GUIDES = ("suggested calls", "guided play")


class Authors:
    """The record of help in a deal, counted from 1; by default the latest.

    An *action* is a call or a card, counted from the deal's first call.
    """

    def __init__(self, table: Table, deal: int | None = None) -> None:
        state = table._state
        deal = deal or len(state.match.boards)
        self._seating, self._deal, self._assists = state.seating, deal, state.assists
        self._scoring = state.match.sheet.scoring
        board, schedule = state.match.boards[deal - 1], state.match.schedule
        self._calls = actions_in(board) - len(board.played)
        self._prepared = actions_in(schedule[deal - 1].start) if schedule else 0

        takeovers = _takeovers(state.assists)
        starts = [used.action for used in takeovers if used.deal == deal]
        # Handing back is not recorded, but a takeover that is still on has never ended.
        lasting = {used.seat: used for used in takeovers if ("takeover", used.seat) in state.aids}
        starts += [0 for used in lasting.values() if used.deal < deal]
        #: The first action that a computer made for a person; None if it made none.
        self.takeover = min((at for at in starts if at < actions_in(board)), default=None)

    @property
    def first_card_taken_over(self) -> int | None:
        """The index from which the people's cards were a computer's."""
        return None if self.takeover is None else max(self.takeover - self._calls, 0)

    def until_takeover(self, board: Board) -> Board:
        """The finished deal, as far as its people played it."""
        if self.takeover is None:
            return board
        cards = self.takeover - self._calls
        return board.up_to(calls=self.takeover) if cards < 0 else board.up_to(cards=cards)

    def signals(self, seat: Seat, index: int) -> bool:
        """Whether the card at this index was chosen by someone who may have meant a signal."""
        taken_over = self.takeover is not None and self._calls + index >= self.takeover
        is_person = seat in self._seating.humans and not taken_over
        player = self._seating.player(seat)
        if self._calls + index < self._prepared or is_person or player.own_card is not None:
            return True
        return gives_signals(player.computer.level)

    def followed_hint(self, board: Board, verdict: Verdict, sheet: Sheet | None) -> bool:
        """Whether the choice was the one that the table suggested, or a card equal to it.

        ``sheet`` is the score as it stood. A hint follows from the view, so it is worked out again.
        """
        is_card = verdict.trick is not None
        now = self._deal, verdict.index + self._calls * is_card
        if not any(
            (used.kind == "hint" and (used.deal, used.action) == now)
            or (used.kind == _GUIDES[is_card] and (used.deal, used.action) <= now)
            for used in self._assists
        ):
            return False
        before = board.up_to(cards=verdict.index) if is_card else board.up_to(calls=verdict.index)
        view = View.of(
            before, verdict.seat, system=self._seating.systems, score=sheet, scoring=self._scoring
        )
        advice = self._seating.advice(view)
        if not is_card:
            return advice.call == verdict.action
        return verdict.action.index in Situation(view).equals(advice.card.index)


def _takeovers(assists: tuple[Assist, ...]) -> list[Assist]:
    """Those that no second try has wholly taken back."""
    kept: list[Assist] = []
    for used in assists:
        if used.kind == "takeover":
            kept.append(used)
        elif used.kind == "replay":
            now = used.deal, used.action
            kept = [it for it in kept if it.seat is not used.seat or (it.deal, it.action) < now]
    return kept
