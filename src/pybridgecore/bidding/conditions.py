"""Compiling the table's conditions, such as ``fit(M) >= 8 and combined >= 25``."""

from __future__ import annotations

import ast
import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from pybridgecore.bidding import syntax
from pybridgecore.bidding.amounts import LARGEST, Amount, not_negative
from pybridgecore.bidding.calls import NOTRUMP
from pybridgecore.bidding.notation import FIXED_STRAINS, OTHERS, VARIABLES, Binding, strain_named
from pybridgecore.bidding.predicates import ALWAYS, NEVER, Known, Predicate, Public, all_of, any_of
from pybridgecore.bidding.terms import (
    HOLDING_TERMS,
    SHAPE_TERMS,
    SUIT_TERMS,
    YES_OR_NO_TERMS,
    Term,
    shapes_matching,
)
from pybridgecore.bidding.vocabulary import WORDS, Takes
from pybridgecore.errors import ParseError
from pybridgecore.game import Call
from pybridgecore.game.arguments import quoted

if TYPE_CHECKING:
    from pybridgecore.bidding.situation import Situation

#: The most nodes that a condition may have once its definitions are written out.
MAX_SIZE = 2000
MAX_DEFINITION_DEPTH = 6

RESERVED = frozenset(
    {*HOLDING_TERMS, *SHAPE_TERMS, *SUIT_TERMS, *FIXED_STRAINS, *VARIABLES, *OTHERS}
    | {name.partition(".")[0] for name in WORDS}
    | {"shape", "level", "major", "minor", "above", "min", "max"}
)
_HEADING = re.compile(r"([a-z][a-z0-9_]*)(?:\((\w+(?:,\w+)*)\))?", re.ASCII)
_OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}


class Scope(NamedTuple):
    """What varies between uses of one condition."""

    binding: Binding = ()
    #: The level of the rule's own call, where there is one.
    level: int | None = None


def heading(text: str) -> tuple[str, tuple[str, ...]]:
    """The name and the suit variables of a definition written ``name`` or ``name(x, y)``."""
    match = _HEADING.fullmatch("".join(text.split()))
    variables = tuple(match[2].split(",")) if match and match[2] else ()
    if not match or len(set(variables) & set(VARIABLES)) < len(variables):
        raise ParseError("write a name in lower case, with any suits as in fit(x) or pair(x, y)")
    return match[1], variables


