"""What every score sheet has: results, itemised entries, totals and a winner."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Self, cast

import attrs

from pybridgecore.errors import InputError, StateError
from pybridgecore.game import Contract, Seat, Side, Strain, Vulnerability
from pybridgecore.game.arguments import quoted, text_or_none, whole_number
from pybridgecore.game.contract import GAME_POINTS, duplicate_bonus, points_for
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.texts import text_of
from pybridgecore.plain import EntryDict, SheetDict
from pybridgecore.plain.words import EntryKind, ScoringForm
from pybridgecore.scoring.sheets.honours import ALL_HONOURS, Honours


@attrs.frozen
class Entry:
    """One figure on a score sheet."""

    deal: int | None
    """The deal that earned it, from 1, pass-outs included; None for a bonus on abandoning."""
    side: Side
    kind: EntryKind
    """``contract``, ``overtricks``, ``insult``, ``slam``, ``undertricks``, ``honours``, ``game``,
    ``partscore`` or ``rubber``."""
    points: int
    game: int | None = None
    """For points below the line, which game of the rubber they count toward, from 1."""

    @property
    def below_line(self) -> bool:
        """Whether the points count toward a game of a rubber."""
        return self.game is not None


@attrs.frozen
class Result:
    """One deal as a sheet records it. A pass-out has no contract and no tricks."""

    contract: Contract | None
    tricks: int | None
    honours: Honours | None = None


@attrs.frozen(init=False, repr=False)
class Sheet(Drawable, ABC):
    """An immutable score sheet: a :class:`Rubber`, a :class:`Chicago` or a :class:`Duplicate`."""

    first_dealer: Seat
    results: tuple[Result, ...]
    """The deals scored so far."""
    entries: tuple[Entry, ...]
    """Every figure, in the order written."""
    abandoned: bool

    def __init__(self, *, first_dealer: Seat | str = Seat.NORTH) -> None:
        self.__attrs_init__(Seat.parse(first_dealer), (), (), False)

    @property
    @abstractmethod
    def scoring(self) -> ScoringForm:
        """``rubber``, ``chicago``, ``imps`` or ``matchpoints``."""

    @property
    @abstractmethod
    def dealer(self) -> Seat:
        """The dealer of the next deal."""

    @property
    @abstractmethod
    def vulnerable(self) -> Vulnerability:
        """The vulnerability of the next deal."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the match has finished or been abandoned."""

    @property
    def winner(self) -> Side | None:
        """The side with the higher total once the match is over; None before that, or if drawn."""
        if not self.is_over or self.total(Side.NS) == self.total(Side.EW):
            return None
        return max(Side, key=self.total)

    def total(self, side: Side | Seat | str) -> int:
        """All the side's points, above and below the line."""
        ours = Side.parse(side)
        return sum(entry.points for entry in self.entries if entry.side is ours)

    def after(
        self,
        contract: Contract | str | None,
        tricks: int | None = None,
        *,
        honours: Honours | None = None,
    ) -> Self:
        """The sheet with one more deal, where declarer took ``tricks``. None is a pass-out."""
        self._require_unfinished()
        if contract is None:
            if tricks is not None or honours is not None:
                raise InputError("a passed-out deal has neither tricks nor honours")
            return self._with(results=(*self.results, Result(None, None)))
        contract = Contract.parse(contract)
        if tricks is None:
            raise InputError(f"give the tricks that declarer took in {contract}, from 0 to 13")
        tricks = whole_number(tricks, "tricks", 0, HAND_SIZE)
        _check_honours(honours, contract)
        return self._with(
            results=(*self.results, Result(contract, tricks, honours)),
            entries=(*self.entries, *self._score(contract, tricks, honours)),
        )

    def abandon(self) -> Self:
        """The sheet closed early, with the bonuses due to an unfinished match."""
        self._require_unfinished()
        return self._with(entries=(*self.entries, *self._unfinished_bonuses()), abandoned=True)

    def to_dict(self) -> SheetDict:
        """The sheet as plain data for JSON."""
        return {
            "scoring": self.scoring,
            "totals": {text_of(side): self.total(side) for side in Side},
            "results": [
                {"contract": text_or_none(each.contract), "tricks": each.tricks}
                for each in self.results
            ],
            "entries": list(map(_plain_entry, self.entries)),
            "dealer": text_of(self.dealer),
            "vulnerable": text_of(self.vulnerable),
            "is_over": self.is_over,
            "abandoned": self.abandoned,
            "winner": text_of(self.winner),
        }

    @abstractmethod
    def _score(self, contract: Contract, tricks: int, honours: Honours | None) -> Iterator[Entry]:
        """The entries that the next deal earns."""

    def _unfinished_bonuses(self) -> Iterator[Entry]:
        return iter(())

    def _entry(self, side: Side, kind: EntryKind, points: int, game: int | None = None) -> Entry:
        return Entry(len(self.results) + 1, side, kind, points, game)

    def _itemise(self, contract: Contract, tricks: int, game: int | None) -> Iterator[Entry]:
        """The entries that are the same in every form of the game."""
        ours = contract.declarer.side
        earned = points_for(contract, tricks, self.vulnerable.includes(ours))
        for kind, points in cast(dict[EntryKind, int], earned._asdict()).items():
            if points:
                side = ours.opponents if kind == "undertricks" else ours
                yield self._entry(side, kind, points, game if kind == "contract" else None)

    def _paid_at_once(self, contract: Contract, tricks: int) -> Iterator[Entry]:
        """The entries where a game or a partscore earns its bonus on the deal."""
        entries = tuple(self._itemise(contract, tricks, None))
        yield from entries
        if (made := entries[0]).kind == "contract":
            bonus = duplicate_bonus(made.points, self.vulnerable.includes(made.side))
            kind: EntryKind = "game" if made.points >= GAME_POINTS else "partscore"
            yield self._entry(made.side, kind, bonus)

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise StateError("the match is over; start a new sheet for further deals")

    def _with(self, **changes: object) -> Self:
        sheet = copy.copy(self)
        for name, value in changes.items():
            object.__setattr__(sheet, name, value)
        return sheet

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        steps = "".join(
            f".after({result.contract!r}, {result.tricks}, honours={result.honours!r})"
            for result in self.results
        )
        ending = ".abandon()" if self.abandoned else ""
        return f"{type(self).__name__}(first_dealer='{self.first_dealer}'){steps}{ending}"


def _plain_entry(entry: Entry) -> EntryDict:
    return {
        "deal": entry.deal,
        "side": text_of(entry.side),
        "kind": entry.kind,
        "points": entry.points,
        "game": entry.game,
    }


def _check_honours(honours: Honours | None, contract: Contract) -> None:
    if honours is None:
        return
    if not isinstance(honours, Honours):
        raise InputError(f"honours must be like Honours('NS', 100), not {quoted(honours)}")
    if contract.strain is Strain.NOTRUMP and honours.points != ALL_HONOURS:
        raise InputError("the only honours at notrump are four aces, worth 150")
