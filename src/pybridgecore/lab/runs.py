"""Plays one match's boards on the workers, from its checkpoint to its end."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from pybridgecore.errors import FormatError
from pybridgecore.files import FilePath
from pybridgecore.lab import checkpoints
from pybridgecore.lab.board_results import BoardResult, packed_parts
from pybridgecore.lab.board_sets import BoardSet, Fixture, digest
from pybridgecore.lab.duplicate import CARDS, DOUBLE_DUMMY, Conditions, play_batch
from pybridgecore.lab.entrants import Entrant
from pybridgecore.lab.results import MatchResult, result_of
from pybridgecore.lab.settings import NOT_REPEATED, spot_checks
from pybridgecore.lab.workers import Workers

Progress = Callable[[int, int], object]
Finished = dict[int, BoardResult]

# Many batches share the work out evenly; small ones lose little when a run is killed.
_BATCHES = 200
_LARGEST_BATCH = {CARDS: 10, DOUBLE_DUMMY: 100}
# The rest of a batch is wasted once the last differing board has come.
_WANTED_PER_BATCH_BOARD = 4
# So many random boards stand for an open-ended run of them, which the same seed deals.
_DIGESTED = 1000

_log = logging.getLogger("pybridgecore")


class Quota:
    """Takes boards in their order until enough have differed, whichever worker finishes first."""

    def __init__(self, wanted: int, *, give_up_after: int | None) -> None:
        self.wanted, self.differed = wanted, 0
        self._give_up_after = give_up_after
        self._taken = 0
        self._early: Finished = {}

    @property
    def is_over(self) -> bool:
        """Whether enough boards have differed, or none seems likely to."""
        hopeless = not self.differed and self._taken == self._give_up_after
        return hopeless or self.differed == self.wanted

    def take(self, boards: Finished) -> Finished:
        """Those of these boards, and of any that came early, that are now part of the match."""
        self._early |= boards
        taken = {}
        while self._taken in self._early and not self.is_over:
            board = taken[self._taken] = self._early.pop(self._taken)
            self._taken += 1
            self.differed += board.differed
        return taken


def run(
    pair: tuple[Entrant, Entrant],
    boards: BoardSet,
    conditions: Conditions,
    seed: int,
    workers: Workers,
    checkpoint: FilePath | None,
    progress: Progress | None,
    quota: Quota | None = None,
) -> MatchResult:
    """The result of all the boards, or of as many as the quota takes."""
    digested = islice(boards, _DIGESTED if quota and boards.is_random else None)
    experiment = checkpoints.Experiment(
        names=(pair[0].name, pair[1].name),
        players=(pair[0].settings(), pair[1].settings()),
        play=conditions.play,
        seed=seed,
        count=len(boards),
        boards=digest(fixture.packed for fixture in digested),
        release=checkpoints.this_release(),
        scoring=conditions.scoring,
        where=boards.where,
        only_differing=quota.wanted if quota else None,
        timeout=None if conditions.timeout is None else f"{conditions.timeout:g}",
    )
    job = partial(play_batch, pair, conditions)
    finished: Finished = {}
    if checkpoint is not None:

        def check(saved: Finished) -> None:
            if conditions.strict:
                _refuse_failures(saved, checkpoint)
            _play_some_again(saved, boards, partial(workers.run, job), checkpoint)

        # In a strict match the time allowed can stop the run, but cannot change a board.
        finished = checkpoints.resume(checkpoint, experiment, check, any_timeout=conditions.strict)
    size = min((len(boards) - len(finished)) // _BATCHES + 1, _LARGEST_BATCH[conditions.play])
    if quota:
        finished = quota.take(finished)
        size = min(size, quota.wanted // _WANTED_PER_BATCH_BOARD + 1)

    def report() -> None:
        if progress is not None:
            progress(*((quota.differed, quota.wanted) if quota else (len(finished), len(boards))))

    report()
    left = ((place, each) for place, each in enumerate(boards) if place not in finished)
    batches = _batches(() if quota and quota.is_over else left, size)
    with closing(workers.run(job, batches)) as results:
        for batch in results:
            taken = quota.take(batch) if quota else batch
            if checkpoint is not None and taken:
                checkpoints.append(checkpoint, taken)
            finished |= taken
            report()
            if quota and quota.is_over:
                break
    result = result_of(experiment, tuple(finished[place] for place in range(len(finished))))
    _warn(result)
    return result


def _batches(boards: Iterable[tuple[int, Fixture]], size: int) -> Iterator[dict[int, Fixture]]:
    rest = iter(boards)
    while batch := dict(islice(rest, size)):
        yield batch


def _refuse_failures(saved: Finished, checkpoint: FilePath) -> None:
    if failure := next((each for board in saved.values() for each in board.failures), None):
        raise FormatError(
            f"this is the checkpoint of a match in which {failure.player!r} failed on board"
            f" {failure.board}, at {failure.cause}. Name another file, or let Standard stand in"
            " with strict=False (--no-strict)",
            os.fspath(checkpoint),
        )


def _play_some_again(
    saved: Finished,
    boards: BoardSet,
    play: Callable[[Iterable[dict[int, Fixture]]], Generator[Finished, None, None]],
    checkpoint: FilePath,
) -> None:
    """Refuse saved boards that these players would not have played so."""
    sound = [place for place in sorted(saved) if not saved[place].failures]
    # A change that seldom comes up shows only on the boards that differed.
    differing = [place for place in sound if saved[place].differed]
    chosen = {*spot_checks(sound), *spot_checks(differing)}
    so_far = enumerate(islice(boards, max(chosen, default=-1) + 1))
    with closing(play({place: each} for place, each in so_far if place in chosen)) as results:
        for place, board in (each for batch in results for each in batch.items()):
            if packed_parts(board) != packed_parts(saved[place]):
                raise FormatError(
                    f"this is the checkpoint of a different experiment: board {board.number} is"
                    f" not played as it was there. {NOT_REPEATED}. Name another file",
                    os.fspath(checkpoint),
                )


def _warn(result: MatchResult) -> None:
    if failures := result.failures:
        _log.warning(
            "Failed decisions in the match: %d. The first was by %r on board %d: %r",
            sum(failure.count for failure in failures),
            failures[0].player,
            failures[0].board,
            failures[0].cause,
        )
    if result.only_differing is not None and result.differed < result.only_differing:
        _log.warning(
            "The match ended after %d boards, of which %d differed and not the %d asked for."
            " To go on longer, give more boards.",
            len(result.boards),
            result.differed,
            result.only_differing,
        )
