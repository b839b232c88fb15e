"""The protocol's lines: written in the form that most programs need, and read in all known."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from pybridgecore.errors import InputError
from pybridgecore.game import Call, Card, Hand, Note, Seat, Side, Vulnerability
from pybridgecore.game.cards import SUITS_DOWN
from pybridgecore.game.deal_state import DealState
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import TRICK_SIZE

VERSION = 18
VERSIONS = (VERSION, 19)
"""Version 19 only asks for explanations."""
MAX_NAME = 100
START, END = "Start of board", "End of session"
ILLEGAL_BID, ILLEGAL_CARD = "Illegal bid", "Illegal card"
ERROR = "Error: "
"""Starts the reason for an early end, for which the protocol has no message."""

_ANY_SEAT, _DUMMY = "ANYPL", "dummy"
_SEAT = "(north|east|south|west)"
_PLAYER = f"(north|east|south|west|{_DUMMY})"
_VERBS = {Call.PASS: "passes", Call.DOUBLE: "doubles", Call.REDOUBLE: "redoubles"}
_CALLS = {verb: call for call, verb in _VERBS.items()}
_VULNERABLE = dict(zip(Vulnerability, ("Neither", "N/S", "E/W", "Both"), strict=True))
_RANK = "(?:10|[2-9TJQKA])"
_SCORING = {"IMP": "imps?", "MP": "mps?|match ?points?|pairs|bam"}
# A line that may move the game on, or end it, however badly it is worded.
_WEIGHTY = re.compile(
    rf"^{_PLAYER}[ ']|^(board +number|start|end|error|illegal)\b|^\S{{1,4}}$"
    r"|\b(bids|pass(es)?|(re)?doubles?|plays|ready)\b",
    re.IGNORECASE,
)


class Action(NamedTuple):
    """A call or a card, as announced."""

    choice: Call | Card
    note: Note | None = None
    """What the caller tells the opponents."""


class Hello(NamedTuple):
    """A program's request for a seat."""

    team: str
    seat: Seat | None
    """None if any will do."""
    version: int
    reads_extras: bool
    """Whether it is known to read an alert's text, and the scoring after the teams."""


def _match(pattern: str, line: str) -> re.Match[str] | None:
    """Match a whole line in any case, with any runs of spaces but those in a quoted name."""
    tidy = re.sub(r'("[^"]*")| +', lambda found: found[1] or " ", line)
    return re.fullmatch(rf"(?:{pattern}) ?\.?", tidy, re.IGNORECASE)


def says(line: str, fixed: str) -> bool:
    """Whether the line is this fixed message."""
    return _match(re.escape(fixed), line) is not None


def is_aside(line: str) -> bool:
    """Whether a line that is not due can be passed over, as a timing or a receipt can."""
    known = (
        rf"(?:timing|teams)\b.*|{_PLAYER} (?:received\b.*|to lead|ready (?:{FOR_TEAMS}|{TO_START}))"
    )
    return _match(known, line) is not None or not _WEIGHTY.search(line)


def quoted_whole(line: str) -> str:
    """A manager's line, with room for the whole of a reason."""
    return repr(line[:200])


def same_team(one: str, other: str) -> bool:
    """Whether two names differ only in case and spacing."""
    return one.lower().split() == other.lower().split()


# Taking a seat


def connecting(team: str, seat: Seat | None) -> str:
    place = _ANY_SEAT if seat is None else seat.full_name
    return f'Connecting "{team}" as {place} using protocol version {VERSION}'


def read_connecting(line: str) -> Hello | None:
    wish = f"(?:{_SEAT}|{_ANY_SEAT})"
    found = _match(rf'connecting ?"([^"]*)" ?as {wish} using protocol version (\d+)(\D.*)?', line)
    if found is None or len(found[3]) > MAX_NAME:
        return None
    # BEN is known by the words that it puts after the version.
    reads_extras = int(found[3]) > VERSION or any(map(str.isalpha, found[4] or ""))
    return Hello(found[1], Seat.parse(found[2]) if found[2] else None, int(found[3]), reads_extras)


