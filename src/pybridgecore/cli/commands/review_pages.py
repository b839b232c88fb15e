"""A board's review as text and as JSON."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from pybridgecore import Board, Plan, Seat, Verdict, analysis

Cards = Sequence[analysis.ReviewedCard]


class Takeover(NamedTuple):
    """Where a computer went on for the people."""

    text: str
    first_card: int
    seats: Collection[Seat]


class Reviewed(NamedTuple):
    """A board seen both ways. Either may be empty."""

    title: str
    board: Board
    seats: Collection[Seat]
    cards: Cards
    """The double-dummy view, of every seat's cards."""
    verdicts: Sequence[Verdict] | None
    """None if they were not asked for."""
    signals: Mapping[int, str]
    """What cards signal, by their place in the play."""
    takeover: Takeover | None = None
    plan: Plan | None = None
    """Declarer's, after the opening lead."""

    def to_dict(self) -> dict[str, object]:
        """Plain data for JSON."""
        board, cards = self.board, self.cards
        report: dict[str, object] = {
            "board": board.number,
            "contract": board.contract and str(board.contract),
            "declarer_tricks": board.declarer_tricks,
            "double_dummy_tricks": _possible(cards) if cards else None,
            "given_away": _totals(cards) if cards else None,
            "cards": [card.to_dict() for card in self._own_cards()],
        }
        if self.verdicts is not None:
            report["players"] = {str(seat): name for seat, name in names_on(board).items()}
            report["verdicts"] = [verdict.to_dict() for verdict in self.verdicts]
            report["signals"] = [{"index": at, "text": text} for at, text in self.signals.items()]
            report["plan"] = self.plan and self.plan.to_dict()
        return report

    def page(self, *, everything: bool) -> str:
        """The text: what lost or could be bettered, or else ``everything``."""
        lines = [self._heading()]
        if names := names_on(self.board):
            lines.append("  " + ", ".join(map(self._who, names)))
        if self.takeover:
            lines.append(f"  {self.takeover.text}")
        if plan := self.plan:
            lines.append(
                f"  Declarer's plan, sure on {plan.chance:.0%} of the likely deals: {plan}"
            )
        if self.cards:
            lines += self._double_dummy(everything)
        if self.signals:
            lines += ["  Signals:", *self._signals()]
        if self.verdicts:
            if listed := [each for each in self.verdicts if everything or _is_notable(each)]:
                lines += ["  By what each player could see:", *(f"    {each}" for each in listed)]
            lines += self._tallies(self.verdicts)
        return "\n".join(lines)

    def _heading(self) -> str:
        board = self.board
        parts = [str(board.contract or ("passed out" if board.passed_out else "still bidding"))]
        if self.cards:
            parts.append(f"double dummy {_possible(self.cards)}")
        if board.declarer_tricks is not None:
            parts.append(f"took {board.declarer_tricks}")
        return f"{self.title}: {', '.join(parts)}"

    def _double_dummy(self, everything: bool) -> Iterator[str]:
        for card in self._own_cards():
            line = f"  Trick {card.trick:2}: {self._player_of(card)} played {card.card}"
            if card.given_away:
                best = " ".join(map(str, card.best))
                yield f"{line}, giving away {card.given_away}; best was {best}"
            elif everything:
                yield line
        yield "  Given away: " + ", ".join(f"{who} {n}" for who, n in _totals(self.cards).items())

    def _player_of(self, card: analysis.ReviewedCard) -> str:
        taken, bid = self.takeover, self.board.contract
        chooser = bid.declarer if bid and card.seat is bid.dummy else card.seat
        auto = (
            taken and chooser in taken.seats and card.card in self.board.played[taken.first_card :]
        )
        return f"the computer, for {card.seat}," if auto else str(card.seat)

    def _signals(self) -> Iterator[str]:
        played = [
            f"Trick {number}, {seat.full_name}'s {card}"
            for number, trick in enumerate(self.board.tricks, 1)
            for seat, card in zip(trick.seats, trick.cards, strict=True)
        ]
        return (f"    {played[index]}: {text}" for index, text in self.signals.items())

    def _tallies(self, verdicts: Sequence[Verdict]) -> Iterator[str]:
        for seat in Seat:
            own = [each for each in verdicts if each.seat is seat]
            if costs := [each.cost for each in own if each.mistake]:
                count = "1 mistake" if len(costs) == 1 else f"{len(costs)} mistakes"
                digits, unit = own[0].unit == "IMPs", own[0].unit
                cost = f"{sum(costs):.{digits:d}f}{' ' * unit[0].isalpha()}{unit}"
                yield f"  {self._who(seat)}: {count}, costing {cost}"
            elif own:
                yield f"  {self._who(seat)}: no mistakes"

    def _own_cards(self) -> Cards:
        """Those that the seats chose. Declarer chooses dummy's."""
        bid = self.board.contract
        return [
            card
            for card in self.cards
            if (bid.declarer if bid and card.seat is bid.dummy else card.seat) in self.seats
        ]

    def _who(self, seat: Seat) -> str:
        name = names_on(self.board).get(seat)
        return f"{seat.full_name} ({name})" if name else seat.full_name


def names_on(board: Board) -> dict[Seat, str]:
    """The players whom the board names."""
    names = {seat: " ".join(board.tags.get(seat.full_name, "").split()) for seat in Seat}
    return {seat: name for seat, name in names.items() if name not in ("", "?", "-")}


def _is_notable(verdict: Verdict) -> bool:
    return verdict.mistake or bool(verdict.lost or verdict.breach)


def _possible(cards: Cards) -> int:
    """Declarer's double-dummy tricks before the opening lead."""
    return cards[0].declarer_tricks - cards[0].given_away


def _totals(cards: Cards) -> dict[str, int]:
    lead, *rest = cards
    defence = sum(card.given_away for card in rest if card.seat.side is lead.seat.side)
    declarer = sum(card.given_away for card in rest) - defence
    return {"declarer": declarer, "lead": lead.given_away, "defence": defence}
