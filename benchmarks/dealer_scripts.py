"""`dealer` scripts: speed beside that program, and agreement with it.

python -m benchmarks.dealer_scripts --scripts FOLDER [--dealer PATH] [--quick]

Each folder of scripts under FOLDER is reported apart. Every script first deals ten boards as it is.
For the timing, both programs get its condition, its own statistics and eight more averages, and
print no deals. Each has one thread, and a second or so. Our time includes parsing the script and
planning the dealing. It leaves out starting Python and loading the kernels, which is given apart.
"""

import argparse
import io
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from math import sqrt
from pathlib import Path
from statistics import NormalDist, median

import pybridgecore as pb
from benchmarks.random_scripts import SEATS, SUITS, random_expressions

MEASURES = [f"hcp({seat})" for seat in SEATS] + [
    "spades(north)",
    "clubs(west)",
    "losers(south)",
    "hascard(west, 2C)",
]
COMMENT = re.compile(r'("[^"]*")|/\*.*?\*/|(?:#|//)[^\n]*', re.DOTALL)
LIMIT = re.compile(r"\b(?:produce|generate)\s+\d+")
PREDEAL = re.compile(r"\bpredeal(?:\s+(?:north|east|south|west)(?:[\s,]+[SHDC][2-9TJQKA]*\b)+)+")
PRINT = re.compile(r'\bprint\w*\s*(?:\((?:"[^"]*"|[^()]|\([^()]*\))*\))?\s*,?')
# The rest of a script, from its last action on, holds only actions.
LAST_ACTION = re.compile(r".*\baction\b(.*)", re.DOTALL)
AVERAGE = re.compile(r"^(?:.*: )?(-?[\d.]+(?:e[-+]\d+)?)$", re.MULTILINE)


def child(command, script=""):
    """What a program prints, and its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode or done.stderr:
        raise SystemExit(f"{command[0]} failed: {done.stderr}")
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def bare(text):
    """The script without its comments or its limits."""
    return LIMIT.sub("", COMMENT.sub(lambda found: found[1] or " ", text))


def as_dealer_counts(text):
    """Its cccc gives a doubleton queen a quarter of a point more than the published count does."""
    queens = (rf"({suit}(\1) == 2 and hascard(\1, Q{suit[0].upper()}))" for suit in SUITS)
    return re.sub(r"cccc\s*\(\s*(\w+)\s*\)", rf"(cccc(\1) + 25 * ({' + '.join(queens)}))", text)


def for_timing(text):
    actions = LAST_ACTION.match(text)
    own = PRINT.sub("", actions[1]).strip().rstrip(",") if actions else ""
    more = ", ".join(f"average {measure}" for measure in MEASURES)
    return f"{text}\naction {more}{', ' + own if own else ''}\n"


def timed(script, count, seed):
    # A comment makes it a new text, so that it is parsed and planned afresh.
    start = time.process_time()
    report = pb.run_script(f"{as_dealer_counts(script)}\n# {seed}", count, seed=seed)
    return report, time.process_time() - start


def our_run(script, seconds):
    """A run of about so many seconds, whose size is found by shorter runs."""
    count, seed = 200, 1
    while (run := timed(script, count, seed))[1] < seconds / 2:
        count, seed = int(count * min(seconds / run[1], 20)), seed + 1
    return run


def peer_run(dealer, script, shuffles):
    out, spent = child([dealer, "-s", "1"], f"{script}generate {shuffles} produce {shuffles}\n")
    produced = int(re.search(r"Produced (\d+)", out)[1])
    return produced, [float(mean) for mean in AVERAGE.findall(out)], spent


def deviations(report, shuffles, produced, means):
    """How far the peer's acceptance and averages lie from ours, in standard errors."""
    chance, widen = report.produced / report.generated, 1 + produced / report.produced
    if chance < 1:
        yield (produced - shuffles * chance) / sqrt(shuffles * chance * (1 - chance) * widen)
    ours = [each for each in report.statistics if isinstance(each, pb.ScriptAverage)]
    # An average of fewer deals is too far from normal.
    for average, mean in zip(ours, means, strict=True) if produced >= 30 else ():
        if average.error:
            error = average.error * sqrt(report.produced / produced * widen)
            yield (mean - average.mean) / error
        elif mean != float(f"{average.mean:g}"):
            yield float("inf")


def predealing(deal):
    hands = (zip("SHDC", str(hand).split("."), strict=True) for hand in deal.hands)
    holdings = (", ".join(suit + ranks for suit, ranks in hand) for hand in hands)
    return "predeal " + " ".join(map(" ".join, zip(SEATS, holdings, strict=True)))


