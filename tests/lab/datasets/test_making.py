import contextlib
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import pybridgecore as pb
from pybridgecore import analysis, env, lab
from pybridgecore.cli import app

STORED = Path(__file__).parents[1] / "data" / "version-1.npz"
QUICK = {"boards": 6, "seed": 1, "tricks": False}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("sets") / "whole.npz"
    lab.dataset(path, workers=1, **QUICK)
    return path


def stop_at(count):
    def progress(done, total):
        if done == count:
            raise KeyboardInterrupt

    return progress


def test_every_array_agrees_with_the_library(tmp_path):
    systems, path = {"NS": "standard", "EW": "sayc"}, tmp_path / "set.npz"
    data = lab.dataset(path, boards=3, seed=3, opponents="sayc", workers=1)
    arrays = dict(np.load(path, allow_pickle=False))
    assert (arrays["deals"] == pb.deal_array(3, seed=3)).all()
    assert analysis.TrickTable(arrays["tricks"][2]) == analysis.trick_table(arrays["deals"][2])
    assert list(lab.Dataset.load(path)) == list(data)
    assert json.loads(str(arrays["about"]))["seed"] == 3
    assert list(tmp_path.iterdir()) == [path]
    for place, board in enumerate(data):
        terms = {"vulnerable": board.vulnerable, "system": systems}
        assert board.auction == pb.bid_deal(board.deal, dealer=board.dealer, **terms)
        rows = np.flatnonzero(arrays["call_boards"] == place)
        for turn, (row, told) in enumerate(
            zip(rows, pb.explain(board.auction, **terms), strict=True)
        ):
            view = pb.View.of(board.up_to(calls=turn), told.seat)
            expected = {
                "calls": told.call.index,
                "call_seats": told.seat.index,
                "observations": env.observe(view).tolist(),
                "action_masks": env.action_mask(view).tolist(),
                "hcp": [told.hcp.min, told.hcp.max],
                "lengths": [[told.lengths[suit].min, told.lengths[suit].max] for suit in pb.Suit],
                "forcing": told.forcing,
                "artificial": told.artificial,
            }
            assert {name: arrays[name][row].tolist() for name in expected} == expected
            assert arrays["texts"][arrays["explanations"][row]] == told.text


def test_an_executor_writes_the_same_file(whole, tmp_path):
    with ThreadPoolExecutor(2) as threads:
        lab.dataset(tmp_path / "threads.npz", executor=threads, **QUICK)
    assert (tmp_path / "threads.npz").read_bytes() == whole.read_bytes()


def test_a_stopped_run_resumes_with_its_seed_and_redoes_only_a_torn_line(whole, tmp_path):
    path, part, counts = tmp_path / "set.npz", tmp_path / "set.npz.part", []
    with pytest.raises(KeyboardInterrupt):
        lab.dataset(path, workers=1, progress=stop_at(3), **QUICK)
    part.write_bytes(part.read_bytes()[:-9])
    with pytest.raises(KeyboardInterrupt):
        lab.dataset(path, workers=1, progress=stop_at(4), **QUICK)
    with pytest.raises(pb.FormatError, match="the seed is 1 there and 2 here"):
        lab.dataset(path, workers=1, **QUICK | {"seed": 2})
    for _ in range(2):
        lab.dataset(path, boards=6, tricks=False, workers=1, progress=lambda n, _: counts.append(n))
    assert counts == [4, 5, 6, 6]
    assert path.read_bytes() == whole.read_bytes()
    assert not part.exists()


def test_no_other_file_is_replaced(whole, tmp_path):
    np.savez(tmp_path / "mine.npz", deals=pb.deal_array(6, seed=1))
    (tmp_path / "text.npz").write_text("notes")
    for path in whole, tmp_path / "mine.npz", tmp_path / "text.npz":
        before = path.read_bytes()
        with pytest.raises(pb.FormatError, match="Name another file, or replace it with --force"):
            lab.dataset(path, bidder="easy", workers=1, **QUICK)
        assert path.read_bytes() == before


def test_a_finished_file_is_not_passed_off_as_a_changed_players(tmp_path):
    calls = ["Pass"]
    options = QUICK | {"bidder": lambda view: calls[0], "workers": 1}
    assert all(board.passed_out for board in lab.dataset(tmp_path / "set.npz", **options))
    with pytest.raises(pb.FormatError, match="may have changed"):
        lab.dataset(tmp_path / "set.npz", **options)


def test_a_failing_bidder_stops_the_run_and_leaves_nothing(tmp_path):
    with pytest.raises(pb.BridgeError, match=r"on board 1.*ZeroDivisionError"):
        lab.dataset(tmp_path / "set.npz", bidder=lambda view: 1 / 0, workers=1, **QUICK)
    assert not list(tmp_path.iterdir())


def test_the_command_reuses_tables_and_leaves_out_what_is_not_wanted(tmp_path):
    made_up = np.arange(40).reshape(2, 4, 5) % 14
    np.savez(tmp_path / "mine.npz", deals=pb.deal_array(2, seed=1), tricks=made_up)
    options = "--no-observations", "--no-explanations", "--workers", "1"
    files = "--boards", str(tmp_path / "mine.npz"), "-o", str(tmp_path / "a.npz")
    done = CliRunner().invoke(app, ["dataset", *files, *options])
    assert "2 solved boards" in done.stdout
    arrays = dict(np.load(tmp_path / "a.npz"))
    assert (arrays["tricks"] == made_up).all()
    assert not {"observations", "action_masks", "texts", "hcp"} & arrays.keys()


