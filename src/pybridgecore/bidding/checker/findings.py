"""What the checker reports."""

import attrs


@attrs.frozen
class Finding:
    """A likely mistake in a system."""

    kind: str
    """``never-legal``, ``never-chosen``, ``overridden``, ``sentence``, ``no-rule`` or
    ``unanswered``."""
    rule: str
    """The id of the rule at fault, or of partner's last call in a position that has no rule."""
    text: str

    def to_dict(self) -> dict[str, str]:
        """The finding as plain data."""
        return attrs.asdict(self)

    def __str__(self) -> str:
        return f"{self.rule} ({self.kind}): {self.text}"