def seated(seat: Seat, team: str) -> str:
    return f'{seat.full_name} ("{team}") seated'


def read_seated(line: str, team: str) -> Seat | None:
    """The seat given. The name is checked, as a refusal can be ``North is already seated``."""
    found = _match(rf"{_SEAT}\b(.*)seated", line)
    if found is None:
        return None
    named, marks = found[2].strip(), ' ()"'
    fits = not named or same_team(named.strip(marks), team.strip(marks))
    return Seat.parse(found[1]) if fits else None


def teams(names: Mapping[Side, str], *, scoring: bool) -> str:
    playing = ". Playing IMP" if scoring else ""
    return f'Teams : N/S : "{names[Side.NS]}" E/W : "{names[Side.EW]}"{playing}'


def read_teams(line: str) -> dict[Side, str] | None:
    found = _match(r'teams[^"]*"([^"]*)"[^"]*"([^"]*)".*', line)
    return None if found is None else dict(zip(Side, found.groups(), strict=True))


def read_scoring(teams_line: str) -> str | None:
    """The form of scoring after the teams' names, as PBN's Scoring tag has it."""
    rest = teams_line.rpartition('"')[2]
    found = (tag for tag, words in _SCORING.items() if _match(rf".*playing (?:{words})\b.*", rest))
    return next(found, None)


# Asking for the next line. These are what follows ``South ready``.

FOR_TEAMS, TO_START = "for teams", "to start"
FOR_DEAL, FOR_CARDS, FOR_DUMMY = "for deal", "for cards", "for dummy"


def for_action(state: DealState) -> str:
    """The request for the next call or card."""
    assert state.turn is not None
    if state.is_bidding:
        return f"for {state.turn.full_name}'s bid"
    whose = state.turn.full_name if state.turn is state.chooser else _DUMMY
    return f"for {whose}'s card to trick {len(state.played) // TRICK_SIZE + 1}"


def ready(seat: Seat, request: str) -> str:
    return f"{seat.full_name} ready {request}"


def is_ready_for_action(line: str, seat: Seat, state: DealState) -> bool:
    """Whether the seat asks for the next call or card."""
    what = "bid" if state.is_bidding else r"card to trick \d+"
    found = _match(f"{seat.full_name} ready for {_PLAYER}'s {what}", line)
    return found is not None and _is_on_turn(found[1], state)


def _is_on_turn(name: str, state: DealState) -> bool:
    """Programs put dummy's turn under ``dummy``, dummy's seat or declarer's."""
    if name.lower() == _DUMMY:
        return state.turn is not state.chooser
    return Seat.parse(name) in (state.turn, state.chooser)


# The deal


def board_heading(number: int, dealer: Seat, vulnerable: Vulnerability) -> str:
    return (
        f"Board number {number}. Dealer {dealer.full_name}. {_VULNERABLE[vulnerable]} vulnerable."
    )


def read_board_heading(line: str) -> tuple[int, Seat, Vulnerability] | None:
    words = "|".join(_VULNERABLE.values())
    found = _match(
        rf"board number (\d{{1,9}}) ?\.? ?dealer {_SEAT} ?\.? ?({words}) vulnerable", line
    )
    if found is None:
        return None
    return int(found[1]), Seat.parse(found[2]), Vulnerability.parse(found[3])


def cards(seat: Seat | None, hand: Hand) -> str:
    """A seat's own cards or, with no seat, dummy's."""
    suits = (
        f"{suit} {' '.join(str(card.rank) for card in hand.holding(suit)) or '-'}."
        for suit in SUITS_DOWN
    )
    return f"{'Dummy' if seat is None else seat.full_name}'s cards : {' '.join(suits)}"


