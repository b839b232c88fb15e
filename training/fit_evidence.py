"""Fit how people choose their cards, and install the numbers as kernels/evidence/weights.npz.

python -m training.fit_evidence --dds-list FILE --championship FOLDER [--seed S]

benchmarks/real_play.py describes the records. The network is fitted to make the cards played as
likely as it can, on all but the held-back boards. Then, with the network fixed, comes how often a
person who signals keeps to the signal. benchmarks/card_reading.py tests the result on the rest.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

import pybridgecore as pb
from benchmarks import real_play
from pybridgecore.kernels.bits import rank_of, suit_of
from pybridgecore.kernels.evidence import features, signals
from pybridgecore.kernels.evidence.compiled import weigh_layouts
from pybridgecore.kernels.evidence.features import KINDS, VALUES
from pybridgecore.kernels.evidence.likelihood import AVERAGE, STANDARD, STYLES, UPSIDE_DOWN
from pybridgecore.kernels.evidence.past import Past, noted
from pybridgecore.kernels.policy import sight
from pybridgecore.players.position.seen import Seen

WEIGHTS = Path(features.__file__).with_name("weights.npz")
KIND_NAMES = (
    *(
        f"{who} {does}"
        for who in ("defender", "declarer")
        for does in ("leads", "follows", "shows out")
    ),
    "opening lead",
)
UNITS, EPOCHS, BATCH = 32, 12, 512
RATE, DROPOUT = 0.01, 0.15
# How fast weights shrink: those that all kinds of choice share, and each kind's own.
SHARED_DECAY, OWN_DECAY = 0.1, 0.7
FIRST_FIDELITY, FIDELITIES = 0.3, (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


class Choices(NamedTuple):
    """Choices of a card, with a row for each card that was legal."""

    values: np.ndarray
    kinds: np.ndarray
    played: np.ndarray
    starts: np.ndarray
    """The first row of each choice, and the end of the last."""

    def some(self, which):
        sizes = np.diff(self.starts)[which]
        starts = np.concatenate([[0], sizes.cumsum()])
        rows = np.repeat(self.starts[which] - starts[:-1], sizes) + np.arange(starts[-1])
        return Choices(*(column[rows] for column in self[:-1]), starts)


def record_of(board):
    """The table before the lead, with the calls read as natural; the hands; and the cards."""
    opening = Seen(pb.View.of(board, "N", system="sayc")).opening
    return opening, [hand.bits for hand in board.deal.hands], [c.index for c in board.played]


def choices_in(records):
    rows, starts = [], [0]
    for public, hands, played in records:
        past = Past()
        for card in played:
            hand, opening = hands[public.turn] & public.unplayed, sight.is_opening_lead(public)
            exposed = 0 if opening else hands[sight.exposed_seat(public)] & public.unplayed
            legal = sight.legal_cards(public, hand)
            # An opening lead says little without the auction that it followed.
            if legal.bit_count() > 1 and (public.marks or not opening):
                kind, suit = features.kind_of(public, card), None
                for each in (each for each in range(legal.bit_length()) if legal >> each & 1):
                    if suit != suit_of(each):
                        suit = suit_of(each)
                        seen = features.suit_seen(public, hand, exposed, suit)
                        shared = features.suit_features(public, past, seen)
                    own = features.card_features(public, seen, rank_of(each))
                    rows.append(bytes((*shared, *own, kind, each == card)))
                starts.append(len(rows))
            past, public = noted(past, public, card), sight.after(public, card)
    table = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    return Choices(table[:, :-2], *table[:, -2:].T, np.array(starts))


def forward(choices, inputs, outputs, kept=1):
    """Each card's chance, with what the gradient needs."""
    rows, width = choices.values.shape
    columns = (choices.kinds[:, None].astype(np.int32) * width + np.arange(width)) * VALUES
    present = sparse.csr_array(
        (
            np.ones(rows * width, np.float32),
            (columns + choices.values).ravel(),
            np.arange(rows + 1) * width,
        ),
        shape=(rows, KINDS * width * VALUES),
    )
    units = np.maximum(present @ inputs.reshape(-1, UNITS), 0) * kept
    scores = (units * outputs[choices.kinds]).sum(axis=1)
    odds = np.exp(scores.astype(np.float64))
    totals = np.add.reduceat(odds, choices.starts[:-1])
    return odds / np.repeat(totals, np.diff(choices.starts)), present, units


