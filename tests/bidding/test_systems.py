"""Loading, changing and storing systems."""

import json
import pickle
import re
from pathlib import Path

import pytest

import pybridgecore as pb

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "system-format.md").read_text(encoding="utf-8")
TINY, SPLINTERS = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
FORMAT_1 = ROOT / "tests" / "data" / "system-v1.toml"
FLAT_15 = "AQ4.KJ3.K985.Q54"


@pytest.fixture
def write(tmp_path):
    def write(text, name="system.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def rule_of(system, hand, auction=""):
    made = pb.suggest_call(hand, auction, system=system)
    return f"{made.call} {made.rule}"


def rule_ids(system, place):
    (found,) = [p for p in system.to_dict()["place"] if p["id"] == place]
    return [rule["id"] for rule in found["rule"]]


def test_the_manuals_small_system(write):
    system = pb.System.load(write(TINY).parent)
    assert rule_of(system, FLAT_15) == "1NT opening.1nt"
    assert rule_of(system, "K762.82.AQ93.863", "1S X") == "3S raises.limit"
    assert rule_of(system, FLAT_15, "1S 2C") == "Pass default.pass"
    assert not pb.explain("1S 2C", system=system)[1].in_system


def test_the_manuals_convention(write):
    standard = pb.System.load("standard")
    system = standard.with_conventions(write(SPLINTERS, "splinters.toml"))
    assert system.name == "standard + splinters"
    assert rule_of(system, "KQ94.A853.K972.8", "1S P") == "4C major-response.splinter"
    assert rule_of(system, "AJ863.K4.86.KQ65", "1S P 4C P") == "4S after-splinter.wasted-values"
    assert "Blackwood" in pb.explain("1S P 4C P 4NT", system=system)[-1].text
    assert rule_of(standard, "KQ94.A853.K972.8", "1S P") == "4S major-response.game-raise"
    extended = write('format = 1\nextends = "standard"\nconventions = ["splinters.toml"]')
    assert pb.System.load(extended) == system


def test_a_format_1_file_keeps_its_meaning_and_its_fingerprint():
    system = pb.System.load(FORMAT_1)
    assert system.fingerprint.startswith("9afffaa08e3ed43a")
    assert rule_of(system, "AQ43.KJ32.K9.K54") == "1H opening.suit"
    assert rule_of(system, "AQ43.KJ32.K9.K54", "1D P") == "3NT response.game"
    assert rule_of(system, "AQ43.KJ32.K9.K54", "1H 2C") == "3C response.cue-bid"
    assert rule_of(system, "A43.KJ32.K98.K54", "1H 2C 3C P") == "4H after-cue-bid.game"
    assert rule_of(system, "8743.832.952.754", "1H 2C") == "Pass default.pass"
    assert pb.explain("1H 2C 3C", system=system)[-1].forcing
    assert not pb.explain("P P 1H 2C 3C", system=system)[-1].forcing
    assert pb.explain("1H 2C X", system=system)[-1].text == "For penalties, with 9 HCP."
    assert not pb.explain("1H 2C 5D", system=system)[-1].in_system


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(write, encoding):
    text = TINY.replace("An opening hand", "Une ouverture régulière")
    clean = pb.System.load(write(text))
    assert pb.System.load(write(text.replace("\n", "  \r\n"), encoding=encoding)) == clean


def test_calls_as_players_type_them(write):
    text = TINY.replace('"1NT"', '"1n"').replace('"1M (P|X)"', '"1♠-(pass|dbl)"')
    system = pb.System.load(write(text))
    assert rule_of(system, FLAT_15) == "1NT opening.1nt"
    assert rule_of(system, "K762.82.AQ93.863", "1S X") == "3S raises.limit"


def test_a_misspelt_parameter_in_a_convention(write):
    with pytest.raises(pb.FormatError, match="nothing uses 'nt_mn'; did you mean 'nt_min'"):
        pb.System.load().with_conventions(write("format = 1\n[params]\nnt_mn = 14"))


def test_a_system_travels_by_content(write):
    path = write(TINY)
    system = pb.System.load(path).with_params(nt_min=14)
    path.unlink()
    stored = json.loads(json.dumps(system.to_dict()))
    for copy in (pickle.loads(pickle.dumps(system)), pb.System.from_dict(stored)):
        assert (copy, copy.name, hash(copy)) == (system, "tiny (nt_min=14)", hash(system))
        assert pb.explain("1NT", system=copy)[0].hcp == pb.Range(14, 17)


def test_the_fingerprint_follows_the_content_alone():
    standard = pb.System.load(" Standard ")
    assert standard.with_params(nt_min=15.0, nt_max="17").fingerprint == standard.fingerprint
    assert standard.with_params(nt_min=14).fingerprint != standard.fingerprint
    assert pb.System.from_dict({**standard.to_dict(), "name": "mine"}) == standard
    assert standard.params["nt_min"] == 15


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"nt_mn": 14}, "did you mean 'nt_min'"),
        ({"nt_min": 18}, "nt_min <= nt_max.*but nt_min = 18"),
        ({"nt_min": "weak"}, "expected a number"),
        ({"nt_min": True}, "expected a number"),
        ({"game": float("nan")}, "expected a number"),
    ],
)
def test_bad_parameters(params, words):
    with pytest.raises(pb.InputError, match=words):
        pb.System.load().with_params(**params)


