"""Textbook positions. South declares, so West leads and North is dummy."""

from typing import get_args

import pytest

import pybridgecore as pb
from benchmarks import hints
from pybridgecore.players.cards.hints.reasons import technique_for
from pybridgecore.players.position.situation import Situation
from tests.players.tables import choosers_view

FLAT = "N:752.AQ4.K985.Q54 K93.K98.Q64.T987 AQ4.632.AJ32.AK3 JT86.JT75.T7.J62", "3NT"
SHORT = "N:752.4.K8654.Q854 93.KQT8.QT9.JT93 AKQJ8.A632.A3.K2 T64.J975.J72.A76", "4S"
WEAK = "N:75.A64.KQJ85.542 J93.QT98.A64.T98 A42.K32.T32.AKQ3 KQT86.J75.97.J76", "3NT"
LONG = "N:43.652.AKQ432.43 - AK52.AK43.65.A65 -", "3NT"
BLOCKED = "N:752.864.AQJ85.54 - AK4.AK32.K3.A732 -", "3NT"
SPOTS = "N:752.86.AKQ43.543 - AK4.AK3.8762.A72 -", "3NT"
NO_BLOCK = "N:752.86.AKQ52.543 - AK4.AK32.643.A72 -", "3NT"
NINE_CARDS = "N:752.86.AKJ32.543 - AK4.AK3.8765.A72 -", "3NT"
STRIP = "N:KT732.A4.KT3.A52 - AQJ98.K3.AJ2.K43 -", "6S"
ELIMINATED = "CQ C2 C6 CK SA S4 S2 S5 SQ S6 S3 H2 C3 C7 CA C8 HA H5 H3 H6"
RUFFS = "N:T752..K8654.Q854 - AKQJ8.632.A32.K2 -", "4S"
DISCARDS = "N:752.K4.AK654.854 - AKQJ8.A32.3.K632 -", "4S"
DEFENCE = "N:Q63.KQ4.AJ52.Q73 AJ2.J853.T94.J62 - -", "3NT"
DOUBLETON = "N:763.KQ4.AJ52.Q73 K2.J8532.T94.J62 - -", "3NT"

