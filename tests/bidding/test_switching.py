"""Adding conventions, taking them out, and putting them back."""

import json
import pickle
import random
from itertools import permutations

import pytest

import pybridgecore as pb

STANDARD, SAYC, ONLINE = map(pb.System.load, ("standard", "sayc", "two-over-one"))


def opening(name, call="4NT", **keys):
    rule = {"place": "opening", "id": name, "call": call, "hand": "aces == 4", "text": "Aces"}
    return {"name": name, "add": [rule], **keys}


def rule_for(auction, system):
    return pb.explain(auction, system=system)[-1].alternatives[0].rule


def written(tmp_path, text, name="mine.toml"):
    (tmp_path / name).write_text(f"format = 2\n{text}", encoding="utf-8")
    return tmp_path / name


def test_a_system_lists_the_conventions_in_force():
    assert STANDARD.conventions == ()
    assert "minor-relay" in SAYC.conventions
    dropped = {"minor-relay", "strong-jump-shifts", "limit-jump-raises", "one-round-fourth-suit"}
    assert set(SAYC.conventions) - set(ONLINE.conventions) == dropped
    assert STANDARD.with_conventions(opening("aces"), {"carding": "none"}).conventions == ("aces",)


def test_what_is_so_already_changes_nothing():
    mine = SAYC.with_conventions(opening("aces"))
    for same in (
        mine.with_conventions(" Gerber", opening("aces"), "aces"),
        mine.without_conventions("texas"),
    ):
        assert (same, same.name, same.conventions) == (mine, mine.name, mine.conventions)


@pytest.mark.parametrize("name", ["texas", "two-over-one-force", "jacoby-2nt", "natural-calls"])
def test_taking_out_and_putting_back_undo_each_other(name):
    assert STANDARD.with_conventions(name).without_conventions(name) == STANDARD
    less = ONLINE.without_conventions(name)
    assert (less.name, name in less.conventions) == (f"two-over-one - {name}", False)
    assert less != ONLINE == less.with_conventions(name)


@pytest.mark.parametrize(
    ("name", "auction", "rule"),
    [
        ("notrump-splinters", "1NT P 3H", "notrump-response.notrump:slam-try"),
        ("minor-transfers", "1NT P 2NT", "notrump-response.invite"),
        ("soloway-jump-shifts", "1D P 2S", "jump-response.jump-shift"),
        ("two-over-one-force", "1D P 2NT", "minor-response.2nt"),
        ("fit-jumps", "1D X 2S", "jordan:response.weak-jump"),
        ("jordan-2nt", "1D X 3D", "minor-response.limit-raise"),
    ],
)
def test_what_a_convention_superseded_comes_back(name, auction, rule):
    assert rule_for(auction, ONLINE) != rule == rule_for(auction, ONLINE.without_conventions(name))


def test_the_order_of_shipped_conventions_does_not_matter():
    names = [*ONLINE.conventions]
    random.Random(1).shuffle(names)
    stepwise = STANDARD.with_conventions(*names[:30]).with_params(game=25).with_conventions(*names)
    assert stepwise == STANDARD.with_conventions(*ONLINE.conventions)
    assert stepwise.conventions == ONLINE.conventions


def test_a_convention_lies_above_those_that_it_names():
    first, second = opening("first", claims=["4NT"]), opening("second", claims=["4NT"])
    second |= {"overrides": ["first"], "retire": ["opening.first"]}
    for order in permutations((first, second)):
        assert rule_for("4NT", STANDARD.with_conventions(*order)) == "opening.second"


def test_a_needed_convention_comes_and_goes_with_its_user():
    mine = STANDARD.with_conventions(opening("aces", needs=["gerber"]))
    assert mine.conventions == ("gerber", "aces")
    with pytest.raises(pb.InputError, match="gerber cannot be taken out, since aces needs it"):
        mine.without_conventions("gerber")
    assert (
        mine.without_conventions("aces") == mine.without_conventions("gerber", "aces") == STANDARD
    )


def test_a_convention_may_be_played_instead_of_another():
    mine = SAYC.with_conventions(opening("aces", without=["gerber"]))
    assert "gerber" not in mine.conventions
    with pytest.raises(pb.FormatError, match=r"gerber clashes with aces: .* Take aces out"):
        mine.with_conventions("gerber")
    assert mine.without_conventions("aces") == SAYC


def test_a_clash_says_how_to_take_the_rival_out():
    with pytest.raises(pb.FormatError, match=r'without_conventions\("minor-relay"\)') as caught:
        SAYC.with_conventions("minor-suit-stayman")
    assert str(caught.value).count("clashes") == 1
    with pytest.raises(pb.InputError, match="did you mean 'cappelletti'"):
        ONLINE.without_conventions("capeletti")


