"""``pybridgecore review``: the tricks that each card gave away, and which choices were mistakes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

import attrs
import typer

import pybridgecore as pb
from pybridgecore import Board, InputError, Level, ScoringForm, Seat, Side, analysis
from pybridgecore.cli import options as opt
from pybridgecore.cli.commands.review_pages import Reviewed, Takeover, names_on
from pybridgecore.cli.game.post_mortem import takeover_line
from pybridgecore.cli.inputs import (
    chosen_boards,
    has_all_hands,
    numbered,
    report_skipped,
    saved_game,
    title,
)
from pybridgecore.cli.output import exit_if_stopped, print_json, progress_bar, say
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.seats import parse_seats
from pybridgecore.players.levels import gives_signals
from pybridgecore.scoring import Rubber
from pybridgecore.scoring.sessions.methods import tagged_form
from pybridgecore.table.authors import Authors

_MOST_NAMES = 12


class _Record(NamedTuple):
    """The boards of a source, and what a saved game adds to them."""

    boards: dict[int, Board]
    systems: Mapping[Side, pb.System | str] = dict.fromkeys(Side, "standard")
    scoring: ScoringForm | None = None
    sheets: Mapping[int, Rubber] = {}
    """By a board's place, the rubber as it stood before the deal."""
    people: Sequence[Seat] = ()
    authors: Mapping[int, Authors] = {}
    """By a board's place, who made its choices."""


class _Job(NamedTuple):
    place: int
    board: Board
    seats: Sequence[Seat]
    solved: bool
    """Whether it gets the double-dummy view."""
    judged: Sequence[Seat]
    """Those of the seats that get verdicts."""


