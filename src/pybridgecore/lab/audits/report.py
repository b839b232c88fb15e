"""The result of an audit."""

from __future__ import annotations

import textwrap
from collections import Counter

import attrs

from pybridgecore.game import Board, Call
from pybridgecore.game.drawable import Drawable
from pybridgecore.game.texts import text_of
from pybridgecore.plain import AuditDict, DisasterDict, RuleRegretDict
from pybridgecore.plain.words import DisasterKind
from pybridgecore.render import Grid, Stack, picture
from pybridgecore.render.pictures import board_picture

_ROWS_SHOWN = 15
_WIDTH = 50


@attrs.frozen(kw_only=True, repr=False)
class RuleRegret(Drawable):
    """What one rule loses to the best change that was found for it. It draws its examples."""

    rule: str
    uses: int
    """Its calls on the audit's boards."""
    dealt: int
    """Its calls on further boards, which were dealt to reach it since it is rare."""
    regret: float = 0.0
    """The IMPs a use that the change gains, on boards that had no part in choosing it."""
    interval: tuple[float, float] = (0.0, 0.0)
    """The 95% interval of :attr:`regret`."""
    cost: float = 0.0
    """The same in IMPs a board, over all boards."""
    better: Call | None = None
    """The change's commonest call; None if no change was found, or it gained nothing."""
    way: str = ""
    """How its call is found in any auction, as in ``game in the side's best suit``."""
    hands: str = ""
    """The hands that make it, as in ``with 11 HCP and 4 cards in partner's suit``."""
    examples: tuple[Board, ...] = ()
    """Boards on which it gains, as the system bid them, with a note on the rule's call."""

    @property
    def is_clear(self) -> bool:
        """Whether the interval lies above zero."""
        return self.interval[0] > 0

    def to_dict(self) -> RuleRegretDict:
        """The finding as plain data for JSON."""
        return {
            "rule": self.rule,
            "uses": self.uses,
            "dealt": self.dealt,
            "regret": self.regret,
            "interval": list(self.interval),
            "cost": self.cost,
            "better": text_of(self.better),
            "way": self.way,
            "hands": self.hands,
            "examples": [board.to_dict() for board in self.examples],
            "is_clear": self.is_clear,
        }

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        better = f", {self.better} is better {self.hands}" if self.better else ""
        return f"<RuleRegret {self.rule}: {self.regret:+.2f} IMPs in {self.uses:,} uses{better}>"


@attrs.frozen(kw_only=True, repr=False)
class Disaster(Drawable):
    """One kind of disaster, and a rule that led to it. It draws its examples."""

    kind: DisasterKind
    rule: str
    count: int
    """How often it happened on the audit's boards."""
    dealt: int
    """How often on the boards that were dealt to reach rare rules."""
    examples: tuple[Board, ...]

    def to_dict(self) -> DisasterDict:
        """The disaster as plain data for JSON."""
        return {
            "kind": self.kind,
            "rule": self.rule,
            "count": self.count,
            "dealt": self.dealt,
            "examples": [board.to_dict() for board in self.examples],
        }

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"<Disaster {self.kind} by {self.rule}: {self.count:,} and {self.dealt:,} dealt>"


@attrs.frozen(kw_only=True, repr=False)
class Audit(Drawable):
    """A system's rules by what they lose, and its disasters. ``print`` it for a report."""

    system: str
    opponents: str | None
    """None if the system played itself."""
    fingerprint: str
    boards: int
    seed: int
    rules: tuple[RuleRegret, ...]
    """Every rule that was used, the costliest first."""
    disasters: tuple[Disaster, ...]
    """The commonest first."""
    unused: tuple[str, ...]
    """The rules that no board reached, though they could choose a call."""

    def to_dict(self) -> AuditDict:
        """The whole audit as plain data for JSON."""
        return {
            "system": self.system,
            "opponents": self.opponents,
            "fingerprint": self.fingerprint,
            "boards": self.boards,
            "seed": self.seed,
            "rules": [each.to_dict() for each in self.rules],
            "disasters": [each.to_dict() for each in self.disasters],
            "unused": list(self.unused),
        }

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        clear = sum(each.is_clear for each in self.rules)
        return f"<Audit of {self.system!r}: {self.boards:,} boards, {clear:,} clear findings>"


def _regrets_grid(rules: list[RuleRegret]) -> Grid:
    return Grid(
        [
            (
                f"{each.rule}\n{each.uses:,} uses"
                + f", and {each.dealt:,} dealt" * bool(each.dealt),
                f"{1000 * each.cost:+.1f}",
                "{:+.3f}\n{:+.3f} to {:+.3f}".format(each.regret, *each.interval),
                textwrap.fill(
                    f"{each.better} {each.hands} ({each.way})" if each.better else "None found",
                    _WIDTH,
                    break_on_hyphens=False,
                    break_long_words=False,
                ),
            )
            for each in rules
        ],
        header=("Rule", "IMPs in\n1,000 boards", "IMPs a use\n95% interval", "Better call"),
        ruled=frozenset(range(len(rules))),
        numeric=frozenset({1, 2}),
    )


def _disasters_grid(disasters: list[Disaster]) -> Grid:
    return Grid(
        [(each.kind, each.rule, f"{each.count:,}", f"{each.dealt:,}") for each in disasters],
        header=("Disaster", "Rule", "Times", "On dealt boards"),
        ruled=frozenset({0}),
        numeric=frozenset({2, 3}),
    )


def _with_examples(first: Grid, examples: tuple[Board, ...]) -> Stack:
    return Stack([first, *(grid for board in examples for grid in board_picture(board).grids)])


@picture.register
def _regret(found: RuleRegret) -> Stack:
    return _with_examples(_regrets_grid([found]), found.examples)


@picture.register
def _disaster(found: Disaster) -> Stack:
    return _with_examples(_disasters_grid([found]), found.examples)


@picture.register
def _report(audit: Audit) -> Stack:
    costed = [each for each in audit.rules if each.interval != (0, 0)]
    clear = [each for each in costed if each.is_clear]
    kinds = Counter[str]()
    for each in audit.disasters:
        kinds[each.kind] += each.count
    summary = [
        ("Boards", f"{audit.boards:,}, with tricks estimated"),
        ("Rules used", f"{sum(each.uses > 0 for each in audit.rules):,}"),
        ("Reached by dealing", f"{sum(each.uses == 0 for each in audit.rules):,}"),
        ("Never reached", f"{len(audit.unused):,}"),
        ("Changes costed", f"{len(costed):,}"),
        ("Clear gains", f"{len(clear):,}; by chance alone, at most about {len(costed) / 40:.0f}"),
        ("Disasters", "\n".join(f"{kind}: {n:,}" for kind, n in (+kinds).most_common()) or "none"),
        ("Seed", str(audit.seed)),
    ]
    against = "" if audit.opponents is None else f" against {audit.opponents}"
    grids = [Grid(summary, caption=f"Audit of {audit.system}{against}")]
    grids += [_regrets_grid(clear[:_ROWS_SHOWN])] if clear else []
    grids += [_disasters_grid([*audit.disasters[:_ROWS_SHOWN]])] if audit.disasters else []
    return Stack(grids)