def test_an_overlay_may_name_the_parts_of_a_convention_that_goes():
    overlay = {
        "replace": [{"id": "jacoby.raise", "text": "Changed"}],
        "remove": ["jacoby.spades-first"],
        "add": [{"place": "jacoby", "id": "mine", "call": "7NT", "hand": "hcp > 26", "text": "A"}],
        "place": [
            {
                "id": "mine",
                "auction": "1M",
                "before": "jacoby",
                "when": "jacoby_position and not me.said('jacoby.raise')",
                "rule": [{"id": "a", "call": "6NT", "hand": "hcp > 22", "text": "A"}],
            }
        ],
    }
    less = SAYC.with_conventions(overlay).without_conventions("jacoby-2nt")
    assert rule_for("1S P 6NT", less) == "mine.a"
    assert rule_for("1S P 2NT", less) == "major-response.2nt"
    assert {"jacoby_position", "jacoby_slam"} & set(less.to_dict()["define"]) == {"jacoby_position"}
    assert pb.System.from_dict(less.to_dict()) == less


def test_the_ids_of_a_convention_that_is_out_are_free():
    rule = {"id": "raise", "call": "2NT", "hand": "hcp > 15", "text": "Mine"}
    mine = {"name": "mine", "place": [{"id": "jacoby", "auction": "1M", "rule": [rule]}]}
    system = SAYC.without_conventions("jacoby-2nt").with_conventions(mine)
    assert pb.explain("1S P 2NT", system=system)[-1].alternatives[0].text == "Mine."


def test_parameters_go_and_come_with_their_convention():
    tuned = SAYC.with_params(michaels_min=11, game=26)
    less = tuned.without_conventions("michaels")
    assert ("michaels_min" in less.params, less.params["game"]) == (False, 26)
    assert less.with_conventions("michaels") == tuned


def test_a_stored_system_can_still_be_changed(tmp_path):
    convention = opening("aces")
    file = written(tmp_path, 'extends = "sayc"\nwithout = ["gerber"]\nconventions = ["texas"]')
    mine = pb.System.load(file).with_conventions(convention).with_params(game=26)
    file.unlink()
    convention["add"][0]["call"] = "5NT"
    stored = json.loads(json.dumps(mine.to_dict()))
    for copy in (pickle.loads(pickle.dumps(mine)), pb.System.from_dict(stored)):
        assert copy.conventions == mine.conventions
        less = copy.without_conventions("aces", "texas")
        assert less.with_conventions("gerber") == SAYC.with_params(game=26)
        assert less.with_conventions("aces", "texas") == mine


def test_edited_data_keeps_its_edits():
    data = SAYC.to_dict()
    data["params"]["game"] = 26
    edited = pb.System.from_dict(data).with_conventions("gerber", "texas")
    assert (edited.params["game"], edited.conventions) == (26, (*SAYC.conventions, "texas"))
    assert edited.without_conventions("texas") == SAYC.with_params(game=26)
    with pytest.raises(pb.InputError, match=r"gerber cannot be taken out, .* load it afresh"):
        edited.without_conventions("gerber")


def test_a_table_stored_without_its_list_of_conventions_is_not_misreported():
    data = {
        key: value for key, value in SAYC.to_dict().items() if key not in ("layers", "in_force")
    }
    old = pb.System.from_dict(data)
    assert (old.with_conventions("gerber").name, old.with_conventions("gerber")) == ("sayc", SAYC)
    with pytest.raises(pb.InputError, match="gerber cannot be taken out"):
        old.without_conventions("gerber")


def test_a_part_may_wait_for_another_convention():
    change = {"id": "opening.1nt", "with": "texas", "text": "Changed"}
    mine = STANDARD.with_conventions({"replace": [change]})
    assert mine == STANDARD
    assert pb.explain("1NT", system=mine.with_conventions("texas"))[0].text == "Changed."
    with pytest.raises(pb.FormatError, match=r"with: .* did you mean 'texas'"):
        STANDARD.with_conventions({"replace": [change | {"with": "texs"}]})
    extra = {
        "add": [{"place": "gerber", "id": "a", "call": "7NT", "hand": "hcp > 30", "text": "A"}]
    }
    with pytest.raises(pb.FormatError, match=r"gerber\.a lies in .* not in force"):
        SAYC.without_conventions("gerber").with_conventions(extra)
    assert STANDARD.with_conventions(extra | {"amends": "gerber"}) == STANDARD


def test_a_partnerships_own_card():
    added = ("dont", "bergen", "key-cards-1430", "puppet-stayman")
    mine = ONLINE.without_conventions("cappelletti").with_conventions(*added)
    assert mine == pb.System.load(",+".join(["two-over-one,-cappelletti", *reversed(added)]))
    assert pb.explain("1S P 3D P 4NT P 5C", system=mine)[-1].text.startswith("One key card")
    assert mine.without_conventions(*added).with_conventions("cappelletti") == ONLINE


