"""Compiling the table's conditions, such as ``fit(M) >= 8 and combined >= 25``."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from pybridgecore.bidding.handsets.terms import Term, shapes_matching
from pybridgecore.bidding.language import choices, syntax
from pybridgecore.bidding.language.amounts import LARGEST, Amount, public
from pybridgecore.bidding.language.auction_words import (
    AUCTION_WORDS,
    LABEL_WORDS,
    SEAT_NAMES,
    SHARE_WORDS,
    Takes,
)
from pybridgecore.bidding.language.calls import NOTRUMP
from pybridgecore.bidding.language.choices import Cases, simply
from pybridgecore.bidding.language.facts import Said, shared
from pybridgecore.bidding.language.hand_words import HAND_WORDS, LATER_HAND_WORDS, HandWord
from pybridgecore.bidding.language.junctions import all_of, any_of
from pybridgecore.bidding.language.names import BUILT_IN, TAG, did_you_mean, heading, tag_label
from pybridgecore.bidding.language.notation import OTHERS, VARIABLES, Binding, strain_named
from pybridgecore.bidding.language.predicates import ALWAYS, Predicate, not_negative
from pybridgecore.errors import ParseError
from pybridgecore.game import Call
from pybridgecore.game.arguments import quoted

#: The most nodes that a condition may have once its definitions are written out.
MAX_SIZE = 8000
MAX_DEFINITION_DEPTH = 16

_VARIABLE = re.compile(rf"(?<![\w.])(?:{'|'.join([*VARIABLES, *OTHERS, 'level'])})\b")
_LABEL = re.compile(r"""(said|meant)\(["']([^"']+)""")

#: A condition, or a number.
Value = Predicate | Cases


class Scope(NamedTuple):
    """What varies between uses of one condition."""

    binding: Binding = ()
    #: The level of the rule's own call, where there is one.
    level: int | None = None


class Language:
    """The built-in vocabulary with one system's parameters, definitions, phrases and rule ids.

    With None for the ids there is no auction, and conditions can ask only about the hand.
    """

    def __init__(
        self,
        params: Mapping[str, float],
        definitions: Mapping[str, str],
        ids: Collection[str] | None,
        phrases: Mapping[str, str] | None = None,
        variations: Sequence[tuple[str, Mapping[str, float]]] = (),
    ) -> None:
        self._params = params
        self._variations = variations
        self._ids = ids
        self._definitions = _by_name(definitions)
        self.phrases = _by_name(phrases or {})
        #: The rule ids and tags that its conditions mention.
        self.labels: set[str] = set()
        self._extents: dict[str, tuple[int, int]] = {}
        self._compiled: dict[tuple[str, Binding, int | None], Value] = {}

    def value(self, text: str, scope: Scope) -> Value:
        """An expression as a condition or as a number, whichever it is."""
        self._extent(text, MAX_DEFINITION_DEPTH)
        return self._value(text, scope)

    def condition(self, text: str, scope: Scope) -> Predicate:
        """A condition on the hand and the auction. An empty one always holds."""
        return _as_condition(self.value(text, scope), text) if text else ALWAYS

    def number(self, text: str, scope: Scope) -> Cases:
        """A number. A condition counts as 1 or 0."""
        return _as_number(self.value(text, scope))

    def public(self, text: str, scope: Scope) -> Predicate:
        """A condition on the auction alone."""
        found = self.condition(text, scope)
        if found.terms:
            raise ParseError(f"{quoted(text)} asks about the hand, which belongs in 'hand'")
        return found

    def _extent(self, text: str, room: int) -> tuple[int, int]:
        """The size of an expression written out in full, and how deep its definitions nest."""
        if text not in self._extents and room >= 0:
            size, names = syntax.extent(text)
            depth = 0
            for name in names:
                if name in self._definitions:
                    inner = self._extent(self._definitions[name][1], room - 1)
                    size, depth = size + inner[0], max(depth, inner[1] + 1)
            if size > MAX_SIZE:
                raise ParseError(f"written out in full, it is over the limit of {MAX_SIZE:,} terms")
            self._extents[text] = size, depth
        if room < 0 or self._extents[text][1] > room:
            raise ParseError(
                f"definitions refer to themselves, or nest more than {MAX_DEFINITION_DEPTH} deep"
            )
        return self._extents[text]

    def _value(self, text: str, scope: Scope) -> Value:
        return self._once(text, None, scope)

    def _compile(self, node: ast.expr, scope: Scope) -> Value:
        # Many rules ask the same thing, and most parts of a rule are alike for most of its suits.
        source = syntax.source_of(node)
        return self._once(source, node, scope) if source else self._afresh(node, scope)

    def _once(self, text: str, node: ast.expr | None, scope: Scope) -> Value:
        used = _variables_in(text)
        binding = tuple([pair for pair in scope.binding if pair[0] in used])
        key = text, binding, scope.level if "level" in used else None
        if key not in self._compiled:
            self._compiled[key] = self._afresh(node or syntax.parse(text), Scope(*key[1:]))
        return self._compiled[key]

    def _afresh(self, node: ast.expr, scope: Scope) -> Value:
        if isinstance(node, ast.Name | ast.Attribute):
            return self._named(syntax.name_of(node), [], scope)
        match node:
            case ast.Constant(int() | float() as number) if abs(number) <= LARGEST:
                return simply(Amount(number, yes_or_no=isinstance(number, bool)))
            case ast.Call(function, arguments) if arguments:
                return self._named(syntax.name_of(function), arguments, scope)
            case ast.Compare(left, operators, rights):
                links = zip(operators, pairwise([left, *rights]), strict=True)
                return all_of([self._comparison(type(op), *pair, scope) for op, pair in links])
            case ast.BoolOp(operator, parts):
                join = all_of if isinstance(operator, ast.And) else any_of
                return choices.limited(join([self._condition(part, scope) for part in parts]))
            case ast.UnaryOp(ast.Not(), operand):
                return self._condition(operand, scope).opposite
            case ast.UnaryOp(_, operand):
                return tuple(
                    (case, value.times(-1)) for case, value in self._number(operand, scope)
                )
            case ast.BinOp(left, operator, right):
                first, second = self._number(left, scope), self._number(right, scope)
                return choices.combined(first, second, partial(_arithmetic, operator))
            case ast.IfExp(test, body, other):
                return self._either(self._condition(test, scope), body, other, scope)
        return self._named(syntax.name_of(node), [], scope)

    def _condition(self, node: ast.expr, scope: Scope) -> Predicate:
        return _as_condition(self._compile(node, scope), node)

    def _number(self, node: ast.expr, scope: Scope) -> Cases:
        return _as_number(self._compile(node, scope))

    def _either(self, test: Predicate, body: ast.expr, other: ast.expr, scope: Scope) -> Value:
        yes, no = self._compile(body, scope), self._compile(other, scope)
        if _is_condition(yes) and _is_condition(no):
            first, second = _as_condition(yes, body), _as_condition(no, other)
            return choices.limited(any_of([all_of([test, first]), all_of([test.opposite, second])]))
        return choices.either(test, _as_number(yes), _as_number(no))

    def _comparison(
        self, operator: type[ast.cmpop], left: ast.expr, right: ast.expr, scope: Scope
    ) -> Predicate:
        if operator in (ast.In, ast.NotIn):
            if not isinstance(right, ast.Tuple):
                raise ParseError("'in' needs a list in brackets, as in: aces in (0, 4)")
            each, join = (ast.Eq, any_of) if operator is ast.In else (ast.NotEq, all_of)
            return choices.limited(
                join([self._comparison(each, left, e, scope) for e in right.elts])
            )
        first, second = self._number(left, scope), self._number(right, scope)
        cases = choices.combined(first, second, lambda a, b: simply(a.plus(b, -1)))
        return choices.by_case([(case, _compared(operator, excess)) for case, excess in cases])

    def _named(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        if name in self._definitions:
            variables, text = self._definitions[name]
            suits = strains_in(name, arguments, len(variables), scope)
            return self._value(text, Scope(tuple(zip(variables, suits, strict=True))))
        if name in self._params and not arguments:
            return self._parameter(name)
        if name in ("min", "max") and len(arguments) > 1:
            pick = choices.smaller if name == "min" else choices.larger
            numbers = [self._number(argument, scope) for argument in arguments]
            return choices.extreme(numbers, pick)
        seat, _, word = name.partition(".")
        if name in AUCTION_WORDS or (seat in SEAT_NAMES and word in (*LABEL_WORDS, *SHARE_WORDS)):
            return self._of_auction(name, arguments, scope)
        return simply(self._of_hand(name, arguments, scope))

    def _parameter(self, name: str) -> Cases:
        value = simply(Amount(self._params[name]))
        for when, params in self._variations:
            if name in params:
                value = choices.either(
                    self.public(when, Scope()), simply(Amount(params[name])), value
                )
        return value

    def _of_auction(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Value:
        if self._ids is None:
            raise ParseError(f"this condition describes one hand, so it cannot use {name}")
        if name in AUCTION_WORDS:
            takes, amount = AUCTION_WORDS[name]
            return simply(amount(_argument(name, takes, arguments, scope)))
        who, _, word = name.partition(".")
        if word in SHARE_WORDS:
            tests = [self._condition(argument, scope) for argument in arguments]
            if len(tests) != 1 or not tests[0].fixed:
                raise ParseError(f"{name} takes one condition on a hand alone, such as hcp <= 10")
            share = public(shared(choices.Share, SEAT_NAMES[who], tests[0]))
            return simply(share) if word == "chance" else _all_or_nearly(share)
        if word.endswith("said"):
            label = _text(name, "the id of a rule or a place, in quotes", arguments)
            if label not in self._ids:
                near = did_you_mean(label, self._ids)
                raise ParseError(f"no rule or place is {quoted(label)}{near}")
        elif TAG.fullmatch(tag := _text(name, "a tag in quotes", arguments)):
            label = tag_label(tag)
        else:
            raise ParseError(f"{quoted(tag)} is not a tag: use lower-case letters and hyphens")
        self.labels.add(label)
        said = shared(Said, SEAT_NAMES[who], label, word.startswith("has_"))
        return simply(public(said, yes_or_no=True))

    def _of_hand(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
        if word := HAND_WORDS.get(name) or LATER_HAND_WORDS.get(name):
            return _hand_word(name, word, arguments, scope)
        if name == "shape":
            pattern = _text(name, "one pattern in quotes, such as '5-3-3-2'", arguments)
            shapes_matching(pattern)
            return Amount(hand={Term(name, pattern): 1}, yes_or_no=True)
        if name == "above":
            higher, lower = strains_in(name, arguments, 2, scope)
            return Amount(higher > lower, yes_or_no=True)
        if name in ("major", "minor"):
            (strain,) = strains_in(name, arguments, 1, scope)
            return Amount(strain in VARIABLES["M" if name == "major" else "m"], yes_or_no=True)
        if name == "level" and scope.level is not None and not arguments:
            return Amount(scope.level)
        if (suit := strain_named(name, scope.binding)) not in (None, NOTRUMP) and not arguments:
            return Amount(hand={Term("length", suit): 1})
        if name in VARIABLES or name in OTHERS:
            raise ParseError(f"{name} stands for no suit here: name one, such as spades")
        if name in BUILT_IN or name in self._params:
            raise ParseError(f"{name} cannot be used in this way here")
        known = [*BUILT_IN, *LATER_HAND_WORDS, *self._params, *self._definitions]
        raise ParseError(f"unknown name {quoted(name)}{did_you_mean(name, known)}")


def labels_in(text: str) -> set[str]:
    """What `Language.labels` would gain from sound conditions, without their being compiled."""
    return {name if word == "said" else tag_label(name) for word, name in _LABEL.findall(text)}


@lru_cache(maxsize=16384)
def _variables_in(text: str) -> frozenset[str]:
    return frozenset(OTHERS.get(name, name) for name in _VARIABLE.findall(text))


def _by_name(entries: Mapping[str, str]) -> dict[str, tuple[tuple[str, ...], str]]:
    return {name: (suits, text) for key, text in entries.items() for name, suits in [heading(key)]}


def _hand_word(name: str, word: HandWord, arguments: Sequence[ast.expr], scope: Scope) -> Amount:
    if word.one_suit and (arguments or not word.whole_hand):
        return word.amount(suit_in(name, arguments, scope))
    strains_in(name, arguments, 0, scope)
    return word.amount(None)


def _argument(name: str, takes: Takes, arguments: Sequence[ast.expr], scope: Scope) -> int:
    if takes is Takes.SUIT:
        return suit_in(name, arguments, scope)
    if takes is Takes.CALL:
        return Call.parse(_text(name, takes.value, arguments)).index
    strains = strains_in(name, arguments, int(takes is Takes.STRAIN), scope)
    return strains[0] if strains else 0


def strains_in(name: str, arguments: Sequence[ast.expr], count: int, scope: Scope) -> list[int]:
    """The strains between a name's brackets, of which there must be ``count``."""
    found = [
        strain_named(node.id, scope.binding) if isinstance(node, ast.Name) else None
        for node in arguments
    ]
    strains = [strain for strain in found if strain is not None]
    if not len(strains) == len(found) == count:
        example = f"{name}({', '.join(('spades', 'hearts', 'x', 'y', 'z')[:count])})"
        raise ParseError(f"write {name} as in {example}" if count else f"{name} takes no brackets")
    return strains


def suit_in(name: str, arguments: Sequence[ast.expr], scope: Scope) -> int:
    """The one suit between a name's brackets."""
    (strain,) = strains_in(name, arguments, 1, scope)
    if strain == NOTRUMP:
        raise ParseError(f"{name} takes a suit, not NT")
    return strain


def _text(name: str, takes: str, arguments: Sequence[ast.expr]) -> str:
    match arguments:
        case [ast.Constant(str() as text)]:
            return text
    raise ParseError(f"{name} takes {takes}")


# A call shows what is true of this share of its hands: freaks are no reason to doubt it.
_NEARLY_ALL = 0.95


def _all_or_nearly(share: Amount) -> Predicate:
    return not_negative(share.plus(Amount(_NEARLY_ALL), -1), strictly=False)


def _is_condition(value: Value) -> bool:
    return isinstance(value, Predicate) or all(amount.yes_or_no for _, amount in value)


def _as_condition(value: Value, source: ast.expr | str) -> Predicate:
    if isinstance(value, Predicate):
        return value
    if not _is_condition(value):
        text = source if isinstance(source, str) else ast.unparse(source)
        raise ParseError(f"{quoted(text)} is a number, not a condition: compare it with something")
    return not_negative(value[0][1], strictly=True)


def _as_number(value: Value) -> Cases:
    if isinstance(value, Predicate):
        return choices.either(value, simply(Amount(1)), simply(Amount(0)))
    return value


def _compared(operator: type[ast.cmpop], excess: Amount) -> Predicate:
    strictly = operator in (ast.Lt, ast.Gt, ast.NotEq)
    parts = []
    if operator not in (ast.Lt, ast.LtE):
        parts.append(not_negative(excess, strictly=strictly))
    if operator not in (ast.Gt, ast.GtE):
        parts.append(not_negative(excess.times(-1), strictly=strictly))
    return any_of(parts) if strictly else all_of(parts)


def _arithmetic(operator: ast.operator, left: Amount, right: Amount) -> Cases:
    if isinstance(operator, ast.Add | ast.Sub):
        return simply(left.plus(right, 1 if isinstance(operator, ast.Add) else -1))
    if isinstance(operator, ast.Mult) and left.is_constant:
        return simply(right.times(left.constant))
    if isinstance(operator, ast.Mult) and right.is_constant:
        return simply(left.times(right.constant))
    if isinstance(operator, ast.Div) and right.is_constant and abs(right.constant) >= 1 / LARGEST:
        return simply(left.times(1 / right.constant))
    raise ParseError("multiply only by a fixed number, and divide only by one that is not zero")
