"""Reading the Auction and Play sections."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, takewhile
from typing import Generic, TypeVar, cast

import attrs

from pybridgecore.errors import InputError
from pybridgecore.formats.draft import Draft, ends_auction, parsed
from pybridgecore.formats.pbn.games import Tag
from pybridgecore.formats.pbn.text import read_comment, read_note
from pybridgecore.formats.source import RecordError
from pybridgecore.game import Call, Card, Contract, Deal, Note, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.calls import CALLS
from pybridgecore.game.cards import PACK
from pybridgecore.game.notes import as_commentary
from pybridgecore.game.play import TRICK_SIZE, trick_winner
from pybridgecore.game.seats import SEATS

Move = TypeVar("Move", bound=Call | Card)

IRREGULARITY = "an irregularity at the table, marked with ^, makes this no lawful deal"

# A dash inside a word, as in 1H-Pass, is no blank cell.
_WORD = re.compile(
    r"(?i:all\s+pass)|(?>[^\s=$!?^*+-]|\b-\b)++|=[0-9]++(?:=|\b)|\$[0-9]+|[!?]{1,2}|-+|\S"
)
_MARK = re.compile(r"=[0-9]+=?|\$[0-9]+|[!?*+^-]+")
_ALL_PASS = re.compile(r"ap|all\s*pass", re.IGNORECASE)
_PASSES = re.compile(rf"p|pass|{_ALL_PASS.pattern}", re.IGNORECASE)
_VERDICTS = {
    "!": "good",
    "?": "poor",
    "!!": "very good",
    "??": "very poor",
    "!?": "speculative",
    "?!": "questionable",
}
# Glyphs $1 to $6 are the suffixes for calls, and $7 to $12 those for cards.
_GLYPHS = {f"${number}": verdict for number, verdict in enumerate([*_VERDICTS.values()] * 2, 1)}
_CALLS = {text: call for call in CALLS for text in (str(call), str(call).upper())}
_CARDS = {text: card for card in PACK for text in (str(card), str(card).lower())}


class NoteTags:
    """A game's Note tags. The auction and the play number theirs separately."""

    def __init__(self) -> None:
        self._remarks: dict[tuple[str, str], list[Note]] = {}
        self._unused: dict[object, list[Note]] = {}

    def add(self, section: str, number: str, remarks: list[Note]) -> None:
        """Keep the notes of a tag that stands after this section."""
        key = (section, number.lstrip("0"))
        self._unused[object() if key in self._remarks else key] = remarks
        self._remarks.setdefault(key, remarks)

    def cited(self, section: str, number: str) -> list[Note]:
        """The notes with this number. Some programs put all notes first, or all last."""
        for place in (section, "", "Play"):
            if (key := (place, number.lstrip("0"))) in self._remarks:
                # Only the first citation gets further notes, or a record could square its size.
                return self._unused.pop(key, None) or self._remarks[key][:1]
        return [Note("")]

    def uncited(self) -> Iterator[Note]:
        """The notes that nothing refers to, as notes on the whole board."""
        return chain.from_iterable(self._unused.values())


class _Section(Generic[Move]):
    """The cells of a section in reading order, None where one is blank, and their remarks."""

    def __init__(
        self, tag: Tag, notes: NoteTags, usual: Mapping[str, Move], parse: Callable[[str], Move]
    ) -> None:
        self.cells: list[Move | None] = []
        self.places: list[int] = []
        self.remarks: dict[int, list[Note]] = {}
        self.stray: list[str] = []
        self.unfinished = self.all_pass = self._ended = False
        # A star on a call is an alert if calls follow, and otherwise only the section's end.
        self._starred: int | None = None
        self._name, self._notes, self._ends_game = tag.name, notes, tag.is_last
        self._parse: Callable[[str], Move] = parse
        for text, at, is_comment in tag.pieces:
            if is_comment:
                if text.strip():
                    self._remark(as_commentary(read_note(text, read_comment(text))))
                continue
            for line in text.split("\n"):
                moves = [*map(usual.get, line.split())]
                if all(moves) and not self._ended and self._starred is None:
                    self.cells += moves
                    self.places += [at] * len(moves)
                else:
                    self._read_line(line, at)
                at += len(line) + 1

    def leftovers(self, cells: list[int], title: str) -> Iterator[Note]:
        """Notes on the board for the moves that have no sure place, and for loose remarks."""
        if any(self.cells[cell] for cell in cells):
            yield Note(f"{title}: {' '.join(str(self.cells[cell] or '-') for cell in cells)}")
        for remarks in self.remarks.values():
            yield from remarks

    def _read_line(self, line: str, at: int) -> None:
        for word in _WORD.finditer(line):
            if self._is_complete() and not self._belongs(word[0]):
                # Words between tags are kept, but those after the last are not the game's.
                if self._ends_game:
                    self.stray.append(line[word.start() :])
                else:
                    self._remark(as_commentary(Note(line[word.start() :].strip())))
                return
            if word[0] == "*" and self._is_on_a_call(line[word.start() - 1 : word.start()]):
                self._starred = len(self.cells) - 1
            else:
                self._read(word[0], at)

    def _is_on_a_call(self, before: str) -> bool:
        follows_call = self._name == "Auction" and any(self.cells[-1:])
        return follows_call and bool(before.strip()) and not self._is_complete()

    def _alert_starred(self) -> None:
        if self._starred is not None:
            remarks = self.remarks.setdefault(self._starred, [])
            remarks[:1] = [attrs.evolve(remarks[0] if remarks else Note(""), alert=True)]
            self._starred = None

    def _is_complete(self) -> bool:
        if self._name == "Play":
            return self._ended or len(self.cells) >= len(PACK)
        return self._ended or ends_auction(self.cells)

    def _belongs(self, word: str) -> bool:
        """Whether a word is a move or one of the section's marks."""
        try:
            return bool(_MARK.fullmatch(word) or _ALL_PASS.fullmatch(word) or self._parse(word))
        except InputError:
            return False

    def _read(self, word: str, at: int) -> None:
        if word == "^":
            raise RecordError(IRREGULARITY, at)
        if word == "*":
            self._ended = True
        elif word[0] == "=" and len(word) > 1:
            for remark in self._notes.cited(self._name, word.strip("=")):
                self._remark(remark)
        elif word[0] in "$!?":
            verdict = _VERDICTS.get(word) or _GLYPHS.get(word)
            kind = "call" if self._name == "Auction" else "card"
            self._remark(Note(f"{verdict} {kind}" if verdict else word))
        elif self._ended:
            is_over = self.all_pass or ends_auction(self.cells)
            if word[0] not in "+-" and not (is_over and _PASSES.fullmatch(word)):
                cause = f"{quoted(word)} comes after the end of the {self._name} section"
                raise RecordError(cause, at)
        elif self._name == "Auction" and _ALL_PASS.fullmatch(word):
            self._alert_starred()
            self.all_pass = self._ended = True
        else:
            self._alert_starred()
            self.unfinished |= word == "+"
            self.cells.append(None if word[0] in "+-" else parsed(self._parse, word, at))
            self.places.append(at)

    def _remark(self, remark: Note) -> None:
        self.remarks.setdefault(len(self.cells) - 1 + self.all_pass, []).append(remark)