def test_a_systems_name_may_list_changes(tmp_path):
    wanted = SAYC.without_conventions("minor-relay").with_conventions("minor-suit-stayman")
    file = written(tmp_path, 'extends = "sayc"', "ours, 2027.toml")
    for base in ("sayc", file):
        assert pb.System.load(f"{base},+minor-suit-stayman,-minor-relay") == wanted
    assert pb.System.load(" SAYC, -Minor-Relay, minor-suit-stayman,") == wanted
    assert pb.System.load(str(file)) == SAYC
    with pytest.raises(pb.InputError, match="did you mean 'texas'"):
        pb.System.load("sayc,+texs")


def raise_to(call, hand, **keys):
    return {"id": "mine", "call": call, "hand": hand, "text": "Mine", **keys}


BERGEN = raise_to("3C", "M == 4 and 7 <= support(M) <= 9", artificial=True, status="forcing")
REPLY = {"id": "reply", "auction": "1M 3C", "rule": [{"id": "a", "call": "3M", "text": "Minimum"}]}


@pytest.mark.parametrize(
    ("convention", "message"),
    [
        (
            {"add": [{**BERGEN, "place": "major-response", "after": "raise"}], "place": [REPLY]},
            "after 1H P, say, jump-shift:response.jump has reserved .* new place, with before",
        ),
        (
            {
                "place": [
                    {"id": "mine", "auction": "1M", "after": "major-response", "rule": [BERGEN]}
                ]
            },
            'Give the place mine before = "jump-shift:response"',
        ),
        (
            {
                "add": [
                    raise_to("2C", "hcp < 4", place="opening", before="pass", when="position < 4")
                ]
            },
            "as dealer, say, opening.2c has reserved the call",
        ),
        (
            {"add": [raise_to("4D", "hcp > 22", place="opening", after="2c")]},
            'opening.2c takes the hands of opening.mine. Give the rule before = "2c"',
        ),
    ],
)
def test_a_convention_that_no_hand_could_use_is_refused(convention, message):
    with pytest.raises(pb.FormatError, match=f"no hand could use mine: .*{message}"):
        SAYC.with_conventions({"name": "mine", **convention})


@pytest.mark.parametrize(
    ("auction", "call", "hand"),
    [("1M", "3C", "hcp >= 16 and hcp <= 12"), ("1NT", "1S", "hcp > 5")],
)
def test_so_is_one_that_is_impossible(auction, call, hand):
    place = {"id": "mine", "auction": auction, "rule": [raise_to(call, hand)]}
    with pytest.raises(pb.FormatError, match=r"could use the convention: mine\.mine has a call"):
        STANDARD.with_conventions({"place": [place]})


def test_a_rule_at_odds_with_its_twin_is_told_how_to_agree():
    club = raise_to("1C", "hcp >= 16", place="opening", artificial=True, status="forcing")
    advice = r"""opening.mine.*Give it status = "non-forcing".*retire = \["opening.clubs"\]"""
    with pytest.raises(pb.FormatError, match=advice):
        STANDARD.with_conventions({"add": [club]})
    assert STANDARD.with_conventions({"add": [club], "retire": ["opening.clubs"]})


def test_a_convention_that_some_hand_may_use_is_accepted(tmp_path):
    low = {**BERGEN, "place": "major-response", "after": "raise"}
    defence = {"id": "mine", "auction": "(2D)", "when": "rho.meant('multi')", "rule": [BERGEN]}
    for sound in (
        {"add": [low | {"hand": "M == 4 and support(M) <= 9"}]},
        {"add": [low], "retire": ["major-response.raise"]},
        {"add": [low], "place": [defence]},
        {"add": [low | {"when": "on > 0"}], "params": {"on": 0}},
    ):
        assert STANDARD.with_conventions(sound) != STANDARD
    rule = ", ".join(f"{key} = {json.dumps(value)}" for key, value in low.items())
    written(tmp_path, f"add = [{{{rule}}}]", "low.toml")
    text = 'extends = "standard"\nconventions = ["low.toml"]\n'
    with pytest.raises(pb.FormatError, match=r"low\.toml: no hand could use low"):
        pb.System.load(written(tmp_path, text))
    assert pb.System.load(written(tmp_path, f'{text}remove = ["major-response.raise"]'))


def test_a_changed_system_loads_by_its_name():
    mine = pb.System.load("two-over-one,-cappelletti,+dont")
    assert pb.System.load(mine.name) == pb.System.load("two-over-one -cappelletti+dont") == mine


def test_what_is_taken_out_does_not_come_back_unasked(tmp_path):
    keys = 'extends = "two-over-one"\nwithout = ["key-card-blackwood"]\nconventions = ["exclusion"]'
    for source in ("two-over-one,-key-card-blackwood,+exclusion", written(tmp_path, keys)):
        with pytest.raises(pb.InputError, match="since exclusion needs it: keep both or neither"):
            pb.System.load(source)
    variant = pb.System.load("two-over-one,-key-card-blackwood,+key-cards-1430,+exclusion")
    assert variant == ONLINE.with_conventions("key-cards-1430", "exclusion")