def fit_network(choices, seed):
    """Adam with weight decay. Each kind of choice has its own weights on top of shared ones."""
    chance, size = np.random.default_rng(seed), len(choices.starts) - 1
    shape = (choices.values.shape[1], VALUES, UNITS)
    shared = chance.normal(0, 0.05, shape).astype(np.float32)
    outputs = np.tile(chance.normal(0, 0.3, UNITS), (KINDS, 1)).astype(np.float32)
    own = np.zeros((KINDS, *shape), np.float32)
    weights, decays = (shared, own, outputs), (SHARED_DECAY, OWN_DECAY, SHARED_DECAY)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in weights]
    batches = [
        which
        for _ in range(EPOCHS)
        for which in np.array_split(chance.permutation(size), max(1, size // BATCH))
    ]
    for step, which in enumerate(batches, start=1):
        batch = choices.some(which)
        # The cards of one choice lose the same units, or they would be compared unfairly.
        kept = (chance.random((len(which), UNITS)) > DROPOUT) / np.float32(1 - DROPOUT)
        kept = np.repeat(kept, np.diff(batch.starts), axis=0)
        chances, present, units = forward(batch, shared + own, outputs, kept)
        errors = ((chances - batch.played) / len(which)).astype(np.float32)
        by_unit = errors[:, None] * outputs[batch.kinds] * kept * (units > 0)
        by_input = (present.T @ by_unit).reshape(own.shape)
        by_kind = (batch.kinds == np.arange(KINDS)[:, None]) * errors
        slopes = by_input.sum(axis=0), by_input, by_kind @ units
        rate = RATE * min(step / 100, 1) * (1 - step / len(batches))
        for weight, slope, (mean, square), decay in zip(
            weights, slopes, moments, decays, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-4) + decay * weight)
    # Half precision is what is stored.
    return tuple(each.astype(np.float16).astype(np.float32) for each in (shared + own, outputs))


def report(name, choices, network):
    """Minus the logarithm of the chance given to the card played, beside that of a blind guess."""
    chances = forward(choices, *network)[0]
    losses, blind = -np.log(chances[choices.played == 1]), np.log(np.diff(choices.starts))
    kinds = choices.kinds[choices.starts[:-1]]
    print(f"{name:22}{'choices':>8}{'blind':>8}{'fitted':>8}")
    for label, which in (*((n, kinds == k) for k, n in enumerate(KIND_NAMES)), ("all", kinds >= 0)):
        print(f"  {label:20}{which.sum():8,}{blind[which].mean():8.3f}{losses[which].mean():8.3f}")


def log_likelihood(record, network, beliefs, fidelity):
    """Of the defenders' cards, given each seat's chance of each style."""
    opening, hands, played = record
    fields, cards, layouts = (np.array(each, np.int64) for each in (opening, played, [hands]))
    table, found = np.tile(fidelity, (4, STYLES, 1)), np.empty(1)
    weigh_layouts(fields, cards, opening.declarer, layouts, *network, beliefs, table, found)
    return np.log(found[0])


def styles_shown(records, network):
    """For each board whose players are named, each seat's chance of each style.

    No record gives a pair's carding, so a defender's is judged from that player's other boards.
    """
    fidelity, own = np.full(len(signals.TOPICS), FIRST_FIDELITY), {}
    by_name = defaultdict(lambda: np.zeros(STYLES))
    for board, record in records.items():
        for seat in board.contract.leader, board.contract.leader.partner:
            if name := board.tags.get(seat.full_name):
                beliefs, found = np.eye(STYLES)[[AVERAGE] * 4], np.full(STYLES, -np.inf)
                for style in AVERAGE, STANDARD, UPSIDE_DOWN:
                    beliefs[seat.index] = np.eye(STYLES)[style]
                    found[style] = log_likelihood(record, network, beliefs, fidelity)
                own[board, seat] = name, np.nan_to_num(found, neginf=0)
                by_name[name] += found
    shown = defaultdict(lambda: np.eye(STYLES)[[AVERAGE] * 4])
    for (board, seat), (name, found) in own.items():
        shown[board][seat.index] = special.softmax(by_name[name] - found)
    return shown


def signals_likelihood(records, network, shown, fidelity):
    boards = [board for board in records if board in shown]
    return np.mean([log_likelihood(records[b], network, shown[b], fidelity) for b in boards])


def fit_fidelity(records, network, shown):
    """For each topic in turn, the best of a few values."""
    fidelity = np.zeros(len(signals.TOPICS))
    best = signals_likelihood(records, network, shown, fidelity)
    for topic in signals.TOPICS[1:]:
        for value in FIDELITIES:
            tried = np.where(np.arange(len(fidelity)) == topic, value, fidelity)
            if (found := signals_likelihood(records, network, shown, tried)) < best:
                break
            best, fidelity = found, tried
    return fidelity


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    real_play.add_arguments(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    fitted, held_back = {}, {}
    for board in real_play.boards(args):
        (held_back if real_play.is_held_back(board) else fitted)[board] = record_of(board)
    choices = choices_in(fitted.values())
    network = fit_network(choices, args.seed)
    report("fitted to", choices, network)
    report("held back", choices_in(held_back.values()), network)

    if not (shown := styles_shown(fitted, network)):
        raise SystemExit("signals are fitted to named players: give --championship")
    fidelity = fit_fidelity(fitted, network, shown)
    shown = styles_shown(fitted | held_back, network)
    read, unread = (signals_likelihood(held_back, network, shown, n * fidelity) for n in (1, 0))
    print(f"fidelity by topic: {fidelity[1:]}; held back, it gains {read - unread:.3f} a deal")
    inputs, outputs = (each.astype(np.float16) for each in network)
    np.savez_compressed(args.output, inputs=inputs, outputs=outputs, fidelity=fidelity)


if __name__ == "__main__":
    main()
