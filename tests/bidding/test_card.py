"""Convention cards and system notes."""

import json
import pickle
import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest

import pybridgecore as pb

PRECISION = Path(__file__).parents[2] / "examples" / "precision.toml"
HOSTILE = "<script>alert(1)</script>\x1b[2J"


@cache
def card_of(system):
    return pb.System.load(system).card()


def lines_of(card):
    sections = card.to_dict()["sections"]
    return [line for each in sections for block in each["blocks"] for line in block["lines"]]


def line_for(card, auction):
    (line,) = [it for it in lines_of(card) if auction in (b["auction"] for b in it["bounds"])]
    return line


@pytest.mark.parametrize("system", ["two-over-one", PRECISION], ids=str)
def test_every_line_agrees_with_the_explanation_of_its_calls(system):
    system, checked = pb.System.load(system), 0
    for line in lines_of(card_of(system)):
        for bounds in line["bounds"]:
            dealer = "NE"[1 - len(bounds["auction"].split()) % 2]
            auction = pb.Auction.parse(bounds["auction"], dealer=dealer)
            told = pb.explain(auction, system={"NS": system, "EW": "standard"})[-1].to_dict()
            assert (told["hcp"], told["lengths"]) == (bounds["hcp"], bounds["lengths"])
            assert told["in_system"]
            assert told["artificial"] == line["artificial"]
            checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    ("auction", "calls", "text"),
    [
        ("2H", ["2♦♥♠"], "Weak two: 6 cards, or seven poor ones, and 5\N{EN DASH}11 HCP"),
        ("1S Pass 2NT", ["2NT", "2NT"], "Jacoby 2NT: 4+ ♥/♠ and 13+ points"),
        # The sentence says three, but those hands respond 1NT.
        ("1S Pass 3S", ["3♥", "3♠"], "Limit raise: 4+ cards"),
        ("1NT Pass 2D", ["2♦♥"], "Jacoby transfer: 5+ ♥/♠"),
        ("1NT X 2H", ["2♣♦♥♠"], "Natural"),
        ("1S Pass 3S Pass 4NT Pass 5C", ["5♣"], "No key card, or three"),
    ],
)
def test_calls_that_differ_only_in_their_suits_share_a_line(auction, calls, text):
    line = line_for(card_of("two-over-one"), auction)
    assert (line["calls"], line["text"][: len(text)]) == (calls, text)


def test_a_card_follows_the_conventions_and_repeats_no_description_that_is_now_false():
    card, less = card_of("two-over-one"), card_of("two-over-one,-cappelletti,-texas")
    assert "Cappelletti" in str(card)
    assert not re.search("Cappelletti|Texas", str(less))
    assert line_for(card, "1S Pass 2NT")["off_by_passed_hand"]
    assert "stay on over a double" not in " ".join(str(card).split())


def test_a_convention_that_no_line_shows_is_described_unless_another_overrides_it():
    text = str(card_of("sayc,+garbage-stayman,+new-minor-forcing,+two-way-checkback"))
    assert "Garbage Stayman:" in text
    assert "new minor" not in text.lower()


def test_a_card_shows_what_varies_by_seat_and_vulnerability():
    weak = {"seats": [1, 2], "vulnerable": False, "params": {"nt_min": 12, "nt_max": 14}}
    card = pb.System.load("standard").with_conventions({"vary": [weak]}).card()
    assert (
        card.summary.replace("\N{EN DASH}", "-") == "5-card majors, 1NT 12-14 or 15-17, forcing 2♣"
    )
    assert line_for(card, "1NT")["variations"] == [
        {"when": "1st/2nd seat vul. or 3rd/4th seat", "text": "15\N{EN DASH}17 HCP"}
    ]
    assert line_for(card, "2S")["variations"] == [{"when": "4th seat", "text": "not used"}]
    assert card_of(PRECISION).summary.startswith("5-card majors")


