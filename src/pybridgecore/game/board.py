"""The record of one deal, however much of it is known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import attrs

from pybridgecore.errors import FormatError, InputError
from pybridgecore.game.arguments import known_keys, quoted, several, text_or_none, whole_number
from pybridgecore.game.auction import Auction
from pybridgecore.game.calls import Call
from pybridgecore.game.cards import Card, parse_cards
from pybridgecore.game.contract import Contract
from pybridgecore.game.deal import Deal, DealLike, dealt_for
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.notes import Note, Tags, in_order, note_from, plain_note
from pybridgecore.game.play import Play, Trick
from pybridgecore.game.seats import SEATS, Seat, Side, Vulnerability
from pybridgecore.game.texts import text_of
from pybridgecore.plain import BoardDict

_NO_TAGS = Tags({})
# They tell how the deal ended at one table, which is not true of a part of it.
_RESULT_TAGS = frozenset(
    ("Score", "ScoreIMP", "ScoreMP", "ScorePercentage", "ScoreRubber", "StatedResult")
)
# The keys of a board's plain data that only repeat others.
_FOLLOWS_FROM = {
    "hands": "deal",
    "names": "tags",
    "declarer": "contract",
    "tricks": "played",
    "declarer_tricks": "played and claimed",
    "score_ns": "contract, vulnerable, played and claimed",
}


class Origin(NamedTuple):
    """Where a board was read, and what else its PBN file had there. It is no part of its value."""

    file: str | None = None
    line: int | None = None
    score_lines: tuple[int, ...] = ()
    """The lines of its ScoreTable: the header's, then each row's."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """Lines of PBN that belong to no board, kept to be written again."""


_NOWHERE = Origin()


@attrs.frozen(init=False, kw_only=True)
class Board(Drawable):
    """A deal with its auction, play and result. A part that is not known is None.

    The parts must agree. The dealer, the contract and ``passed_out`` follow from an auction, and
    may be given without one.
    """

    number: int | None
    dealer: Seat | None
    vulnerable: Vulnerability | None
    deal: Deal | None
    auction: Auction | None
    contract: Contract | None
    passed_out: bool
    played: tuple[Card, ...]
    """The known cards, in order of play."""
    claimed: int | None
    """Declarer's total tricks where it was claimed or reported, not played out to the end."""
    tags: Mapping[str, str]
    notes: tuple[Note, ...]
    """Those on the whole board, then those on each call, then those on each card."""
    declarer_tricks: int | None = attrs.field(init=False, eq=False, repr=False)
    """Declarer's total tricks: counted if every card was played, otherwise as claimed."""
    _origin: Origin = attrs.field(alias="_origin", eq=False, repr=False)

    def __init__(
        self,
        *,
        number: int | None = None,
        dealer: Seat | str | None = None,
        vulnerable: Vulnerability | str | None = None,
        deal: DealLike | None = None,
        auction: Auction | str | None = None,
        contract: Contract | str | None = None,
        passed_out: bool = False,
        played: Iterable[Card | str] | str = (),
        claimed: int | None = None,
        tags: Mapping[str, str] = _NO_TAGS,
        notes: Iterable[Note] = (),
        _origin: Origin = _NOWHERE,
    ) -> None:
        if not isinstance(passed_out, bool):
            raise InputError(f"passed_out must be True or False, not {quoted(passed_out)}")
        contract = None if contract is None else Contract.parse(contract)
        deal = None if deal is None else Deal.parse(deal)
        if auction is not None:
            auction = Auction.parse(auction, dealer=dealer)
            dealer = auction.dealer
            check_outcome(auction, contract, passed_out)
            if auction.is_over:
                contract = auction.contract
                passed_out = contract is None
        self.__attrs_init__(
            number=None if number is None else whole_number(number, "a board's number", 0),
            dealer=None if dealer is None else Seat.parse(dealer),
            vulnerable=None if vulnerable is None else Vulnerability.parse(vulnerable),
            deal=deal if deal is not None and any(deal.hands) else None,
            auction=auction,
            contract=contract,
            passed_out=passed_out,
            played=parse_cards(played),
            claimed=None if claimed is None else whole_number(claimed, "tricks", 0, HAND_SIZE),
            tags=tags if isinstance(tags, Tags) else Tags(tags),
            notes=in_order(several(notes, "notes")),
            _origin=_origin,
        )
        self._check_notes()
        self._settle_result()

    @classmethod
    def numbered(cls, number: int, deal: DealLike) -> Board:
        """A fresh board with the dealer and vulnerability that duplicate gives its number."""
        cycle, seat = divmod(whole_number(number, "a board's number", 1) - 1, len(SEATS))
        vulnerable = tuple(Vulnerability)[(cycle + seat) % len(Vulnerability)]
        return cls(number=number, dealer=SEATS[seat], vulnerable=vulnerable, deal=deal)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Board:
        """Rebuild a board from :meth:`to_dict`, or raise :class:`FormatError`.

        No key is required. One that only repeats others, such as ``hands``, must agree with them
        and cannot stand in their place.
        """
        try:
            parts = known_keys(data, BoardDict.__annotations__, "a board")
            repeated = {key: parts.pop(key) for key in _FOLLOWS_FROM if key in parts}
            parts["notes"] = map(note_from, several(parts.get("notes", ()), "notes"))
            if isinstance(calls := parts.get("auction"), list | tuple):
                parts["auction"] = Auction(calls, dealer=parts.get("dealer") or Seat.NORTH)
            board = cls(**parts)
        except InputError as error:
            raise FormatError(str(error)) from None
        due: Mapping[str, object] = board.to_dict()
        for key, given in repeated.items():
            if given != due[key]:
                source = _FOLLOWS_FROM[key]
                raise FormatError(
                    f"a board's {key} must follow from its {source}, and would be "
                    f"{quoted(due[key])}: correct the {source}, or leave out {key}"
                )
        return board

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The known cards as tricks; the last may be incomplete."""
        play = play_of(self)
        return () if play is None else play.tricks

    @property
    def score_ns(self) -> int | None:
        """North-South's duplicate score, computed from the result."""
        if self.passed_out:
            return 0
        if self.contract is None or self.declarer_tricks is None or self.vulnerable is None:
            return None
        score = self.contract.score(self.declarer_tricks, vulnerable=self.vulnerable)
        return score if self.contract.declarer.side is Side.NS else -score

    def up_to(self, *, calls: int | None = None, cards: int | None = None) -> Board:
        """The board as it stood after so many ``calls``, or after the auction and some ``cards``.

        What came later is left out, with its notes, any claim and the tags that give the score.
        """
        if (calls is None) == (cards is None):
            raise InputError("say how far to go with one of calls= and cards=, as in cards=8")
        made = () if self.auction is None else self.auction.calls
        auction, contract, passed_out = self.auction, self.contract, self.passed_out
        cards = 0 if cards is None else whole_number(cards, "cards", 0, len(self.played))
        if calls is None:
            calls = len(made)
        else:
            calls = whole_number(calls, "calls", 0, len(made))
            auction = auction and Auction(made[:calls], dealer=auction.dealer)
            contract, passed_out = None, False
        part = attrs.evolve(
            self,
            auction=auction,
            contract=contract,
            passed_out=passed_out,
            played=self.played[:cards],
            claimed=None,
            _origin=_NOWHERE,
            notes=[
                note
                for note in self.notes
                if (note.call is None or note.call < calls)
                and (note.card is None or note.card < cards)
            ],
        )
        if part.passed_out or part.declarer_tricks is not None:
            return part
        tags = {name: text for name, text in self.tags.items() if name not in _RESULT_TAGS}
        return attrs.evolve(part, tags=tags)

    def to_dict(self) -> BoardDict:
        """The board as plain data for JSON. It shows every known hand."""
        deal, contract = self.deal, self.contract
        return {
            "number": self.number,
            "dealer": text_of(self.dealer),
            "vulnerable": text_of(self.vulnerable),
            "deal": text_or_none(deal),
            "hands": {text_of(seat): text_or_none(deal and deal[seat]) for seat in SEATS},
            "names": {text_of(seat): self.tags.get(seat.full_name) for seat in SEATS},
            "auction": None if self.auction is None else [text_of(call) for call in self.auction],
            "contract": text_or_none(contract),
            "declarer": None if contract is None else text_of(contract.declarer),
            "passed_out": self.passed_out,
            "played": [text_of(card) for card in self.played],
            "tricks": [trick.to_dict() for trick in self.tricks],
            "claimed": self.claimed,
            "declarer_tricks": self.declarer_tricks,
            "score_ns": self.score_ns,
            "tags": dict(self.tags),
            "notes": [plain_note(note) for note in self.notes],
        }

    def _settle_result(self) -> None:
        object.__setattr__(self, "declarer_tricks", self.claimed)
        if self.contract is not None and self.passed_out:
            raise InputError(f"a passed-out board has no contract, but {self.contract} is given")
        if not self.played and self.claimed is None:
            return
        play = play_of(self)
        if self.contract is None or play is None:
            raise InputError("cards cannot be played, nor tricks taken, without a contract")
        side = self.contract.declarer.side
        least, most = play.won(side), HAND_SIZE - play.won(side.opponents)
        if self.claimed is not None and not least <= self.claimed <= most:
            possible = least if least == most else f"{least} to {most}"
            raise InputError(
                f"the result gives declarer {self.claimed} tricks, but the play gives {possible}"
            )
        if least == most:
            object.__setattr__(self, "claimed", None)
            object.__setattr__(self, "declarer_tricks", least)

    def _check_notes(self) -> None:
        calls = 0 if self.auction is None else len(self.auction.calls)
        for note in self.notes:
            for place, count in ((note.call, calls), (note.card, len(self.played))):
                if place is not None and place >= count:
                    raise InputError(f"the note {quoted(note.text)} is on a missing call or card")


