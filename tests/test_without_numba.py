"""Whatever needs numba says so, and all else goes on."""

import json
import os
import subprocess
import sys

import grimp

DEAL = "N:AKQ2.T98.765.432 JT9.AKQ2.T98.765 876.765.AKQ2.T98 543.J43.J43.AKQJ"
NEEDING = [
    "pb.precompile()",
    "pb.deals(1, north='hcp > 15')",
    "pb.deal_array(1, fitting='1NT')",
    "pb.likely_deals(lead, 1)",
    "pb.odds(lead)",
    "pb.rank_leads(lead)",
    "pb.rank_contracts(pb.View.of(pb.Board(deal=deal, auction='1NT P'), 'S'))",
    "pb.plan(pb.View.of(played, 'N'))",
    "list(pb.lessons('finesse', [board]))",
    "pb.write_boards('out.html', [board], tricks=True)",
    "analysis.trick_table(deal)",
    "analysis.contract_tricks(deal, '1NT by N')",
    "analysis.solve_boards([board])",
    "analysis.review_play(played)",
    "lab.match('sayc', 'acol', boards=8, seed=1, play='estimated', workers=1)",
    "lab.match('sayc', 'acol', boards=8, seed=1, play='double-dummy', workers=1)",
    "lab.match('expert', 'standard', boards=2, seed=1, workers=1)",
    "lab.play_out(board, declarer='master', defenders='easy')",
    "lab.audit('standard', boards=200, seed=1, workers=1)",
    "lab.tune('standard', {'game': [24, 26]}, boards=200, confirm=200, seed=1, workers=1)",
    "lab.dataset('out.npz', boards=2, seed=1, workers=1)",
]
COMMANDS = [
    ["precompile"],
    ["solve", DEAL],
    ["deal", "1", "--north", "hcp > 15"],
    ["odds", "AKQ2.T98.765.432", "1NT P"],
    ["lead", "AKQ2.T98.765.432", "1NT P P P"],
    ["match", "sayc", "acol", "--boards", "8", "--play", "estimated", "--workers", "1"],
    ["audit", "standard", "--boards", "200", "--workers", "1"],
    ["dataset", "-o", "other.npz", "--boards", "2", "--workers", "1"],
]
PROGRAM = f"""
import contextlib, importlib, io, json, sys
import pybridgecore as pb
from pybridgecore import analysis, cli, lab

deal = {DEAL!r}
board = pb.Board(deal=deal, auction="1NT P P P")
played = pb.Board(deal=deal, auction="1NT P P P", played="HA")
lead = pb.View.of(board, "E")

def command(*arguments):
    sys.argv[1:] = arguments
    with contextlib.redirect_stderr(io.StringIO()) as said, contextlib.suppress(SystemExit):
        cli.main()
    raise pb.BridgeError(said.getvalue())

said = {{}}
for code in json.load(sys.stdin):
    try:
        eval(code)
    except pb.BridgeError as error:
        said[code] = str(error)
print(json.dumps(said))
"""


def ways_in():
    """The kernel modules that need numba, and that the rest of the library imports."""
    graph = grimp.build_graph("pybridgecore", include_external_packages=True, cache_dir=None)
    inside = graph.find_descendants("pybridgecore.kernels")
    needing = inside & graph.find_downstream_modules("numba")
    engine = "pybridgecore.bidding.jobs.compiled"
    inside |= {engine, "pybridgecore.precompiling"}
    used = {each for each in needing if graph.find_modules_that_directly_import(each) - inside}
    return sorted({engine, *used})


def test_whatever_needs_a_missing_numba_says_so(tmp_path):
    commands = [f"command(*{each!r})" for each in COMMANDS]
    check(NEEDING + commands, "ModuleNotFoundError", tmp_path)


def test_every_way_into_a_broken_numba_says_so(tmp_path):
    check([f"importlib.import_module({name!r})" for name in ways_in()], "AttributeError", tmp_path)


def check(codes, fault, tmp_path):
    for name in ("numba", "llvmlite"):
        (tmp_path / f"{name}.py").write_text(f"raise {fault}('the cause')")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        input=json.dumps(codes),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([os.environ["PYTHONPATH"], *sys.path])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    said = json.loads(done.stdout.splitlines()[-1])
    expected = f"needs numba, which failed to load ({fault}: the cause)"
    assert {code: said.get(code) for code in codes if expected not in said.get(code, "")} == {}
