"""Every check, each in an environment of its own making. ``nox`` alone runs what CI runs."""

import os
import platform
import shutil
import subprocess
import tempfile
from itertools import chain
from pathlib import Path

import nox
from packaging.specifiers import SpecifierSet
from packaging.version import Version

nox.needs_version = ">=2025.2.9"
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
BENCHMARKS = (
    "import_time",
    "serving",
    "solver",
    "solver_exactness {data}",
    "bidding_strength {data}/solved-deals.csv",
    "bidding_match {data}/solved-deals.csv --system sayc --card BBA-Sayc --if-installed",
    "bidding_match {data}/solved-deals.csv --system standard --if-installed",
    "bidding_match {data}/solved-deals.csv --system acol --card Acol --if-installed",
    *(
        f"bidding_match {{data}}/solved-deals.csv --system two-over-one --card GIB-BBO {seating}"
        for seating in ("--if-installed", "--partner --if-installed")
    ),
    "bidding_match {data}/solved-deals.csv --level master --boards 4000 --if-installed",
    "judgement {data}/solved-deals.csv --system sayc --expert",
    "judgement {data}/solved-deals.csv --system standard",
    "judgement {data}/solved-deals.csv --system two-over-one",
    "judgement {data}/solved-deals.csv --system acol",
    "partscores",
    "call_speed",
    "conventions",
    *(f"bidding_truth --system {name}" for name in ("standard", "sayc", "two-over-one", "acol")),
    "bidding_truth --system examples/precision.toml --deals 5000",
    "bidding_truth --system examples/multi.toml --deals 5000",
    "real_auctions {data}/records",
    "bidding_speed",
    "bidding_fuzz",
    "trick_estimates {data}/solved-deals.csv",
    "card_speed",
    "card_pieces",
    "blunders",
    "level_matches",
    "signals",
    "review",
    "tricks_given_away {data}/records/bridgecomposer-robot-match.pbn",
    "formats {data}/records",
    "dealing",
    "dealer_scripts",
    "experiments",
    "intervals",
    "laboratory",
    "match_speed {data}/solved-deals.csv",
    "estimated_play {data}/solved-deals.csv",
    "network_peer --if-installed",
    "environment",
)


def install(session, *groups):
    session.install(
        "-q", "-e", ".[plot,dask,env]", *nox.project.dependency_groups(PROJECT, *groups)
    )


def run_tests(session, marks="not slow"):
    session.run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", "-m", marks, *session.posargs)


@nox.session
def check(session):
    """Lint, types, import layers, tests, doctests and the manual."""
    install(session, "lint", "test", "referees", "docs")
    # The tests start many processes, which might otherwise each compile the source.
    session.run("python", "-m", "compileall", "-q", "src")
    # The kernels compile on a core that these checks leave idle, and not in every test worker.
    python = shutil.which("python", path=session.bin)
    with subprocess.Popen([python, "-m", "pybridgecore", "precompile"]) as precompiling:
        session.run("ruff", "check", ".")
        session.run("ruff", "format", "--check", ".")
        session.run("mypy")
        session.run("mypy", "tests/typing/user_program.py", "examples/web_table/app.py")
        session.run("lint-imports")
        session.run("sphinx-build", "-q", "-W", "--keep-going", "docs", "build/docs")
    if precompiling.returncode:
        session.error("the kernels did not compile")
    run_tests(session)


@nox.session(default=False)
def slow(session):
    """What takes too long for CI."""
    install(session, "test")
    run_tests(session, "slow")


def oldest_system_python():
    """The version and path of the oldest installed Python that we support, or None."""
    names = ["python3", *(f"python{version}" for version in nox.project.python_versions(PROJECT))]
    folders = [*os.get_exec_path(), *os.defpath.split(os.pathsep)]
    found = []
    for path in {shutil.which(name, path=folder) for name in names for folder in folders} - {None}:
        ask = [path, "-c", "import platform; print(platform.python_version())"]
        answer = subprocess.run(ask, capture_output=True, text=True).stdout.strip()
        if answer and answer in SpecifierSet(PROJECT["project"]["requires-python"]):
            found.append((Version(answer), path))
    return min(found, default=None)


