"""The public API still offers all that the snapshot in ``api/`` promises.

After adding to the API, run this file as a script to renew the snapshot. It refuses a break.
"""

import enum
import importlib
import inspect
import re
import sys
from pathlib import Path

import griffe

SNAPSHOT = Path(__file__).parent.parent / "api"
PUBLIC_MODULES = (
    "",
    "analysis",
    "env",
    "formats.lin",
    "formats.pbn",
    "lab",
    "network",
    "plain",
    "puzzle",
    "scoring",
)
PROTOCOLS = ("__contains__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__")
# The other classes are results, made only by the library, which may give them more fields.
BUILT_BY_USERS = {
    *("Auction", "Board", "Call", "Card", "Contract", "Deal", "Hand", "Note", "Position", "Trick"),
    *("Bomb", "Chicago", "FormatError", "Honours", "Module", "Rubber", "Table", "TrickTable"),
    "Host",
}


class Source(str):
    __repr__ = str.__str__


def function_stub(name, function):
    parameters = [
        each.replace(annotation=each.empty, default=default_stub(each.default))
        for each in inspect.signature(function).parameters.values()
        if not re.match(r"_\w", each.name)
    ]
    return f"def {name}{inspect.Signature(parameters)}: ..."


def default_stub(value):
    plain = value is inspect.Parameter.empty or isinstance(value, str | int | float | None)
    return value if plain else Source(repr(value) if isinstance(value, enum.Enum) else "...")


def class_stub(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pybridgecore")]
    bases = [base.__name__ for base in kind.__bases__ if issubclass(kind, Exception)]
    lines = [f"class {name}({', '.join(bases)}):".replace("()", "")]
    names = {each for base in ours for each in (*vars(base), *inspect.get_annotations(base))}
    special = ("__init__", *PROTOCOLS) if name in BUILT_BY_USERS else PROTOCOLS
    for member in sorted(each for each in names if each in special or each[0] != "_"):
        value = inspect.getattr_static(kind, member, None)
        function = getattr(value, "__func__", value)
        if inspect.isfunction(function) and function.__module__ != "typing":
            lines.append(f"    {function_stub(member, function)}")
        elif member[0] != "_":
            lines.append(f"    {member}: ...")
    return "\n".join(lines if len(lines) > 1 else [*lines, "    ..."])


def stub(name, value):
    if inspect.isclass(value):
        return class_stub(name, value)
    return function_stub(name, value) if inspect.isfunction(value) else f"{name}: ..."


def current_stubs():
    stubs = {}
    for path in PUBLIC_MODULES:
        module = importlib.import_module(f"pybridgecore.{path}".strip("."))
        parts = (stub(name, getattr(module, name)) for name in sorted(module.__all__))
        stubs[f"{module.__name__}.txt"] = "\n\n".join(parts) + "\n"
    return stubs


def snapshot_stubs():
    return {path.name: path.read_text(encoding="utf-8") for path in SNAPSHOT.glob("*.txt")}


def breaks(old, new):
    found = []
    for name, text in old.items():
        before, after = (
            griffe.visit("api", Path(name), code) for code in (text, new.get(name, ""))
        )
        found += (each.explain() for each in griffe.find_breaking_changes(before, after))
    return found


def test_nothing_promised_is_broken():
    assert breaks(snapshot_stubs(), current_stubs()) == []


def test_every_addition_is_in_the_snapshot():
    assert snapshot_stubs() == current_stubs()


def test_the_check_notices_a_renamed_argument_and_a_lost_method():
    old = snapshot_stubs()
    new = {
        n: text.replace("humans=", "people=").replace("def undo", "def back")
        for n, text in old.items()
    }
    assert len(breaks(old, new)) >= 2


if __name__ == "__main__":
    if broken := breaks(snapshot_stubs(), current_stubs()):
        sys.exit("\n".join(broken))
    for file, text in current_stubs().items():
        (SNAPSHOT / file).write_text(text, encoding="utf-8")
