"""Duplicate matches and round robins."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations
from numbers import Real

from pybridgecore.datasets.dataset import MOST_BOARDS
from pybridgecore.errors import InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Auction, Seat, Vulnerability
from pybridgecore.game.arguments import (
    Progress,
    checked_progress,
    look_up,
    quoted,
    several,
    true_or_false,
    whole_number,
)
from pybridgecore.game.seeds import quotable_seed
from pybridgecore.lab.boards import Boards, BoardSet
from pybridgecore.lab.checkpoints import Checkpoint, held
from pybridgecore.lab.duplicate import CARDS, DOUBLE_DUMMY, ESTIMATED, Conditions
from pybridgecore.lab.entrants import Entrant, enter
from pybridgecore.lab.journal import checkpoint_folder
from pybridgecore.lab.measures import TRICKS, measure_named
from pybridgecore.lab.results.cross_table import Standings
from pybridgecore.lab.results.match_result import MatchResult
from pybridgecore.lab.results.quotas import DEALT_FOR_FIRST, Goal
from pybridgecore.lab.runs import run
from pybridgecore.lab.timeouts import checked_timeout
from pybridgecore.lab.workers import Workers
from pybridgecore.plain.words import Measure, Play
from pybridgecore.players import Contender
from pybridgecore.scoring.values import IMPS

_PLAYS = {
    "CARDS": CARDS,
    "DOUBLE-DUMMY": DOUBLE_DUMMY,
    "DOUBLEDUMMY": DOUBLE_DUMMY,
    "ESTIMATED": ESTIMATED,
}
# Unless ``boards`` is given: the most to deal for each that must differ.
_DEALT_FOR_EACH = 1000
_USUAL_BOARDS = 1000


def match(
    first: Contender,
    second: Contender,
    *,
    boards: Boards | None = None,
    where: str | None = None,
    script: FilePath | None = None,
    fitting: Auction | str | None = None,
    only_differing: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    play: Play = CARDS,
    scoring: Measure = IMPS,
    strict: bool = True,
    timeout: float | None = None,
    dealer: Seat | str | None = None,
    vulnerable: Vulnerability | str | None = None,
    names: Sequence[str] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Play each board twice, with the players changing sides, and score it for ``first``.

    In a worker process, Master solves on one thread unless it was given ``threads``.

    :param first: a player; a function from a view to a call; a function or class that makes
        either; a level's name; or a bidding system, its name or its path, for Standard to play.
        ``second`` likewise.
    :param boards: how many to deal at random, by default 1,000; or deals, boards, an array from
        :func:`pybridgecore.deal_array`, a :class:`Dataset`, or a PBN, LIN or ``.npz`` path.
    :param where: a condition that the boards must meet, as in :func:`pybridgecore.deals`. Its
        parameters and definitions are those of the first player's system.
    :param script: a `dealer` script, as a path or as text, whose condition the boards must meet.
        Random boards have its ``dealer`` and ``vulnerable``.
    :param fitting: calls with which every auction starts, by the two players' systems: ``"1S P"``,
        or ``"(1NT) 2C"`` with the second player's in brackets. It chooses the dealer, and each
        vulnerability comes up as often as it would in play.
    :param only_differing: ends the match once so many boards have differed between the tables.
        ``boards``, if given, is then the most to play.
    :param precision: ends the match once the 95% interval reaches no further than this each way,
        in the scoring's unit, and 100 boards have swung. ``boards`` is again the most to play.
    :param seed: decides the random boards, and the choices of computers that have no seed.
    :param play: ``"cards"`` for the players to play; ``"double-dummy"`` for the solver; or
        ``"estimated"`` for the gains that the trick estimator expects, with nothing solved.
    :param scoring: ``"imps"`` or ``"matchpoints"``; or ``"rubber"`` or ``"chicago"``, for points;
        or ``"tricks"``, for card play alone: the first player's system then bids for everybody.
    :param strict: whether a player's failure stops the match with a :class:`BridgeError`.
        If not, Standard chooses in its place, and the result says so.
    :param timeout: the seconds that your own player has for a decision. By default a function or
        part of a player has 60, and a whole :class:`Player` has no limit.
    :param dealer: the dealer on every board, in place of the boards' own or the usual rotation.
        ``vulnerable`` likewise.
    :param names: what to call the two players in the result.
    :param workers: how many processes to use; one for each core by default. With 1, the match
        runs in the calling process.
    :param executor: runs the boards instead. It is left open.
    :param checkpoint: a file that keeps the finished boards, and from which the same call resumes.
    :param progress: called in the calling thread with the boards finished and their total; with
        ``only_differing``, with those that have differed and the number wanted; with
        ``precision``, the total is an estimate that changes.
    """
    crew, conditions = Workers(executor, workers), _conditions(play, scoring, strict, timeout)
    report = checked_progress(progress)
    saved = None if checkpoint is None else Checkpoint(checkpoint)
    goal, count = _goal(only_differing, precision)
    goal = goal._replace(may_give_up=boards is None)
    seed = _seed(seed, [saved])
    one, other = _seated(enter([first, second], names, seed), conditions)
    given = count if boards is None else boards
    played = BoardSet(
        given,
        seed,
        dealer,
        vulnerable,
        where,
        one.player.system,
        script=script,
        fitting=fitting,
        opponents=other.player.system,
    )
    with held(saved):
        return run((one, other), played, conditions, seed, crew, saved, report, goal)


