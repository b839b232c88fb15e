"""Gathering paragraphs into games: a blank line may stray into one, and text stand around it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from pybridgecore.formats.pbn.games import SUBSTANCE, Game, Piece, Tag, paragraphs
from pybridgecore.formats.source import MAX_RECORD, TOO_LONG, RecordError
from pybridgecore.formats.tags import FIELD_TAGS, UNKNOWN, hiding_tag, is_table
from pybridgecore.game.tag_tables import columns_of, looks_like_row

# After a blank line, these begin a game if the one before has cards or a result.
_OPENING_TAGS = frozenset(("Event", "Board", "Deal"))
_OF_WHOLE_GAMES = ("Board", "Deal", "Declarer", "ScoreTable")
_BOARD_TAGS = FIELD_TAGS | {"Score", "ScoreTable"}
_RECORD_TAGS = _BOARD_TAGS | {"North", "East", "South", "West"}
# These describe the bytes of the file that was read, and the writer gives its own.
_OWN_HEADER = re.compile(r"%\s*+(?:PBN\s++[0-9.]++|EXPORT|IMPORT|Content-type:.*+)\s*+", re.I)
_STANDING = re.compile(r'(\[\s*+\w++\s*+"\s*+)##')
# A header and a row are looked at again for each paragraph, so only this much of them.
_GLANCE = 2000


def split_games(text: str) -> Iterator[Game]:
    """Each game. What stands between games goes with the next, and at the end with the last."""
    return _gathered(_mended(text), text, has_titles=True)


def _gathered(games: Iterable[Game], text: str, *, has_titles: bool) -> Iterator[Game]:
    latest: Game | None = None
    waiting: list[Game] = []
    for game in games:
        waiting.append(game)
        # Among records that have no cards or number, one that has only tags is no title.
        may_be_title = has_titles and not (latest and latest.names.isdisjoint(_OF_WHOLE_GAMES))
        if game.fault or not (_is_stray(game.tags) or (may_be_title and _is_title(game))):
            if latest:
                yield latest
            latest = _with_what_precedes(waiting, text)
    if latest:
        for game in waiting:
            latest.after += _set_aside(game, latest, text)
        yield latest
    elif has_titles:
        # With no board to introduce, a game of tags alone is a record in its own right.
        yield from _gathered(waiting, text, has_titles=False)


def as_directives(text: str) -> list[str]:
    """Text as ``%`` lines, which every reader passes over."""
    lines = (line for line in text.split("\n") if line.strip() and not _OWN_HEADER.fullmatch(line))
    return [line if line.startswith("%") else f"% {line.strip()}" for line in lines]


def _with_what_precedes(waiting: list[Game], text: str) -> Game:
    """Empty the list into its last game."""
    game = waiting.pop()
    own, game.loose = game.loose, []
    for other in waiting:
        game.before += _set_aside(other, game, text)
    waiting.clear()
    game.before += _head(game, own, game, text)
    start = game.tags[0].at if game.tags else game.end
    game.after += _directives(game, start, game.end)
    return game


def _set_aside(other: Game, game: Game, text: str) -> list[str]:
    """The lines to keep of a paragraph that is no board, which ``game`` takes charge of."""
    if not other.tags:
        return _head(other, other.loose, game, text)
    if _is_stray(other.tags):
        return as_directives(text[other.at : other.end])
    game.titles.append(other)
    # Each board is written with all its values, and one set with ## would reach other files' too.
    title = _STANDING.sub(r"\1", text[other.tags[0].at : other.end].strip())
    return [*_head(other, other.loose, game, text), "", title, ""]


def _head(paragraph: Game, loose: list[Piece], game: Game, text: str) -> list[str]:
    """The lines to keep from before a paragraph's first tag. Its comments go to ``game``."""
    end = paragraph.tags[0].at if paragraph.tags else paragraph.end
    # Among stray words, a semicolon or a brace is only punctuation.
    if not all(piece.is_comment for piece in loose):
        return as_directives(text[paragraph.at : end])
    game.loose += loose
    return _directives(paragraph, paragraph.at, end)


def _directives(game: Game, start: int, end: int) -> list[str]:
    return as_directives("\n".join(line.text for line in game.directives if start <= line.at < end))


