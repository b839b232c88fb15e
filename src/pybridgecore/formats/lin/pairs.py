"""Cutting LIN text into records of ``key|value|`` pairs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pybridgecore.formats.lin.codes import KNOWN_KEYS
from pybridgecore.formats.recognition import URL_LINE
from pybridgecore.formats.source import MAX_RECORD, TOO_LONG
from pybridgecore.game.arguments import quoted

# The keys of pairs that stand for a fault, whose value is its cause, and for a whole URL.
FAULT, URL = "fault", "url"
MOVES = frozenset(("mb", "pc", "mc"))
_BODY = MOVES | {"md", "an", FAULT}
# A record's names, heading and vulnerability stand within this many pairs of its start.
_HEAD_SIZE = 16

# For speed, a run of plain cards or calls on one line is taken as one pair.
# Chat may run over lines, but a value cut short must not swallow the next line's key.
_PAIR = re.compile(
    r"(?P<gap>\s*+)(?:"
    r"(?P<run>(?-i:(?>pc\|[CDHScdhs][2-9TJQKA]\|(?:pg\|\|)?){1,52}+"
    r"|(?>mb\|[1-7CDHSNpdr!]++\|){1,99}+))"
    r"|(?P<key>[a-z]{2})[ \t]*+\|"
    r"(?P<value>(?>[^|\n]++|\n(?![ \t]*+(?:qx|pn|md|vg|mb|pc|mc|nt|pg|st)\|))*+)(?P<end>\|?))",
    re.IGNORECASE,
)
# Damaged text is matched to its record by what the rest of its line looks like.
_DEAL_AHEAD = re.compile(r".{0,500}?\|md\|", re.IGNORECASE)
_OPENING = re.compile(r"qx|pn|md|.{0,500}?S\w{0,13}H\w{0,13}D\w{0,13}C", re.IGNORECASE)
_WORD = re.compile(r"\S")
# Stray text may lead up to a record, follow it on its line, or fill a line that is unlike LIN.
_KEY = f"(?:{'|'.join(sorted(KNOWN_KEYS))})"
_LEAD_IN = re.compile(r"[^|\n]*?[^\w|\n](?=(?:qx|pn|md|vg|st)\|)", re.IGNORECASE)
_AFTERWORD = re.compile(rf"(?:(?<=\s)(?!{_KEY}\b)|[^\w|])[^|\n]*+$", re.IGNORECASE | re.MULTILINE)
_LIKE_LIN = re.compile(rf"{_KEY} *+\||[^\s|-]\|++\s*+\Z", re.IGNORECASE)
_LINE_END = re.compile(r"\n")
_FRESH_START = re.compile(r"(?<=\|)(?:qx|pn|md)\||\n", re.IGNORECASE)
_NEXT_RECORD = re.compile(r"\b(?:qx|pn|md)\|", re.IGNORECASE)
# A last bar is often left off. These values show by themselves whether they are whole.
_SELF_ENDING = re.compile(r"(?:pg|pc|sv|mb)\|.*|mc\|(?:[02-9]|1[0-3])|md\|(?:[^,]*+,){2}.{17,}")


class Pair(NamedTuple):
    """A key in lower case, and its value as written."""

    key: str
    value: str
    at: int
    starts_line: bool = False


def split_records(text: str) -> Iterator[list[Pair]]:
    """The pairs of each record. Nothing marks its end, so it is cut when the next one shows."""
    record: list[Pair] = []
    has_body = False
    for pair in _pairs(text):
        key = pair.key
        if key == URL:
            yield from filter(None, (record, [pair]))
            record, has_body = [], False
            continue
        if key == "qx" and not has_body and any(earlier.key == "qx" for earlier in record):
            yield record
            record = []
        elif has_body and key in ("md", "qx", "vg", FAULT):
            cut = _next_start(record, pair)
            if key != FAULT or cut < len(record) or _opens_record(text, pair):
                yield record[:cut]
                record, has_body = record[cut:], False
        if not has_body:
            has_body = key in _BODY and not (key == FAULT and _DEAL_AHEAD.match(text, pair.at))
        record.append(pair)
    if record:
        yield record


def _opens_record(text: str, fault: Pair) -> bool:
    return fault.starts_line and bool(_OPENING.match(text, fault.at))


def _next_start(record: list[Pair], opener: Pair) -> int:
    """Where the pairs begin that lead up to ``opener`` and belong to its record."""
    body = len(record)
    while body and record[body - 1].key not in _BODY:
        body -= 1
    seen = {pair.key for pair in (*record[: min(body, _HEAD_SIZE)], *record[body - 1 : body])}
    line_start = len(record)
    for place in range(body, len(record)):
        key, _, _, starts_line = record[place]
        if key == "pn" and (starts_line or key in seen or seen & MOVES):
            return place
        if starts_line:
            line_start = place
        if key in ("ah", "sv") and key in seen:
            return min(place, line_start)
        seen.add(key)
    return line_start if opener.key == "md" and not opener.starts_line else len(record)


def _pairs(text: str) -> Iterator[Pair]:
    at = record_at = 0
    while True:
        if found := _PAIR.match(text, at):
            gap, run, key, value, end = found.groups()
            if run:
                key, end = run[:2], "|"
                value = run.replace("pg||", "").replace(f"{key}|", "").replace("|", " ")
            key, start, starts_line = key.lower(), at + len(gap), "\n" in gap or not at
            at = found.end()
            if key == "md":
                record_at = start
            if at - record_at > MAX_RECORD:
                yield Pair(FAULT, TOO_LONG, start)
                at = record_at = _search(_NEXT_RECORD, text, at)
            elif end or _SELF_ENDING.fullmatch(f"{key}|{value.strip()}"):
                yield Pair(key, value, start, starts_line)
            else:
                yield Pair(FAULT, f"the record is cut short at {quoted(found[0].strip())}", start)
            continue
        start = _search(_WORD, text, at)
        if start == len(text):
            return
        starts_line = not at or "\n" in text[at:start]
        if starts_line and URL_LINE.match(text, text.rfind("\n", 0, start) + 1):
            at = record_at = _search(_LINE_END, text, start)
            yield Pair(URL, text[start:at], start)
            continue
        at, is_stray = _skip(text, start, starts_line)
        if not is_stray:
            cause = f"{quoted(text[start:at])} is not LIN: write key|value|"
            yield Pair(FAULT, cause, start, starts_line)


def _skip(text: str, start: int, starts_line: bool) -> tuple[int, bool]:
    """Where some text that is no pair ends, and whether it is stray rather than damaged LIN."""
    if starts_line and text[start] in "%#":
        return _search(_LINE_END, text, start), True
    if stray := (_LEAD_IN if starts_line else _AFTERWORD).match(text, start):
        return stray.end(), True
    end = _search(_FRESH_START, text, start + 1)
    words = text[start:end]
    return end, not words.strip("| \t") or (starts_line and not _LIKE_LIN.search(words))


def _search(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.search(text, at)
    return found.start() if found else len(text)
