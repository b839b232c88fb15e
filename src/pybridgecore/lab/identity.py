"""What tells one player from another, in a form that lasts from one run to the next.

Files that a run resumes from store these. They cannot show all that a player depends on, such as a
model's weights, so some of the saved boards are also put to it again: see ``spot_checks``.

Plain values are numbers, text, paths, enums, systems, tuples of these, and other players, among an
object's public attributes or the variables that a function reads. Source is compared without its
comments and layout.
"""

import ast
import hashlib
import inspect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from numbers import Number
from pathlib import PurePath
from types import FunctionType, MethodType

from pybridgecore.bidding import System
from pybridgecore.game.arguments import quoted
from pybridgecore.players import Computer, Player, Seated
from pybridgecore.players.custom import is_system

# The number of threads never changes a choice.
_NOT_SETTINGS = frozenset({"name", "system", "threads"})
_SOURCE = "source digest"
_CHOICES = {"choose_call", "choose_card"}
_FEWEST_CHECKS, _MOST_CHECKS, _BOARDS_A_CHECK = 32, 500, 50


def settings_of(player: Seated) -> dict[str, str]:
    """The name, the system, a digest of the source, and the plain values that the player holds."""
    held = _settings(player.computer if player.is_computer else player.own, depth=3)
    return {"name": player.name, "system": player.system.fingerprint} | dict(held)


def comparable(wanted: dict[str, str], saved: Mapping[str, str]) -> dict[str, str]:
    """The settings to compare with saved ones. Releases up to 1.1 saved fewer, and no source."""
    sources = [name for name in wanted if name.endswith(_SOURCE)]
    if not sources or not saved.keys().isdisjoint(sources):
        return wanted
    return {
        name: value if name.endswith("variable code") else wanted.get(name, "")
        for name, value in saved.items()
    }


def difference(there: Mapping[str, object], here: Mapping[str, object]) -> str | None:
    """The first fact in which a saved run and this one differ, in words."""
    for fact in {**here, **there}:
        if there.get(fact) != here.get(fact):
            return (
                f"the {fact} is {quoted(there.get(fact))} there and {quoted(here.get(fact))} here"
            )
    return None


