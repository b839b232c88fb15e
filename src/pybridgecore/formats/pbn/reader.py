"""Making boards of PBN games."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from pybridgecore.errors import InputError, ParseError
from pybridgecore.formats.draft import NUMBER, Draft
from pybridgecore.formats.escapes import unescape
from pybridgecore.formats.pbn.games import SUBSTANCE, Game, Piece, Tag, continuation
from pybridgecore.formats.pbn.gathering import as_directives, split_games
from pybridgecore.formats.pbn.sections import IRREGULARITY, NoteTags, read_auction, read_play
from pybridgecore.formats.pbn.text import COMMENTARY_MARK, read_comment, read_note, read_string
from pybridgecore.formats.recognition import refuse_other_format
from pybridgecore.formats.source import TOO_LONG, NoBoardError, RecordError, Source
from pybridgecore.formats.tags import FIELD_TAGS, MANDATORY_TAGS, UNKNOWN, hiding_tag, is_table
from pybridgecore.game import Board, Contract, Deal, Note, Seat, Side, Vulnerability
from pybridgecore.game.arguments import quoted, typed
from pybridgecore.game.board import Origin, check_outcome
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.notes import as_commentary
from pybridgecore.game.tag_tables import PASSED_OUT

T = TypeVar("T")

# Each costs every later game some work, so their number must not grow with the file.
MAX_STANDING_TAGS = 100

# What a title game says of the whole session.
_SESSION_TAGS = ("Scoring", "TotalScoreTable")
_NEVER_COPIED = FIELD_TAGS - {"Board", "Result"}
_SHARED_BY_TABLES = ("Board", "Dealer", "Vulnerable", "Deal")
_OF_ONE_TABLE = ("Board", "Contract", "Result", "Score")
_CONTRACT = re.compile(r"([1-7]?)(NT?|[CDHS])(X{0,2})")
_RESULT = re.compile(r"(?:(NS|EW)\s*)?([0-9]{1,2})(?:\s*(NS|EW)\s*([0-9]{1,2}))?", re.IGNORECASE)
_NUMBERED_NOTE = re.compile(r"\s*([0-9]+)\s*:")
_ONLY_DIRECTIVES = re.compile(r"(?>\s++|[%;].*+|\{[^}]*+\})*+")


def read_pbn(source: Source) -> Iterator[Board]:
    """The boards of PBN text, one at a time."""
    if refuse_other_format(source):
        return
    reader = _Reader(source)
    yield from source.boards(split_games(source.text), reader.board)
    if not reader.has_read and not _ONLY_DIRECTIVES.fullmatch(source.text):
        cause = 'no board was found: PBN has tags such as [Deal "N:..."], and LIN has md|...|'
        source.report(RecordError(cause, 0), NoBoardError)


class _Reader:
    """Holds what a game may take over from those before it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._heading: list[str] = []
        self.has_read = False
        self._latest: dict[str, str] = {}
        self._standing: dict[str, str] = {}
        self._previous: dict[str, Tag] = {}
        self._hidden_before: dict[str, str] = {}
        self._hidden_by_title: dict[str, str] = {}

    def board(self, game: Game) -> Board:
        # The file's heading outlives a faulty first game.
        if not self.has_read and game.before:
            self._heading, game.before = ["\n".join(game.before)], []
        self.has_read = True
        board = self._board(game)
        self._heading = []
        return board

    def _board(self, game: Game) -> Board:
        previous, self._previous = self._previous, {}
        draft, notes = Draft(game.at), NoteTags()
        draft.origin = lambda: self._origin(game, draft)
        lent: dict[str, str] = {}
        # Even a faulty game passes its values on to later ones.
        self._read_titles([title for title in game.titles if title.at < game.at], game, lent)
        fields = self._sort_tags(game, draft, notes)
        is_second_table = _is_second_table(fields, previous)
        usual = self._hidden_before if is_second_table else self._hidden_by_title
        self._hidden_before = _hiding(draft) or usual
        draft.tags |= self._hidden_before
        self._read_titles([title for title in game.titles if title.at > game.at], game, lent)
        draft.tags |= {name: text for name, text in lent.items() if not draft.tags.get(name)}
        if game.fault:
            # With its syntax broken, a game's sections may be cut short or be another game's.
            if str(game.fault) == TOO_LONG or sum(tag.name == "Deal" for tag in game.tags) > 1:
                raise game.fault
            draft.fault = game.fault
            _read_conditions(fields, draft)
            return draft.board()
        if previous and all(tag.name in ("Play", "Note") for tag in game.tags):
            cause = f"a {game.tags[0].name} tag stands outside any game: a blank line ends one"
            raise RecordError(cause, game.tags[0].at)
        if is_second_table:
            fields = {
                name: previous[name] for name in _SHARED_BY_TABLES if name in previous
            } | fields
        self._previous = fields
        _read_fields(fields, notes, draft)
        return draft.board()

    def _read_titles(self, titles: list[Game], game: Game, lent: dict[str, str]) -> None:
        for title in titles:
            self._sort_tags(title, draft := Draft(title.at), NoteTags())
            lent |= {name: draft.tags[name] for name in _SESSION_TAGS if draft.tags.get(name)}
            self._hidden_by_title = _hiding(draft) or self._hidden_by_title
            game.fault = game.fault or title.fault

    def _origin(self, game: Game, draft: Draft) -> Origin:
        line_at = self._source.line_at
        table = next((tag for tag in game.tags if tag.name == "ScoreTable"), None)
        return Origin(
            self._source.name,
            line_at(game.tags[0].at if game.tags else game.at),
            tuple(dict.fromkeys(map(line_at, _line_starts(table)))) if table else (),
            (*(() if draft.fault else self._heading), *game.before),
            (*as_directives("\n".join(draft.stray)), *game.after),
        )

    def _sort_tags(self, game: Game, draft: Draft, notes: NoteTags) -> dict[str, Tag]:
        """Put comments, notes and free tags in their places, and return the other tags."""
        fields: dict[str, Tag] = {}
        seen: set[str] = set()
        repeats, section = [], ""
        _keep_comments(game.loose, draft)
        for tag in game.tags:
            name, rest = tag.name, continuation(tag) if tag.pieces else ""
            if name == "Note":
                number = _NUMBERED_NOTE.match(tag.value)
                raw = tag.value[number.end() :] if number else tag.value
                first = read_note(raw, read_string(raw) + rest)
                label = number[1] if number else "-"
                further = _further_notes(tag, label)
                notes.add(section, label, further if further and not raw else [first, *further])
            elif name in seen:
                repeats.append(tag)
                draft.stray += (f'[{name} "{tag.value}{rest}"]', *(p.text for p in tag.pieces))
                continue
            else:
                seen.add(name)
                value = tag.value.strip()
                if "#" in value or "\\" in value:
                    value = self._resolved(tag, rest, game)
                self._latest[name] = value
                if name in FIELD_TAGS:
                    fields[name], tag.value = tag, value
                elif tag.pieces and is_table(name):
                    draft.tags[name] = "\n".join([value, *_rows(tag.pieces)])
                elif value != "?" or "&" in tag.value or name not in MANDATORY_TAGS:
                    draft.tags[name] = value
            if name in ("Auction", "Play"):
                section = name
            elif tag.pieces:
                # Words between tags are kept, but those after the last are not the game's.
                _keep_comments(tag.pieces, draft, not (tag.is_last or is_table(name)))
                if tag.is_last and not is_table(name):
                    draft.stray += (piece.text for piece in tag.pieces if not piece.is_comment)
        for name in [name for name in self._standing if name not in seen]:
            if name in FIELD_TAGS:
                fields[name] = Tag(name, self._standing[name], game.at, [])
            else:
                draft.tags[name] = self._standing[name]
        if repeats:
            _check_repeats(repeats, game)
        return fields

    def _resolved(self, tag: Tag, rest: str, game: Game) -> str:
        """A tag's value, with escapes, # and ## resolved."""
        name, raw = tag.name, tag.value.strip()
        if raw != "#" and not raw.startswith("##"):
            return read_string(raw) + rest
        if name in _NEVER_COPIED:
            game.fail(f"the {name} tag cannot use #: give its value in each game", tag.at)
            return ""
        if raw == "#":
            return self._latest.get(name, "")
        value = read_string(raw[2:])
        if name in self._standing or len(self._standing) < MAX_STANDING_TAGS:
            self._standing[name] = value
        else:
            game.fail(f"over the limit of {MAX_STANDING_TAGS} tags set with ##", tag.at)
        return value