class Language:
    """The built-in vocabulary with one system's parameters, definitions and rule ids.

    With None for the ids there is no auction, and conditions can ask only about the hand.
    """

    def __init__(
        self,
        params: Mapping[str, float],
        definitions: Mapping[str, str],
        ids: Collection[str] | None,
    ) -> None:
        self._params = params
        self._ids = ids
        self._definitions = {
            name: (variables, text)
            for key, text in definitions.items()
            for name, variables in [heading(key)]
        }
        self._extents: dict[str, tuple[int, int]] = {}
        self._compiled: dict[tuple[str, Scope, bool], Predicate | Amount] = {}
        self._expanded: dict[tuple[str, Binding, bool], Predicate | Amount] = {}
        self._readers: dict[tuple[str, object], Public] = {}

    def value(self, text: str, scope: Scope) -> Predicate | Amount:
        """An expression as a condition or as a number, whichever it is."""
        self._extent(text, MAX_DEFINITION_DEPTH)
        return self._value(text, scope, False)

    def condition(self, text: str, scope: Scope) -> Predicate:
        """A condition on the hand and the auction. An empty one always holds."""
        return _as_condition(self.value(text, scope), False, text) if text else ALWAYS

    def public(self, text: str, scope: Scope) -> Known:
        """A condition on the auction alone."""
        found = self.condition(text, scope)
        if not isinstance(found, Known):
            raise ParseError(f"{quoted(text)} asks about the hand, which belongs in 'hand'")
        return found

    def _extent(self, text: str, room: int) -> tuple[int, int]:
        """The size of an expression written out in full, and how deep its definitions nest."""
        if text not in self._extents and room >= 0:
            size, depth = 0, 0
            for node in ast.walk(syntax.parse(text)):
                size += isinstance(node, ast.expr)
                if isinstance(node, ast.Name) and node.id in self._definitions:
                    inner = self._extent(self._definitions[node.id][1], room - 1)
                    size, depth = size + inner[0], max(depth, inner[1] + 1)
            if size > MAX_SIZE:
                raise ParseError(f"written out in full, it is over the limit of {MAX_SIZE:,} terms")
            self._extents[text] = size, depth
        if room < 0 or self._extents[text][1] > room:
            raise ParseError(
                f"definitions refer to themselves, or nest more than {MAX_DEFINITION_DEPTH} deep"
            )
        return self._extents[text]

    def _value(self, text: str, scope: Scope, negated: bool) -> Predicate | Amount:
        names = syntax.names_in(text)
        used = {OTHERS.get(name, name) for name in names}
        binding = tuple(pair for pair in scope.binding if pair[0] in used)
        key = text, Scope(binding, scope.level if "level" in names else None), negated
        if key not in self._compiled:
            self._compiled[key] = self._compile(syntax.parse(text), key[1], negated)
        return self._compiled[key]

    def _compile(self, node: ast.expr, scope: Scope, negated: bool) -> Predicate | Amount:
        """A condition comes back already negated if asked; a number comes back as it is."""
        match node:
            case ast.BoolOp(operator, parts):
                join = all_of if isinstance(operator, ast.And) != negated else any_of
                return join([self._condition(part, scope, negated) for part in parts])
            case ast.UnaryOp(ast.Not(), operand):
                return self._condition(operand, scope, not negated)
            case ast.Compare(left, operators, rights):
                links = zip(operators, pairwise([left, *rights]), strict=True)
                return (any_of if negated else all_of)(
                    self._comparison(_OPPOSITES[type(op)] if negated else type(op), *pair, scope)
                    for op, pair in links
                )
            case ast.UnaryOp(_, operand):
                return Amount().plus(self._number(operand, scope), -1)
            case ast.BinOp(left, operator, right):
                return _arithmetic(self._number(left, scope), operator, self._number(right, scope))
            case ast.IfExp(test, body, other):
                return self._either(test, body, other, scope)
            case ast.Constant(int() | float() as number) if abs(number) <= LARGEST:
                return Amount(number, yes_or_no=isinstance(number, bool))
            case ast.Call(function, arguments) if arguments:
                return self._named(syntax.name_of(function), arguments, scope, negated)
        return self._named(syntax.name_of(node), [], scope, negated)

    def _condition(self, node: ast.expr, scope: Scope, negated: bool) -> Predicate:
        return _as_condition(self._compile(node, scope, negated), negated, node)

    def _number(self, node: ast.expr, scope: Scope) -> Amount:
        found = self._compile(node, scope, False)
        if isinstance(found, Amount):
            return found
        if not isinstance(found, Known):
            raise ParseError(f"{quoted(ast.unparse(node))} is a condition, not a number")
        return Amount(found is ALWAYS) if found in (ALWAYS, NEVER) else _public(found.test)

    def _comparison(
        self, operator: type[ast.cmpop], left: ast.expr, right: ast.expr, scope: Scope
    ) -> Predicate:
        if operator in (ast.In, ast.NotIn):
            if not isinstance(right, ast.Tuple):
                raise ParseError("'in' needs a list in brackets, as in: aces in (0, 4)")
            each, join = (ast.Eq, any_of) if operator is ast.In else (ast.NotEq, all_of)
            return join(self._comparison(each, left, item, scope) for item in right.elts)
        first, second = self._number(left, scope), self._number(right, scope)
        strictly = operator in (ast.Lt, ast.Gt, ast.NotEq)
        parts = []
        if operator not in (ast.Lt, ast.LtE):
            parts.append(not_negative(first.plus(second, -1), strictly=strictly))
        if operator not in (ast.Gt, ast.GtE):
            parts.append(not_negative(second.plus(first, -1), strictly=strictly))
        return any_of(parts) if strictly else all_of(parts)

    def _either(self, test: ast.expr, body: ast.expr, other: ast.expr, scope: Scope) -> Amount:
        choice = self._condition(test, scope, False)
        yes, no = self._number(body, scope), self._number(other, scope)
        if choice in (ALWAYS, NEVER):
            return yes if choice is ALWAYS else no
        if not isinstance(choice, Known) or yes.hand or no.hand:
            raise ParseError("'if ... else' cannot ask about the hand: use and, or and not")
        chooses, first, second = choice.test, yes.reader(), no.reader()
        return _public(lambda at: first(at) if chooses(at) else second(at))

    def _named(
        self, name: str, arguments: Sequence[ast.expr], scope: Scope, negated: bool
    ) -> Predicate | Amount:
        if name in self._definitions:
            return self._defined(name, arguments, scope, negated)
        if name in WORDS:
            if self._ids is None:
                raise ParseError(f"this condition describes one hand, so it cannot use {name}")
            word = WORDS[name]
            key = name, _argument(name, word.takes, arguments, scope, self._ids)
            return _public(self._readers.setdefault(key, word.reader(key[1])), word.yes_or_no)
        if name in ("min", "max") and len(arguments) > 1:
            return _extreme(name, [self._number(argument, scope) for argument in arguments])
        if name == "above":
            higher, lower = _strains(name, arguments, 2, scope)
            return Amount(higher > lower, yes_or_no=True)
        if name in ("major", "minor"):
            (strain,) = _strains(name, arguments, 1, scope)
            return Amount(strain in VARIABLES["M" if name == "major" else "m"], yes_or_no=True)
        if name in self._params and not arguments:
            return Amount(self._params[name])
        if name == "level" and scope.level is not None and not arguments:
            return Amount(scope.level)
        return Amount(
            hand={self._term(name, arguments, scope): 1}, yes_or_no=name in YES_OR_NO_TERMS
        )

    def _defined(
        self, name: str, arguments: Sequence[ast.expr], scope: Scope, negated: bool
    ) -> Predicate | Amount:
        variables, text = self._definitions[name]
        suits = _strains(name, arguments, len(variables), scope)
        key = name, tuple(zip(variables, suits, strict=True)), negated
        if key not in self._expanded:
            found = self._value(text, Scope(key[1]), negated)
            # Many rules use one definition, so its public part is worked out once an auction.
            if isinstance(found, Known) and found not in (ALWAYS, NEVER):
                found = Known(_remembered(found.test))
            elif isinstance(found, Amount) and len(found.public) > 1:
                shared = _remembered(Amount(public=found.public).reader())
                found = found._replace(public={shared: 1})
            self._expanded[key] = found
        return self._expanded[key]

    def _term(self, name: str, arguments: Sequence[ast.expr], scope: Scope) -> Term:
        if name == "shape":
            pattern = _text(name, "one pattern in quotes, such as '5-3-3-2'", arguments)
            shapes_matching(pattern)
            return Term(name, pattern)
        if name in SUIT_TERMS or name == "stopper" or (name in HOLDING_TERMS and arguments):
            return Term(name, _suit(name, arguments, scope))
        if name in SHAPE_TERMS or name in HOLDING_TERMS:
            _strains(name, arguments, 0, scope)
            return Term(name)
        if (suit := strain_named(name, scope.binding)) not in (None, NOTRUMP) and not arguments:
            return Term("length", suit)
        if name in VARIABLES or name in OTHERS:
            raise ParseError(f"{name} stands for no suit here: name one, such as spades")
        if name in RESERVED or name in self._params:
            raise ParseError(f"{name} cannot be used in this way here")
        known = [*RESERVED, *WORDS, *self._params, *self._definitions]
        raise ParseError(f"unknown name {quoted(name)}{did_you_mean(name, known)}")