def spot_checks(saved: Sequence[int]) -> Sequence[int]:
    """Which of the saved boards to put to a player again: one in fifty, but all of a few."""
    count = min(max(len(saved) // _BOARDS_A_CHECK, _FEWEST_CHECKS), _MOST_CHECKS, len(saved))
    return [saved[check * len(saved) // count] for check in range(count)]


def _settings(holder: object, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(holder, Player):
        yield "name", str(holder.name)
        if is_system(holder.system):
            yield "system", System.load(holder.system).fingerprint
    for field, value in _values(holder).items():
        if field.startswith("_") or field in _NOT_SETTINGS:
            continue
        if (text := _plain_text(value)) is not None:
            yield field, text
        elif depth and isinstance(value, Player | FunctionType | partial):
            yield from ((f"{field}.{key}", text) for key, text in _settings(value, depth - 1))
    if not isinstance(holder, Computer):
        source = "\n".join(map(ast.unparse, _code(holder)))
        yield _SOURCE, hashlib.sha256(source.encode()).hexdigest()[:16]


def _values(holder: object) -> dict[str, object]:
    """An object's attributes, or the values that a function was made with."""
    if isinstance(holder, partial):
        return _values(holder.func) | _named({"arguments": holder.args} | holder.keywords)
    if isinstance(holder, MethodType):
        return _values(holder.__self__)
    if isinstance(holder, FunctionType):
        return _named(_variables(holder))
    if isinstance(holder, Computer):
        return {field: getattr(holder, field) for field in ("level", "samples", "seed")}
    slots = (slot for kind in type(holder).__mro__ for slot in getattr(kind, "__slots__", ()))
    fields = sorted({*getattr(holder, "__dict__", ()), *slots})
    values = {name: each for name, each in _class_members(holder).items() if not callable(each)}
    for method in _methods(holder):
        values |= _named(_variables(method))
    return values | {field: getattr(holder, field, None) for field in fields if field[0] != "_"}


def _class_members(holder: object) -> dict[str, object]:
    """Those of an object's class, and of the bases that are the user's and not a framework's."""
    package = type(holder).__module__.partition(".")[0]
    members: dict[str, object] = {}
    for kind in reversed(type(holder).__mro__):
        if kind.__module__.partition(".")[0] == package or not _CHOICES.isdisjoint(vars(kind)):
            members |= vars(kind)
    return members


def _methods(holder: object) -> list[FunctionType]:
    members = (getattr(each, "__func__", each) for each in _class_members(holder).values())
    return [each for each in members if isinstance(each, FunctionType) and _is_users(each)]


def _is_users(function: FunctionType) -> bool:
    """Our own code changes with each release, and Python makes annotations into functions."""
    is_ours = str(function.__module__).startswith("pybridgecore.")
    return not is_ours and function.__name__ != "__annotate__"


def _variables(function: FunctionType) -> dict[str, object]:
    """The defaults, and the outer variables that a function reads but does not count in."""
    values: dict[str, object] = {}
    with suppress(ValueError):  # One of its closure's variables has no value yet.
        outer = inspect.getclosurevars(function)
        values |= {
            name: value
            for name, value in outer.globals.items()
            if getattr(value, "__module__", None) == function.__module__ or _plain_text(value)
        }
        values |= outer.nonlocals
    for node in (node for tree in _code(function) for node in ast.walk(tree)):
        if isinstance(node, ast.Global | ast.Nonlocal):
            values |= dict.fromkeys(node.names)
    parameters = inspect.signature(function).parameters
    return {name: each.default for name, each in parameters.items()} | values


def _named(variables: dict[str, object]) -> dict[str, object]:
    """Under names of their own, since a variable called ``system`` is not the declared one."""
    return {f"variable {name}": value for name, value in variables.items() if name[0] != "_"}


def _code(holder: object) -> list[ast.AST]:
    """The syntax, which comments and layout do not alter, of a function or an object's methods."""
    if isinstance(holder, partial | MethodType):
        return _code(holder.func if isinstance(holder, partial) else holder.__self__)
    if not isinstance(holder, FunctionType):
        return [node for method in _methods(holder) for node in _code(method)]
    if not _is_users(holder):
        return []
    try:
        source = "".join(inspect.findsource(holder.__code__)[0])
        return _functions(source).get(holder.__code__.co_firstlineno, [])
    except (OSError, SyntaxError):  # It was typed at a prompt.
        return []


@lru_cache(maxsize=4)
def _functions(source: str) -> dict[int, list[ast.AST]]:
    """By first line, the functions of a file, each with the assignments of the globals it reads."""
    tree, found = ast.parse(source), defaultdict[int, list[ast.AST]](list)
    assigned = [each for each in tree.body if isinstance(each, ast.Assign | ast.AnnAssign)]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = next(iter(getattr(node, "decorator_list", ())), node)
            read = _names(node, ast.Load) - _names(node, ast.Store)
            found[first.lineno] += node, *(it for it in assigned if _is_setting(it, read))
    return found


def _is_setting(assignment: ast.Assign | ast.AnnAssign, read: set[str]) -> bool:
    """Whether it writes out a dict or a list, whose value at run time may be a mere cache."""
    is_collection = isinstance(assignment.value, ast.Dict | ast.List | ast.Set)
    return is_collection and not read.isdisjoint(_names(assignment, ast.Store))


def _names(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {it.id for it in ast.walk(tree) if isinstance(it, ast.Name) and isinstance(it.ctx, use)}


def _plain_text(value: object) -> str | None:
    """The text of a value that cannot change. A list or a dict may be a mere log or cache."""
    if isinstance(value, System):
        return value.fingerprint
    if isinstance(value, tuple):
        return str(list(map(_plain_text, value)))
    return str(value) if isinstance(value, Number | str | Enum | PurePath) else None
