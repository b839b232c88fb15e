"""Fit the merits of Standard's card play by self-play, and write them into the policy's weights.py.

python -m training.fit_merits [--seed S] [--deals N] [--check]

Every fitted merit starts at zero. In each round the policy plays new random deals. Wherever it
leads or discards, the card that it would pick from each suit is played out to the end, and the
merits are fitted so that, of two suits, the one that did better scores more. With the defaults this
gives the numbers in the package, in about two minutes; --check says so instead of writing them.
"""

import argparse
import re
import sys
from pathlib import Path

import numba
import numpy as np
from numba import extending
from scipy import sparse, special

from pybridgecore.game.seeds import derive_seed
from pybridgecore.kernels.bits import (
    DECK,
    NOTRUMP,
    SUIT_BITS,
    count,
    hcp,
    holding,
    suit_mask,
)
from pybridgecore.kernels.policy import declarer_leads, defender_leads, discards, weights
from pybridgecore.kernels.policy.choose import choose, rate_lead
from pybridgecore.kernels.policy.merit import TRUMP_SUIT, merit
from pybridgecore.kernels.policy.reasons import DISCARD, card_of, reason_of
from pybridgecore.kernels.policy.sight import (
    FIRST,
    OPPOSITE,
    after,
    declarer_to_play,
    declarer_won_trick,
    exposed_seat,
    is_opening_lead,
    look,
    start,
)
from pybridgecore.kernels.simulation import compiled  # noqa: F401  (lets numba call the policy)
from pybridgecore.kernels.simulation.play_outs import read_public

WEIGHTS_FILE = Path(weights.__file__)
JUDGEMENT = "# The rest is judgement"
MERIT_LINE = re.compile(r"^(\w+) = merit\(.*\)$", re.MULTILINE)
FITTED = MERIT_LINE.findall(WEIGHTS_FILE.read_text("utf-8").partition(JUDGEMENT)[0])
NAMES = [*FITTED, *(name for name in vars(weights) if name.isupper() and name not in FITTED)]
STAGES = 4

# Each round's share of the deals.
ROUNDS = (0.05, 0.1, 0.15, 0.2, 0.5)
# Making or beating the contract is worth this many tricks more.
CONTRACT_BONUS = 1
# The points of merit by which a suit leads when it gains e times as much as it loses.
SCALE = 80
# How hard each merit is drawn towards zero, in tricks of evidence.
RIDGE = 20.0
STEPS = 30
MOST_CHOICES = 30
# A choice is a row: the public state, the hand, the exposed hand, and each suit's result.
HAND, EXPOSED, RESULTS = 10, 11, 12
NOT_HELD = -99

# The compiled policy reads its merits from here, so that new ones need no new compilation.
LIVE = np.array([getattr(weights, name) for name in NAMES], np.int64)


def make_merits_live():
    """Give the policy, in place of its weights module, a value whose attributes read ``LIVE``."""

    class Merits:
        pass

    kind = type("MeritsType", (numba.types.Dummy,), {})
    extending.register_model(kind)(extending.models.OpaqueModel)
    extending.typeof_impl.register(Merits)(lambda value, context: kind("merits"))
    numba.core.imputils.lower_constant(kind)(lambda context, *_: context.get_dummy_value())

    def expose(name, address):
        @extending.lower_getattr(kind, name)
        def load(context, builder, *_):
            pointer = context.get_value_type(numba.int64).as_pointer()
            return builder.load(
                builder.inttoptr(context.get_constant(numba.intp, address), pointer)
            )

    @numba.core.typing.templates.infer_getattr
    class Attributes(numba.core.typing.templates.AttributeTemplate):
        key = kind

        def generic_resolve(self, value, name):
            return numba.int64

    for place, name in enumerate(NAMES):
        expose(name, LIVE[place:].ctypes.data)
    for module in (declarer_leads, defender_leads, discards):
        module.w = Merits()