def test_a_condition_keeps_each_table_with_its_deal(tmp_path):
    source = lab.Dataset.of(pb.deal_array(8, seed=1), np.arange(160).reshape(8, 4, 5) % 14)
    strong = source[[board.deal.north.hcp > 10 for board in source]]
    data = lab.dataset(tmp_path / "a.npz", boards=source, where="north.hcp > 10", workers=1)
    assert 0 < len(strong) < len(source)
    assert (data.deals == strong.deals).all()
    assert (data.tricks == strong.tricks).all()


def test_a_condition_is_read_by_each_sides_system(tmp_path):
    ours, theirs = (
        pb.System.load("standard").with_params(nt_min=hcp, nt_max=hcp + 2) for hcp in (12, 14)
    )
    where = "north.hcp == nt_min and east.hcp == east.nt_min"
    options = QUICK | {"bidder": ours, "opponents": theirs, "where": where, "workers": 1}
    data = lab.dataset(tmp_path / "a.npz", **options)
    assert {(board.deal.north.hcp, board.deal.east.hcp) for board in data} == {(12, 14)}


def test_the_first_stored_format_opens():
    data = lab.Dataset.load(STORED)
    deal = "N:98543.2.8763.T65 JT6.KQT953.QT2.J Q2.A86.AJ95.9742 AK7.J74.K4.AKQ83"
    auction = "E: 2H Pass 4H Pass Pass Pass"
    assert data[1] == pb.Board(number=2, vulnerable="NS", deal=deal, auction=auction)
    assert data.tricks[1].tolist() == [
        [2, 5, 2, 4, 2],
        [9, 7, 11, 9, 11],
        [2, 5, 2, 4, 2],
        [9, 7, 11, 9, 11],
    ]


def test_boards_keep_their_own_terms_and_can_be_chosen():
    deals = pb.deals(3, seed=1)
    odd = pb.Board(number=40, dealer="S", deal=deals[1])
    data = lab.Dataset.of([deals[0], odd, str(deals[2])], [np.full((4, 5), n) for n in range(3)])
    assert data[1] == pb.Board(number=40, dealer="S", vulnerable="None", deal=deals[1])
    assert data[-1] == pb.Board.numbered(3, deals[2])
    for some in data[1:], data[[1, 2]], data[data.numbers > 1]:
        assert (list(some), some.tricks[:, 0, 0].tolist()) == (list(data)[1:], [1, 2])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"deals": None}, "needs an array named deals"),
        ({"deals": np.zeros((6, 4, 13), int)}, r"deals\[0\] gives North 52 cards"),
        ({"tricks": np.zeros((6, 5, 4), int)}, r"tricks must have the shape \(count, 4, 5\)"),
        ({"tricks": np.zeros((5, 4, 5), int)}, "6 deals, but tricks is for 5"),
        ({"tricks": np.full((6, 4, 5), 269)}, "whole numbers from 0 to 13"),
        ({"dealers": np.full(6, 0.5)}, "whole numbers from 0 to 3"),
        ({"dealers": np.array([None] * 6)}, "pickled"),
        ({"about": '{"format": "pybridgecore data set", "version": 2}'}, "upgrade"),
    ],
)
def test_a_faulty_array_is_named(change, message, whole, tmp_path):
    arrays = dict(np.load(whole)) | change
    np.savez(tmp_path / "a.npz", **{name: a for name, a in arrays.items() if a is not None})
    with pytest.raises(pb.FormatError, match=message):
        lab.Dataset.load(tmp_path / "a.npz")


def test_a_cut_or_oversized_file_is_refused(whole, tmp_path):
    path, header = tmp_path / "a.npz", io.BytesIO()
    path.write_bytes(whole.read_bytes()[:-40])
    with pytest.raises(pb.FormatError, match="damaged"):
        lab.Dataset.load(path)
    claim = {"descr": "|u1", "fortran_order": False, "shape": (10**10, 4, 13)}
    np.lib.format.write_array_header_1_0(header, claim)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("deals.npy", header.getvalue())
    with pytest.raises(pb.FormatError, match="over the limit"):
        lab.Dataset.load(path)


def test_no_spoilt_byte_of_the_directory_loses_an_array_in_silence(tmp_path):
    path, sound = tmp_path / "a.npz", lab.Dataset.load(STORED)
    np.savez_compressed(path, deals=sound.deals, tricks=sound.tricks)
    whole = path.read_bytes()
    for place in range(whole.index(b"PK\1\2"), len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x48]) + whole[place + 1 :])
        with contextlib.suppress(pb.FormatError):
            assert np.array_equal(lab.Dataset.load(path).tricks, sound.tricks)


@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        (b"(2, 10)", b"(2, 1,)"),
        (b"(2, 10)", b"(2, 11)"),
        (b"(2, 10)", b"(2, 10("),
        (b"'|i1'", b"'|,1'"),
        (b"'shape'", b"b'hape'"),
        (b"NUMPY", b"JUMPY"),
    ],
)
def test_a_spoilt_header_is_refused(sound, spoilt, tmp_path):
    with zipfile.ZipFile(STORED) as source, zipfile.ZipFile(tmp_path / "a.npz", "w") as target:
        target.writestr("deals.npy", source.read("deals.npy"))
        auctions = io.BytesIO()
        np.save(auctions, np.full((2, 10), -1, np.int8))
        target.writestr("auctions.npy", auctions.getvalue().replace(sound, spoilt))
    with pytest.raises(pb.FormatError, match="damaged"):
        lab.Dataset.load(tmp_path / "a.npz")
