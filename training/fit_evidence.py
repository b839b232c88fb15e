"""Fit how people choose their cards, and install the numbers as kernels/evidence/weights.npz.

python -m training.fit_evidence --dds-list FILE --championship FOLDER [--seed S]

benchmarks/real_play.py describes the records. The network is fitted to make the cards played as
likely as it can, on all but the held-back boards. benchmarks/card_reading.py tests it on those.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

import pybridgecore as pb
from benchmarks import real_play
from pybridgecore.kernels.bits import rank_of, suit_of
from pybridgecore.kernels.evidence import features
from pybridgecore.kernels.evidence.features import KINDS, VALUES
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
RATE, WARM_UP, DROPOUT = 0.01, 100, 0.15
# How fast weights shrink: those that all kinds of choice share, and each kind's own.
SHARED_DECAY, OWN_DECAY = 0.1, 0.7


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


def surprises(choices, inputs, outputs, kept=1):
    """For each choice, minus the logarithm of the chance given to the card played."""
    width, sizes = choices.values.shape[1], np.diff(choices.starts)
    kinds, values = torch.tensor(choices.kinds).long(), torch.tensor(choices.values)
    present = (kinds[:, None] * width + torch.arange(width)) * VALUES + values
    units = torch.nn.functional.embedding_bag(present, inputs.reshape(-1, UNITS), mode="sum")
    scores = (units.relu() * kept * outputs[kinds]).sum(dim=1)
    owners = torch.tensor(np.repeat(np.arange(len(sizes)), sizes))
    totals = torch.zeros(len(sizes)).index_add(0, owners, scores.exp())
    return totals.log() - scores[torch.tensor(choices.played == 1)]


def fit_network(choices, seed):
    """Each kind of choice has its own weights on top of shared ones."""
    torch.manual_seed(seed)
    size, shape = len(choices.starts) - 1, (choices.values.shape[1], VALUES, UNITS)
    shared = (0.05 * torch.randn(shape)).requires_grad_()
    own = torch.zeros(KINDS, *shape, requires_grad=True)
    outputs = (0.3 * torch.randn(UNITS)).repeat(KINDS, 1).requires_grad_()
    groups = [
        {"params": [shared, outputs], "weight_decay": SHARED_DECAY},
        {"params": [own], "weight_decay": OWN_DECAY},
    ]
    optimiser = torch.optim.AdamW(groups, RATE, betas=(0.9, 0.99), eps=1e-4)
    batches = [which for _ in range(EPOCHS) for which in torch.randperm(size).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1) * (1 - step / len(batches))
    )
    for which in batches:
        batch = choices.some(which.numpy())
        # The cards of one choice lose the same units, or they would be compared unfairly.
        kept = torch.nn.functional.dropout(torch.ones(len(which), UNITS), DROPOUT)
        kept = kept.repeat_interleave(torch.tensor(np.diff(batch.starts)), dim=0)
        optimiser.zero_grad()
        surprises(batch, shared + own, outputs, kept).mean().backward()
        optimiser.step()
        schedule.step()
    # Half precision is what is stored.
    return [each.detach().half() for each in (shared + own, outputs)]


def report(name, choices, network):
    """The mean surprise at each kind of choice, beside that of a blind guess."""
    losses = surprises(choices, *(each.float() for each in network)).numpy()
    blind, kinds = np.log(np.diff(choices.starts)), choices.kinds[choices.starts[:-1]]
    print(f"{name:22}{'choices':>8}{'blind':>8}{'fitted':>8}")
    for label, which in (*((n, kinds == k) for k, n in enumerate(KIND_NAMES)), ("all", kinds >= 0)):
        print(f"  {label:20}{which.sum():8,}{blind[which].mean():8.3f}{losses[which].mean():8.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    real_play.add_arguments(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    torch.set_num_threads(1)
    fitted, held_back = (
        choices_in(map(record_of, real_play.boards(args, held_back=held))) for held in (False, True)
    )
    network = inputs, outputs = fit_network(fitted, args.seed)
    report("fitted to", fitted, network)
    report("held back", held_back, network)
    np.savez_compressed(args.output, inputs=inputs.numpy(), outputs=outputs.numpy())


if __name__ == "__main__":
    main()
