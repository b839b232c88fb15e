"""Plays one match's boards on the workers, from its checkpoint to its end."""

from __future__ import annotations

import logging
from functools import partial
from itertools import islice

from pybridgecore.game.arguments import Progress
from pybridgecore.lab.board_results import BoardResult, packed_parts
from pybridgecore.lab.boards import BoardSet, digest
from pybridgecore.lab.checkpoints import Checkpoint, Experiment
from pybridgecore.lab.duplicate import CARDS, DOUBLE_DUMMY, Conditions, play_batch
from pybridgecore.lab.entrants import Entrant
from pybridgecore.lab.identity import settings_of, spot_checks
from pybridgecore.lab.journal import this_release
from pybridgecore.lab.results.match_result import MatchResult, result_of
from pybridgecore.lab.spot_checks import Played, changed_choice
from pybridgecore.lab.workers import Workers, batch_size

Finished = dict[int, BoardResult]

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
    checkpoint: Checkpoint | None,
    progress: Progress,
    quota: Quota | None = None,
) -> MatchResult:
    """The result of all the boards, or of as many as the quota takes."""
    digested = islice(boards, _DIGESTED if quota and boards.is_random else None)
    experiment = Experiment(
        names=(pair[0].name, pair[1].name),
        players=(settings_of(pair[0].player), settings_of(pair[1].player)),
        play=conditions.play,
        seed=seed,
        count=len(boards),
        boards=digest(fixture.packed for fixture in digested),
        release=this_release(),
        scoring=conditions.scoring,
        where=boards.where,
        only_differing=quota.wanted if quota else None,
        timeout=None if conditions.timeout is None else f"{conditions.timeout:g}",
    )
    job = partial(play_batch, pair, conditions)
    finished: Finished = {}
    if checkpoint is not None:
        # In a strict match the time allowed can stop the run, but cannot change a board.
        checkpoint.check_is_of(experiment, any_timeout=conditions.strict)
        finished = checkpoint.boards()
        if conditions.strict and (fault := _failure_in(finished)):
            raise checkpoint.journal.fault(f"this is the checkpoint of {fault}")
        asked = _to_check(finished)
        if fault := changed_choice(pair, asked, workers, conditions.timeout, conditions.scoring):
            cause = f"this is the checkpoint of a different experiment: {fault}. Name another file"
            raise checkpoint.journal.fault(cause)
        checkpoint.open_for(experiment)
    size = batch_size(len(boards) - len(finished), _LARGEST_BATCH[conditions.play])
    if quota:
        finished = quota.take(finished)
        size = min(size, quota.wanted // _WANTED_PER_BATCH_BOARD + 1)

    def report() -> None:
        progress(*((quota.differed, quota.wanted) if quota else (len(finished), len(boards))))

    report()
    left = ((place, each) for place, each in enumerate(boards) if place not in finished)
    with workers.each(job, () if quota and quota.is_over else left, size) as results:
        for batch in results:
            taken = quota.take(batch) if quota else batch
            if checkpoint is not None and taken:
                checkpoint.add(taken)
            finished |= taken
            report()
            if quota and quota.is_over:
                break
    result = result_of(experiment, tuple(finished[place] for place in range(len(finished))))
    _warn(result)
    return result


def _failure_in(saved: Finished) -> str | None:
    failure = next((each for board in saved.values() for each in board.failures), None)
    if failure is None:
        return None
    return (
        f"a match in which {failure.player!r} failed on board {failure.board}, at {failure.cause}."
        " Name another file, or let Standard stand in with strict=False (--no-strict)"
    )


def _to_check(saved: Finished) -> dict[int, Played]:
    sound = [place for place in sorted(saved) if not saved[place].failures]
    # A change that seldom comes up shows only on the boards that differed.
    differing = [place for place in sound if saved[place].differed]
    chosen = sorted({*spot_checks(sound), *spot_checks(differing)})
    return {place: Played(*packed_parts(saved[place])) for place in chosen}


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
