"""Every ``to_dict`` gives what its type says, and a front end's types can be made from those."""

import ast
import importlib
import json
import typing
from functools import cache
from pathlib import Path

import attrs
import pytest
from pydantic import TypeAdapter

import pybridgecore as pb
from pybridgecore import analysis, lab, plain, scoring
from pybridgecore.bidding.files import schema
from pybridgecore.game.calls import CALLS
from pybridgecore.game.cards import PACK
from pybridgecore.plain import words

DATA = Path(__file__).parent / "data"
# No user meets these.
INTERNAL = {"Layer", "Line", "Reviewed"}
DEAL = "N:43.652.AKQ432.43 T986.JT9.J9.QJT9 AK52.AK43.65.A65 QJ7.Q87.T87.K872"
BOARD = pb.Board(number=1, vulnerable="NS", deal=DEAL, auction="S: 1NT P 3NT AP", played="SQ")
LEADER, DECLARER = pb.View.of(BOARD.up_to(cards=0), "W"), pb.View.of(BOARD, "S")


def classes_with_to_dict():
    """By name, each class in the source that defines the method."""
    source = Path(pb.__file__).parent
    for file in source.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        for node in ast.parse(text).body if "def to_dict(self" in text else ():
            members = node.body if isinstance(node, ast.ClassDef) else ()
            if any(getattr(member, "name", None) == "to_dict" for member in members):
                module = ".".join(file.relative_to(source.parent).with_suffix("").parts)
                yield node.name, module


CLASSES = {name: module for name, module in classes_with_to_dict() if name not in INTERNAL}


@cache
def played(scoring):
    """A table whose first deal is over, and its events."""
    table, events = pb.Table(scoring=scoring, humans="S", names={"S": "Ada"}, seed=1), []
    table.subscribe(events.append)
    table.takeover("S")
    table.advance()
    return table, events


@cache
def sessions():
    files = ("clean-scores.pbn", "weighted-ruling.pbn", "rotated-replay-match.pbn")
    return [scoring.session(pb.read_boards(DATA / "results" / name)) for name in files]


@cache
def matches():
    options = {"boards": 6, "seed": 1, "workers": 1}
    return [
        lab.match("standard", "easy", **options),
        lab.match("standard", "easy", play="estimated", scoring="matchpoints", **options),
    ]


@cache
def audit():
    rule = {"place": "opening", "id": "wild", "before": "major", "call": "6S", "text": "Wild"}
    system = pb.System.load("standard").with_conventions({"add": [rule | {"hand": "S >= 5"}]})
    return lab.audit(system, boards=pb.deals(60, seed=1), seed=1, workers=1)


@cache
def rankings():
    options = {"samples": 2, "seed": 1}
    bidder = pb.View.of(BOARD.up_to(calls=2), "N")
    return [pb.rank_leads(LEADER, **options), pb.rank_contracts(bidder, ["3NT", "5D"], **options)]


def explanations():
    return pb.explain("1S P 3S P 4NT P 5D P 6S X") + pb.explain("1NT 2H 2S", system="sayc")


def systems():
    own = {"name": "own", "vary": [{"seats": 3, "params": {"nt_min": 14}}]}
    yield from map(pb.System.load, ("standard", "acol"))
    yield pb.System.load("standard").with_conventions(own)


def small_system():
    rule = {"id": "r", "call": "1C", "hand": "hcp > 40", "text": "Never"}
    return pb.System.from_dict({"format": 2, "place": [{"id": "p", "auction": "", "rule": [rule]}]})


def tuning():
    return lab.tune("standard", {"nt_min": [14, 15]}, boards=20, confirm=2, seed=1, workers=1)


def reviewed_cards():
    board = played("rubber")[0].boards[0]
    return analysis.review_play(board.up_to(cards=2))