def _hiding(draft: Draft) -> dict[str, str]:
    return {name: draft.tags[name]} if (name := hiding_tag(draft.tags)) else {}


def _keep_comments(pieces: list[Piece], draft: Draft, words_too: bool = False) -> None:
    for text, _, is_comment in pieces:
        if (is_comment or words_too) and text.strip():
            draft.notes.append(read_note(text, read_comment(text)))


def _further_notes(tag: Tag, number: str) -> list[Note]:
    """Take from a Note tag the comments that start with its own reference."""
    mark, notes = re.compile(f"={number}=({COMMENTARY_MARK}?) "), []
    for text, _, is_comment in tag.pieces:
        if not (found := is_comment and mark.match(text)):
            break
        note = read_note(rest := text[found.end() :], read_comment(rest))
        notes.append(as_commentary(note) if found[1] else note)
    del tag.pieces[: len(notes)]
    return notes


def _rows(pieces: list[Piece]) -> Iterator[str]:
    text = " ".join(piece.text for piece in pieces if not piece.is_comment).replace("\t", " ")
    return filter(None, map(unescape if "&#" in text else str.strip, text.split("\n")))


def _line_starts(table: Tag) -> Iterator[int]:
    """The offsets of a table's header and of the text in its rows."""
    yield table.at
    for text, at, is_comment in table.pieces:
        if not is_comment:
            yield from (at + row.start() for row in re.finditer(r"\S.*", text))