def test_where_added_rules_go(write):
    rules = [("a", ""), ("b", ""), ("c", 'after = "1nt"'), ("d", 'before = "opening.1nt"')]
    added = "".join(
        f'[[add]]\nplace = "opening"\nid = "{id}"\n{where}\ncall = "7C"\ntext = "x"\n'
        for id, where in rules
    )
    convention = write(f'format = 1\nremove = ["opening.major"]\n{added}', "more.toml")
    system = pb.System.load(write(TINY)).with_conventions(convention)
    assert rule_ids(system, "opening") == ["a", "b", "d", "1nt", "c"]


def test_a_removed_convention_takes_its_answers_with_it(write):
    path = write('format = 1\nremove = ["notrump-response.stayman"]', "no-stayman.toml")
    system = pb.System.load().with_conventions(path)
    assert rule_of(system, "82.KQ86.AJ54.K73", "1NT P") == "3NT notrump-response.game"
    assert not pb.explain("1NT P 2C", system=system)[-1].in_system
    assert pb.System.from_dict(system.to_dict()) == system


def test_a_forcing_call_is_not_also_made_to_compete(write):
    weak = (
        TINY
        + """
        [[place]]
        id = "either-way"
        auction = "1NT"
        rule = [
            {id = "strong", call = "2S", hand = "hcp >= 10", status = "forcing", text = "Strong"},
            {id = "weak", call = "cheapest S", hand = "spades >= 6", text = "Weak"},
        ]
    """
    )
    system = pb.System.load(write(weak))
    assert rule_of(system, "QJ7652.832.95.74", "1NT P") == "Pass default.pass"
    assert pb.explain("1NT P 2S", system=system)[-1].hcp.min == 10