@numba.njit
def contract_of(hands, luck):
    """A likely strain, declarer and level, by rules of thumb, so that no system has a say."""
    side = int(hcp(hands[0] | hands[2]) + luck % 7 - 3 < 20)
    pair = hands[side] | hands[side + 2]
    fit, suit = max([(count(holding(pair, suit)), suit) for suit in range(NOTRUMP)])
    points, is_major = hcp(pair), suit >= 2
    if points >= 21 and (fit < 8 or not (is_major or fit > 9 or luck // 7 % 3 == 0)):
        declarer = side + 2 * (hcp(hands[side + 2]) > hcp(hands[side]))
        return NOTRUMP, declarer, 6 if points >= 33 else 3 if points >= 25 else 1 + (points >= 23)
    declarer = side + 2 * (count(holding(hands[side + 2], suit)) > fit // 2)
    points += 2 * (fit - 8)
    game = 4 if is_major else 4 + (points >= 28)
    return suit, declarer, 6 if points >= 32 else game if points >= 25 else 2 + (fit > 8)


@numba.njit
def pick(public, hands, noise):
    exposed = 0 if is_opening_lead(public) else hands[exposed_seat(public)] & public.unplayed
    return choose(public, hands[public.turn] & public.unplayed, exposed, noise)


@numba.njit
def result(public, hands, noise):
    """What the rest of the deal is worth to declarer, just after a card has been played."""
    won = np.int64(declarer_won_trick(public))
    while public.unplayed:
        public = after(public, card_of(pick(public, hands, noise[count(public.unplayed)])))
        won += declarer_won_trick(public)
    return won + CONTRACT_BONUS * (public.to_beat > 0)


@numba.njit
def rate(public, hand, exposed, suit):
    """A suit's score as a lead or a discard, the card, and the column of the merits used."""
    sight = look(public, hand, exposed)
    declaring = sight.exposed == OPPOSITE
    stage = (
        declarer_leads.declarer_stage(public, sight)
        if declaring
        else defender_leads.defender_stage(public, sight)
    )
    if public.place != FIRST:
        if declaring:
            score, chosen = discards.rate_declarer_discard(public, sight, suit)
        else:
            score, chosen = discards.rate_defender_discard(public, sight, suit)
        return score, card_of(chosen), stage
    score, chosen = rate_lead(public, sight, suit)
    return score, card_of(chosen), TRUMP_SUIT if declaring and suit == public.trump else stage


@numba.njit
def self_play(layouts, noises):
    """The choices in which the suit mattered."""
    choices, found = np.empty((MOST_CHOICES * len(layouts), RESULTS + NOTRUMP), np.int64), 0
    for hands, noise in zip(layouts, noises):  # noqa: B905  (numba has no ``strict``)
        trump, declarer, level = contract_of(hands, noise[0])
        public = start(trump, declarer, level, 0)
        while public.unplayed:
            chosen = pick(public, hands, noise[count(public.unplayed)])
            hand = hands[public.turn] & public.unplayed
            leads = public.place == FIRST and public.unplayed != DECK
            suits = hand if leads else hand & ~suit_mask(trump)
            several = suits & ~suit_mask(card_of(chosen) // SUIT_BITS) != 0
            if several and (leads or reason_of(chosen) == DISCARD) and found < len(choices):
                row, exposed = choices[found], hands[exposed_seat(public)] & public.unplayed
                for place, field in enumerate(public):
                    row[place] = field
                row[HAND], row[EXPOSED], row[RESULTS:] = hand, exposed, NOT_HELD
                sign, worst, best = 1 if declarer_to_play(public) else -1, -NOT_HELD, NOT_HELD
                for suit in range(NOTRUMP):
                    if holding(suits, suit):
                        card = rate(public, hand, exposed, suit)[1]
                        worth = row[RESULTS + suit] = sign * result(
                            after(public, card), hands, noise
                        )
                        worst, best = min(worst, worth), max(best, worth)
                found += worst != best
            public = after(public, card_of(chosen))
    return choices[:found].copy()


@numba.njit
def rate_all(choices, rows, suits):
    """The score and the stage of some suits."""
    rated = np.empty((2, len(rows)), np.int16)
    for place, row in enumerate(rows):
        public = read_public(choices[row, :HAND])
        score, _, stage = rate(public, choices[row, HAND], choices[row, EXPOSED], suits[place])
        rated[0, place], rated[1, place] = score, stage
    return rated


def deal(deals, seed):
    """Random layouts, and for each some noise for every card."""
    # The raw stream of a bit generator is the one part of numpy.random that never changes.
    stream = np.random.PCG64(seed)
    deck = np.array([1 << card for card in range(64) if DECK >> card & 1])
    shuffled = deck[stream.random_raw((deals, len(deck))).argsort(axis=1, kind="stable")]
    noise = stream.random_raw((deals, len(deck) + 1)) >> np.uint64(30)
    return shuffled.reshape(deals, 4, -1).sum(axis=2), noise.astype(np.int64)


def install(merits):
    LIVE[: len(FITTED)] = [merit(*row) for row in np.rint(merits).astype(int).tolist()]


def comparisons(choices):
    """For each pair of suits that did unequally: how often each merit applies to the better one,
    less the worse; the same for the score that judgement gives; and the gain in tricks."""
    results = choices[:, RESULTS:]
    rows, suits = np.nonzero(results != NOT_HELD)
    option = np.zeros(results.shape, np.int64)
    option[rows, suits] = np.arange(len(rows))
    gains = (results[:, :, None] - results[:, None, :]) * (results != NOT_HELD)[:, None, :]
    # The order of the suits that are never chosen matters little, so each pair has the favourite.
    scores = np.full(results.shape, -np.inf)
    scores[rows, suits] = rate_all(choices, rows, suits)[0]
    favourite = scores == scores.max(axis=1, keepdims=True)
    row, better, worse = np.nonzero((gains > 0) & (favourite[:, :, None] | favourite[:, None, :]))
    better, worse, gains = option[row, better], option[row, worse], gains[row, better, worse]

    saved = LIVE.copy()
    LIVE[: len(FITTED)] = 0
    judged, stages = rate_all(choices, rows, suits)
    LIVE[:] = 0
    # Each merit belongs to one of four kinds of choice, and is looked for only there.
    kinds = (2 * ((choices[:, 1] ^ choices[:, 2]) & 1) + (choices[:, 5] == FIRST))[rows]
    by_kind = [np.flatnonzero(kinds == kind) for kind in range(4)]
    entries = []
    for place in range(len(FITTED)):
        LIVE[place] = merit(1, 1, 1, 1)
        for among in by_kind:
            if rate_all(choices, rows[among[:5000]], suits[among[:5000]])[0].any():
                times = rate_all(choices, rows[among], suits[among])[0]
                where = among[times != 0]
                entries.append((times[times != 0], where, STAGES * place + stages[where]))
        LIVE[place] = 0
    LIVE[:] = saved
    times, *where = map(np.concatenate, zip(*entries, strict=True))
    uses = sparse.csr_array((times.astype(float), where), (len(rows), STAGES * len(FITTED)))
    return uses[better] - uses[worse], judged[better] - judged[worse], gains.astype(float)


def fitted(uses, judged, gains):
    """Logistic regression, by Newton's steps with a bound in place of the curvature."""
    curvature = (uses.T @ uses.multiply(gains[:, None]).tocsr()).toarray() / 4
    inverse = np.linalg.inv(curvature + RIDGE * np.eye(len(curvature)))
    merits = np.zeros(len(curvature))
    for _ in range(STEPS):
        errors = gains * special.expit(-(uses @ merits + judged / SCALE))
        merits += inverse @ (uses.T @ errors - RIDGE * merits)
    return np.rint(SCALE * merits).astype(int).reshape(-1, STAGES)


def fit(deals, seed):
    merits = np.zeros((len(FITTED), STAGES), int)
    for number, share in enumerate(ROUNDS):
        install(merits)
        choices = self_play(*deal(round(deals * share), derive_seed(seed, "merits", number)))
        merits = fitted(*comparisons(choices))
        print(f"Round {number + 1}: {len(choices):,} choices that mattered", flush=True)
    return merits


def rewritten(text, merits):
    """The weights module with these merits in it."""
    by_name = dict(zip(FITTED, merits.tolist(), strict=True))

    def line(found):
        if found[1] not in by_name:
            return found[0]
        scores = by_name[found[1]]
        return f"{found[1]} = merit({', '.join(map(str, scores if scores[-1] else scores[:-1]))})"

    return MERIT_LINE.sub(line, text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200_000)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    make_merits_live()
    text = WEIGHTS_FILE.read_text("utf-8")
    new = rewritten(text, fit(options.deals, options.seed))
    if not options.check:
        WEIGHTS_FILE.write_text(new, "utf-8")
    elif new != text:
        sys.exit(f"{WEIGHTS_FILE.name} does not hold these merits")
    print(f"{WEIGHTS_FILE.name} holds these merits")


if __name__ == "__main__":
    main()