def checked_board(board: Board) -> Board:
    """The argument, if it is a board."""
    if not isinstance(board, Board):
        raise InputError(f"{quoted(board)} is not a Board: read_boards gives them from a file")
    return board


def as_board(given: Board | DealLike) -> Board:
    """A deal as a board, with the dealer and vulnerability that it was dealt for, if any."""
    if isinstance(given, Board):
        return given
    dealer, vulnerable = dealt_for(given)
    return Board(deal=given, dealer=dealer, vulnerable=vulnerable)


def board_at(place: int, given: Board | DealLike) -> Board:
    """A board as it is. A deal becomes the board whose number is its place in a list, from 1."""
    if isinstance(given, Board):
        return given
    if dealt_for(given)[0] is None:
        return Board.numbered(place, Deal.parse(given))
    return attrs.evolve(as_board(given), number=place)


def conditions_of(*records: Board) -> tuple[Seat, Vulnerability]:
    """A board's dealer and vulnerability: as given, or else its number's, or else board 1's."""
    number = next((each.number for each in records if each.number), 1)
    known = (*records, _blank((number - 1) % 16 + 1))
    dealer = next(each.dealer for each in known if each.dealer)
    return dealer, next(each.vulnerable for each in known if each.vulnerable)


@cache
def _blank(number: int) -> Board:
    return Board.numbered(number, Deal())


def origin_of(board: Board) -> Origin:
    """Where the board was read, as far as that is known."""
    return board._origin


def play_of(board: Board) -> Play | None:
    """The board's play so far; None without a contract."""
    if board.contract is None:
        return None
    return Play(board.deal, board.contract.strain, board.contract.leader, board.played)


def check_outcome(auction: Auction, contract: Contract | None, passed_out: bool) -> None:
    """Refuse a stated contract or pass-out that the auction has not reached and cannot reach."""
    if auction.is_over:
        reached = auction.contract
        if contract not in (None, reached) or (passed_out and reached):
            raise InputError(
                f"the auction ends in {reached or 'a pass-out'}, not in {contract or 'a pass-out'}"
            )
    elif contract or passed_out:
        final = Call.parse(f"{contract.level}{contract.strain}") if contract else Call.PASS
        highest = max(auction.calls, key=lambda call: call.index, default=Call.PASS)
        if highest.index > final.index:
            raise InputError(
                f"the auction has reached {highest}, so it cannot end in {contract or 'a pass-out'}"
            )