def round_robin(
    players: Iterable[Contender] | Mapping[str, Contender],
    *,
    boards: Boards = _USUAL_BOARDS,
    where: str | None = None,
    script: FilePath | None = None,
    fitting: Auction | str | None = None,
    seed: int | None = None,
    play: Play = CARDS,
    scoring: Measure = IMPS,
    strict: bool = True,
    timeout: float | None = None,
    dealer: Seat | str | None = None,
    vulnerable: Vulnerability | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Play a :func:`match` between every two players, all on the same boards.

    A mapping gives the players their names. ``checkpoint`` is a folder, with a file for each match.
    ``where``, ``script`` and ``fitting`` choose the boards as for a match between the first two.
    """
    crew, conditions = Workers(executor, workers), _conditions(play, scoring, strict, timeout)
    report = checked_progress(progress)
    names = list(players) if isinstance(players, Mapping) else None
    field = several(players.values() if isinstance(players, Mapping) else players, "players")
    if len(field) < 2:
        raise InputError(f"a round robin needs at least two players, not {len(field)}")
    folder = None if checkpoint is None else checkpoint_folder(checkpoint, "a round robin")
    files = [
        None if folder is None else Checkpoint(folder / f"{one}-against-{other}.checkpoint")
        for one, other in combinations(range(1, len(field) + 1), 2)
    ]
    seed = _seed(seed, files)
    pairs = list(combinations(_seated(enter(field, names, seed), conditions), 2))
    ours, theirs = (each.player.system for each in pairs[0])
    played = BoardSet(
        boards,
        seed,
        dealer,
        vulnerable,
        where,
        ours,
        script=script,
        fitting=fitting,
        opponents=theirs,
    )
    if folder is not None:
        folder.mkdir(exist_ok=True)
    results: list[MatchResult] = []

    def overall(done: int, total: int) -> None:
        report(len(results) * total + done, len(pairs) * total)

    for pair, file in zip(pairs, files, strict=True):
        with held(file):
            results.append(run(pair, played, conditions, seed, crew, file, overall))
    return Standings(tuple(results))


def _conditions(play: Play, scoring: Measure, strict: bool, timeout: float | None) -> Conditions:
    conditions = Conditions(
        look_up(_PLAYS, play, "a kind of play", f"write {CARDS}, {DOUBLE_DUMMY} or {ESTIMATED}"),
        IMPS if scoring is None else measure_named(scoring),
        true_or_false(strict, "strict"),
        checked_timeout(timeout),
    )
    if conditions.scoring == TRICKS and conditions.play != CARDS:
        raise InputError(f"scoring by tricks measures card play, so play must be {CARDS}")
    return conditions


def _goal(only_differing: int | None, precision: float | None) -> tuple[Goal, int]:
    """What ends the match, and the most boards to deal unless the caller says."""
    if only_differing is not None and precision is not None:
        raise InputError("give only_differing or precision, not both")
    if only_differing is not None:
        wanted = whole_number(only_differing, "only_differing", 1, MOST_BOARDS)
        return Goal(wanted), min(max(_DEALT_FOR_EACH * wanted, DEALT_FOR_FIRST), MOST_BOARDS)
    if precision is None:
        return Goal(), _USUAL_BOARDS
    if (
        isinstance(precision, bool)
        or not isinstance(precision, Real)
        or not 0 < float(precision) < math.inf
    ):
        raise InputError(f"precision must be a number above 0, as in 0.05, not {quoted(precision)}")
    return Goal(precision=float(precision)), MOST_BOARDS


def _seated(entrants: list[Entrant], conditions: Conditions) -> list[Entrant]:
    """Tricks compare only in the same contract, so for those one system does all the bidding."""
    if conditions.scoring != TRICKS:
        return entrants
    return [each.for_card_play(entrants[0].player.system) for each in entrants]


def _seed(seed: int | None, files: Iterable[Checkpoint | None]) -> int:
    begun = next(filter(None, (file and file.experiment for file in files if seed is None)), None)
    return quotable_seed(begun.seed if begun else seed)