def _check_repeats(repeats: list[Tag], game: Game) -> None:
    """Of a repeated tag the first counts, but a repeated game must not vanish that way."""
    first = {tag.name: tag for tag in reversed(game.tags)}
    names = {tag.name for tag in repeats}
    changed = {tag.name: tag for tag in repeats if tag.value.strip() != first[tag.name].value}
    parts = [tag.at for tag in game.tags if tag.name in SUBSTANCE]
    if (
        "ScoreTable" in names
        or (len(names) > 1 and (names & {"Deal", "Auction"} or changed.keys() & _OF_ONE_TABLE))
        or ("Board" in changed and parts and parts[0] < changed["Board"].at < parts[-1])
    ):
        cause = f"a second {repeats[0].name} tag: is the blank line between two games missing?"
        game.fail(cause, repeats[0].at)


def _is_second_table(fields: dict[str, Tag], previous: dict[str, Tag]) -> bool:
    """Whether a game gives only what happened at another table with the last game's cards."""
    return (
        "Deal" not in fields
        and "Deal" in previous
        and ("Auction" in fields or "Contract" in fields)
        and ("Board" in fields or not ("Dealer" in fields or "Vulnerable" in fields))
        and all(
            name in previous and fields[name].value == previous[name].value
            for name in _SHARED_BY_TABLES
            if name in fields
        )
    )


def _read_conditions(fields: dict[str, Tag], draft: Draft) -> None:
    if _sound_field(fields, "Board", str, draft):
        board = fields["Board"]
        if NUMBER.fullmatch(board.value):
            draft.number = int(board.value)
        else:
            _keep_stated(board, draft)
    draft.dealer = _sound_field(fields, "Dealer", Seat.parse, draft)
    draft.vulnerable = _sound_field(fields, "Vulnerable", Vulnerability.parse, draft)
    draft.deal = _sound_field(fields, "Deal", _deal, draft)


def _read_fields(fields: dict[str, Tag], notes: NoteTags, draft: Draft) -> None:
    _read_conditions(fields, draft)
    if not draft.attempt(_read_bidding, fields, notes, draft):
        draft.forget_bidding()
    elif not draft.attempt(_read_play, fields, notes, draft):
        draft.cards = []
    else:
        draft.notes += notes.uncited()


def _read_bidding(fields: dict[str, Tag], notes: NoteTags, draft: Draft) -> None:
    if "Auction" in fields:
        read_auction(fields["Auction"], _field(fields, "Auction", Seat.parse), notes, draft)
    _read_contract(fields, _sound_field(fields, "Play", Seat.parse, draft), draft)


def _read_play(fields: dict[str, Tag], notes: NoteTags, draft: Draft) -> None:
    leader = _field(fields, "Play", Seat.parse)
    unfinished = "Play" in fields and read_play(fields["Play"], leader, notes, draft)
    draft.attempt(_read_result, fields, unfinished, draft)


