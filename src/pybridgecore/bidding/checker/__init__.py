"""Finding the mistakes in a table that loads: what ``System.check`` reports."""

from pybridgecore.bidding.auction.rulebook import Rulebook
from pybridgecore.bidding.checker import survey
from pybridgecore.bidding.checker.findings import Finding
from pybridgecore.bidding.checker.gaps import GapAudit
from pybridgecore.bidding.checker.rules import RuleAudit

__all__ = ["Finding", "check"]


def check(rulebook: Rulebook) -> tuple[Finding, ...]:
    """The findings on a table: its rules in order, and then its gaps."""
    rules, gaps, played = RuleAudit(rulebook), GapAudit(), []
    for steps in survey.self_play(rulebook):
        gaps.play(steps)
        played += [step.at for step in steps]
    for at in survey.points(rulebook, played):
        rules.examine(at)
        gaps.examine(at)
    return (*rules.findings(), *gaps.findings())
