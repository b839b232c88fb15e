"""Reading the Auction and Play sections."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Generic, TypeVar

from pybridgecore.errors import InputError
from pybridgecore.formats.draft import Draft, parsed
from pybridgecore.formats.pbn.games import Tag
from pybridgecore.formats.pbn.text import read_comment, read_note
from pybridgecore.formats.source import RecordError
from pybridgecore.game import Call, Card, Note, Seat
from pybridgecore.game.arguments import quoted
from pybridgecore.game.calls import CALLS
from pybridgecore.game.cards import PACK
from pybridgecore.game.play import TRICK_SIZE, trick_winner
from pybridgecore.game.seats import SEATS

Move = TypeVar("Move", Call, Card)
# A note as written, and its text.
Remark = tuple[str, str]

IRREGULARITY = "an irregularity at the table, marked with ^, makes this no lawful deal"

_WORD = re.compile(r"(?i:all\s+pass)|[^\s=$!?^*+-]+|=[0-9]+=|\$[0-9]+|[!?]{1,2}|-+|\S")
_ALL_PASS = re.compile(r"ap|all\s*pass", re.IGNORECASE)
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
        self._remarks: dict[tuple[str, str], Remark] = {}
        self._unused: dict[object, Remark] = {}

    def add(self, section: str, number: str, remark: Remark) -> None:
        """Keep a note that stands after this section."""
        key = (section, number.lstrip("0"))
        self._unused[object() if key in self._remarks else key] = remark
        self._remarks.setdefault(key, remark)

    def cited(self, section: str, number: str) -> Remark:
        """The note with this number. Some programs put all notes first, or all last."""
        for place in (section, "", "Play"):
            if (key := (place, number.lstrip("0"))) in self._remarks:
                self._unused.pop(key, None)
                return self._remarks[key]
        return "", ""

    def uncited(self) -> Iterator[Note]:
        """The notes that nothing refers to, as notes on the whole board."""
        return (read_note(*remark) for remark in self._unused.values())


class _Section(Generic[Move]):
    """The cells of a section in reading order, None where one is blank, and their remarks."""

    def __init__(
        self, tag: Tag, notes: NoteTags, usual: Mapping[str, Move], parse: Callable[[str], Move]
    ) -> None:
        self.cells: list[Move | None] = []
        self.places: list[int] = []
        self.remarks: dict[int, list[Remark]] = {}
        self.unfinished = self.all_pass = self._ended = False
        self._name, self._notes = tag.name, notes
        self._parse: Callable[[str], Move] = parse
        for text, at, is_comment in tag.pieces:
            if is_comment:
                if text.strip():
                    self._remark((text, read_comment(text)))
                continue
            for found in _WORD.finditer(text):
                if (move := usual.get(found[0])) and not self._ended:
                    self.cells.append(move)
                    self.places.append(at + found.start())
                else:
                    self._read(found[0], at + found.start())

    def leftovers(self, cells: list[int], title: str) -> Iterator[Note]:
        """Notes on the board for the moves that have no sure place, and for loose remarks."""
        if any(self.cells[cell] for cell in cells):
            yield Note(f"{title}: {' '.join(str(self.cells[cell] or '-') for cell in cells)}")
        for remarks in self.remarks.values():
            yield from (read_note(*remark) for remark in remarks)

    def _read(self, word: str, at: int) -> None:
        if word == "^":
            raise RecordError(IRREGULARITY, at)
        if word == "*":
            self._ended = True
        elif word[0] == "=" and len(word) > 1:
            self._remark(self._notes.cited(self._name, word[1:-1]))
        elif word[0] in "$!?":
            verdict = _VERDICTS.get(word) or _GLYPHS.get(word)
            kind = "call" if self._name == "Auction" else "card"
            self._remark(("", f"{verdict} {kind}" if verdict else word))
        elif self._ended:
            self._refuse_move(word, at)
        elif self._name == "Auction" and _ALL_PASS.fullmatch(word):
            self.all_pass = self._ended = True
        else:
            self.unfinished |= word == "+"
            self.cells.append(None if word[0] in "+-" else parsed(self._parse, word, at))
            self.places.append(at)

    def _refuse_move(self, word: str, at: int) -> None:
        try:
            self._parse(word)
        except InputError:
            # Other words are stray text after the game.
            return
        raise RecordError(f"{quoted(word)} comes after the end of the {self._name} section", at)

    def _remark(self, remark: Remark) -> None:
        self.remarks.setdefault(len(self.cells) - 1 + self.all_pass, []).append(remark)


def read_auction(tag: Tag, first: Seat | None, notes: NoteTags, draft: Draft) -> None:
    """Add the calls of a section whose first column is ``first``."""
    section = _Section(tag, notes, _CALLS, Call.parse)
    cells = section.cells
    start = next((cell for cell, call in enumerate(cells) if call), 0)
    if first is not None and (cells or section.all_pass):
        draft.dealer = draft.dealer or SEATS[(first.index + start) % len(SEATS)]
        before_dealer = (draft.dealer.index - first.index) % len(SEATS)
        if start < before_dealer and any(cells):
            raise RecordError(
                f"the auction starts with {SEATS[(first.index + start) % len(SEATS)].full_name},"
                f" but the Dealer tag says {draft.dealer.full_name}",
                tag.at,
            )
        start = before_dealer
    cell = start
    while cell < len(cells) and (call := cells[cell]):
        for remark in section.remarks.pop(cell, ()):
            draft.notes.append(read_note(*remark, call=len(draft.calls)))
        draft.calls.append(call)
        draft.calls_at.append(section.places[cell])
        cell += 1
    if section.all_pass and cell >= len(cells):
        _pass_out(draft, section.remarks.pop(len(cells), []), tag.at)
    draft.notes += section.leftovers([*range(cell, len(cells))], "Calls after an unknown one")
    if draft.calls or section.unfinished:
        draft.close_auction()


def _pass_out(draft: Draft, remarks: list[Remark], at: int) -> None:
    while len(draft.calls) < len(SEATS) or draft.calls[-3:] != [Call.PASS] * 3:
        draft.calls.append(Call.PASS)
        draft.calls_at.append(at)
    draft.notes += (read_note(*remark, call=len(draft.calls) - 1) for remark in remarks)


def read_play(tag: Tag, first: Seat | None, notes: NoteTags, draft: Draft) -> bool:
    """Add the cards in order of play, and say whether the game is still going on."""
    section = _Section(tag, notes, _CARDS, Card.parse)
    if draft.passed_out and any(section.cells):
        raise RecordError("cards are played, but the board was passed out", tag.at)
    used = set()
    for cell, card in _in_order(section.cells, first, draft):
        if cell in section.remarks:
            for remark in section.remarks.pop(cell):
                draft.notes.append(read_note(*remark, card=len(draft.cards)))
        draft.cards.append(card)
        draft.cards_at.append(section.places[cell])
        used.add(cell)
    rest = [cell for cell in range(len(section.cells)) if cell not in used]
    draft.notes += section.leftovers(rest, "Cards whose order of play is unknown")
    return section.unfinished


def _in_order(
    cells: list[Card | None], first: Seat | None, draft: Draft
) -> Iterator[tuple[int, Card]]:
    """Each card and its cell, up to the first gap. Columns are seats, so leads move about."""
    if draft.contract is None:
        return
    leader = draft.contract.leader
    first = first or leader
    for row in range(0, len(cells), TRICK_SIZE):
        trick = []
        for turn in range(TRICK_SIZE):
            cell = row + (leader.index - first.index + turn) % TRICK_SIZE
            if cell >= len(cells) or (card := cells[cell]) is None:
                return
            trick.append(card)
            yield cell, card
        leader = trick_winner(trick, draft.contract.strain, leader)
