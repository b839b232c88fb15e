"""Fit the trick estimator to deals and endings solved by our own solver, and install it.

python -m training.fit_estimator FOLDER [--deals N] [--endings N] [--seed S] [--steps N]

FOLDER keeps what has been solved, in deals.csv and endings.npz; whatever is missing is solved
first. Training starts on the endings, which cost a fortieth as much as deals, and moves over to the
deals. kernels/estimator/network.py describes the network.
"""

import argparse
import time
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, relu

import pybridgecore as pb
from pybridgecore.kernels.estimator import features
from pybridgecore.kernels.estimator.features import FEATURES, describe
from pybridgecore.kernels.estimator.layers import VOTES, WIDTH
from pybridgecore.kernels.jit import kernel
from training.endings import solved_endings
from training.solve_deals import solved_rows

WEIGHTS_FILE = Path(features.__file__).with_name("weights.npz")
HELD_OUT = 800
BATCH = 128
RATE, DECAY = 0.01, 0.05
FIRST_SHARE, LAST_SHARE = 0.05, 0.4  # of whole deals in a batch
# Row r lists the seats from seat r round.
ROUND = (torch.arange(4)[:, None] + torch.arange(4)) % 4


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.read = nn.Linear(4 * FEATURES, WIDTH)
        self.suit = nn.Linear(WIDTH, WIDTH)
        self.as_side_suit = nn.Linear(WIDTH, WIDTH)
        self.as_trumps = nn.Linear(WIDTH, WIDTH)
        self.whole = nn.Linear(WIDTH, WIDTH)
        self.notrump = nn.Parameter(torch.zeros(2, WIDTH))
        self.strain = nn.Linear(3 * WIDTH, WIDTH)
        self.refine = nn.Linear(WIDTH, WIDTH)
        self.verdict = nn.Linear(WIDTH, VOTES)

    def forward(self, holdings):
        """Tricks above half the total, and their sharpness, by deal, declarer and strain."""
        # From here on, arrays are by suit or strain, deal, and the seat that they are seen from.
        seen = holdings.transpose(0, 1)[:, :, ROUND].flatten(3)
        suits = relu(self.suit(relu(self.read(seen))))
        side, whole = self.as_side_suit(suits), self.whole(suits.sum(0))
        context = self.as_trumps(suits) + whole
        one, two, three = (relu(side.roll(shift, 0) + context) for shift in (1, 2, 3))
        plain = relu(side + (whole + self.notrump[0]))
        in_suits = [one + two + three, one.maximum(two).maximum(three), suits]
        in_notrump = [plain.sum(0), plain.amax(0), self.notrump[1].expand_as(whole)]
        strains = torch.cat([torch.cat(in_suits, -1), torch.cat(in_notrump, -1)[None]])
        hidden = relu(self.strain(strains))
        votes = self.verdict(hidden + relu(self.refine(hidden))).unflatten(-1, (4, 2))
        total = sum(votes[..., step, :].roll(step, 2) for step in range(4)).permute(1, 2, 0, 3)
        return total[..., 0], 1 + (1 + total[..., 1] / 4) ** 2


class Muon(torch.optim.Optimizer):
    """Momentum with each step orthogonalised. torch's own uses bfloat16, slow on most CPUs."""

    def __init__(self, matrices):
        super().__init__(matrices, {"lr": RATE})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            step = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.05), 0.95)
            step /= step.norm() + 1e-7
            for _ in range(5):
                square = step @ step.T
                factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
                step = torch.addmm(step, factor, step, beta=3.4445)
            matrix.mul_(1 - group["lr"] * DECAY).sub_(step, alpha=group["lr"])


@kernel(
    "void(int64[:, ::1], float32[:, :, :, ::1])",
    purpose="the estimator's features",
    uses=[features.__package__],
)
def describe_all(deals, out):
    """Fill ``out[deal, suit, seat]``."""
    for number in range(len(deals)):
        for suit in range(4):
            for seat in range(4):
                describe(deals[number], suit, seat, out[number, suit, seat])


def examples(hands, tricks):
    """Features, tricks, and the cards in a hand."""
    holdings = np.empty((len(hands), 4, 4, FEATURES), np.float32)
    describe_all(hands, holdings)
    sizes = torch.tensor([hand.bit_count() for hand in hands[:, 0].tolist()])
    return torch.from_numpy(holdings), torch.from_numpy(tricks).float(), sizes[:, None, None]