@nox.session
def system_python(session):
    """The format tests on the oldest Python here, since patch releases differ in their ``re``."""
    version, python = oldest_system_python() or (None, None)
    if version is None or version >= Version(platform.python_version()):
        session.skip("no supported Python here is older than the one that runs the other tests")
    # A system's Python may lack venv and pip, so ours installs for it, into a plain folder.
    folder = Path(session.create_tmp(), str(version)).resolve()
    light = [need for need in PROJECT["project"]["dependencies"] if "numba" not in need]
    pip = ("python", "-m", "pip", "--python", python, "install", "-q", "--upgrade")
    session.run(*pip, "--target", str(folder), "pytest", "hypothesis", *light)
    paths = {"PYTHONPATH": os.pathsep.join([str(Path("src").resolve()), str(folder)])}
    tests = ("-m", "pytest", "-q", "tests/formats", "tests/test_files.py")
    session.run(python, "-S", *tests, env=paths, external=True)


@nox.session(python=["3.11", "3.12", "3.13"], default=False)
def pythons(session):
    """The tests on each supported Python."""
    install(session, "test", "referees")
    run_tests(session)


@nox.session(python="3.11", default=False)
def lowest(session):
    """The tests with every dependency at the lowest version that we declare."""
    project = PROJECT["project"]
    declared = chain(project["dependencies"], *project["optional-dependencies"].values())
    session.install("-q", *(requirement.replace(">=", "==", 1) for requirement in declared))
    install(session, "test")
    run_tests(session)


def built(session, root, kind):
    """The path of a wheel or an sdist, newly built in the current folder."""
    session.run("python", "-m", "pip", "install", "-q", "--target", "tools", "build")
    build = ("python", "-m", "build", f"--{kind}", "--outdir", "dist", str(root))
    session.run(*build, env={"PYTHONPATH": "tools"}, silent=True)
    return str(next(Path("dist").iterdir()))


@nox.session(default=False, reuse_venv=False)
@nox.parametrize("kind", ["wheel", "sdist", "git"])
def packages(session, kind):
    """Install one form of the package into an empty environment, and use it from elsewhere."""
    root = Path.cwd()
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.install(
            "-q", f"git+{root.as_uri()}" if kind == "git" else built(session, root, kind)
        )
        session.run("pybridgecore", "precompile", silent=True)
        session.run("pybridgecore", "watch", "--level", "expert", "--seed", "1", silent=True)
        session.run("pybridgecore", "explain", "--system", "sayc", "1S P 2NT", silent=True)
        session.run("pybridgecore", "solve", "N:AQ.2.. 43.3.. 52.A.. K6.4..", silent=True)


@nox.session(default=False, reuse_venv=False)
def web_table(session):
    """Play the web example in Chromium, with the wheel installed, away from the checkout."""
    root = Path.cwd()
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.install("-q", built(session, root, "wheel"), "flask>=3.1", "playwright", "pytest")
        shutil.copytree(root / "examples" / "web_table", "web_table")
        test = shutil.copy(root / "tests" / "browser" / "play_a_deal.py", ".")
        elsewhere = {"PYTHONPATH": None, "SCREENSHOTS": str(root / "build" / "web_table")}
        session.run("pytest", "-q", test, env=elsewhere)


@nox.session(default=False)
def benchmarks(session):
    """Repeat the published figures. This takes hours, or minutes with ``-- --quick``."""
    install(session, "referees")
    data = os.environ.get("PYBRIDGECORE_TEST_DATA")
    for script, *arguments in map(str.split, BENCHMARKS):
        if data is None and any("{data}" in argument for argument in arguments):
            session.warn(f"Skipping {script}: set PYBRIDGECORE_TEST_DATA to the public records")
            continue
        given = (argument.format(data=data) for argument in arguments)
        session.run("python", "-m", f"benchmarks.{script}", *given, *session.posargs)