def review(
    source: Annotated[
        str,
        typer.Argument(
            help="A PBN or LIN file, a saved game, a Handviewer URL, or - for standard input."
        ),
    ],
    number: opt.Board = None,
    seat: Annotated[
        list[str] | None, typer.Option(help="Only this seat, or side: S, or NS. May be repeated.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(help="Only the player of this name, in whichever seat.")
    ] = None,
    level: Annotated[
        Level | None, opt.word("Who judges: master, unless expert or standard is given.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="The bidding system; a saved game's own, or else standard.")
    ] = None,
    ew_system: opt.TheirSystem = None,
    scoring: Annotated[
        ScoringForm | None,
        opt.word("imps, matchpoints, rubber or chicago, in place of the record's own."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Draws other samples.")] = None,
    double_dummy: Annotated[
        bool, typer.Option("--double-dummy", help="Only the double-dummy view, which is quick.")
    ] = False,
    every_card: Annotated[
        bool, typer.Option("--all", help="List every call and card, not only the costly ones.")
    ] = False,
    memory_mb: opt.Memory = analysis.DEFAULT_MEMORY_MB,
    skip_bad: opt.SkipBad = False,
    encoding: opt.Encoding = None,
    as_json: opt.Json = False,
) -> None:
    """Show which cards gave tricks away, double dummy, and which calls and cards were mistakes."""
    game = saved_game(source)
    if game:
        record = _saved(game, number)
    else:
        record = _Record(chosen_boards(source, number, skip_bad, encoding=encoding))
    judging = not double_dummy
    systems = {
        Side.NS: pb.System.load(system or record.systems[Side.NS]),
        Side.EW: pb.System.load(ew_system or system or record.systems[Side.EW]),
    }
    judge = partial(pb.review, level=level or "master", system=systems, seed=seed or 0)
    # A wrong option is refused now, on a board with nothing to judge.
    judge(Board(deal=pb.Deal.random(seed=0)), scoring=scoring)

    if record.people and not seat and player is None:
        chosen = {place: _in_play(record.people, board) for place, board in record.boards.items()}
    else:
        asked = parse_seats(seat or Seat)
        chosen = _players_seats(record.boards, [each for each in Seat if each in asked], player)
    jobs = [_job(place, record.boards[place], seats, judging) for place, seats in chosen.items()]
    jobs = [job for job in jobs if job.solved or job.judged]
    if not jobs:
        wanted = "calls or cards, and the hands to judge them by"
        raise InputError(
            f"no board records {wanted if judging else 'both its play and all four hands'}"
        )

    reviews: list[Reviewed] = []
    with suppress(KeyboardInterrupt), progress_bar() as bar:
        task = bar.add_task("Reviewing", total=len(jobs))

        def progress(done: int, total: int) -> None:
            bar.update(task, completed=len(reviews) + done / total)

        for place, board, seats, solved, judged in jobs:
            cards = analysis.review_play(board, memory_mb=memory_mb) if solved else ()
            verdicts: Sequence[pb.Verdict] | None = () if judging else None
            authors = record.authors.get(place)
            if judged:
                form = scoring or record.scoring or tagged_form(board)
                sheet = record.sheets.get(place) if form.lower() == "rubber" else None
                has_person = {*judged} & {*record.people}
                own = authors.until_takeover(board) if authors and has_person else board
                verdicts = judge(own, seats=judged, scoring=form, score=sheet, progress=progress)
                if authors:
                    stood = record.sheets.get(place)
                    verdicts = [_excused(each, board, authors, stood) for each in verdicts]
            signals = _signals(board, seats, systems, authors) if judging else {}
            page = Reviewed(title(place, board), board, seats, cards, verdicts, signals)
            if authors and authors.first_card_taken_over is not None:
                takeover = takeover_line(authors, board), authors.first_card_taken_over
                page = page._replace(takeover=Takeover(*takeover, _in_play(record.people, board)))
            if level in (None, "master"):
                page = page._replace(plan=_opening_plan(board, judged, systems, seed or 0))
            reviews.append(page)
            bar.update(task, completed=len(reviews))
            if not as_json:
                # The bar makes way, or the page would start on its line.
                bar.live.stop()
                say("\n" * (len(reviews) > 1) + reviews[-1].page(everything=every_card), hang=6)
                bar.start()
    if as_json:
        print_json([each.to_dict() for each in reviews])
    exit_if_stopped(len(reviews), len(jobs))


def _opening_plan(
    board: Board, judged: Sequence[Seat], systems: Mapping[Side, pb.System], seed: int
) -> pb.Plan | None:
    """The plan of a declarer who is judged, once the lead has shown dummy."""
    bid, deal = board.contract, board.deal
    if not (bid and bid.declarer in judged and board.played and deal):
        return None
    if deal[bid.declarer] is None or deal[bid.dummy] is None:
        return None
    led = attrs.evolve(board, played=board.played[:1], claimed=None, notes=())
    return pb.plan(pb.View.of(led, bid.declarer, system=systems), seed=seed)


def _saved(game: pb.Table, number: int | None) -> _Record:
    """A game's finished deals. The one in progress would give its hidden cards away."""
    with game:
        if not game.boards:
            raise InputError("the game has no finished deal to review")
        view, sheets = game.view(Seat.NORTH), {}
        if isinstance(game.score, Rubber):
            sheet = Rubber(first_dealer=game.score.first_dealer)
            for place, result in enumerate(game.score.results, 1):
                sheets[place] = sheet
                sheet = sheet.after(result.contract, result.tricks, honours=result.honours)
        boards = numbered(game.boards, number)
        authors = {place: Authors(game, place) for place in boards}
        return _Record(boards, view.systems, view.scoring, sheets, game.humans, authors)


def _excused(
    verdict: pb.Verdict, board: Board, authors: Authors, sheet: Rubber | None
) -> pb.Verdict:
    """The verdict, without the blame if the choice was the table's own hint."""
    is_fault = verdict.better is not None or verdict.breach
    if not (is_fault and authors.followed_hint(board, verdict, sheet)):
        return verdict
    text = "It followed the hint."
    return attrs.evolve(verdict, better=None, cost=0.0, mistake=False, breach="", text=text)


def _in_play(people: Sequence[Seat], board: Board) -> Sequence[Seat]:
    """The people's seats, with declarer's if one is dummy, who may have played the hand."""
    bid = board.contract
    return [*people, bid.declarer] if bid and bid.dummy in people else people


def _players_seats(
    boards: Mapping[int, Board], seats: Sequence[Seat], player: str | None
) -> dict[int, Sequence[Seat]]:
    """By a board's place, those of the seats in which the player sat, if one is named."""
    if player is None:
        return dict.fromkeys(boards, seats)
    names = {place: names_on(board) for place, board in boards.items()}
    wanted = " ".join(player.split()).casefold()
    found = {
        place: [seat for seat in seats if seat in sat and sat[seat].casefold() == wanted]
        for place, sat in names.items()
    }
    if not any(found.values()):
        known = sorted({sat[seat] for sat in names.values() for seat in seats if seat in sat})
        others = ", ".join(known[:_MOST_NAMES]) + ", ..." * (len(known) > _MOST_NAMES)
        advice = f"choose from {others}" if known else "the boards name nobody, so use --seat"
        raise InputError(f"there is no player {player!r}: {advice}")
    return {place: own for place, own in found.items() if own}


def _job(place: int, board: Board, seats: Sequence[Seat], judging: bool) -> _Job:
    """What can be done with a board. What cannot is reported."""
    solved = bool(board.played) and has_all_hands(place, board)
    if not judging or not (board.played or (board.auction and board.auction.calls)):
        return _Job(place, board, seats, solved, [])
    hands = (board.deal or pb.Deal()).hands
    whole = [seat for seat in seats if len(hands[seat.index] or ()) == HAND_SIZE]
    if not whole and not board.played:
        report_skipped(f"{title(place, board)} does not give the hands to judge its calls by")
    return _Job(place, board, seats, solved, whole)


def _signals(
    board: Board, seats: Sequence[Seat], systems: Mapping[Side, pb.System], authors: Authors | None
) -> dict[int, str]:
    """By a card's index, what it signals, if one of the seats defended and its player signals."""
    if board.contract is None or all(seat.side is board.contract.declarer.side for seat in seats):
        return {}
    names, players = names_on(board), [seat for trick in board.tricks for seat in trick.seats]
    told = {
        index: pb.explain_card(board, index, system=systems)
        for index, seat in enumerate(players)
        if (authors.signals(seat, index) if authors else gives_signals(names.get(seat, "")))
    }
    return {index: text for index, text in told.items() if text}
