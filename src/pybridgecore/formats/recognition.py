"""Telling a file's format from its content."""

import re
from pathlib import PurePath

from pybridgecore.formats.source import NoBoardError, RecordError, Source

PBN_TAG = re.compile(r'(?:^|\})[^\S\n]*+\[\s*+\w++\s*+"', re.MULTILINE)
# Any link to the Handviewer; or to another viewer, if a parameter holds LIN or a hand.
URL_LINE = re.compile(
    r"^[^|\n]*?\?(?:(?<=handviewer\.html\?)"
    r"|(?:[^|\s&?]*+&(?:amp;)?)*?(?:lin=|[nesw]=[shdc][shdc\dtjqka]++\b))",
    re.MULTILINE | re.IGNORECASE,
)
_LIN_KEY = re.compile(r"\b(?:md|pn|qx|vg) *+\|", re.IGNORECASE)

_MACHINE = "a dealing machine's {} file, which is not read: export the boards as PBN"
_DOCUMENT = "{}, which is not read: save the boards as plain PBN or LIN"
_RESULTS = "{} file, which is not read: export the boards and their results as PBN"
# Its heading, or its line of hands.
_RBN = r"%[ {]*+RB[NX]\b|(?ms:.*?^H [NESW][:;][2-9TJQKA]*+\.)"
# BRI has 39 cards as 01 to 52. DGE has suit symbols, which DOS codes as 3 to 6. DUP has both.
_BRI = r"(?:[0-4][0-9]|5[0-2]){39}"
_DGE = r"(?:[\x03-\x06♠♥♦♣][2-9TJQKA]{0,13}){16}"
# A function of a seat, or a statement that begins a line.
_SCRIPT = (
    r"(?ms:.*?(?-i:\b(?:hcp|shape|hascard|(?:spade|heart|diamond|club|control|loser)s?) *+\( *+"
    r"(?:north|east|south|west)\b|^[ \t]*+(?:predeal|(?:produce|generate)\s++\d++)\s))"
)
_OTHER_FORMATS: tuple[tuple[str, list[str], str], ...] = (
    (_MACHINE.format("DUP"), [".dup"], _BRI + _DGE),
    (_MACHINE.format("BRI"), [".bri"], _BRI),
    (_MACHINE.format("DGE"), [".dge"], _DGE),
    (_MACHINE.format("DLM"), [".dlm"], r"\[Document\]"),
    (_RESULTS.format("a USEBIO"), [], r"(?=<)(?s:.*?)<(?:!doctype\s+)?usebio\b"),
    (_RESULTS.format("an RBN"), [".rbn", ".rbx"], _RBN),
    (
        "a saved web page (HTML), which is not read: download the PBN or LIN file that it offers",
        [".htm", ".html", ".mht", ".mhtml"],
        r"(?=<)(?s:.*?)<(?:!doctype html|html|head|body)\b",
    ),
    (
        "a dealer script, which holds no boards: deal some with pybridgecore deal --script FILE",
        [".dlr"],
        _SCRIPT,
    ),
    (_DOCUMENT.format("a PDF document"), [], "%PDF-"),
    (_DOCUMENT.format("an RTF document"), [], r"\{\\rtf"),
    (_DOCUMENT.format("a ZIP archive or an office document"), [], r"PK\x03\x04"),
)
_OPENING_SIZE = 4096


def has_lin(text: str) -> bool:
    """Whether the text holds a LIN record or a link to a viewer."""
    return bool(_LIN_KEY.search(text) or URL_LINE.search(text))


def refuse_other_format(source: Source) -> bool:
    """Report a format that we know and do not read, unless it has PBN or LIN inside it."""
    opening, ending = source.text[:_OPENING_SIZE].lstrip(), PurePath(source.name or "").suffix
    names = [name for name, _, start in _OTHER_FORMATS if re.match(start, opening, re.IGNORECASE)]
    names += [name for name, endings, _ in _OTHER_FORMATS if opening and ending.lower() in endings]
    if not names or PBN_TAG.search(source.text) or has_lin(source.text):
        return False
    source.report(RecordError(f"this is {names[0]}", 0), NoBoardError)
    return True