def read_auction(tag: Tag, first: Seat | None, notes: NoteTags, draft: Draft) -> None:
    """Add the calls of a section whose first column is ``first``."""
    section = _Section(tag, notes, _CALLS, Call.parse)
    draft.stray += section.stray
    cells = section.cells
    start = next((cell for cell, call in enumerate(cells) if call), 0)
    if first is not None and (cells or section.all_pass):
        caller = SEATS[(first.index + start) % len(SEATS)]
        draft.dealer = draft.dealer or caller
        before_dealer = (draft.dealer.index - first.index) % len(SEATS)
        if start < before_dealer and any(cells):
            raise RecordError(
                f"the auction starts with {caller.full_name},"
                f" but the Dealer tag says {draft.dealer.full_name}",
                tag.at,
            )
        start = before_dealer
    cell = start
    while cell < len(cells) and (call := cells[cell]):
        for remark in section.remarks.pop(cell, ()):
            draft.notes.append(attrs.evolve(remark, call=len(draft.calls)))
        draft.calls.append(call)
        draft.calls_at.append(section.places[cell])
        cell += 1
    if section.all_pass and cell >= len(cells):
        _pass_out(draft, section.remarks.pop(len(cells), []), tag.at)
    draft.notes += section.leftovers([*range(cell, len(cells))], "Calls after an unknown one")
    if draft.calls or section.unfinished:
        draft.close_auction()


def _pass_out(draft: Draft, remarks: list[Note], at: int) -> None:
    while not ends_auction(draft.calls):
        draft.calls.append(Call.PASS)
        draft.calls_at.append(at)
    draft.notes += (attrs.evolve(remark, call=len(draft.calls) - 1) for remark in remarks)


def read_play(tag: Tag, first: Seat | None, notes: NoteTags, draft: Draft) -> bool:
    """Add the cards in order of play, and say whether the game is still going on."""
    section = _Section(tag, notes, _CARDS, Card.parse)
    draft.stray += section.stray
    if draft.passed_out and any(section.cells):
        raise RecordError("cards are played, but the board was passed out", tag.at)
    order = _order_of_play(section.cells, first, draft.contract) if draft.contract else []
    draft.cards = [card for cell in order if (card := section.cells[cell])]
    draft.cards_at = [section.places[cell] for cell in order]
    for place, cell in enumerate(order if section.remarks else ()):
        draft.notes += (
            attrs.evolve(remark, card=place) for remark in section.remarks.pop(cell, ())
        )
    rest = sorted(set(range(len(section.cells))).difference(order))
    if first is not None and draft.deal is not None:
        _check_holders(section, rest, first, draft.deal)
    draft.notes += section.leftovers(rest, "Cards whose order of play is unknown")
    return section.unfinished


def _check_holders(section: _Section[Card], cells: list[int], first: Seat, deal: Deal) -> None:
    """Cards out of the known order cannot be replayed, but their column still names a seat."""
    for cell in cells:
        card, seat = section.cells[cell], SEATS[(first.index + cell) % len(SEATS)]
        hand = deal[seat]
        if card and hand and card not in hand:
            cause = f"{card} is in the column of {seat.full_name}, who does not hold it"
            raise RecordError(cause, section.places[cell])


def _order_of_play(cells: list[Card | None], first: Seat | None, contract: Contract) -> list[int]:
    """The cells as they were played, up to the first gap. Columns are seats, so leads move."""
    leader = contract.leader
    first = first or leader
    order: list[int] = []
    padded = [*cells, *[None] * TRICK_SIZE]
    for row in range(0, len(cells), TRICK_SIZE):
        lead = row + (leader.index - first.index) % TRICK_SIZE
        trick = [*takewhile(bool, padded[lead : row + TRICK_SIZE] + padded[row:lead])]
        order += (*range(lead, row + TRICK_SIZE), *range(row, lead))[: len(trick)]
        if len(trick) < TRICK_SIZE:
            break
        leader = trick_winner(cast("list[Card]", trick), contract.strain, leader)
    return order
