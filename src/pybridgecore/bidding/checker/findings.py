"""What the checker reports."""

import attrs

from pybridgecore.plain import FindingDict
from pybridgecore.plain.words import FindingKind


@attrs.frozen
class Finding:
    """A likely mistake in a system."""

    kind: FindingKind
    """``never-legal``, ``never-chosen``, ``overridden``, ``sentence``, ``no-rule`` or
    ``unanswered``."""
    rule: str
    """The id of the rule at fault, or of partner's last call in a position that has no rule."""
    text: str

    def to_dict(self) -> FindingDict:
        """The finding as plain data."""
        return {"kind": self.kind, "rule": self.rule, "text": self.text}

    def __str__(self) -> str:
        return f"{self.rule} ({self.kind}): {self.text}"
