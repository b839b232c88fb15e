"""Climbing from a system's parameters to better ones. Every setting plays the same boards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, count

import attrs
import numpy as np

from pybridgecore.bidding import System
from pybridgecore.bidding.language.syntax import names_in
from pybridgecore.bidding.system import table_of
from pybridgecore.errors import InputError
from pybridgecore.lab.boards import Fixtures
from pybridgecore.lab.duplicate import ESTIMATED, Conditions, play_batch
from pybridgecore.lab.entrants import Entrant, enter
from pybridgecore.lab.gains import Floats
from pybridgecore.lab.rows import Rows
from pybridgecore.lab.stages import Stages
from pybridgecore.plain.words import ScoringForm

#: A value for each parameter that is searched.
Setting = tuple[float, ...]

# By so many standard errors a setting falls out of the race, or wins it. Without a margin to win
# by, the search would wander among settings that are equally good.
_MARGIN = 1.5
# One board in so many comes first, for the poor settings to be dropped early.
_FIRST_ONE_IN = 4
_BATCH = 20_000
# Of so few parameters, any two may have to move together.
_FEW = 3
# Each round is taken for this share of the work that is left.
_SHARE_OF_REST = 0.25


@attrs.frozen(eq=False)
class Gains(Rows):
    """A setting's estimated gain over the start on each board; none if it is not allowed."""

    gains: Floats


class Search:
    """Each round tries every parameter alone, and then all their best values together."""

    def __init__(
        self,
        start: System,
        ranges: Mapping[str, Sequence[float]],
        boards: Fixtures,
        scoring: ScoringForm,
        stages: Stages,
    ) -> None:
        self._start, self._ranges, self._stages = start, ranges, stages
        self._job = partial(_play, enter([start], None, 0)[0], scoring)
        is_first = boards.places % _FIRST_ONE_IN == 0
        self._legs = [[*boards.take(part).in_batches(_BATCH)] for part in (is_first, ~is_first)]
        own = tuple(start.params[name] for name in ranges)
        #: By setting, its gains on each leg that it has played.
        self._gains = {own: [np.zeros(sum(map(len, leg))) for leg in self._legs]}
        self._refused: set[Setting] = set()
        self._stage = count()
        self.best = own

    @property
    def tried(self) -> int:
        """How many settings have played, besides the start."""
        return len(self._gains) - 1

    def changes(self, setting: Setting) -> dict[str, float]:
        """The parameters in which a setting differs from the start."""
        values = zip(self._ranges, setting, strict=True)
        return {name: value for name, value in values if value != self._start.params[name]}

    def climb(self) -> None:
        """Leave :attr:`best` at a setting that none of its neighbours clearly beats."""
        while ahead := self._ahead(self._singles()) or self._ahead(self._pairs()):
            together = list(self.best)
            for setting in reversed(ahead):
                moved = zip(setting, self.best, together, strict=True)
                together = [new if new != old else kept for new, old, kept in moved]
            self.best = self._ahead([*ahead, tuple(together)])[0]
        if not self.tried and self._refused:
            # The system's own message says which requirement is broken.
            self._start.with_params(**self.changes(min(self._refused)))

    def _singles(self) -> Iterator[Setting]:
        """Steps that double in size reach far, and come close, in few trials."""
        for which, values in enumerate(self._ranges.values()):
            for step in (1 << power for power in range(len(values).bit_length())):
                yield from (self._moved({which: way * step}) for way in (-1, 1))

    def _pairs(self) -> Iterator[Setting]:
        """The two ends of a range, say, may gain only by moving together."""
        linked = [names_in(each) for each in table_of(self._start).requires]
        for (one, name), (other, second) in combinations(enumerate(self._ranges), 2):
            if len(self._ranges) <= _FEW or any({name, second} <= each for each in linked):
                yield from (self._moved({one: way, other: way}) for way in (-1, 1))

    def _moved(self, steps: Mapping[int, int]) -> Setting:
        """The best setting with some parameters so many values along, or at their range's end."""
        setting, ranges = list(self.best), list(self._ranges.values())
        for which, step in steps.items():
            beyond = [it for it in ranges[which] if (it - setting[which]) * step > 0]
            nearest = sorted(beyond, reverse=step < 0)[: abs(step)]
            setting[which] = nearest[-1] if nearest else setting[which]
        return tuple(setting)

    def _ahead(self, settings: Iterable[Setting]) -> list[Setting]:
        """Those that clearly beat the best so far, by the most first."""
        running = [each for each in dict.fromkeys(settings) if each != self.best]
        for leg in range(len(self._legs)):
            self._play_leg(running, leg)
            leads = {each: self._lead(each) for each in running if each not in self._refused}
            running = [each for each, (lead, error) in leads.items() if lead > -_MARGIN * error]
        ahead = (each for each in running if leads[each][0] > _MARGIN * leads[each][1])
        return sorted(ahead, key=lambda each: -leads[each][0])

    def _lead(self, setting: Setting) -> tuple[float, float]:
        """Its total gain over the best, on the boards that it has played, and the error."""
        legs = zip(self._gains[setting], self._gains[self.best], strict=False)
        leads = np.concatenate([own - best for own, best in legs])
        return math.fsum(leads), math.sqrt(math.fsum(leads**2))

    def _play_leg(self, settings: Sequence[Setting], leg: int) -> None:
        due = [
            it for it in settings if it not in self._refused and len(self._gains.get(it, ())) == leg
        ]
        batches = self._legs[leg]
        tasks = [(tuple(self.changes(it).items()), batch) for it in due for batch in batches]
        share = _SHARE_OF_REST * self._stages.left * bool(tasks)
        done = iter(self._stages.run(f"race {next(self._stage)}", self._job, tasks, Gains, share))
        for setting in due:
            gains = np.concatenate([np.zeros(0), *(next(done).gains for _ in batches)])
            if len(gains) == sum(map(len, batches)):
                self._gains.setdefault(setting, []).append(gains)
            else:
                self._refused.add(setting)


def _play(
    start: Entrant, scoring: ScoringForm, task: tuple[tuple[tuple[str, float], ...], Fixtures]
) -> Gains:
    changes, boards = task
    try:
        (changed,) = enter([_changed(start.player.system, changes)], None, 0)
    except InputError:
        return Gains(np.zeros(0))
    return Gains(
        play_batch((changed, start), Conditions(ESTIMATED, scoring, True, None), boards).gains
    )


@lru_cache(maxsize=4)
def _changed(start: System, changes: tuple[tuple[str, float], ...]) -> System:
    return start.with_params(**dict(changes))
