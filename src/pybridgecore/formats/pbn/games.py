"""Cutting PBN text into paragraphs of tags, sections and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import attrs

from pybridgecore.formats.escapes import NOTHING
from pybridgecore.formats.pbn.text import read_comment
from pybridgecore.formats.source import MAX_RECORD, TOO_LONG, RecordError
from pybridgecore.formats.tags import SPELLINGS
from pybridgecore.game.arguments import quoted

# Every repeat is possessive, and a failed tag is skipped to its line's end, so time is linear.
# A possessive group must be atomic, (?>...)*+: before 3.11.5, Python keeps part of a failed turn.
# Inside a string, a bare quote and a backslash that ends the value are taken as written.
_TOKEN = re.compile(
    r"""
      \n? (?P<plain> \[ (?P<plain_name>\w++) [ ] " (?P<plain_value>[^"\\\n]*+) "\] )
    | (?P<blank> \n [^\S\n]*+ \n (?:\s*\n)? )
    | \n?+ (?:
          (?P<directive> ^% .*+ )
        | [^\S\n]*+ (?:
              (?P<tag> \[ \s*+ (?P<name>\w++) \s*+
                  " (?P<value> (?> [^"\\\n]++ | \\(?="\]$) | \\. | "(?!\s*+[\[\]]) )*+ ) " \s*+ \] )
            | (?P<unquoted> \[ (?P<word>\w++) [ \t]++ (?P<words>[^\]"\n]*+) \] )
            | (?P<bracket> \[ .*+ )
            | (?P<brace> \{ )
            | ; (?P<remark> .*+ )
        )
    )
    | (?P<text> (?> [^\n\[{;"]++ | "(?>[^"\\\n]|\\.)*+"? | \n(?!%|[^\S\n]*+[\n\[{;]) )++ )
    """,
    re.VERBOSE | re.MULTILINE,
)
# A game has one of each, so a second may be the next game's.
SUBSTANCE = frozenset(("Deal", "Contract", "Auction", "ScoreTable"))
_TAG_GROUPS = {"plain": ("plain_name", "plain_value"), "tag": ("name", "value")}
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\Z")
_GAME_TAG = re.compile(r'\n[^\S\n]*+\[(?:Board|Deal|Auction) *+"', re.IGNORECASE)
_TAG_START = re.compile(r'\[\s*+(\w++)\s*+("?)')
_MOVE = r"(?:pass|ap|xx?|[1-7](?:nt?|[cdhs])|[cdhs][2-9tjqka]|=\d+=|[-*+])(?!\S)"
_STRANDED_MOVES = re.compile(rf"(?=.*\w)(?>{_MOVE}\s*+)++", re.IGNORECASE)


class Piece(NamedTuple):
    """A comment, or a run of other text, after a tag."""

    text: str
    at: int
    is_comment: bool


@attrs.define
class Tag:
    """A tag with its value as written, and all that follows up to the next tag."""

    name: str
    value: str
    at: int
    pieces: list[Piece]
    is_quoted: bool = True
    is_last: bool = False
    """Whether it ends its game, so that text after it may be no part of the game."""


@attrs.define
class Game:
    """One game, or its first fault."""

    at: int
    loose: list[Piece] = attrs.Factory(list)
    """What stands before the first tag, or apart from the game."""
    tags: list[Tag] = attrs.Factory(list)
    names: set[str] = attrs.Factory(set)
    directives: list[Piece] = attrs.Factory(list)
    """Its ``%`` lines."""
    end: int = 0
    fault: RecordError | None = None
    titles: list["Game"] = attrs.Factory(list)
    """The games beside it that have nothing of a board."""
    before: list[str] = attrs.Factory(list)
    after: list[str] = attrs.Factory(list)
    """The lines around it that are no part of its board."""

    def add(self, piece: Piece) -> None:
        """Put a piece after the latest tag."""
        (self.tags[-1].pieces if self.tags else self.loose).append(piece)

    def fail(self, cause: str, at: int) -> None:
        """Record a fault, unless there is an earlier one."""
        self.fault = self.fault or RecordError(cause, at)


def paragraphs(text: str) -> Iterator[Game]:
    """What stands between blank lines, cut again where one game runs into the next."""
    scanner = _Scanner(text)
    while scanner.at < len(text):
        yield scanner.next_game()


def _is_broken_tag(text: str) -> bool:
    """Whether text that starts with a bracket was meant for a tag, and is no remark."""
    start = _TAG_START.match(text)
    if text.rstrip().endswith('"]') or (start and start[2]):
        return True
    if start is None or "]" in text:
        return False
    return any(name.startswith(start[1].lower()) for name in SPELLINGS)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        # The next closing brace, remembered so that unclosed comments do not each search for it.
        self._close = -1

    def next_game(self) -> Game:
        game = Game(self.at)
        counts = dict.fromkeys(SUBSTANCE, 0)
        # Looking no further than twice the limit bounds the work on an oversized record.
        horizon = self.at + 2 * MAX_RECORD
        while token := _TOKEN.match(self.text, self.at, horizon):
            self.at, kind = token.end(), token.lastgroup
            if kind == "blank":
                break
            if kind in ("plain", "tag"):
                name, value = token.group(*_TAG_GROUPS[kind])
                name = SPELLINGS.get(name.lower(), name)
                game.tags.append(Tag(name, value, token.start(kind), []))
                if name in counts:
                    counts[name] += 1
                    if counts[name] == 2 and self._cut_off_next(game, name):
                        break
            else:
                self._add(token, game)
            if self.at - game.at > MAX_RECORD:
                game.fault = RecordError(TOO_LONG, game.at)
                end = _BLANK_LINE.search(self.text, self.at)
                self.at = end.end() if end else len(self.text)
                break
        if game.tags:
            game.tags[-1].is_last = True
        game.names, game.end = {tag.name for tag in game.tags}, self.at
        return game

    def _cut_off_next(self, game: Game, repeated: str) -> bool:
        """Part two games with no blank line between them, where the first tag or Board recurs."""
        names = [tag.name for tag in game.tags]
        start = names.index(repeated) + 1
        openers = {names[0], "Board"}.intersection(names[:start])
        cut = next((at for at in range(start, len(names)) if names[at] in openers), None)
        # Of a result given twice in one game the first counts.
        if cut is None or (names[cut] == repeated != "Deal"):
            return False
        self.at = game.tags[cut].at
        del game.tags[cut:]
        return True

    def _add(self, token: re.Match[str], game: Game) -> None:
        kind = token.lastgroup or ""
        text, at = token[kind], token.start(kind)
        if kind == "brace":
            self._add_comment(game, at)
        elif kind == "remark":
            game.add(Piece(text, at, is_comment=True))
        elif kind == "unquoted" and (game.tags or token["word"].lower() in SPELLINGS):
            name = SPELLINGS.get(token["word"].lower(), token["word"])
            game.tags.append(Tag(name, token["words"].strip().strip("“”"), at, [], is_quoted=False))
        elif kind == "bracket" and _is_broken_tag(text):
            game.fail(f'{quoted(text)} is not a tag: write [Name "value"]', at)
        elif kind == "directive":
            game.directives.append(Piece(text, at, is_comment=False))
        elif words := text.strip():
            start = at + text.index(words[0])
            if words.endswith('"]'):
                game.fail(f"{quoted(words)} ends a tag that was never opened", start)
            elif not game.tags and _STRANDED_MOVES.fullmatch(words):
                game.fail("calls or cards stand outside any game: a blank line ends one", start)
            game.add(Piece(text, at, is_comment=False))

    def _add_comment(self, game: Game, at: int) -> None:
        text = self.text
        if self._close < at:
            close = text.find("}", at)
            self._close = len(text) if close < 0 else close
        if self._close == len(text) or self._swallows_a_game(at):
            if game.tags:
                game.fail("the comment that opens here with { is never closed", at)
            else:
                game.add(Piece("{", at, is_comment=False))
            return
        self.at = self._close + 1
        game.add(Piece(text[at + 1 : self._close], at, is_comment=True))

    def _swallows_a_game(self, at: int) -> bool:
        """Whether the next closing brace is a later game's, so that this comment was left open.

        Braces do not nest, so tags and a second opening brace are no sign of that by themselves.
        """
        inner = self.text.find("{", at + 1, self._close)
        gap = inner >= 0 and _BLANK_LINE.search(self.text, at, inner)
        return bool(gap and _GAME_TAG.search(self.text, gap.start(), inner))


def continuation(tag: Tag) -> str:
    """Take from the tag the comment that carries on a value too long for one line."""
    if tag.value.endswith(NOTHING) and tag.pieces and tag.pieces[0].is_comment:
        return read_comment(tag.pieces.pop(0).text)
    return ""
