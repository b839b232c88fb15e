"""What a server waits for, and how its memory grows.

python -m benchmarks.serving [--checkout FOLDER] [--only cold systems ...] [--quick]

Each measure has a new process. `cold`, `start` and `generic` compile in a temporary copy.
With --checkout, another checkout is measured too. It takes about a quarter of an hour for each.
"""

import compileall
import gc
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from argparse import SUPPRESS
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pybridgecore as pb
from benchmarks.options import OUR_SOURCE, SHIPPED, ask, checkout, parser_for, uncompiled
from pybridgecore import analysis, lab

LARGEST = "two-over-one"
STRAY = 1 / 7
HAND = "AKQ2.T98.765.432"

# What the new processes do


def view(seed, seat):
    """The opening leader's, or else declarer's after the lead."""
    deal = pb.Deal.random(seed=seed)
    lead = [] if seat == "E" else [next(iter(deal["E"]))]
    return pb.View.of(pb.Board(deal=deal, auction="1NT P 3NT P P P", played=lead), seat)


def first_card(level, seed, seat):
    assert pb.suggest_card(view(seed, seat), level=level).estimates


def build():
    """A checkout that cannot precompile builds by use."""
    if hasattr(pb, "precompile"):
        pb.precompile()
    else:
        first_card("master", 1, "N")


def session():
    """How many functions numba compiles while every feature that has a kernel is used."""
    from numba.core import event

    with event.install_recorder("numba:compile") as compiled:
        for level in ("expert", "master"):
            table = pb.Table(level=level, seed=1, scoring="imps", boards=1, samples=4)
            table.play_match()
            assert not table.failures
        (board,) = table.boards
        pb.review(board, seats="S")
        analysis.review_play(board)
        analysis.par(analysis.trick_table(board.deal), dealer="N", vulnerable="None")
        pb.plan(view(1, "N"))
        pb.rank_leads(view(1, "E"), samples=4, seed=1)
        claim(board)
        pb.bid_deals(pb.deals(20, north="hcp >= 15", fitting="1NT", seed=1))
        pb.deals(20, where="north.hcp + south.hcp >= 25", seed=1)
        pb.run_script("produce 20 cccc(north) > 1200 action average hcp(south)", seed=1)
        pb.System.load().check()
        for play in ("cards", "double-dummy", "estimated"):
            lab.match("sayc", "standard", boards=8, play=play, seed=1, workers=1)
        lab.audit("standard", boards=200, seed=1, workers=1)
    return len(compiled.buffer) // 2


def claim(board):
    table = pb.Table(humans="NESW", scoring="imps", boards=[board.up_to(cards=48)], start="record")
    try:
        table.claim()
    except pb.StateError:
        table.concede()


def solving(count):
    """The seconds for each deal's table."""
    analysis.trick_table("N:A... K... Q... J...")
    times = []
    for seed in range(1, count + 1):
        start = time.process_time()
        analysis.trick_table(pb.Deal.random(seed=seed))
        times.append(time.process_time() - start)
    return times


def ready(system):
    start = time.process_time()
    pb.suggest_call(HAND, system=system)
    return time.process_time() - start


def positions(system, count):
    """Auctions in which one call in seven is random."""
    found, seed = {}, 0
    while len(found) < count:
        deal, auction, rng = pb.Deal.random(seed=seed), pb.Auction(), random.Random(seed)
        while not auction.is_over:
            found[str(auction)] = None
            own = pb.suggest_call(deal[auction.seat_of(len(auction.calls))], auction, system=system)
            stray = rng.choice(auction.legal_calls[:8])
            auction = auction.after(stray if rng.random() < STRAY else own.call)
        seed += 1
    return list(found)[:count]


def box(auction, system):
    return [each.to_dict() for each in pb.explain_choices(auction, system=system)]


def boxes(system, file, started):
    """The seconds for each box, and how many of them went on collecting garbage."""
    system, pauses, times = pb.System.load(system), [], []
    if started:
        start_up(system)
    gc.callbacks.append(lambda *_: pauses.append(time.process_time()))
    for auction in json.loads(Path(file).read_bytes()):
        pauses.clear()
        start = time.process_time()
        box(auction, system)
        times.append((time.process_time() - start, sum(pauses[1::2]) - sum(pauses[::2])))
    return times


def start_up(system):
    """As the manual advises. These are not the deals that are then timed."""
    for seed in range(-300, 0):
        auction = pb.bid_deal(pb.Deal.random(seed=seed), system=system)
        pb.explain(auction, system=system)[0].to_dict()
    gc.freeze()


# One round of each of these is run for each seed.


def auctions(seed):
    pb.bid_deal(pb.Deal.random(seed=seed), system="sayc")


def bidding_boxes(seed):
    calls = pb.bid_deal(pb.Deal.random(seed=seed), system=LARGEST).calls
    box(pb.Auction(calls[: seed % len(calls)]), LARGEST)