def test_an_artificial_call_is_not_also_made_naturally(write):
    relay = """format = 1
        [[add]]
        place = "major-response"
        id = "relay"
        call = "2C"
        hand = "hcp >= 20"
        artificial = true
        text = "A relay"
    """
    system = pb.System.load().with_conventions(write(relay, "relay.toml"))
    assert pb.explain("1S P 2C", system=system)[-1].hcp.min == 20


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 2", "", "must start with: format = 2"),
        ("format = 2", "format = 3", "newer release"),
        ('name = "tiny"', "name = tiny", "line 2: not valid TOML"),
        ('name = "tiny"', 'nmae = "tiny"', "did you mean 'name'"),
        ('name = "tiny"', 'include = ["../other.toml"]', "in this folder"),
        ('name = "tiny"', 'include = ["system.toml"]', "refers to itself"),
        ('name = "tiny"', 'extends = "system.toml"', "refers to itself"),
        ('name = "tiny"', 'extends = "moscito"', "extends: there is no system 'moscito'"),
        ('name = "tiny"', 'remove = ["opening.2nt"]', "remove: no rule or place"),
        ('name = "tiny"', "name = " + "[\n" * 5000, "nested too deeply"),
        ('name = "tiny"', "a." * 5000 + "b = 1", "line 2: the line is over the limit"),
        ('name = "tiny"', "#\n" * 300_000, "over the limit of 500,000 bytes"),
        ("nt_min = 15", 'nt_min = "many"', "params: expected a number"),
        ("nt_min = 15", "nt_min = 15\nhcp = 3", "'hcp': it already has a meaning"),
        (
            "[define]",
            '[define]\nloop = "loop"',
            "definition 'loop': definitions refer to themselves",
        ),
        ("[define]", '[define]\n"odd(q)" = "1"', "definition 'odd(q)'"),
        ('id = "major"', 'id = "1nt"', "rule 'opening.1nt': that id is already in use"),
        ('id = "major"', 'id = "Major!"', "lower-case"),
        ('id = "major"', "", "rule without an id in 'opening': the key 'id' is missing"),
        ('call = "1M"', 'call = "8M"', "rule 'opening.major': '8M' is not a call"),
        ('call = "1M"', 'call = "any M"', "cannot choose"),
        ('call = "1M"', "call = 1", "call: expected text"),
        ('call = "1M"', 'call = "1NT"\nartificial = true', "must agree on status and artificial"),
        ('call = "1M"', 'call = "1M"\nartificial = "yes"', "expected true or false"),
        ('call = "1M"', 'call = "1M"\nwhen = "hcp > 3"', "belongs in 'hand'"),
        ('call = "1M"', 'call = "1M"\nagrees = "NT"', "not a suit"),
        ('call = "1M"', 'call = "1M"\nwhen = "me.said(\'open\')"', "did you mean 'opening'"),
        ('"1M (P|X)"', '"1NT P 2C"', "go in brackets"),
        ('"1M (P|X)"', '"1S 1H"', "has an illegal call"),
        ('call = "3M"', 'call = "P"\nartificial = true\nkind = "explain-only"', "must be a chosen"),
        ("{nt_max}", "{nt_max", "braces must come in pairs"),
        ("points >= 13", "pionts >= 13", "rule 'opening.major': unknown name 'pionts'"),
        ("{nt_max}", "{hcp}", "a number that everyone knows"),
        ('"invitational"', '"inviting"', "rule 'raises.limit': status: 'inviting' is not one of"),
        ('"1M (P|X)"', '"1M (Q)"', "place 'raises': 'Q' is not a call"),
        ('"1M (P|X)"', '"P 1M"', "leave out earlier passes"),
        ('auction = "1M (P|X)"', 'follows = "opening.minor"', "follows: no rule or place"),
        ('auction = "1M (P|X)"', 'auction = "1M"\nfollows = "opening"', "not both"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_table_is_refused_with_file_rule_and_cause(write, old, new, words):
    path = write(TINY.replace(old, new))
    with pytest.raises(pb.FormatError, match=re.escape(words)) as caught:
        pb.System.load(path)
    assert caught.value.file == str(path)


def test_a_fault_is_laid_at_the_file_that_holds_it(write):
    topic = write(TINY.replace("points >= 13", "points >="), "topic.toml")
    with pytest.raises(pb.FormatError) as caught:
        pb.System.load(write('format = 1\ninclude = ["topic.toml"]'))
    assert caught.value.file == str(topic)


def test_definitions_cannot_multiply_without_limit(write):
    lines = ['d0 = "hcp > 1"'] + [f'd{n + 1} = "{" or ".join([f"d{n}"] * 50)}"' for n in range(5)]
    with pytest.raises(pb.FormatError, match="8,000 terms"):
        pb.System.load(write("format = 1\n[define]\n" + "\n".join(lines)))


@pytest.mark.parametrize(
    "data", [None, [], {"format": 1, "place": 3}, {"format": 1, "extends": "x"}]
)
def test_bad_stored_data(data):
    with pytest.raises(pb.FormatError):
        pb.System.from_dict(data)


def test_one_rule_can_be_added_to_several_places():
    standard, rule = pb.System.load("standard"), {"id": "mine", "call": "7C", "text": "A"}
    rule |= {"hand": "clubs >= 11"}
    system = standard.with_conventions({"add": [{**rule, "place": ["opening", "overcall"]}]})
    made = [pb.suggest_call("2.2..AKQJT987654", calls, system=system).rule for calls in ("", "1S")]
    assert made == ["opening.mine", "overcall.mine"]
    for places in ([], ["opening", "nowhere"], ["opening", "opening"]):
        with pytest.raises(pb.FormatError):
            standard.with_conventions({"add": [{**rule, "place": places}]})