def _argument(
    name: str, takes: Takes, arguments: Sequence[ast.expr], scope: Scope, ids: Collection[str]
) -> object:
    if takes is Takes.SUIT:
        return _suit(name, arguments, scope)
    if takes is Takes.CALL:
        return Call.parse(_text(name, takes.value, arguments)).index
    if takes is Takes.RULE:
        if (id := _text(name, takes.value, arguments)) not in ids:
            raise ParseError(f"no rule or place is {quoted(id)}{did_you_mean(id, ids)}")
        return id
    strains = _strains(name, arguments, int(takes is Takes.STRAIN), scope)
    return strains[0] if strains else None


def did_you_mean(name: str, known: Collection[str]) -> str:
    """The end of an error message that offers the nearest known name, if one is near."""
    near = difflib.get_close_matches(name[:100].lower(), sorted(known), n=1)
    return f"; did you mean {near[0]!r}?" if near else ""


def _strains(name: str, arguments: Sequence[ast.expr], count: int, scope: Scope) -> list[int]:
    found = [
        strain_named(node.id, scope.binding) if isinstance(node, ast.Name) else None
        for node in arguments
    ]
    strains = [strain for strain in found if strain is not None]
    if not len(strains) == len(found) == count:
        example = f"{name}({', '.join(('spades', 'hearts', 'x', 'y', 'z')[:count])})"
        raise ParseError(f"write {name} as in {example}" if count else f"{name} takes no brackets")
    return strains