CASES = [
    (FLAT, "S6 S2 SK SA", "H2", "lead-toward"),
    (FLAT, "S6 S2 SK SA H2 H5", "HQ", "finesse"),
    (FLAT, "S6 S2 SK SA H2 H5", "HA", None),
    (FLAT, "S6 S2 SK SA", "C3", "cross"),
    (FLAT, "S6 S2 SK SA", "CA", "cash"),
    (FLAT, "S6 S2 SK SA", "S4", "duck"),
    (FLAT, "S6 S2", "SK", "third-hand-high"),
    (FLAT, "S6 S2 SK SA C3 C2 CQ C7 D5", "D4", "second-hand-low"),
    (FLAT, "S6 S2 SK SA DJ D7 D5 D4 D2 DT", "DK", "third-hand-high"),
    (FLAT, "S6 S2 SK SA D3 D7 DK D4 C4 C7 CA C2 H2 H5 H4 H8 S9", "SQ", None),
    (WEAK, "SK S5 S3", "S2", "hold-up"),
    (WEAK, "SK S5 S3 SA", "DT", "drive-out"),
    (WEAK, "SK S5 S3 SA", "D2", "drive-out"),
    (WEAK, "SK S5 S3 SA", "S2", "exit"),
    (WEAK, "SK S5 S3 SA DT D7", "DK", "drive-out"),
    (LONG, "SQ S3 S6 SA D5 D7", "D2", "safety-play"),
    (LONG, "SQ S3 S6 SA", "H3", "duck"),
    (BLOCKED, "S6 S2 SJ SA", "DK", "unblock"),
    (BLOCKED, "S6 S2 SJ SA DK D2", "DA", "overtake"),
    (SPOTS, "S6 S2 SJ SA D6 D5 DA D9 DK DT", "D8", "unblock"),
    (NO_BLOCK, "D7 DA D8", "D6", None),
    (NINE_CARDS, "S6 S2 SJ SA D5 D4", "DA", "drop"),
    (NINE_CARDS, "S6 S2 SJ SA D5 D4", "DJ", "finesse"),
    (SHORT, "H5 H4 HQ HA", "SA", "draw-trumps"),
    (SHORT, "H5 H4 HQ HA", "H2", "give-ruff"),
    (SHORT, "H5 H4 HQ HA H2 H7", "S2", "short-hand-ruff"),
    (SHORT, "H5 H4 HQ HA H2 H7", "C4", "loser-on-loser"),
    (SHORT, "H5 H4 HQ HA DA D2 D4 D9 D3 D7 DK DT D5 DQ", "S8", "ruff"),
    (RUFFS, "HA S2 H4 H2 DK D7 D2 D9 D4 S3 DA DT H5 H3 S4", "S5", "overruff"),
    (DISCARDS, "HQ HK H5 H2 DA D2 D3 D7 DK D8", "C2", "discard-loser"),
    (("N:752.74.K8654.854 - AKQJ8.832.A3.AK2 -", "4S"), "CQ C4 C3 CA", "H2", "prepare-ruff"),
    (("N:752.A4.98654.K54 - AK8.K832.732.AQ2 -", "3NT"), "SQ S2 S3 SA", "D2", "establish"),
    (STRIP, f"{ELIMINATED} H4 H7", "HK", None),
    (STRIP, f"{ELIMINATED} H4 H7 HK H8", "C4", "endplay"),
    (STRIP, "CQ C2 C6 CK SA S4 S2 S5 SQ S6 S3 H2 C3 C7 CA C8", "C5", "exit"),
    (STRIP, "CQ CA C6 C3 SK S4 S8 S5 S2 H2 SQ S6 H3 H5 HA H6 C2 C7 CK C8", "HK", "elimination"),
    (DEFENCE, "S4 S3", "SJ", "finesse"),
    (DOUBLETON, "SQ S3", "SK", "unblock"),
    (("N:752.KJ4.AJ85.Q54 - - JT86.AT75.K72.62", "3NT"), "S6 S2 SK SA DQ", "DK", "cover"),
]


@pytest.mark.parametrize(("hands", "played", "card", "technique"), CASES)
def test_a_card_has_the_technique_that_a_teacher_would_name(hands, played, card, technique):
    board = pb.Board(deal=hands[0], contract=f"{hands[1]} by S", played=played)
    assert technique_for(Situation(choosers_view(board)), pb.Card.parse(card).index) == technique


def test_every_technique_has_a_case():
    assert {case[-1] for case in CASES} == {None, *get_args(pb.Technique)}


def test_a_suggestion_names_its_technique_unless_it_is_forced_or_random():
    view = choosers_view(pb.Board(deal=WEAK[0], contract="3NT by S", played="SK S5 S3"))
    assert pb.suggest_card(view, level="standard").technique == "hold-up"
    assert pb.suggest_card(view, level="easy").technique is None
    view = choosers_view(pb.Board(deal=SHORT[0], contract="4S by S", played="H5"))
    assert pb.suggest_card(view, level="standard").technique is None


@pytest.mark.parametrize("level", ["easy", "standard", "expert", "master"])
def test_nothing_false_is_said_of_any_card(level):
    rows = list(hints.checked(level, 2 if level == "master" else 5, 1, 2, every_card=True))
    assert any(technique for technique, _ in rows)
    assert not [report for _, report in rows if report]


@pytest.mark.parametrize(
    ("card", "technique", "reason"),
    [
        ("HA", "finesse", ""),
        ("HA", "drive-out", ""),
        ("HA", None, "Drive out the HQ."),
        ("HQ", "unblock", ""),
        ("HQ", None, "Win the trick."),
    ],
)
def test_a_false_hint_would_be_caught(card, technique, reason):
    board = pb.Board(deal=FLAT[0], contract="3NT by S", played="S6 S2 SK SA H2 H5")
    lie = hints.Lie(board, choosers_view(board), pb.Card.parse(card))
    assert hints.falsehoods(lie, technique, reason)