def read_cards(line: str, seat: Seat, *, is_dummy: bool = False) -> Hand | None:
    """The seat's thirteen cards. The suits may come in any order."""
    owner = f"(?:{seat.full_name}|{_DUMMY})" if is_dummy else seat.full_name
    found = _match(rf"{owner}'s cards ?: ?((?:[SHDC](?:{_RANK}|[ .-])*)+)", line)
    if found is None:
        return None
    suits = re.findall("([SHDC])([^SHDC]*)", found[1].upper())
    try:
        hand = Hand(suit + rank for suit, ranks in suits for rank in re.findall(_RANK, ranks))
    except InputError:
        return None
    return hand if len(hand) == HAND_SIZE else None


# Calls and cards


def action(seat: Seat, made: Action, *, capitals: bool = False) -> str:
    """A call or a card. ``capitals`` writes it as WBridge5 does, which OpenSpiel insists on."""
    choice, note = made
    if isinstance(choice, Card):
        card = f"{choice.rank}{choice.suit}"
        words = f"plays {card.lower() if capitals else card}"
    elif choice.is_bid:
        words = f"bids {choice}"
    else:
        words = _VERBS[choice].upper() if capitals else _VERBS[choice]
    if note is not None:
        words += f" {'Alert' if note.alert else 'Infos'}. {note.text}".rstrip()
    return f"{seat.name if capitals else seat.full_name} {words}"


def in_capitals(request: str) -> str:
    """A request with its seats written as WBridge5 writes them."""
    return re.sub(_SEAT, lambda found: found[0].upper(), request, flags=re.IGNORECASE)


def read_action(line: str, state: DealState) -> Action | None:
    """The call or card, whichever is due, if it is announced for the seat on turn."""
    if state.is_bidding:
        # bridge_env relays an alert's text with no space or word before it.
        call = f"bids ([1-7] ?(?:NT?|[CDHS]))|({'|'.join(_CALLS)})"
        found = _match(f"{_SEAT} (?:{call})(.*)", line)
        if found is None or not _is_on_turn(found[1], state):
            return None
        return Action(Call.parse(found[2] or _CALLS[found[3].lower()]), _note(found[4]))
    found = _match(rf"{_PLAYER} plays ({_RANK} ?[SHDC]|[SHDC] ?{_RANK})(?:[ .].*)?", line)
    if found is None or not _is_on_turn(found[1], state):
        return None
    return Action(Card.parse(found[2]))


def _note(rest: str) -> Note | None:
    found = re.match(r"[ .]*(alert|infos)\b[ .:!]*", rest, re.IGNORECASE)
    return None if found is None else Note(rest[found.end() :], alert=found[1].lower() == "alert")


def is_lead(state: DealState) -> bool:
    """Whether the next card starts a trick, and so is prompted."""
    return not state.is_bidding and not len(state.played) % TRICK_SIZE


def to_lead(state: DealState) -> str:
    assert state.turn is not None
    return f"{state.turn.full_name if state.turn is state.chooser else 'Dummy'} to lead"


def is_to_lead(line: str, state: DealState) -> bool:
    found = _match(f"{_PLAYER} to lead", line)
    return found is not None and _is_on_turn(found[1], state)


# The end of a board


def timing(board: Mapping[Side, float], total: Mapping[Side, float]) -> str:
    """Each side's seconds, on this board and in all."""

    def clock(side: Side) -> str:
        now, ever = round(board[side]), round(total[side])
        return (
            f"this board  {now // 60:02}:{now % 60:02},  "
            f"total  {ever // 3600}:{ever // 60 % 60:02}:{ever % 60:02}"
        )

    return f"Timing - N/S : {clock(Side.NS)}.  E/W : {clock(Side.EW)}"


def is_between_boards(line: str) -> bool:
    return says(line, START) or says(line, END) or is_final_score(line)


def is_final_score(line: str) -> bool:
    """Whether this is the line with which Bridge Moniteur ends a session."""
    return _match(r"n[/-]?s ?:.*", line) is not None
