"""The language of scripts, and their actions. test_uniformity.py checks the odds of their deals."""

import io
import random
import re
import time
from math import comb

import pytest

import pybridgecore as pb
from benchmarks.random_scripts import random_expressions
from pybridgecore import analysis, lab
from pybridgecore.dealing import dealer
from pybridgecore.dealing.conditions import trial

DEAL = pb.Deal.parse("N:AQT432.K.Q2.J987 KJ9.AQJT9.AK.654 8765.8765.8765.A .432.JT943.KQT32")
TRANSFER = """# South opens 1NT — and North has hearts
dealer south
vulnerable EW
flat = shape(south, any 4333 + any 4432+any 5332 -5xxx-x5xx)  // no five-card major
/* Not in use:
   strong = hcp(north) > 15 */
opener = flat and hcp(south) > 14 && hcp(south) <= 17
predeal north HA
(opener) and hearts(north) >= 5
and not hascard(west, 2C)
produce 3
action printoneline, average "HCP" hcp(south),
"""


def printed(script, count=None, **options):
    pb.run_script(script, count, seed=1, file=(file := io.StringIO()), **options)
    return file.getvalue()


def predealing(deal):
    hands = (zip("SHDC", str(hand).split("."), strict=True) for hand in deal.hands)
    seats = zip(("north", "east", "south", "west"), hands, strict=True)
    return "".join(f"predeal {seat} {','.join(map(''.join, hand))}\n" for seat, hand in seats)


def values(expressions, names="", deal=DEAL):
    items = ", ".join(f"{text}, \\n" for text in expressions)
    return [*map(int, printed(f"{predealing(deal)}{names}\naction printes({items})", 1).split())]


def test_the_deals_meet_the_condition_and_remember_the_labels():
    deals = pb.deals(200, seed=1, script=TRANSFER)
    for deal in deals:
        assert 15 <= deal.south.hcp <= 17
        assert deal.north.length("H") >= 5 > deal.south.length("S")
        assert "HA" in deal.north
        assert "C2" not in deal.west
    assert deals[0].dealt_for == (pb.Seat.SOUTH, pb.Vulnerability.EW)
    assert [*map(pb.Deal.from_array, pb.deal_array(3, seed=1, script=TRANSFER))] == deals[:3]
    assert printed(TRANSFER).split()[1] == str(deals[0].north)


def test_it_combines_with_the_other_options():
    options = {"east": "hcp <= 5", "where": "n.spades == 1", "known": {"W": "SA"}}
    for deal in pb.deals(10, seed=1, script=TRANSFER, fitting="1NT P 2D", **options):
        assert pb.bid_deals([deal])[0].calls[:3] == pb.Auction.parse("1NT P 2D").calls
        assert (deal.dealt_for[0], deal.north.length("S")) == (pb.Seat.SOUTH, 1)
        assert deal.east.hcp <= 5
        assert "SA" in deal.west
    with pytest.raises(pb.InputError, match="no deal is possible: the script asks"):
        pb.deals(1, script=TRANSFER, known={"E": "HA"})


def test_a_match_deals_by_a_script_or_chooses_by_it():
    options = {"seed": 1, "play": "estimated", "workers": 1, "script": TRANSFER}
    result = lab.match("standard", "standard", boards=5, **options)
    deals = pb.deals(5, seed=1, script=TRANSFER)
    assert [(it.open_room.deal, str(it.open_room.dealer)) for it in result.boards] == [
        (deal, "S") for deal in deals
    ]
    assert len(lab.match("standard", "standard", boards=[DEAL, *deals], **options).boards) == 5


def test_a_checkpoint_notices_an_edited_script(tmp_path):
    (file := tmp_path / "a.dlr").write_text("hcp(north) > 12")
    options = {"boards": 2, "play": "estimated", "workers": 1, "checkpoint": tmp_path / "run"}
    lab.match("standard", "standard", script=file, seed=1, **options)
    file.write_text("hcp(north) < 12")
    with pytest.raises(pb.FormatError, match="different experiment"):
        lab.match("standard", "standard", script=file, seed=1, **options)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace(" ", "\xa0").strip().encode("cp1252"),
        lambda text: text.replace("\n", "\n\t # ♠\n\t").replace('"HCP"', "“HCP”").encode(),
    ],
)
def test_files_as_people_save_them(save, tmp_path):
    (file := tmp_path / "transfer.dlr").write_bytes(save(TRANSFER))
    assert printed(file) == printed(str(file)) == printed(TRANSFER)


