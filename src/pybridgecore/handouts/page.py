"""A handout: one page of HTML that needs no other file.

Bare deals go three across, and no board is split between pages unless it is longer than one. Passes
are explained only where they answer partner.
"""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files

from pybridgecore.analysis import TrickTable, par
from pybridgecore.analysis.boards import with_tables
from pybridgecore.bidding import System, explain
from pybridgecore.formats.output import Boards, boards_to_write
from pybridgecore.game import Board, Call, Seat, Side, Suit, Vulnerability
from pybridgecore.game.board import conditions_of
from pybridgecore.handouts.options import Options
from pybridgecore.render import auction_grid, contract_text, picture
from pybridgecore.render.grid import marked_up, page_head
from pybridgecore.render.pictures import call_text, card_text, hand_text, outcome_text, play_grid

# As LIN and BridgeComposer write a suit's symbol: alone or before ranks, but not in a word.
_SUIT_CODE = re.compile(r"(?:[!\\]|(?<![A-Za-z])@)([SHDCshdc])(?=[AKQJTx]*+(?![A-Za-z]))")
_VULNERABLE = {
    Vulnerability.NONE: "None vul.",
    Vulnerability.NS: "N-S vul.",
    Vulnerability.EW: "E-W vul.",
    Vulnerability.ALL: "Both vul.",
}


def page(boards: Boards, options: Options) -> Iterator[str]:
    """The page's text, in pieces."""
    given = tuple(boards_to_write(boards))
    shown = [*map(options.visible, given)]
    tables = [*map(TrickTable.of, with_tables(given))] if options.tricks else [None] * len(given)
    title = options.title
    if title is None:
        title = given[0].tags.get("Event", "") if given else ""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    yield page_head(title or "Boards", style)
    if title:
        yield _tag("h1", marked_up(title)) + "\n"
    if options.systems:
        names = " and ".join(dict.fromkeys(system.name for system in options.systems))
        yield _tag("p", marked_up(f"Bidding system: {names}"), "system") + "\n"
    for whole, board, table in zip(given, shown, tables, strict=True):
        is_full = whole.deal is not None and whole.deal.is_complete
        tricks = "" if table is None else _tricks(board, table, is_full)
        yield _board(board, tricks, options) + "\n"
    yield "</body>\n</html>\n"


def _board(board: Board, tricks: str, options: Options) -> str:
    record, words = _record(board), _notes(board)
    if options.systems and board.auction:
        words = _meanings(board, options.systems) + words
    parts = [
        _tag("div", _compass(board, options.points) + tricks, "deal"),
        record and _tag("div", record, "record"),
        words and _tag("div", words, "words"),
    ]
    return _tag("section", "".join(parts), "board wide" if record or words else "board")


def _compass(board: Board, points: bool) -> str:
    number = board.tags.get("StatedBoard", board.number)
    facts = (
        board.dealer and f"Dealer {board.dealer.full_name}",
        board.vulnerable and _VULNERABLE[board.vulnerable],
        board.tags.get("Room") and f"{board.tags['Room']} room",
    )
    heading = "" if number is None else _tag("h2", marked_up(f"Board {number}"))
    cells = [_tag("div", heading + marked_up("\n".join(filter(None, facts))), "facts")]
    for seat in Seat:
        hand = None if board.deal is None else board.deal[seat]
        name = board.tags.get(seat.full_name)
        lines = [_tag("div", marked_up(name), "name")] if name else []
        if hand is not None:
            lines += (_tag("div", marked_up(suit), "suit") for suit in hand_text(hand).split("\n"))
            lines += [_tag("div", f"{hand.hcp} HCP", "points")] * points
        cells.append(_tag("div", "".join(lines), seat.full_name.lower()))
    at_risk = [seat for seat in Seat if board.vulnerable and board.vulnerable.includes(seat)]
    letters = (_tag("span", str(seat), f"at-{seat}" + " vul" * (seat in at_risk)) for seat in Seat)
    return _tag("div", "".join(cells) + _tag("div", "".join(letters), "table"), "compass")


def _tricks(board: Board, table: TrickTable, has_par: bool) -> str:
    text = ""
    if has_par and board.vulnerable:
        best = par(table, dealer=conditions_of(board)[0], vulnerable=board.vulnerable)
        results = [contract_text(bid, table[bid.declarer, bid.strain]) for bid in best.contracts]
        listed = ", ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in results)
        text = _tag("p", marked_up(f"Par NS {best.score_ns:+}\n{listed}" if listed else "Par 0"))
    return _tag("div", picture(table).html() + text, "tricks")


def _record(board: Board) -> str:
    """The auction, the result and the play."""
    parts = [auction_grid(board.auction, board.notes).html()] if board.auction else []
    result = outcome_text(board)
    is_only_lead = len(board.played) == 1 and all(note.card is None for note in board.notes)
    if is_only_lead:
        result += f". Lead: {card_text(board.played[0])}"
    if result:
        parts.append(_tag("p", marked_up(result), "result"))
    bidding = _tag("div", "".join(parts)) if parts else ""
    if board.played and not is_only_lead:
        return bidding + _tag("div", play_grid(board.tricks, board.notes).html(), "play")
    return bidding


def _meanings(board: Board, systems: tuple[System, System]) -> str:
    told = explain(
        board.auction or "",
        vulnerable=conditions_of(board)[1],
        system=dict(zip(Side, systems, strict=True)),
    )
    return _list(
        (f"{each.seat} {call_text(each.call)}", each.text)
        for place, each in enumerate(told)
        # A pass is worth a line only where it answers partner.
        if each.call != Call.PASS or (place >= 2 and told[place - 2].call != Call.PASS)
    )


def _notes(board: Board) -> str:
    """The notes, under the numbers that mark their calls and cards."""
    return _list(
        (
            "" if note.call is None and note.card is None else f"({number})",
            _SUIT_CODE.sub(lambda code: Suit.parse(code[1]).symbol, note.text) or "Alert",
        )
        for number, note in enumerate(board.notes, 1)
        if note.text or note.alert
    )


def _list(entries: Iterable[tuple[str, str]]) -> str:
    rows = "".join(
        _tag("dt", marked_up(term)) + _tag("dd", marked_up(text))
        if term
        else _tag("dd", marked_up(text), "remark")
        for term, text in entries
    )
    return rows and _tag("dl", rows)


def _tag(name: str, inner: str, style: str = "") -> str:
    return f'<{name} class="{style}">{inner}</{name}>' if style else f"<{name}>{inner}</{name}>"