def _suit(name: str, arguments: Sequence[ast.expr], scope: Scope) -> int:
    (strain,) = _strains(name, arguments, 1, scope)
    if strain == NOTRUMP:
        raise ParseError(f"{name} takes a suit, not NT")
    return strain


def _text(name: str, takes: str, arguments: Sequence[ast.expr]) -> str:
    match arguments:
        case [ast.Constant(str() as text)]:
            return text
    raise ParseError(f"{name} takes {takes}")


def _public(read: Public, yes_or_no: bool = False) -> Amount:
    return Amount(public={read: 1}, yes_or_no=yes_or_no)


def _as_condition(value: Predicate | Amount, negated: bool, source: ast.expr | str) -> Predicate:
    if isinstance(value, Predicate):
        return value
    if not value.yes_or_no:
        text = source if isinstance(source, str) else ast.unparse(source)
        raise ParseError(f"{quoted(text)} is a number, not a condition: compare it with something")
    if value.public:
        return _yes_or_no(value.reader(), negated)
    return not_negative(Amount().plus(value, -1 if negated else 1), strictly=not negated)


@lru_cache(maxsize=1024)
def _yes_or_no(read: Public, negated: bool) -> Known:
    return Known((lambda at: not read(at)) if negated else read)


def _arithmetic(left: Amount, operator: ast.operator, right: Amount) -> Amount:
    if isinstance(operator, ast.Add | ast.Sub):
        return left.plus(right, 1 if isinstance(operator, ast.Add) else -1)
    if isinstance(operator, ast.Mult) and left.is_constant:
        return Amount().plus(right, left.constant)
    if isinstance(operator, ast.Mult) and right.is_constant:
        return Amount().plus(left, right.constant)
    if right.is_constant and abs(right.constant) >= 1 / LARGEST:
        return Amount().plus(left, 1 / right.constant)
    raise ParseError("multiply only by a fixed number, and divide only by one that is not zero")


def _extreme(name: str, amounts: list[Amount]) -> Amount:
    pick = min if name == "min" else max
    if any(amount.hand for amount in amounts):
        raise ParseError(f"{name} cannot ask about the hand: use and, or and not")
    if all(amount.is_constant for amount in amounts):
        return Amount(pick(amount.constant for amount in amounts))
    readers = [amount.reader() for amount in amounts]
    return _public(lambda at: pick([read(at) for read in readers]))


def _remembered(read: Public) -> Public:
    def recall(at: Situation) -> float:
        value = at.memory.get(read)
        if value is None:
            value = at.memory[read] = read(at)
        return value

    return recall