@pytest.mark.parametrize(
    "name", ["missing.dlr", "my scripts/Jacoby 2NT", "missing", "Drury (1).dlr", "Misfit #2.txt"]
)
def test_a_missing_file_is_not_taken_for_text(name):
    with pytest.raises(FileNotFoundError):
        pb.deals(1, script=name)


@pytest.mark.parametrize("name", ["transfer.dlr", "transfer.txt", "transfer.pbn"])
def test_read_boards_says_what_a_script_is(name, tmp_path):
    (file := tmp_path / name).write_text(TRANSFER, "utf-8")
    with pytest.raises(pb.FormatError, match=r"dealer script.*pybridgecore deal --script"):
        list(pb.read_boards(file))


def test_arithmetic_and_functions():
    expected = {
        "not 1 == 2": 0,
        "3 > 2 > 1": 0,
        "2 and 3": 1,
        "1 ? 0 : 1 || 1": 0,
        "-7 / 2": -3,
        "-hcp(north) % 5": -2,
        "hcp(north) / spades(west) + hcp(north) % 0": 0,
        "2147483647 + hearts(north)": -(2**31),
        "-2147483648 / -hearts(north)": -(2**31),
        "shape(north, 6xxx - any 1xxx + 6124) + shape(east, any 4333, 3523 - x5xx)": 1,
        "shape(north, +6xxx) + shape(north, -4333 + 6124) + shape(north, -4333)": 2,
        "cccc(north)": 1250,
        "quality(east, heart)": 425,
        "score(vul, x3N, spades(north) + 4)": 630,
        "score(nv, x4S, 8)": -100,
        "imps(-50 * hearts(north)) * 10 + imps(40)": -19,
    }
    assert dict(zip(expected, values(expected), strict=True)) == expected


def test_counts_can_be_redefined_anywhere():
    names = "early = hcp(north) pointcount 7 5 3 1 altcount 0 0 0 0 0 2 -1"
    assert values(["early", "tens(north)", "pt0(east, spades)"], names) == [19, 1, -1]


@pytest.mark.parametrize("seed", range(6))
def test_random_expressions(seed):
    (deal,) = pb.deals(1, seed=seed)
    names, pairs = random_expressions(seed, 100, deal, any_divisor=True)
    texts = [text for text, _ in pairs]
    assert [*zip(texts, values(texts, names, deal), strict=True)] == pairs


@pytest.mark.parametrize("seed", range(12))
def test_a_random_condition_never_rules_out_a_deal_that_meets_it(seed):
    (deal,) = pb.deals(1, seed=seed)
    names, pairs = random_expressions(seed, 8, deal, any_divisor=True)
    condition = " and ".join(f"({text}) == {value}" for text, value in pairs)
    assert pb.deals(1, seed=1, known=deal, script=f"{names}\ncondition {condition}") == [deal]