def _is_stray(tags: list[Tag]) -> bool:
    """Whether a paragraph has no tag, or only a heading such as [Table 4]."""
    return len(tags) < 2 and not any(
        tag.is_quoted or tag.name == "Deal" or hiding_tag([tag.name]) for tag in tags
    )


def _is_title(game: Game) -> bool:
    """Whether a game has nothing of a board. A blank Deal may come with a dealer all the same."""
    known = {
        tag.name
        for tag in game.tags
        if tag.value.strip() not in UNKNOWN or (tag.pieces and tag.name in ("Auction", "Play"))
    }
    return not known & (_BOARD_TAGS - ({"Dealer", "Vulnerable"} if "Deal" in game.names else set()))


def _mended(text: str) -> Iterator[Game]:
    """The paragraphs, with rows and tags that a blank line cut off put back in their game."""
    latest: Game | None = None
    between: list[Game] = []
    usual = cache(partial(_record_tags, text))
    for game in paragraphs(text):
        if (
            latest
            and not latest.fault
            and (_takes_rows(latest, game) | _takes_tags(latest, game, usual))
        ):
            if latest.end - latest.at > MAX_RECORD:
                latest.fault = RecordError(TOO_LONG, latest.at)
            # A title is kept as its text, which now spans these.
            if between and not _has_board_tag(latest):
                between.clear()
            if not (game.tags or game.fault):
                continue
        if game.fault or not _is_stray(game.tags):
            yield from filter(None, (latest, *between))
            latest, between = game, []
        else:
            between.append(game)
    yield from filter(None, (latest, *between))


def _record_tags(text: str) -> set[str]:
    """The tags that this file's records have, as against its headings."""
    every: set[str] = set()
    usual, is_double_spaced = {*_RECORD_TAGS}, True
    for game in paragraphs(text):
        (usual if _has_board_tag(game) else every).update(game.names)
        is_double_spaced &= len(game.tags) < 2
    return usual | every if is_double_spaced else usual


def _has_board_tag(game: Game) -> bool:
    return not game.names.isdisjoint(_BOARD_TAGS)


def _takes_rows(latest: Game, game: Game) -> bool:
    """If the paragraph opens with rows of the table that ends ``latest``, move them there."""
    if not (game.loose and latest.tags and is_table((table := latest.tags[-1]).name)):
        return False
    columns = len(columns_of(table.value[:_GLANCE]))
    rows = (piece.text for piece in reversed(table.pieces[-9:]) if not piece.is_comment)
    model = next(rows, "")[-_GLANCE:].rstrip().rpartition("\n")[2]
    text = " ".join(piece.text for piece in game.loose if not piece.is_comment)
    first, *others = text.strip().split("\n")
    lines = (first, *(line for line in others if len(line.split()) >= columns))
    if not any(looks_like_row(line, columns, model) for line in lines):
        return False
    table.pieces += [Piece("\n", game.at, is_comment=False), *game.loose]
    game.loose = []
    _extend(latest, game, game.tags[0].at if game.tags else game.end)
    return True


def _takes_tags(latest: Game, game: Game, usual: Callable[[], set[str]]) -> bool:
    """If the two paragraphs can be parts of one record, move the tags to ``latest``."""
    if (
        game.fault
        or _is_stray(game.tags)
        or (game.names & latest.names) - {"Note"}
        or (game.names & _OPENING_TAGS and latest.names & SUBSTANCE)
    ):
        return False
    # A title stays one if another follows, or if it hides hands, which it does for every board.
    if not _has_board_tag(latest) and (
        "Event" in game.names or hiding_tag(latest.names) or not latest.names & usual()
    ):
        return False
    is_telling = _has_board_tag(game) or hiding_tag(game.names) or any(map(is_table, game.names))
    if not (is_telling or game.names & usual()):
        return False
    latest.tags += game.tags
    latest.names |= game.names
    game.tags[0].pieces += (piece for piece in game.loose if piece.is_comment)
    latest.directives += (
        piece._replace(at=game.tags[0].at) for piece in game.loose if not piece.is_comment
    )
    game.tags, game.loose = [], []
    _extend(latest, game, game.end)
    return True


def _extend(latest: Game, game: Game, end: int) -> None:
    latest.directives += (line for line in game.directives if game.at <= line.at < end)
    latest.end = game.at = end
