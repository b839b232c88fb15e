"""Free text in PBN strings and comments, in both directions."""

import re
from collections.abc import Iterator

from pybridgecore.formats.escapes import NOTHING, escaper, unescape
from pybridgecore.game import Note
from pybridgecore.game.tag_tables import BACKSLASHED

# The standard's 255 includes the line end. We count bytes, as a reader of Latin-1 would.
MAX_LINE = 255 - len("\r\n")
# After a Note tag, {=1= text} is a further note on its move, and {=1=; text} is commentary.
COMMENTARY_MARK = ";"
# The empty reference, broken over two lines.
_FOLD = "&#\n;"
_FOLD_WIDTH = MAX_LINE - len(_FOLD) - len("{}")
_ALERT = re.compile(r"Alert(?:[.!]?\Z|: ?)")
_BACKSLASH_IN_TEXT = re.compile(r'[\\"]')
# The backslash in a table's header, as in Result\2R, stays single.
_BACKSLASH_IN_HEADER = re.compile(r'\\(?![0-9])|"')

# A leading # would copy an earlier game's value, and a lone ? means unknown.
_escape_string = escaper(r'\n|\A#|\A\?\Z|(?<=")\]')
# Inside a comment, a line must not look like a tag or a directive to a careless reader.
_escape_comment = escaper(r"[{}]|\n(?=[^\S\n]*+[%\[])|[^\S\n](?=\n)")


def read_string(raw: str) -> str:
    """The text of a tag's value."""
    return unescape(BACKSLASHED.sub(r"\1", raw) if "\\" in raw else raw)


def read_comment(raw: str) -> str:
    """The text of a comment."""
    return unescape("\n".join(map(str.rstrip, raw.split("\n"))).replace(_FOLD, ""))


def read_note(raw: str, text: str) -> Note:
    """The note whose ``text`` was written as ``raw``. PBN has no alerts, so a prefix marks one."""
    alert = _ALERT.match(raw.strip())
    return Note(text[alert.end() :] if alert else text, alert=bool(alert))


def note_text(note: Note) -> tuple[str, str]:
    """What to write, as it stands, before a note's text; and that text."""
    if note.alert:
        return "Alert: " if note.text else "Alert", note.text
    return NOTHING if _ALERT.match(note.text) or not note.text else "", note.text


def write_comment(text: str, prefix: str = "") -> str:
    """The text in braces, its long lines folded."""
    lines = (prefix + _escape_comment(text)).split("\n")
    return "{" + "\n".join(_FOLD.join(_parts(line)) for line in lines) + "}"


def _parts(line: str) -> Iterator[str]:
    at = 0
    while part := line[at : at + _FOLD_WIDTH].encode()[:_FOLD_WIDTH].decode(errors="ignore"):
        yield part
        at += len(part)


def fits_line(line: str) -> bool:
    """Whether the export format allows a line this long."""
    return len(line.encode()) <= MAX_LINE


def write_tag(name: str, text: str, prefix: str = "", *, is_header: bool = False) -> str:
    """A tag. What does not fit on its line follows in a comment."""
    special = _BACKSLASH_IN_HEADER if is_header else _BACKSLASH_IN_TEXT

    def line(part: str, ending: str = "") -> str:
        value = special.sub(r"\\\g<0>", _escape_string(part))
        return f'[{name} "{prefix}{value}{ending}"]'

    whole = line(text)
    if fits_line(whole) or is_header:
        return whole
    fits = min(len(text), MAX_LINE)
    while fits and not fits_line(line(text[:fits], NOTHING)):
        fits = fits * 9 // 10
    return f"{line(text[:fits], NOTHING)}\n{write_comment(text[fits:])}"
