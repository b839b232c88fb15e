"""A match in figures: its score, where the IMPs went, and how it differs from another run."""

import math
from collections import Counter, defaultdict

from pybridgecore.lab.results.tallies import tally
from pybridgecore.scoring import imps

from .earlier import first_changes
from .kinds import kind_of

GROUPINGS = {
    "position": lambda departure: departure.position,
    "rule": lambda departure: f"{departure.rule} ({departure.position})",
    "family": lambda departure: departure.rule.partition(".")[0],
    "auction": lambda departure: f"{departure.auction or '-'}: {departure.calls}",
}


def mean(values):
    figures = tally(values)
    return f"{figures.gain_per_board:+.3f} (standard error {figures.standard_error:.3f})"


def print_score(match, results):
    count = len(results)
    print(f"{' against '.join(match.names)}, {count:,} boards")
    print(f"IMPs a board: {mean([result.imps for result in results])}")
    absurd = Counter(
        room.we_declare for result in results for room in result.rooms if room.is_absurd
    )
    ours, theirs = (1000 * absurd[we_declare] / count for we_declare in (True, False))
    print(
        f"Absurd contracts in 1,000 deals, counting both rooms: ours {ours:.1f} "
        f"({absurd[True]} in all, {ours / 2:.1f} in 1,000 auctions), theirs {theirs:.1f}"
    )


def print_kinds(results, boards):
    entries = [(kind_of(result), result.imps, "") for result in results]
    _print_groups("By kind of board", entries, boards, None)


def print_departures(found, grouping, boards, most):
    label = GROUPINGS[grouping]
    entries = [
        (label(each), each.imps, each.rule if grouping == "auction" else each.calls)
        for each in found
    ]
    title = f"By {grouping} of our first different call; each room against their own auction"
    _print_groups(title, entries, boards, most)


def print_comparison(pairs, title, most):
    changes = [now.imps - before.imps for now, before in pairs]
    print(f"\nBeside the saved run of {title}, on {len(pairs):,} shared boards")
    print(f"Then: {mean([before.imps for _, before in pairs])}")
    better, worse = sum(each > 0 for each in changes), sum(each < 0 for each in changes)
    print(f"Paired difference: {mean(changes)}; {better} boards better, {worse} worse")
    entries = [
        (room.rule(index), imps(room.score - old.score), f"was {old.rule(index)}")
        for pair in pairs
        for room, old, index in first_changes(*pair)
    ]
    heading = "By the rule of the first changed call; each room against its earlier self"
    _print_groups(heading, entries, len(pairs), most, best_too=True)


def _print_groups(title, entries, boards, most, *, best_too=False):
    """Total (label, IMPs, note) entries by label, worst first."""
    swings, notes = defaultdict(list), defaultdict(Counter)
    for label, swing, note in entries:
        swings[label].append(swing)
        notes[label][note] += 1
    order = sorted(swings, key=lambda label: sum(swings[label]))
    if most is not None:
        order = order[:most] + (order[most:][-most:] if best_too else [])
    if order:
        print(f"\n{title}\n  times    net  error   lost  a board")
    for label in order:
        values = swings[label]
        net, lost = sum(values), sum(value for value in values if value < 0)
        error = math.sqrt(max(0, sum(value**2 for value in values) - net**2 / boards))
        common = ", ".join(f"{note} x{n}" for note, n in notes[label].most_common(3) if note)
        figures = f"{len(values):7}{net:+7}{error:7.0f}{lost:7}{net / boards:+9.3f}"
        print(f"{figures}  {label}{f'  [{common}]' if common else ''}")