def solved_deals(path, count, seed):
    rows = [row.split(",")[-2:] for row in solved_rows(path, count, seed)]
    hands = [[hand.bits for hand in pb.Deal.parse(deal).hands] for deal, _ in rows]
    tricks = [[int(digit, 16) for digit in digits] for _, digits in rows]
    return np.array(hands, np.int64), np.array(tricks, np.int8).reshape(-1, 4, 5)


def outlook(network, holdings, tricks, sizes):
    """The centres; and for "at least 1 to 13 tricks", the plain log odds and what came true."""
    lead, sharpness = network(holdings)
    centre, needed = lead + sizes / 2, torch.arange(1, 14)
    logits = sharpness[..., None] * (centre[..., None] + (0.5 - needed))
    return centre, logits, (tricks[..., None] >= needed).float()


def loss_of(network, holdings, tricks, sizes):
    centre, logits, made = outlook(network, holdings, tricks, sizes)
    surprise = binary_cross_entropy_with_logits(logits.clamp(-20, 20), made, reduction="sum")
    return surprise / tricks.numel() + 0.25 * (centre - tricks).square().mean()


@torch.no_grad()
def errors(network, deals):
    holdings, tricks, sizes = deals
    squares = (network(holdings)[0] + sizes / 2 - tricks).square()
    suit, notrump = squares[..., :4].mean().sqrt(), squares[..., 4].mean().sqrt()
    return f"{suit:.3f} in a suit, {notrump:.3f} at notrump"


def train(deals, endings, steps):
    held_out = [part[:HELD_OUT] for part in deals]
    deals = [part[HELD_OUT:] for part in deals]
    network = Network()
    layers = [layer for layer in network.children() if layer is not network.verdict]
    matrices = [layer.weight for layer in layers]
    others = [*(layer.bias for layer in layers), network.notrump, *network.verdict.parameters()]
    optimisers = [Muon(matrices), torch.optim.Adam(others, fused=True)]
    for step in range(1, steps + 1):
        progress = step / steps
        whole = round(BATCH * (FIRST_SHARE + (LAST_SHARE - FIRST_SHARE) * progress**2))
        some = torch.randint(len(deals[0]), [whole])
        more = torch.randint(len(endings[0]), [BATCH - whole])
        batch = (torch.cat([a[some], b[more]]) for a, b in zip(deals, endings, strict=True))
        network.zero_grad()
        loss_of(network, *batch).backward()
        for optimiser, rate in zip(optimisers, (RATE, 0.003), strict=True):
            optimiser.param_groups[0]["lr"] = rate * min(step / 50, 1, 1.4 * (1.01 - progress))
            optimiser.step()
        if step % max(1, steps // 4) == 0:
            unseen = errors(network, held_out)
            fitted = errors(network, [part[:HELD_OUT] for part in deals])
            print(f"{time.process_time():4.0f} s: held out {unseen}; fitted {fitted}", flush=True)
    return network


@torch.no_grad()
def calibration(network, held_out):
    """For each strain, the a and b that best turn log odds z into a z + b z^3 on unseen deals.

    A network is too sure of itself near even odds, and errs far less often than a logistic tail.
    """
    _, logits, made = outlook(network, *held_out)
    grid = list(product(np.linspace(0.5, 1.1, 31), np.linspace(0, 0.03, 16)))

    def best(strains):
        near = logits[:, :, strains].abs() < 12
        odds, truth = logits[:, :, strains][near], made[:, :, strains][near]
        # Squared error, since one freak deal would decide a log loss.
        return min(
            grid,
            key=lambda ab: (torch.sigmoid(ab[0] * odds + ab[1] * odds**3) - truth).square().sum(),
        )

    return np.array([best(slice(0, 4))] * 4 + [best(slice(4, 5))])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--deals", type=int, default=9_600)
    parser.add_argument("--endings", type=int, default=90_000)
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    if options.deals <= HELD_OUT:
        parser.error(f"the first {HELD_OUT} deals are held out, so more are needed")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    options.folder.mkdir(exist_ok=True)
    deals = examples(*solved_deals(options.folder / "deals.csv", options.deals, options.seed))
    endings = solved_endings(options.folder / "endings.npz", options.endings, options.seed)
    network = train(deals, examples(*endings), options.steps)
    weights = {name: value.numpy() for name, value in network.state_dict().items()}
    weights["calibration"] = calibration(network, [part[:HELD_OUT] for part in deals])
    recipe = {name: getattr(options, name) for name in ("deals", "endings", "steps", "seed")}
    np.savez_compressed(options.output, **weights, **recipe)


if __name__ == "__main__":
    main()
