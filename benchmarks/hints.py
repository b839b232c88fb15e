"""Hints at each level, checked against the four hands by statements that share no code with them.

python -m benchmarks.hints [LEVEL ...] [--boards N] [--seed S] [--samples N] [--every-card]

Each technique, and each claim in a reason, has a statement of what must then be so. With
--every-card the words for every legal card are checked, and not only those for the one suggested.
"""

import argparse
import re
import sys
from collections import Counter

import attrs

import pybridgecore as pb
from pybridgecore.players import LEVELS
from pybridgecore.players.cards.hints.purposes import purpose_of
from pybridgecore.players.cards.hints.reasons import technique_for
from pybridgecore.players.position.situation import Situation

NINE, TEN, JACK = (pb.Rank.parse(name).index for name in "9TJ")
CARD, SUIT = r"([SHDC][2-9TJQKA])", r"(spades|hearts|diamonds|clubs)"


class Lie:
    """All four hands as a card is about to be played. Holdings are lists of ranks, lowest first."""

    def __init__(self, board, view, card):
        self.card, self.rank, self.suit, self.seat = card, card.rank.index, card.suit, view.turn
        self.hands = {seat: set(board.deal[seat]) - set(board.played) for seat in pb.Seat}
        self.trump = next((s for s in pb.Suit if s.index == board.contract.strain.index), None)
        self.dummy, self.declaring = board.contract.dummy, view.seat is board.contract.declarer
        self.place = len(board.played) % 4
        self.trick = list(board.played[len(board.played) - self.place :])
        self.led = [*self.trick, card][0].suit
        self.history = [trick for trick in board.tricks if trick.winner]
        self.lho, self.partner, self.rho = self.seat.lho, self.seat.partner, self.seat.partner.lho
        self.mine, self.facing = self.held(self.seat), self.held(self.partner)
        self.theirs = sorted(self.held(self.lho) + self.held(self.rho))
        self.leads, self.follows = not self.trick, bool(self.trick) and self.suit is self.led
        self.to_come = [self.lho, self.rho][: (4 - self.place) // 2]

    def held(self, seat, suit=None):
        return sorted(c.rank.index for c in self.hands[seat] if c.suit is (suit or self.suit))

    def trumps(self, seat):
        return self.held(seat, self.trump) if self.trump else []

    def best(self, card=None):
        """The place in the trick of the card that heads it, once ``card`` is added."""
        cards = [*self.trick, card] if card else self.trick
        key = [(c.suit is self.trump, c.suit is cards[0].suit, c.rank.index) for c in cards]
        return key.index(max(key))

    def heads(self, card=None):
        return self.best(card or self.card) == self.place

    def unbeatable(self, card):
        later = [rank for seat in self.to_come for rank in self.held(seat, card.suit)]
        return self.heads(card) and card.rank.index > max(later, default=-1)

    @property
    def partner_heads(self):
        return self.place >= 2 and self.best() == self.place - 2

    @property
    def own(self):
        return [card for card in self.hands[self.seat] if card.suit is self.suit]

    @property
    def kept_winner(self):
        return any(self.unbeatable(c) and c.rank.index > self.rank for c in self.own)

    def over(self, rank):
        return [each for each in self.theirs if each > rank]

    @property
    def is_lowest(self):
        between = self.theirs + self.facing
        return not any(self.mine[0] < rank < self.rank for rank in between)

    @property
    def ruffs(self):
        return self.suit is self.trump and self.led is not self.trump and self.heads()

    @property
    def discards(self):
        return bool(self.trick) and self.suit not in (self.led, self.trump)

    @property
    def tried(self):
        """The rank that the side has left the trick to."""
        return [*self.trick, self.card][self.best(self.card)].rank.index

    def has(self, seat, name):
        return pb.Card.parse(name) in self.hands[seat]

    def opponents_have(self, name):
        return self.has(self.lho, name) or self.has(self.rho, name)

    def first_led_by(self):
        return next((t.seats[0] for t in self.history if t.cards[0].suit is self.suit), None)


def finesse(t):
    caught = [rank for rank in t.theirs if t.tried < rank < t.mine[-1]]
    if not t.declaring:
        caught = [rank for rank in caught if t.rho is t.dummy and rank in t.held(t.rho)]
    ours_heads = t.best(t.card) % 2 == t.place % 2
    return t.follows and t.place in (1, 2) and ours_heads and caught


def unblock(t):
    if not t.declaring:
        return t.follows and len(t.mine) == 2 and t.rank == t.mine[-1] >= JACK
    longer = len(t.facing) + (t.follows and t.place >= 2) > len(t.mine)
    # Were it kept, it would beat the other hand's card on the short hand's last round.
    in_the_way = sum(rank > t.rank for rank in t.facing) < len(t.mine)
    return longer and in_the_way and (t.unbeatable(t.card) if t.leads else t.rank > t.mine[0])


def drive_out(t):
    top = max([t.rank, *(r for r in t.facing if t.leads and t.declaring and r < t.theirs[-1])])
    tries = {t.rank, top}
    return t.heads() and any(
        0 < len(t.over(rank)) < sum(t.over(each) == t.over(rank) for each in t.mine + t.facing)
        for rank in tries
    )


def loses(t):
    return t.declaring and t.leads and max(t.theirs, default=-1) > max(t.mine + t.facing)


def endplay(t):
    def helps(suit):
        ours = t.held(t.seat, suit) + t.held(t.partner, suit)
        theirs = t.held(t.lho, suit) + t.held(t.rho, suit)
        if not ours:
            return t.trumps(t.seat) and t.trumps(t.partner)
        return len(ours) > 1 and min(ours) < max(theirs) and max(ours) > min(theirs)

    winners = [seat for seat in (t.lho, t.rho) if t.held(seat)[-1:] > [max(t.mine + t.facing)]]
    exits = {card.suit for seat in winners for card in t.hands[seat]} - {t.suit}
    return loses(t) and all(map(helps, exits))


def elimination(t):
    left = len(t.held(t.seat, t.led)) - t.leads + max(len(t.held(t.partner, t.led)) - t.leads, 0)
    keep = len(t.trumps(t.seat)) > t.ruffs and t.trumps(t.partner)
    return t.declaring and not left and keep and not t.trumps(t.lho) + t.trumps(t.rho)


def tops(t):
    return sum(not t.over(rank) for rank in t.mine + t.facing)


def ducks(t):
    return t.place in (0, 2) and t.kept_winner and (t.theirs or not t.declaring)


def prepares_ruff(t):
    short, long = sorted((t.seat, t.partner), key=lambda seat: len(t.held(seat)))
    return loses(t) and len(t.held(short)) < len(t.held(long)) and t.trumps(short)


TECHNIQUES = {
    "endplay": endplay,
    "safety-play": lambda t: ducks(t) and tops(t) < len(t.theirs) <= 2 * tops(t) + 1,
    "draw-trumps": lambda t: t.declaring and t.leads and t.suit is t.trump and t.theirs,
    "finesse": finesse,
    "hold-up": lambda t: t.follows and t.place in (1, 3) and t.kept_winner,
    "duck": lambda t: ducks(t) and (t.over(t.rank) or not t.declaring or not t.heads()),
    "unblock": unblock,
    "overtake": lambda t: t.partner_heads and t.unbeatable(t.card) and not all(map(t.heads, t.own)),
    "drop": lambda t: t.place == 2 and t.unbeatable(t.card) and 0 < len(t.theirs) < 2 * tops(t),
    "elimination": elimination,
    "overruff": lambda t: t.ruffs and t.trick[t.best()].suit is t.trump and not t.partner_heads,
    "short-hand-ruff": lambda t: t.ruffs and t.declaring and len(t.mine) < len(t.facing),
    "ruff": lambda t: t.ruffs,
    "loser-on-loser": lambda t: t.discards and t.trumps(t.seat) and t.over(t.rank),
    "discard-loser": lambda t: t.discards and t.partner_heads and t.over(t.rank),
    "cash": lambda t: t.leads and t.unbeatable(t.card),
    "give-ruff": lambda t: t.leads and not t.facing and (t.trumps(t.partner) or not t.declaring),
    "drive-out": drive_out,
    "lead-toward": lambda t: t.leads and len(t.facing) > 1 and t.facing[-1] > t.rank and t.theirs,
    "cross": lambda t: t.leads and t.facing and t.facing[-1] > max([t.rank, *t.theirs]),
    "prepare-ruff": prepares_ruff,
    "establish": lambda t: t.leads and 2 * max(len(t.mine), len(t.facing)) > len(t.theirs) > 0,
    "exit": loses,
    "cover": lambda t: t.place == 1 and t.follows and t.rank > t.trick[0].rank.index >= TEN,
    "second-hand-low": lambda t: t.place == 1 and t.follows and t.is_lowest and t.mine[-1] >= NINE,
    "third-hand-high": lambda t: t.place == 2 and t.follows and t.heads() and t.rank > t.mine[0],
}


def suit_named(name):
    return pb.Suit[name.upper()]


def is_guarded(t, name):
    card = pb.Card.parse(name)
    higher = [r for s in (t.lho, t.rho) for r in t.held(s, card.suit) if r > card.rank.index]
    return t.has(t.seat, name) and len(t.held(t.seat, card.suit)) > len(higher)


CLAIMS = {
    rf"(?:keep|Hold up) the {CARD}": lambda t, name: t.has(t.seat, name) and name != str(t.card),
    rf"keep the {CARD} guarded": is_guarded,
    rf"(?:Drive out|against|Play for|though|over) the {CARD}": Lie.opponents_have,
    rf"toward the {CARD}": lambda t, name: t.has(t.partner, name),
    rf"(?:Let|trick to) the {CARD}": lambda t, name: str(t.trick[t.best(t.card)]) == name,
    r"the defenders have (\d+)": lambda t, out: len(t.theirs) == int(out),
    r"the last trump": lambda t: len(t.theirs) == 1,
    r"(\w+) plays first": lambda t, name: t.lho.full_name == name,
    r"(\w+) has none\.": lambda t, name: t.lho.full_name == name and not t.held(t.lho),
    r"(?:Partner|other hand) has no ": lambda t: not t.facing,
    r"Dummy has no ": lambda t: not t.held(t.dummy) and t.trumps(t.dummy),
    r"Declarer has no ": lambda t: not t.held(t.dummy.partner),
    rf"(?:from|in|of|on|with|Lead) {SUIT}\b(?!\.$)": lambda t, name: (
        suit_named(name) in (t.suit, t.led) or t.discards
    ),
    rf"your top cards? in {SUIT}": lambda t, name: (
        t.held(t.seat, suit_named(name))[0]
        > max(t.held(t.lho, suit_named(name)) + t.held(t.rho, suit_named(name)), default=-1)
    ),
    r"Cash|Win the trick|with a winner|high, to win the trick\.": lambda t: t.unbeatable(t.card),
    r"cannot win": lambda t: not any(map(t.heads, t.own)),
    r"[Pp]lay low|your lowest|Ruff, as cheaply": lambda t: t.is_lowest,
    r"Discard": lambda t: t.discards,
    r"rather than ruff": lambda t: any(t.heads(c) for c in t.hands[t.seat]),
    r"rather than finesse": lambda t: any(t.mine[0] < rank < t.rank for rank in t.theirs),
    r"nothing but trumps": lambda t: len(t.mine) == len(t.hands[t.seat]) and t.suit is t.trump,
    r"fourth best": lambda t: t.leads and t.mine[-4:-3] == [t.rank] and not t.first_led_by(),
    r"top of a sequence": lambda t: t.mine[-2:] == [t.rank - 1, t.rank],
    r"interior sequence": lambda t: t.rank - 1 in t.mine and t.mine[-1] > t.rank + 1,
    r"doubleton": lambda t: t.mine[1:] == [t.rank],
    r"your only card": lambda t: len(t.mine) == 1 and t.trumps(t.seat),
    r"Return partner's": lambda t: t.first_led_by() is t.partner,
    r"that you began": lambda t: t.first_led_by() is t.seat,
    r"no honour in": lambda t: t.mine[-1] < TEN,
    r"through dummy's strength": lambda t: t.lho is t.dummy and t.held(t.dummy)[-1] >= JACK,
    r"dummy's weakness": lambda t: t.rho is t.dummy and t.held(t.dummy)[-1] < TEN,
    r"Take the (?:setting trick|trick that)": lambda t: t.unbeatable(t.card),
    r"only legal card": lambda t: len(t.own if t.follows else t.hands[t.seat]) == 1,
    r"lowest card that beats": lambda t: (
        t.heads() and not any(t.heads(c) for c in t.own if c.rank.index < t.rank)
    ),
    r"since none beats": lambda t: not t.heads(),
    r"since partner's is the best": lambda t: t.partner_heads,
}


def falsehoods(lie, technique, reason):
    """What a hint says that the cards do not bear out."""
    found = [] if technique is None or TECHNIQUES[technique](lie) else [technique]
    for claim, statement in CLAIMS.items():
        found += [m[0] for m in re.finditer(claim, reason) if not statement(lie, *m.groups())]
    return found


def checked(level, boards, seed, samples, every_card=False):
    """For each hint on some boards: its technique, and a report if it says something false."""
    player = pb.computer(level, seed=seed, samples=samples, threads=1)
    deals = [pb.Deal.random(seed=seed + number) for number in range(boards)]
    for deal, auction in zip(deals, pb.bid_deals(deals), strict=True):
        board = pb.Board(deal=deal, auction=auction)
        while board.contract and len(board.played) < 48:
            turn, contract = pb.View.of(board, "N").turn, board.contract
            view = pb.View.of(board, contract.declarer if turn is contract.dummy else turn)
            hint, now = player.suggest_card(view), Situation(view, safe_only=False)
            said = {
                card: (technique_for(now, card.index), purpose_of(now, card.index))
                for card in view.legal_cards * every_card
            }
            said[hint.card] = hint.technique, hint.reason
            for card, (technique, reason) in said.items():
                false = falsehoods(Lie(board, view, card), technique, reason)
                played = " ".join(map(str, board.played))
                yield technique, false and f"{false} {deal} {contract} {played}: {card}. {reason}"
            board = attrs.evolve(board, played=(*board.played, hint.card))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(LEVELS))
    parser.add_argument("--boards", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--samples", type=int)
    parser.add_argument("--every-card", action="store_true")
    options, wrong = parser.parse_args(), 0
    for level in options.levels:
        rows = list(
            checked(level, options.boards, options.seed, options.samples, options.every_card)
        )
        reports = [report for _, report in rows if report]
        named = Counter(technique for technique, _ in rows if technique)
        print(*reports, sep="\n", end="\n" * bool(reports))
        print(f"{level}: {len(rows):,} hints, {named.total():,} named, {len(reports)} false")
        print("  " + ", ".join(f"{name} {times}" for name, times in named.most_common()))
        wrong += len(reports)
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