@pytest.mark.parametrize(
    ("carding", "words"),
    [("standard", "K[J]104"), ("upside-down", "Low encourages"), ("none", "KJ10[4]")],
)
def test_leads_and_signals_follow_the_carding(carding, words):
    assert words in str(pb.System.from_dict({"format": 2, "carding": carding}).card())


def test_a_users_words_stay_text(tmp_path):
    rule = {"id": "a", "call": "1H", "hand": "hearts >= 5", "text": HOSTILE}
    opening = {"id": "a", "auction": "", "rule": [rule]}
    system = pb.System.from_dict({"format": 2, "name": HOSTILE, "place": [opening]})
    system = system.with_conventions({"name": HOSTILE, "description": HOSTILE})
    for card in (system.card(), system.notes()):
        card.to_html(tmp_path / "card.html")
        tags, parser = set(), HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.feed(page := (tmp_path / "card.html").read_text(encoding="utf-8"))
        parser.feed(card._repr_html_())
        assert "script" not in tags
        assert page.count("&lt;script&gt;") >= 3
        assert "\x1b" not in page + str(card)
        assert pickle.loads(pickle.dumps(card)) == card


def test_notes_follow_each_call_to_the_depth_asked_for():
    system = pb.System.load("standard")
    notes = system.notes("1NT", depth=2)
    assert notes == system.notes("1nt - p", depth=2)
    assert {line["depth"] for line in lines_of(notes)} == {0, 1}
    assert "4-5 ♠" in line_for(notes, "1NT Pass 2C Pass 2S")["text"]
    assert "Takeout" in line_for(system.notes("(1H)", depth=1), "1H X")["text"].title()
    assert "2♠" not in [line["calls"][0] for line in lines_of(system.notes(depth=1, seat=4))]


def test_notes_are_bounded(monkeypatch):
    monkeypatch.setattr("pybridgecore.bidding.card.notes.MAX_LINES", 50)
    with pytest.raises(pb.InputError, match="over 50 lines"):
        pb.System.load("standard").notes(depth=12)
    with pytest.raises(pb.InputError, match="fits several auctions"):
        pb.System.load("standard").notes("1M")


def test_the_command(command, tmp_path):
    assert "Stayman" in command("card", "standard").stdout
    data = json.loads(command("card", "standard,+texas", "--after", "1NT", "--json").stdout)
    assert data["conventions"] == ["texas"]
    assert any(section["title"] == "1NT 4♦" for section in data["sections"])
    page = tmp_path / "card.html"
    command("card", "standard", "-o", page)
    assert "<h2>Openings</h2>" in page.read_text(encoding="utf-8")
    command("card", "standard", "-o", page, status=1)
    command("card", "standard", "-o", tmp_path / "mine.toml", status=1)


def test_a_card_has_openers_conventional_rebids_after_two_clubs():
    assert line_for(card_of("sayc,+kokish"), "2C Pass 2D Pass 2H")["text"].startswith("Kokish")


def test_a_card_has_an_artificial_pass_and_keeps_a_users_capitals_and_brackets(tmp_path):
    rule = {"id": "a", "call": "Pass", "hand": "hcp >= 13", "artificial": True, "text": "See [2]"}
    system = pb.System.load("standard").with_conventions(
        {"add": [rule | {"place": "opening"}], "retire": ["opening.pass"]},
        {"name": "Tom's RKCB", "description": "Ours"},
    )
    system.card().to_html(tmp_path / "card.html")
    page = (tmp_path / "card.html").read_text(encoding="utf-8")
    assert line_for(system.card(), "Pass")["artificial"]
    assert "See [2]" in page
    assert "<u>K</u>Q74" in page
    assert "Tom's RKCB:" in str(system.card())


def test_notes_go_on_after_a_pass_if_partner_has_another_turn():
    lines = lines_of(pb.System.load("sayc").notes("1D (1S)"))
    auctions = {line["bounds"][0]["auction"] for line in lines}
    assert "1D 1S Pass Pass X" in auctions
    assert not any(each.startswith("1D 1S Pass Pass Pass ") for each in auctions)
