"""What one seat may see."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType
from typing import Any

import attrs

from pybridgecore.bidding import Explanation, System, Systems, explain, systems_by_side, whole_hand
from pybridgecore.bidding.forgetting import forgettable
from pybridgecore.errors import InputError
from pybridgecore.game import (
    Auction,
    Board,
    Call,
    Card,
    Contract,
    Deal,
    Hand,
    Seat,
    Side,
    Trick,
    Vulnerability,
)
from pybridgecore.game.arguments import quoted, text_or_none
from pybridgecore.game.board import checked_board
from pybridgecore.game.cards import cards_in
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import TRICK_SIZE, Play
from pybridgecore.game.texts import text_of
from pybridgecore.plain import ViewDict
from pybridgecore.plain.words import ScoringForm
from pybridgecore.scoring import Sheet
from pybridgecore.scoring.values import Valuation, form_of_scoring


def _of_kind(*kinds: type) -> Callable[[object, attrs.Attribute[Any], object], None]:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if not isinstance(value, kinds):
            raise InputError(f"{quoted(value)} cannot be a view's {field.name}: use View.of")

    return check


@attrs.frozen(kw_only=True)
class View(Drawable):
    """One seat's own cards and everything public. Nothing in it leads to a hidden card.

    Build one with :meth:`of`, or ask a ``Table``.
    """

    seat: Seat = attrs.field(validator=_of_kind(Seat))
    hand: Hand = attrs.field(validator=_of_kind(Hand))
    """The cards that the seat still holds."""
    dummy: Hand | None = attrs.field(validator=_of_kind(Hand, NoneType))
    """The cards that dummy still holds; None until the opening lead."""
    vulnerable: Vulnerability = attrs.field(validator=_of_kind(Vulnerability))
    auction: Auction = attrs.field(validator=_of_kind(Auction))
    """It has no calls if the board gave a contract without them."""
    contract: Contract | None = attrs.field(validator=_of_kind(Contract, NoneType))
    played: tuple[Card, ...] = attrs.field(validator=_of_kind(tuple))
    turn: Seat | None = attrs.field(validator=_of_kind(Seat, NoneType))
    """Whose call or card comes next; None once the deal is over."""
    legal_calls: tuple[Call, ...]
    """Empty unless this seat is to call."""
    legal_cards: tuple[Card, ...]
    """Empty unless this seat chooses the next card. Declarer chooses dummy's."""
    score: Sheet | None
    """The score sheet of the match, if the deal is part of one."""
    scoring: ScoringForm = attrs.field()
    """What the deal is played for: ``rubber``, ``chicago``, ``imps`` or ``matchpoints``."""
    _systems: tuple[System, System] = attrs.field(repr=False)

    @scoring.default
    def _as_the_sheet(self) -> str:
        return form_of_scoring(None, self.score)

    @classmethod
    def of(
        cls,
        board: Board,
        seat: Seat | str,
        *,
        system: Systems = "standard",
        score: Sheet | None = None,
        scoring: ScoringForm | None = None,
    ) -> View:
        """What ``seat`` sees of a board as it stands. The hidden hands need not be known.

        ``system`` explains the calls: one for both sides, or ``{"NS": a, "EW": b}``. A missing
        dealer or vulnerability follows from the board's number, or else is North and nobody.
        ``scoring`` is by default that of the sheet ``score``, or else ``imps``.
        """
        checked_board(board)
        state = DealState.of(board)
        return view_of(state, Seat.parse(seat), systems_by_side(system), score, scoring)

    @property
    def systems(self) -> Mapping[Side, System]:
        """The bidding system that each side has declared."""
        return dict(zip(Side, self._systems, strict=True))

    @property
    def explanations(self) -> tuple[Explanation, ...]:
        """The agreed meaning of each call so far."""
        return _explained(self.auction, self.vulnerable, self._systems)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The cards played, as tricks; the last may be incomplete."""
        if self.contract is None:
            return ()
        return Play(None, self.contract.strain, self.contract.leader, self.played).tricks

    def to_dict(self) -> ViewDict:
        """The view as plain data for JSON.

        It also has the ``declarer``, the ``current_trick`` and each side's ``tricks_won``.
        """
        tricks = self.tricks
        winners = [trick.winner.side for trick in tricks if trick.winner]
        return {
            "seat": text_of(self.seat),
            "hand": str(self.hand),
            "dummy": text_or_none(self.dummy),
            "vulnerable": text_of(self.vulnerable),
            "dealer": text_of(self.auction.dealer),
            "auction": [text_of(call) for call in self.auction.calls],
            "explanations": [explanation.to_dict() for explanation in self.explanations],
            "contract": text_or_none(self.contract),
            "declarer": None if self.contract is None else text_of(self.contract.declarer),
            "played": [text_of(card) for card in self.played],
            "tricks": [trick.to_dict() for trick in tricks],
            "current_trick": tricks[-1].to_dict() if len(tricks) > len(winners) else None,
            "tricks_won": {text_of(side): winners.count(side) for side in Side},
            "turn": text_of(self.turn),
            "legal_calls": [text_of(call) for call in self.legal_calls],
            "legal_cards": [text_of(card) for card in self.legal_cards],
            "score": None if self.score is None else self.score.to_dict(),
            "scoring": self.scoring,
        }

    def _picture(self) -> Picture:
        from pybridgecore import render

        hands = {self.seat: self.hand}
        if self.contract is None:
            return render.Stack([render.compass(hands), render.auction_grid(self.auction)])
        if self.dummy is not None:
            hands[self.contract.dummy] = self.dummy
        trick = self.tricks[-1] if len(self.played) % TRICK_SIZE else None
        return render.compass(hands, caption=render.contract_text(self.contract), trick=trick)


def view_of(
    state: DealState,
    seat: Seat,
    systems: tuple[System, System],
    score: Sheet | None = None,
    scoring: ScoringForm | None = None,
) -> View:
    """What a seat sees of a deal in progress. Every view is made here."""
    contract, play, chooses = state.contract, state.play, seat is state.chooser
    calls: tuple[Call, ...] = ()
    cards: tuple[Card, ...] = ()
    hand, dummy = _remaining(state, seat), None
    if contract is None or play is None:
        calls = state.legal_calls if chooses else ()
    else:
        dummy = _remaining(state, contract.dummy) if play.cards else None
        cards = cards_in(play.legal) if chooses else ()
    return View(
        seat=seat,
        hand=hand,
        dummy=dummy,
        vulnerable=state.vulnerable,
        auction=state.auction,
        contract=contract,
        played=state.played,
        turn=state.turn,
        legal_calls=calls,
        legal_cards=cards,
        score=score,
        scoring=form_of_scoring(scoring, score),
        systems=systems,
    )


def view_to_call(
    hand: Hand | str,
    auction: Auction | str,
    vulnerable: Vulnerability | str,
    systems: tuple[System, System],
    score: Sheet | None,
    scoring: ScoringForm | None,
) -> View:
    """The view of the seat whose turn it is to call, and which holds this hand."""
    auction, vulnerable = Auction.parse(auction), Vulnerability.parse(vulnerable)
    cards, scoring = whole_hand(hand), form_of_scoring(scoring, score)
    if (seat := auction.turn) is None:
        raise InputError("the auction is over, so there is no call to make")
    if score is not None and vulnerable is Vulnerability.NONE:
        vulnerable = score.vulnerable
    deal = Deal(*(cards if each is seat else None for each in Seat))
    return view_of(DealState(deal, vulnerable, auction, seat), seat, systems, score, scoring)


def valuation_of(view: View) -> Valuation:
    """What the results of the view's deal are worth."""
    return Valuation.of(view.scoring, view.vulnerable, view.score)


def checked(view: View) -> View:
    """The argument, if it is a view."""
    if not isinstance(view, View):
        raise InputError(f"a player needs a View, as from View.of(board, seat), not {quoted(view)}")
    return view


def _remaining(state: DealState, seat: Seat) -> Hand:
    dealt = None if state.deal is None else state.deal[seat]
    if dealt is None or len(dealt) != HAND_SIZE:
        raise InputError(
            f"the view needs all 13 of {seat.full_name}'s cards, which the board lacks"
        )
    return dealt if state.play is None else Hand.from_bits(state.play.held[seat])


@forgettable
@lru_cache(maxsize=64)
def _explained(
    auction: Auction, vulnerable: Vulnerability, systems: tuple[System, System]
) -> tuple[Explanation, ...]:
    """Kept, because every card of a deal asks about the same auction."""
    return explain(auction, vulnerable=vulnerable, system=dict(zip(Side, systems, strict=True)))