def test_a_damaged_script_is_read_or_refused_with_its_place():
    rng, words = random.Random(1), re.findall(r"\w+|\s+|.", TRANSFER)
    refused = 0
    for _ in range(300):
        damaged = words.copy()
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(words))] = rng.choice([*words, "", "\0", "9" * 5000, "?"])
        try:
            pb.dealing.order_of(script="".join(damaged))
        except pb.FormatError as error:
            refused += bool(error.line and error.column)
    assert 150 < refused < 300


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            "a = 1\nb = hpc(north)",
            "line 2, column 5: 'hpc' is not defined above; did you mean 'hcp'",
        ),
        ("a = 1\n  a = 2", "line 2, column 3: 'a' is already defined"),
        ("hcp(north) = 12", "line 1, column 12: .*compare with =="),
        ("dealer south\nand 1", "line 2, column 1: expected a statement, not 'and'"),
        ("predeal north SA\nspades(south) > 3", "line 2, column 15: .*the word condition"),
        ("1 or or 2", "column 6: expected a number, a name or a function, not 'or'"),
        ('action printall\naverage "a" 1', "line 2, column 1: .*with commas between them"),
        ("produce 1 printpbn", "column 11: .*actions follow the word action"),
        ("action printpbm", "column 8: .*did you mean 'printpbn'"),
        ("hcp(North) > 12", "column 5: expected north, east, south or west, not 'North'"),
        ("hascard(north, SA)", "column 16: expected a card, such as QS"),
        ("shape(north, 4333 + 4444)", "column 21: no hand of 13 cards has the shape 4444"),
        ("(hcp(north) > 3\n", r"line 1, column 16: expected '\)', not the end"),
        ("produce 1 /* note", "column 11: this comment is never closed"),
        ('action average "x hcp(north)', "column 16: this label is never closed"),
        ("predeal north SA\npredeal east SA", "line 2, column 9: SA is already predealt to North"),
        ("action frequency (hcp(north), 9, 3)", "column 19: the lower bound"),
        ("action frequency (hcp(north), 0, 999999)", "at most 100,000 entries"),
        ("1 + __import__('os')", "column 16: expected a number"),
        ("# nothing\n", "no statements"),
        pytest.param("1 + " * 60_000, "at most 200,000 characters", id="long"),
        pytest.param("not " * 5000 + "1", "nested over 100 deep", id="deep"),
        pytest.param(
            "a0 = hcp(north)" + "".join(f" a{n + 1} = a{n} * a{n}" for n in range(200)),
            "nested over 100 deep",
            id="deep by names",
        ),
    ],
)
def test_a_fault_has_its_place_and_cause(script, message):
    with pytest.raises(pb.FormatError, match=message):
        pb.deals(1, script=script)


@pytest.mark.parametrize(
    "twice", ["{0} + {0}", "{0} ? {0} : not {0}", "({0} or hcp(east) > {1}) and ({0} or {1} < 9)"]
)
def test_names_that_double_take_no_longer_than_their_text(twice):
    names = "".join(f"a{n + 1} = {twice.format(f'a{n}', n)}\n" for n in range(30))
    start = time.process_time()
    assert pb.deals(5, seed=1, script=f"a0 = hcp(north)\n{names}a30")
    assert time.process_time() - start < 20


def test_a_condition_that_never_passes_ends(monkeypatch):
    with pytest.raises(pb.InputError, match="no deal is possible"):
        pb.deals(1, script="hcp(north) > 20 and hcp(south) > 20")
    never = "hcp(north) * 2 % 2"
    with pytest.raises(pb.InputError, match="none of 1,000 deals meets"):
        printed(f"generate 1000 {never}")
    monkeypatch.setattr(dealer, "USUAL_GENERATE", 3000)
    with pytest.raises(pb.InputError, match=r"too rare.*the deal must meet the script"):
        pb.deals(1, script=never)


def test_the_solver_sees_only_deals_that_need_it(monkeypatch):
    asked, solve = [], trial.solve_each
    monkeypatch.setattr(
        trial, "solve_each", lambda job, deals, **kw: asked.extend(deals) or solve(job, deals, **kw)
    )
    script = """predeal north SAKQJT9876, HAK
        tricks(north, spades) > 11 and hcp(north) * hcp(north) % 7 == 0 or hcp(east) == 17"""
    deals = pb.deals(6, seed=1, script=script)
    hands = [[pb.Hand.from_bits(bits) for bits in deal] for deal in asked]
    assert hands
    assert all(north.hcp % 7 == 0 and east.hcp != 17 for north, east, _, _ in hands)
    assert all(it.east.hcp == 17 or analysis.contract_tricks(it, "6S N") > 11 for it in deals)
    where = f"east.tricks(NT) == {analysis.contract_tricks(DEAL, '1NT E')}"
    assert pb.deals(1, known=DEAL, where=where) == [DEAL]


def test_a_name_has_one_random_number_a_deal():
    script = 'r = rnd(10) r > 6 action printes(r, " ")'
    assert set(printed(script, 300).split()) == {"7", "8", "9"}
    assert printed(script, 300).startswith(printed(script, 20))


def test_generate_stands_for_plain_shuffles():
    script = "predeal south H2 generate 10000000 spades(north) == 9 action average hcp(north)"
    report = pb.run_script(script, seed=1)
    expected = 10**7 * comb(13, 9) * comb(38, 4) / comb(51, 13)
    assert (report.generated, report.produced) == (10**7, pytest.approx(expected, abs=1))
    assert pb.run_script(script, 1000, seed=1).generated == pytest.approx(10**10 / expected, 0.01)


