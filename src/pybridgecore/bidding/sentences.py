"""A rule's sentence, in which ``{M}`` names a suit and ``{nt_max + 1}`` gives a number."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pybridgecore.bidding import syntax
from pybridgecore.bidding.amounts import Amount
from pybridgecore.bidding.calls import STRAIN_NAMES
from pybridgecore.bidding.conditions import Language, Scope
from pybridgecore.bidding.notation import strain_named
from pybridgecore.bidding.predicates import Public
from pybridgecore.errors import ParseError

if TYPE_CHECKING:
    from pybridgecore.bidding.situation import Situation

GAP = re.compile(r"\{([^{}]+)\}")


def names_in_gaps(text: str) -> frozenset[str]:
    """The names that a sentence mentions between braces."""
    return frozenset().union(*map(syntax.names_in, GAP.findall(text)))


class Sentence:
    """A sentence with its suits filled in, and its numbers ready to be."""

    def __init__(self, text: str, language: Language, scope: Scope) -> None:
        if set(GAP.sub("", text)) & {"{", "}"}:
            raise ParseError("text: braces must come in pairs, round a suit or a number")
        self._parts: list[str | Public] = [
            _gap(part.strip(), language, scope) if at % 2 else part
            for at, part in enumerate(GAP.split(text))
        ]

    def text(self, at: Situation) -> str:
        """The sentence at a point of an auction, with a capital and a full stop."""
        words = "".join(p if isinstance(p, str) else f"{round(p(at), 1):g}" for p in self._parts)
        return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def _gap(text: str, language: Language, scope: Scope) -> str | Public:
    if (strain := strain_named(text, scope.binding)) is not None:
        return STRAIN_NAMES[strain]
    value = language.value(text, scope)
    if not isinstance(value, Amount) or value.hand:
        raise ParseError(f"text: {{{text}}} must be a suit, or a number that everyone knows")
    return value.reader()