def tables(seed):
    table = pb.Table(level="expert", samples=8, seed=seed)
    table.advance()
    for each in pb.Table.from_dict(table.to_dict(systems={})).review():
        each.to_dict()


def new_systems(seed):
    system = pb.System.load(LARGEST).with_params(game=24 + seed / 100)
    deals = [pb.Deal.random(seed=each) for each in range(300)]
    box("1NT P", system)
    if hasattr(pb, "bid_deals"):
        pb.bid_deals(deals, system=system)


def peaks(work, count):
    """The most memory so far, in MB, after each third of the work."""
    found = []
    for seed in range(count):
        globals()[work](seed)
        if (seed + 1) % (count // 3) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            found.append(round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6))
    return found


# The measures


def child(source, function, *arguments, **variables):
    call = json.dumps([function.__name__, *arguments])
    return ask(source, __spec__.name, "--child", call, **variables)


def timed(source, function, *arguments):
    """The whole process, and any that it starts: seconds by the clock, and CPU seconds."""
    before = os.times()
    child(source, function, *arguments)
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def shown(seconds):
    return f"{seconds[0]:.1f} s, {seconds[1]:.1f} of CPU"


def cold(built, scale):
    """The best of several, since the load varies."""
    times = []
    for _ in range(max(5 // scale, 1)):
        with uncompiled(built) as source:
            times.append(timed(source, first_card, "expert", 1, "E"))
    yield f"Expert's first card, with nothing compiled: {shown(min(times))}"


def start(built, _):
    with uncompiled(built) as source:
        yield f"Compiling beforehand: {shown(timed(source, build))}"
        cards = [
            timed(source, first_card, "master", seed, seat) for seed in (1, 2, 3) for seat in "EN"
        ]
        yield f"Then Master's first card, the worst of six (target 3 s): {shown(max(cards))}"
        if (source / "pybridgecore" / "precompiling.py").exists():
            yield f"Then compiled by using every feature (target 0): {child(source, session)}"


def generic(built, scale):
    """The builds take turns, and each deal counts at its best, since the load varies."""
    from pybridgecore.kernels import processors

    own, *others = builds = processors.runnable()
    with ExitStack() as stack:
        sources = {build: stack.enter_context(uncompiled(built)) for build in builds}
        turns = {build: [] for build in builds}
        for _ in range(max(5 // scale, 1)):
            for build in builds:
                turns[build].append(child(sources[build], solving, 12, **build.variables))
    best = {build: sum(map(min, zip(*turns[build], strict=True))) for build in builds}
    for build in others:
        yield f"The solver's time when built for {build.name}: {best[build] / best[own]:.2f}"


def systems(source, _):
    for name in SHIPPED:
        seconds = statistics.median(child(source, ready, name) for _ in range(3))
        yield f"Loading {name} and making a call (target 0.3 s): {seconds:.2f} s"


def explained(source, scale):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "positions.json")
        file.write_text(json.dumps(child(source, positions, LARGEST, 400 // scale)))
        for started, when in ((False, "a new process"), (True, "the manual's start-up")):
            times = child(source, boxes, LARGEST, str(file), started)
            yield (
                f"A bidding box after {when} (target 0.1 s):"
                f" mean {statistics.mean(whole for whole, _ in times):.3f} s,"
                f" worst {max(times)[0]:.3f} s,"
                f" or {max(whole - pause for whole, pause in times):.3f} s less the collector's"
            )


def memory(source, scale):
    counts = {auctions: 30_000, new_systems: 96, bidding_boxes: 12_000, tables: 2400}

    def measure(work):
        count = max(counts[work] // scale // 3, 1) * 3
        sizes = ", ".join(map(str, child(source, peaks, work.__name__, count)))
        return f"Peak MB after each third of {count:,} {work.__name__}: {sizes}"

    # Compiling takes memory too, so it is done first.
    child(source, peaks, tables.__name__, 3), child(source, peaks, new_systems.__name__, 3)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(measure, counts)


MEASURES = {each.__name__: each for each in (cold, start, generic, systems, explained, memory)}


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--checkout", type=checkout, metavar="FOLDER", help="measure this one too")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--child", type=json.loads, help=SUPPRESS)
    options = parser.parse_args()
    if options.child:
        name, *arguments = options.child
        print(json.dumps(globals()[name](*arguments)))
        return
    sources = {"": OUR_SOURCE} | ({"  Theirs. ": options.checkout} if options.checkout else {})
    for source in sources.values():
        # As installing does.
        compileall.compile_dir(source, quiet=1)
    for name in options.only:
        for whose, source in sources.items():
            for line in MEASURES[name](source, 20 if options.quick else 1):
                print(whose + line, flush=True)


if __name__ == "__main__":
    main()