EXAMPLES = {
    "Alternative": lambda: [it for each in explanations() for it in each.alternatives],
    "Audit": lambda: [audit()],
    "Board": lambda: [pb.Board(), *pb.read_boards(DATA / "solution-in-a-comment.pbn"), BOARD],
    "BoardResult": lambda: [board for match in matches() for board in match.boards],
    "Breakdown": lambda: [match.by_rule for match in matches()],
    "CallSuggestion": lambda: [pb.suggest_call(DECLARER.hand, "1S P")],
    "CardSuggestion": lambda: [pb.suggest_card(DECLARER, level="expert", samples=4)],
    "CardValues": lambda: [analysis.CardValues({"SA": 3})],
    "Comparison": lambda: played("imps")[0].score.comparisons,
    "ConventionCard": lambda: [pb.System.load("standard").card()],
    "Disaster": lambda: audit().disasters,
    "Duplicate": lambda: [played("imps")[0].score],
    "Event": lambda: played("rubber")[1],
    "Explanation": explanations,
    "Finding": lambda: small_system().check(),
    "MatchResult": matches,
    "Odds": lambda: [ranking[0].odds for ranking in rankings()],
    "OtherResult": lambda: played("imps")[0].score.comparisons[0].others,
    "Par": lambda: [analysis.par(analysis.trick_table(DEAL), dealer="S", vulnerable="NS")],
    "Placing": lambda: [it for each in sessions() for it in each.ranking + each.teams],
    "Plan": lambda: [pb.plan(DECLARER)],
    "Range": lambda: [explanations()[0].hcp],
    "RankedChoice": lambda: [ranking[0] for ranking in rankings()],
    "Ranking": rankings,
    "ReviewedCard": reviewed_cards,
    "RuleRegret": lambda: audit().rules,
    "Session": sessions,
    "Sheet": lambda: [
        scoring.Rubber().after(None).after("6SX by N", 13).after("1C by E", 7).abandon()
    ],
    "Shown": lambda: [each.shown for each in explanations()],
    "Standings": lambda: [lab.round_robin(["standard", "easy"], boards=2, seed=1, workers=1)],
    "SuitCombination": lambda: [analysis.suit_combination("AQ2", "543")],
    "System": systems,
    "Table": lambda: [played("imps")[0], pb.Table.load(DATA / "match-v2.json")],
    "TableScore": lambda: [it for each in sessions() for it in each.boards[0].results],
    "Tally": lambda: [match.tally for match in matches()],
    "TeamMatch": lambda: [it for each in sessions() for it in each.matches],
    "Traveller": lambda: [each.boards[0] for each in sessions()],
    "Trick": lambda: [*BOARD.tricks, *played("rubber")[0].boards[0].tricks],
    "TrickTable": lambda: [analysis.trick_table("N:AQ.2.. 43.3.. 52.A.. K6.4..")],
    "Tuning": lambda: [tuning()],
    "Verdict": lambda: pb.review(BOARD, seats="W"),
    "View": lambda: [LEADER, DECLARER, played("imps")[0].view("S")],
}


@pytest.mark.parametrize("name", sorted(CLASSES.keys() | EXAMPLES.keys()))
def test_to_dict_gives_what_its_exported_type_says(name):
    owner = getattr(importlib.import_module(CLASSES[name]), name)
    kind = typing.get_type_hints(owner.to_dict)["return"]
    assert kind in (getattr(plain, exported) for exported in plain.__all__)
    adapter, examples = TypeAdapter(kind), list(EXAMPLES[name]())
    assert examples
    for example in examples:
        assert isinstance(example, owner)
        data = example.to_dict()
        # Validation drops a key that the type lacks, and JSON changes a tuple or an enum.
        assert adapter.validate_python(data, strict=True) == data
        assert json.loads(json.dumps(data, allow_nan=False)) == data


def parts_of(kind):
    yield kind
    for argument in typing.get_args(kind):
        yield from parts_of(argument)


def test_every_type_is_precise_documented_and_made_of_exported_types():
    exported = [getattr(plain, name) for name in plain.__all__]
    loose = set()
    for kind in (each for each in exported if isinstance(each, type)):
        assert kind.__doc__
        for key, hint in typing.get_type_hints(kind).items():
            for part in parts_of(hint):
                assert part in exported or not hasattr(part, "__required_keys__")
                if part in (typing.Any, object, dict, list):
                    loose.add(f"{kind.__name__}.{key}")
    as_written = ("vary", "layers", "replace", "add", "place")
    assert loose == {f"SystemFileDict.{key}" for key in as_written}


def test_a_json_schema_can_be_made_of_every_type():
    adapters = [(name, "validation", TypeAdapter(getattr(plain, name))) for name in plain.__all__]
    made = TypeAdapter.json_schemas(adapters)[1]["$defs"]
    assert made["TrickDict"]["properties"]["leader"]["enum"] == ["N", "E", "S", "W"]
    assert "commentary" not in made["NoteDict"]["required"]


@pytest.mark.parametrize(
    ("literal", "values"),
    [
        (plain.SeatText, pb.Seat),
        (plain.SideText, pb.Side),
        (plain.VulnerabilityText, pb.Vulnerability),
        (plain.SuitText, pb.Suit),
        (plain.StrainText, pb.Strain),
        (plain.CallText, CALLS),
        (plain.CardText, PACK),
        (plain.StatusText, pb.Status),
        (plain.PhaseText, pb.Phase),
        (words.CardingText, [each.value for each in schema.Carding]),
        (typing.get_type_hints(plain.RuleDict)["kind"], [each.value for each in schema.Kind]),
        (typing.get_type_hints(plain.RuleDict)["order"], [each.value for each in schema.Order]),
    ],
)
def test_a_closed_set_has_the_text_of_every_value(literal, values):
    assert typing.get_args(literal) == tuple(map(str, values))


@pytest.mark.parametrize(
    ("kind", "stored", "more"),
    [
        (plain.RuleDict, schema.Rule, set()),
        (plain.PlaceDict, schema.Place, set()),
        (plain.VaryDict, schema.Variation, set()),
        (plain.SystemFileDict, schema.Document, set()),
        (plain.SystemDict, schema.Agreements, {"layers"}),
    ],
)
def test_a_system_has_the_keys_of_its_files_though_it_leaves_out_defaults(kind, stored, more):
    assert typing.get_type_hints(kind).keys() == attrs.fields_dict(stored).keys() | more