def test_the_first_limit_counts():
    assert pb.run_script("produce 0 produce 3 produce 2 action average 1").produced == 3
    assert pb.run_script("generate 5 generate 9 action average 1").produced == 5


@pytest.mark.parametrize(
    ("predeal", "known"),
    [
        ("predeal spades(north) == 9 hearts(east) == 0 south SA, HK", None),
        ("predeal north SA", {"S": DEAL.south}),
    ],
)
def test_what_is_predealt_or_known_takes_no_shuffles(predeal, known):
    report = pb.run_script(f"{predeal} generate 1000 action average 1", seed=1, known=known)
    assert (report.generated, report.produced) == (1000, 1000)


def test_generate_lends_its_patience_to_any_count(monkeypatch):
    monkeypatch.setattr(dealer, "USUAL_GENERATE", 10)
    rare = "condition rnd(20000) == 0"
    assert pb.deals(1, seed=1, script=f"generate 1000000 {rare}")
    with pytest.raises(pb.InputError, match="too rare"):
        pb.deals(1, seed=1, script=rare)


def test_more_deals_than_can_be_kept_are_refused():
    with pytest.raises(pb.InputError, match="produce fewer"):
        printed("produce 1000000000 action print(north)")


def test_predealt_lengths():
    for deal in pb.deals(20, seed=1, script="predeal spades(north) == 9 hearts(east) == 0"):
        assert (deal.north.length("S"), deal.east.length("H")) == (9, 0)


def test_statistics():
    script = """produce 500 action average "a" hcp(north), frequency "f" (hcp(north) - 10, -1, 1),
        frequency (spades(north), 3, 3, hearts(north), 2, 3)"""
    hands = [deal.north for deal in pb.deals(500, seed=1, script=script)]
    average, points, lengths = pb.run_script(script, seed=1).statistics
    assert average.mean == sum(hand.hcp for hand in hands) / 500
    assert average.error == pytest.approx(4.13 / 500**0.5, rel=0.1)
    clipped = [min(max(hand.hcp, 8), 12) for hand in hands]
    assert points.counts == tuple((clipped.count(hcp),) for hcp in range(8, 13))
    assert lengths.counts[1][3] == sum(it.length("S") == 3 < it.length("H") for it in hands)
    assert str(points).splitlines()[:3:2] == ["Frequency f:", f"   -1\t{clipped.count(9):8}"]
    assert str(lengths).endswith(" 500")


@pytest.mark.parametrize(
    ("action", "start"),
    [
        ("printall", "   1.\nA Q T 4 3 2         K J 9               8 7 6 5             -\n"),
        ("printew", "-                   K J 9\n4 3 2               A Q J T 9\n"),
        ("printcompact", "n AQT432.K.Q2.J987\ne KJ9.AQJT9.AK.654\n"),
        ("printoneline(7)", "n AQT432.K.Q2.J987 e KJ9.AQJT9.AK.654 s 8765.8765.8765.A w .432"),
        ("print(south)", "\n\nSouth hands:\n\n   1.                  2.\n8 7 6 5             8 7"),
        ('printes("\x1b[2J[b]\t", 1, \\n)', "\\x1b[2J[b]\t1\n\\x1b"),
    ],
)
def test_print_actions(action, start):
    assert printed(f"{predealing(DEAL)} action {action}", 2).startswith(start)


@pytest.mark.parametrize("labels", ["", "dealer west", "vulnerable all"])
def test_printpbn_is_what_the_writer_gives(labels):
    order = pb.dealing.order_of(script=(script := f"{labels} action printpbn"))
    boards = map(order.board, range(1, 41), pb.deals(40, seed=1, script=script))
    assert printed(script).strip().splitlines() == pb.formats.pbn.dumps(boards).strip().splitlines()


def test_printpbn_is_read_back():
    boards = pb.formats.pbn.loads(printed(TRANSFER + "action printpbn"))
    assert [board.deal for board in boards] == pb.deals(3, seed=1, script=TRANSFER)
    assert {(str(board.dealer), str(board.vulnerable)) for board in boards} == {("S", "EW")}
