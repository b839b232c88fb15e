"""Master defenders who signal and read, against Master defenders who do neither.

python -m benchmarks.signals [--boards N] [--samples N] [--workers N] [--cache FILE] [--quick]

Each pair defends the same random boards with the same seeds, against a declarer who reads no
signal. In "deserted", one defender signals and reads while the other, unannounced, does neither.
"Taken" is the tricks that the defence took. "Kept" is those that it did not give away, double
dummy: it leaves out declarer's errors, and so has the narrower interval.

A choice is free among equal cards if both a true and a false signal are among them. It is free
double dummy if on the real deal neither would cost a trick, which the defender cannot always know.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import attrs

import pybridgecore as pb
from pybridgecore import analysis
from pybridgecore.game.deal_state import DealState
from pybridgecore.kernels.bits import holding, rank_of, suit_of
from pybridgecore.kernels.evidence import signals
from pybridgecore.players import view_of
from pybridgecore.players.cards.signals import giving
from pybridgecore.players.position.situation import Situation

PAIRS = ("signalling", "deserted")
TARGET = 0.95


@cache
def systems(name):
    return (pb.System.load("standard").with_conventions({"carding": name}),) * 2


def bid_board(seed, number):
    board = pb.Board.numbered(number, pb.Deal.random(seed=seed * 1_000_000 + number))
    auction = pb.bid_deal(board.deal, dealer=board.dealer, vulnerable=board.vulnerable)
    return attrs.evolve(board, auction=auction)


def defend(options, job):
    """One pair's defence of one board, as plain data; a passed-out board has no tricks."""
    number, pair = job
    board, row = bid_board(options["seed"], number), {"number": number, "pair": pair}
    if board.contract is None:
        return row
    start, leader = time.process_time(), board.contract.leader
    declarer = pb.computer(options["declarer"], seed=number).card_player
    master = pb.computer("master", seed=number, samples=options["samples"], threads=1).card_player
    both = [leader, leader.partner]
    signallers = {"signalling": both, "deserted": [both[number % 2]], "silent": []}[pair]
    state, views = DealState.of(board), []
    while (seat := state.chooser) is not None:
        views.append(view_of(state, seat, systems("standard" if seat in signallers else "none")))
        state = state.after((master if seat in both else declarer).suggest(views[-1]).card)
    played = attrs.evolve(board, played=state.played)
    reviewed = [
        (view, card)
        for view, card in zip(views, analysis.review_play(played), strict=True)
        if view.seat in both
    ]
    return row | {
        "taken": 13 - played.declarer_tricks,
        "kept": -sum(card.given_away for _, card in reviewed),
        "choices": Counter(kind for each in reviewed for kind in free_choices(*each)),
        "seconds": time.process_time() - start,
    }


def free_choices(view, reviewed):
    """Each sense in which the card was a free choice, and whether it told the truth."""
    situation, card = Situation(view), reviewed.card.index
    suit, topic = suit_of(card), situation.topic(suit_of(card))
    telling = signals.telling_ranks(situation.public, topic, suit)
    true = giving.truthful(situation, suit)
    equal = next(run for run in situation.runs() if card in run)
    for sense, cards in ("among equals", equal), ("double dummy", [c.index for c in reviewed.best]):
        free = holding(sum(1 << each for each in cards), suit) & telling
        if free >> rank_of(card) & 1 and free & true and free & ~true:
            kind = f"{'leads' if topic >= signals.OPENING_LEAD else 'high or low'}, {sense}"
            yield kind
            if true >> rank_of(card) & 1:
                yield f"{kind}: true"


def results(options, jobs, workers, path):
    """Every job's row, from the cache where it has one made with the same options."""
    lines = path.read_text().split("\n")[:-1] if path and path.exists() else []
    rows = [row for row in map(json.loads, lines) if row["options"] == options]
    done = {(row["number"], row["pair"]): row for row in rows}
    with ProcessPoolExecutor(workers) as pool:
        for row in pool.map(partial(defend, options), [job for job in jobs if job not in done]):
            done[row["number"], row["pair"]] = row
            if path:
                with path.open("a") as file:
                    file.write(json.dumps(row | {"options": options}) + "\n")
    return {job: done[job] for job in jobs if "taken" in done[job]}


def report(rows, pairs):
    numbers = sorted({number for number, _ in rows})
    seconds = statistics.fmean(row["seconds"] for row in rows.values())
    print(f"{len(numbers):,} boards, {seconds:.2f} CPU-s a play")
    print("tricks a deal more than defenders who neither signal nor read, with 95% intervals")
    for pair in pairs:
        figures = ""
        for measure in "taken", "kept":
            gaps = [rows[n, pair][measure] - rows[n, "silent"][measure] for n in numbers]
            margin = 1.96 * statistics.stdev(gaps) / len(gaps) ** 0.5
            figures += f"   {measure} {statistics.fmean(gaps):+.3f} ± {margin:.3f}"
        print(f"  {pair:12}{figures}")
    choices = sum((Counter(row["choices"]) for row in rows.values()), Counter())
    print(f"free choices that carry the true signal (target at least {TARGET:.0%} among equals)")
    for kind in sorted(kind for kind in choices if ":" not in kind):
        print(f"  {kind:28}{choices[f'{kind}: true'] / choices[kind]:7.1%} of {choices[kind]:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--boards", type=int, default=2000)
    parser.add_argument("--pairs", nargs="+", choices=PAIRS, default=list(PAIRS))
    parser.add_argument("--samples", type=int, default=8, help="Master's effort; its own is 36")
    parser.add_argument("--declarer", choices=("standard", "expert"), default="standard")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--cache", type=Path, help="keeps results; delete it when the code changes")
    parser.add_argument("--quick", action="store_true")
    args = parser.parse_args()
    options = {name: getattr(args, name) for name in ("seed", "samples", "declarer")}
    numbers = range(1, (4 if args.quick else args.boards) + 1)
    jobs = [(number, pair) for number in numbers for pair in ("silent", *args.pairs)]
    print(f"Master with {args.samples} samples, against {args.declarer.title()} as declarer")
    report(results(options, jobs, args.workers, args.cache), args.pairs)


if __name__ == "__main__":
    main()