def accepted(dealer, text, count):
    """How many of our deals the peer accepts, when it is given all their cards."""
    # The two programs' random numbers differ.
    text = re.sub(r"\brnd\b", "0 * rnd", text)
    script = PREDEAL.sub("", text) + "\ngenerate 1 action average 1\n"
    deals = pb.deals(count, script=as_dealer_counts(text) + "\n", seed=1)
    return sum("Produced 1 " in child([dealer], script + predealing(deal))[0] for deal in deals)


def compare(dealer, folder, files, seconds, count):
    print(f"{folder}: deals accepted a CPU-second by dealer and by us, and the worst deviation")
    ratios, spread, agreed = [], [], 0
    for file in files:
        text = bare(file.read_text())
        script = for_timing(text)
        pb.run_script(file, 10, seed=1, file=io.StringIO())
        report, spent = our_run(script, seconds)
        shuffles = int(seconds * 1_000_000)
        produced, means, peer_spent = peer_run(dealer, script, shuffles)
        # Few of the peer's shuffles may pass, so its rate is taken from the better-known chance.
        peer = shuffles * report.produced / report.generated / peer_spent
        apart = [*deviations(report, shuffles, produced, means)]
        ratios.append((ours := report.produced / spent) / peer)
        spread, agreed = spread + apart, agreed + accepted(dealer, text, count)
        worst = max(map(abs, apart), default=0)
        print(f"  {file.name:32}{peer:11,.0f}{ours:11,.0f}{ours / peer:9.1f}x{worst:6.1f}")
    limit = NormalDist().inv_cdf(1 - 0.0005 / len(spread))
    print(f"  {len(files)} scripts: median {median(ratios):.1f}x, least {min(ratios):.1f}x")
    print(f"  dealer accepts {agreed} of our {count * len(files)} deals")
    print(
        f"  {len(spread)} figures differ by {sqrt(sum(z * z for z in spread) / len(spread)):.2f}"
        f" standard errors (root mean square), at worst {max(map(abs, spread)):.1f}"
    )
    return min(ratios) > 1 and agreed == count * len(files) and max(map(abs, spread)) < limit


def fuzz(dealer, scripts):
    """Random expressions, and every suit's cccc and quality, on deals that both are given."""
    wild = "hcp(north) >= 0 and shape(north, any 7xxx + any 8xxx + any 9xxx + any 0xxx)"
    deals = pb.deals(scripts // 2, seed=1) + pb.deals(scripts // 2, seed=1, script=wild)
    evaluators = [f"quality({seat}, {suit})" for seat in SEATS for suit in SUITS]
    evaluators += [f"cccc({seat})" for seat in SEATS]
    total = wrong = 0
    for seed, deal in enumerate(deals):
        names, expressions = random_expressions(seed, 20, deal)
        texts = [*(text for text, _ in expressions), *evaluators]
        items = ", ".join(f"{text}, \\n" for text in texts)
        script = f"{predealing(deal)}\n{names}\nproduce 1 action printes({items})\n"
        pb.run_script(as_dealer_counts(script), seed=1, file=(ours := io.StringIO()))
        theirs = child([dealer, "-v"], script)[0].split()
        for text, one, other in zip(texts, ours.getvalue().split(), theirs, strict=True):
            total, wrong = total + 1, wrong + (one != other)
            if one != other and wrong <= 10:
                print(f"  {text} is {one} here and {other} there, in {deal}")
    print(f"Of {total:,} expressions on {len(deals)} deals, {wrong} differ from dealer's")
    return not wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scripts", type=Path, default=os.environ.get("PYBRIDGECORE_SCRIPTS"))
    parser.add_argument(
        "--dealer", default=shutil.which("dealer") or shutil.which("/usr/games/dealer")
    )
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if options.dealer is None:
        print("Skipped: install Debian's dealer, or name it with --dealer")
        return
    sound = fuzz(options.dealer, 40 if options.quick else 400)
    start = [sys.executable, "-c", "import pybridgecore as pb; pb.deals(1, script='produce 1')"]
    print(f"Our start-up takes {child(start)[1]:.1f} CPU-seconds, once a process")
    found = options.scripts.rglob("*") if options.scripts else ()
    files = sorted(file for file in found if file.suffix == ".dlr" or file.stem == "Descr")
    seconds, count = (0.5, 3) if options.quick else (1.5, 20)
    for folder in sorted({file.parent for file in files}):
        own = [file for file in files if file.parent == folder]
        sound &= compare(options.dealer, folder.name, own, seconds, count)
    if not sound:
        raise SystemExit("dealer disagrees with us, or is the faster on a script")


if __name__ == "__main__":
    main()
