"""What a handout is to show, and what is then left of a board."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from pybridgecore.bidding import System, Systems, systems_by_side
from pybridgecore.errors import InputError
from pybridgecore.formats.tags import hiding_tag
from pybridgecore.game import Board, Deal, Note, Seat, Side
from pybridgecore.game.arguments import quoted, true_or_false
from pybridgecore.game.notes import is_commentary
from pybridgecore.game.seats import parse_seats
from pybridgecore.scoring.sessions.recorded import fault_in

Seats = Seat | Side | str | Iterable[Seat | Side | str]


@attrs.frozen
class Options:
    """The checked options of :func:`write_boards`."""

    title: str | None = None
    hide: frozenset[Seat] | None = None
    points: bool = False
    systems: tuple[System, System] | None = None
    """Those that explain the calls; None for no explanations."""
    tricks: bool = False
    notes: bool | None = None

    @classmethod
    def of(
        cls,
        title: str | None,
        hide: Seats | None,
        points: bool,
        explain: bool,
        system: Systems | None,
        tricks: bool,
        notes: bool | None,
    ) -> Options:
        """The options as a caller gives them."""
        if not isinstance(title, str | None):
            raise InputError(f"the title must be text, not {quoted(title)}")
        if true_or_false(explain, "explain") and system is None:
            system = "standard"
        return cls(
            title,
            None if hide is None else parse_seats(hide),
            true_or_false(points, "points"),
            None if system is None else systems_by_side(system),
            true_or_false(tricks, "tricks"),
            None if notes is None else true_or_false(notes, "notes"),
        )

    def visible(self, board: Board) -> Board:
        """The board without the hidden hands, or anything else that would give their cards away."""
        hidden = self._hidden(board)
        notes = () if self.notes is False else board.notes
        if not hidden:
            return board if notes == board.notes else attrs.evolve(board, notes=notes)
        kept = [note for note in notes if self._is_safe(note, board, hidden)]
        hands = (None if seat in hidden or not board.deal else board.deal[seat] for seat in Seat)
        deal = Deal.parse("N:" + " ".join("-" if hand is None else str(hand) for hand in hands))
        return attrs.evolve(board, deal=deal, played=board.played[:1], claimed=None, notes=kept)

    def _is_safe(self, note: Note, board: Board, hidden: frozenset[Seat]) -> bool:
        """Only what a call shows is: other remarks often give the hands or the answer."""
        if self.notes:
            return note.card in (None, 0)
        if note.call is None or board.auction is None or is_commentary(note):
            return False
        # A file that 1.1 converted holds its comments as notes. A solution follows the last pass,
        # or speaks of the hidden seats.
        is_last = board.auction.is_over and note.call == len(board.auction.calls) - 1
        named = "|".join(seat.full_name for seat in hidden)
        return not (is_last or re.search(rf"\b({named})\b", note.text, re.IGNORECASE))

    def _hidden(self, board: Board) -> frozenset[Seat]:
        if self.hide is not None:
            return self.hide
        if (name := hiding_tag(board.tags)) not in (None, "Hidden"):
            cause = f"the tag {quoted(name)} is unknown: is it Hidden? Correct it, or rename it"
            raise fault_in(board, cause)
        try:
            return parse_seats(board.tags.get("Hidden", "").strip("?"))
        except InputError as error:
            raise InputError(f"in the Hidden tag, {error}") from None