def _known(fields: dict[str, Tag], name: str) -> Tag | None:
    tag = fields.get(name)
    if tag is None or (tag.value in UNKNOWN and (name, tag.value) != ("Vulnerable", "-")):
        return None
    if tag.value.startswith("^"):
        raise RecordError(IRREGULARITY, tag.at)
    return tag


def _field(fields: dict[str, Tag], name: str, parse: Callable[[str], T]) -> T | None:
    tag = _known(fields, name)
    try:
        return None if tag is None else parse(tag.value)
    except InputError as error:
        raise RecordError(f"in the {name} tag, {error}", fields[name].at) from None


def _sound_field(
    fields: dict[str, Tag], name: str, parse: Callable[[str], T], draft: Draft
) -> T | None:
    """A tag's value, or None if it is unknown or faulty. The draft keeps the fault."""
    try:
        return _field(fields, name, parse)
    except RecordError as fault:
        draft.fault = draft.fault or fault
        return None


def _keep_stated(tag: Tag | None, draft: Draft) -> None:
    """Keep a value that a board has no attribute for, such as a result without a contract."""
    if tag is not None:
        draft.tags.setdefault(f"Stated{tag.name}", tag.value)


def _deal(text: str) -> Deal:
    first, colon, hands = text.partition(":")
    if not colon:
        raise ParseError(f"{quoted(text)} must start with the first hand's seat, as in N:")
    if "..." in hands:
        text = " ".join([f"{first}:", *("-" if hand == "..." else hand for hand in hands.split())])
    return Deal.parse(text)


def _bid(text: str) -> str:
    """The Contract tag in capitals: PASS, a bid, or for an ending only a strain."""
    if _CONTRACT.fullmatch(text):
        return text
    advice = "write the bid and X or XX if doubled, as in 4SX, or Pass"
    bid = "".join(typed(text, "a contract", advice).split())
    if bid not in PASSED_OUT and not _CONTRACT.fullmatch(bid):
        raise ParseError(f"{quoted(text)} is not a contract: {advice}")
    return "PASS" if bid in PASSED_OUT else bid


def _read_contract(fields: dict[str, Tag], leader: Seat | None, draft: Draft) -> None:
    declarer, bid = _field(fields, "Declarer", Seat.parse), _field(fields, "Contract", _bid)
    if draft.contract or draft.passed_out:
        _check_against_auction(fields, declarer, bid, draft.contract)
    elif bid == "PASS":
        draft.passed_out = True
    elif bid and bid[0].isdigit() and (seat := declarer or (leader and leader.rho)):
        draft.contract = Contract.parse(f"{bid} by {seat}")
    else:
        _keep_stated(_known(fields, "Declarer"), draft)
        _keep_stated(_known(fields, "Contract"), draft)
    if draft.auction:
        try:
            check_outcome(draft.auction, draft.contract, draft.passed_out)
        except InputError as error:
            raise RecordError(error, fields["Contract"].at) from None


def _check_against_auction(
    fields: dict[str, Tag], declarer: Seat | None, bid: str | None, reached: Contract | None
) -> None:
    written = "PASS" if reached is None else str(reached).split()[0]
    if bid and bid.replace("NT", "N") != written.replace("NT", "N"):
        raise RecordError(
            f"the Contract tag says {bid}, but the auction ends in {reached or 'a pass-out'}",
            fields["Contract"].at,
        )
    if reached and declarer and declarer is not reached.declarer:
        raise RecordError(
            f"the Declarer tag says {declarer}, but the auction makes {reached.declarer} declarer",
            fields["Declarer"].at,
        )


def _read_result(fields: dict[str, Tag], unfinished: bool, draft: Draft) -> None:
    tag = _known(fields, "Result")
    if tag is None or draft.passed_out:
        return
    found = _RESULT.fullmatch(tag.value)
    total = int(found[2]) + int(found[4] or 0) if found else 0
    if not found or total > HAND_SIZE:
        raise RecordError(
            f"the Result tag {quoted(tag.value)} is not a count of tricks:"
            " write declarer's total, from 0 to 13",
            tag.at,
        )
    if draft.contract is None or unfinished or (found[4] and total < HAND_SIZE):
        _keep_stated(tag, draft)
        return
    theirs = found[1] and Side.parse(found[1]) is not draft.contract.declarer.side
    draft.claimed = HAND_SIZE - int(found[2]) if theirs else int(found[2])
    draft.result_at = tag.at
