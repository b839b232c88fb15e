"""A rule's sentence, in which ``{M}`` names a suit and ``{nt_max + 1}`` gives a number."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from operator import methodcaller
from typing import NamedTuple

from pybridgecore.bidding.language import syntax
from pybridgecore.bidding.language.amounts import Amount
from pybridgecore.bidding.language.calls import STRAIN_NAMES
from pybridgecore.bidding.language.choices import either, simply
from pybridgecore.bidding.language.compiler import Language, Scope, strains_in
from pybridgecore.bidding.language.facts import AuctionFacts, Fact
from pybridgecore.bidding.language.notation import strain_named
from pybridgecore.errors import ParseError
from pybridgecore.kernels.records import lazy

GAP = re.compile(r"\{([^{}]+)\}")


class _Either(NamedTuple):
    test: Fact
    yes: _Part
    no: _Part


_Part = str | Fact | _Either


def names_in_gaps(text: str) -> frozenset[str]:
    """The names that a sentence mentions between braces."""
    return frozenset().union(*map(syntax.names_in, GAP.findall(text)))


class Sentence:
    """A sentence with its suits filled in, and its numbers and choices of words ready to be."""

    def __init__(
        self, text: str, language: Language, scope: Scope, *, in_phrase: bool = False
    ) -> None:
        self._parts = _parts(text, language, scope, in_phrase=in_phrase)

    @lazy
    def gaps(self) -> list[Fact]:
        """The numbers and the tests on which its words depend."""
        return list(dict.fromkeys(_facts_in(*self._parts)))

    def text(self, at: AuctionFacts) -> str:
        """The sentence at a point of an auction."""
        return self.filled(methodcaller("read", at))

    def filled(self, value_of: Callable[[Fact], float]) -> str:
        """The sentence with these values in its gaps, and a capital and a full stop."""
        words = "".join([_words(part, value_of) for part in self._parts])
        return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def _parts(text: str, language: Language, scope: Scope, *, in_phrase: bool) -> list[_Part]:
    if set(GAP.sub("", text)) & {"{", "}"}:
        raise ParseError("text: braces must come in pairs, round a suit or a number")
    parts: list[_Part] = []
    for at, piece in enumerate(GAP.split(text)):
        if not at % 2:
            parts.append(piece)
            continue
        node = syntax.parse(piece.strip())
        head, arguments = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        name = syntax.name_of(head) if isinstance(head, ast.Name | ast.Attribute) else ""
        if name not in language.phrases:
            parts.append(_gap(node, language, scope))
        elif in_phrase:
            raise ParseError(f"a phrase cannot use another phrase, such as {name}")
        else:
            variables, phrase = language.phrases[name]
            suits = strains_in(name, arguments, len(variables), scope)
            inner = Scope(tuple(zip(variables, suits, strict=True)))
            parts += _parts(phrase, language, inner, in_phrase=True)
    return parts


def _gap(node: ast.expr, language: Language, scope: Scope) -> _Part:
    match node:
        case ast.Constant(str() as words):
            return words
        case ast.IfExp(test, body, other):
            ways = _gap(body, language, scope), _gap(other, language, scope)
            holds = language.public(ast.unparse(test), scope)
            return _Either(
                either(holds, simply(Amount(1)), simply(Amount(0)))[0][1].as_fact(), *ways
            )
    text = ast.unparse(node)
    if (strain := strain_named(text, scope.binding)) is not None:
        return STRAIN_NAMES[strain]
    value = language.number(text, scope)
    if len(value) > 1 or value[0][1].hand:
        raise ParseError(f"text: {{{text}}} must be a suit, or a number that everyone knows")
    amount = value[0][1]
    return _figure(amount.constant) if amount.is_constant else amount.as_fact()


def _facts_in(*parts: _Part) -> Iterator[Fact]:
    for part in parts:
        if isinstance(part, _Either):
            yield from _facts_in(*part)
        elif isinstance(part, Fact):
            yield part


def _words(part: _Part, value_of: Callable[[Fact], float]) -> str:
    if isinstance(part, _Either):
        return _words(part.yes if value_of(part.test) else part.no, value_of)
    return part if isinstance(part, str) else _figure(value_of(part))


def _figure(number: float) -> str:
    return f"{round(number, 1):g}"
