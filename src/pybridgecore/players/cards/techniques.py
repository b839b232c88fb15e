"""The techniques of card play, each defined by a test on the cards that its player can see.

A card has the first of ``Technique`` whose test it passes, or none. A technique says what
this card does, and promises nothing of the next: so the lead toward a tenace is ``lead-toward``,
and the ``finesse`` is the card that then commits to it.
"""

from collections.abc import Callable
from typing import get_args

from pybridgecore.kernels.bits import (
    ACE,
    NOTRUMP,
    TEN,
    count,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.holdings import above, below, masters, top_cards
from pybridgecore.kernels.policy.sight import (
    FIRST,
    FOURTH,
    ON_RIGHT,
    OPENED,
    OPPOSITE,
    SECOND,
    THIRD,
    Public,
    Sight,
    trumps_in,
)
from pybridgecore.plain.words import Technique

NINE = TEN - 1
# A card that more than so many can beat has little hope of winning a trick.
_FEW = 2


def technique_of(public: Public, seen: Sight, card: int) -> Technique | None:
    """The technique of a legal card. ``seen`` may be narrowed by what a plan assumes."""
    return Play(public, seen, card).technique()


class Play:
    """A card, and how its suit lies. A hidden hand is given every card that it may hold."""

    def __init__(self, public: Public, seen: Sight, card: int) -> None:
        self.public, self.seen, self.card = public, seen, card
        self.suit, self.rank = suit, rank = suit_of(card), rank_of(card)
        self.mine, self.left, self.partner, self.right = (holding(each, suit) for each in seen[:4])
        self.theirs = self.left | self.right
        #: The side's cards that the player is sure of.
        self.ours = self.mine | (self.partner & ~self.theirs)
        self.declaring, self.place = seen.exposed == OPPOSITE, public.place
        self.leads = self.place == FIRST
        self.follows = not self.leads and suit == public.led
        self.to_come = self.left * (self.place != FOURTH) | self.right * self.leads
        #: The rank that a card of the suit led must beat; above the ace once the trick is ruffed.
        self.best = -1 if self.leads else rank_of(public.best)
        if not self.leads and suit_of(public.best) != public.led:
            self.best = ACE + 1
        self.after = sight.after(public, card)
        self.heads = self.after.best == card
        self.side_heads = (self.after.winner ^ public.turn) & 1 == 0
        others = self.theirs | self.partner | (1 << self.best if self.follows else 0)
        #: Whether it is the lowest of the suit in the hand, or as good as that.
        self.is_lowest = not above(below(others, rank), lowest(self.mine))
        self.longer = max(count(self.mine), count(self.partner))

    def technique(self) -> Technique | None:
        """The first technique whose test the card passes."""
        return next((name for name, test in _TESTS.items() if test(self)), None)

    # Facts that several tests share

    def has_trumps(self, cards: int) -> bool:
        """Whether some cards include a trump."""
        return bool(trumps_in(cards, self.public.trump))

    def can_ruff(self, cards: int) -> bool:
        """Whether a hand is known to have none of the suit led, and may have a trump."""
        return not holding(cards, self.after.led) and self.has_trumps(cards)

    def faces_ruff(self) -> bool:
        """Whether an opponent who is still to play is known to be able to ruff."""
        left = self.place != FOURTH and self.can_ruff(self.seen.left)
        return left or (self.leads and self.can_ruff(self.seen.right))

    def winners(self) -> int:
        """The cards in the hand that follow or lead, and that no card of the suit would beat."""
        in_suit = self.leads or self.follows
        return masters(above(self.mine, self.best), self.to_come) * in_suit

    def wins(self) -> bool:
        """Whether the card takes the trick, barring a surprise ruff."""
        return bool(self.winners() >> self.rank & 1) and not self.faces_ruff()

    def partner_wins(self) -> bool:
        """Whether partner's card takes the trick if left alone, barring a surprise ruff."""
        if self.place < THIRD or not sight.partner_is_winning(self.public):
            return False
        threats = above(holding(self.seen.left, self.public.led), self.best)
        return self.place == FOURTH or not (threats or self.faces_ruff())

    def concedes(self) -> bool:
        """Whether the trick is lost, or left to a small card that has little hope."""
        partner_to_come = self.place < THIRD
        if partner_to_come and self.can_ruff(self.seen.partner):
            return False
        tried = max(self.rank, highest(self.partner) if partner_to_come else -1)
        if self.place >= THIRD and sight.partner_is_winning(self.public):
            tried = max(tried, self.best)
        higher = above(self.to_come, tried)
        hopeless = higher == self.to_come or (count(higher) > _FEW and tried < NINE)
        return tried < self.best or (higher != 0 and hopeless)

    def rounds_to_clear(self) -> int:
        """How many more rounds an opponent can follow to, on the most even break."""
        out = count(self.theirs)
        return (out + 1) // 2 if self.left and self.right else out

    def runs(self) -> bool:
        """Whether top cards take every trick in declarer's suit, on the most even break."""
        tops = count(masters(self.ours, self.theirs)) + (self.follows and self.partner_wins())
        return tops >= min(self.longer, self.rounds_to_clear())

    def has_long_cards(self) -> bool:
        """Whether declarer's longer holding outlasts the defenders', on the most even break."""
        return self.longer > self.rounds_to_clear() > 0

    def finessed(self, rank: int) -> int:
        """The cards that are finessed against, if the trick is left to a rank from this hand."""
        missing, kept = above(self.theirs, rank), above(self.mine, rank)
        caught = below(missing & self.right, highest(kept))
        if not self.declaring:
            over_dummy = self.place == THIRD and self.seen.exposed == ON_RIGHT and rank >= NINE
            return caught * over_dummy
        rounds = max(count(self.mine), count(self.partner) + (self.place == THIRD))
        if count(above(self.ours, highest(caught))) >= rounds:
            # Higher cards fill every round, so there is nothing to gain.
            return 0
        deep = count(missing) <= _FEW + (count(kept) > 1 and rank >= NINE)
        may_win = rank >= NINE or not self.left or missing != self.theirs
        return caught * (deep and may_win)

    def honours_ahead(self) -> int:
        """The other hand's cards that gain by playing after the defender on the left."""
        if count(masters(self.ours, self.theirs)) >= min(self.longer, count(self.theirs)):
            return 0
        if count(self.partner) < 2:
            return 0
        tried = max(self.rank, highest(below(self.partner, highest(self.left))))
        missing = above(self.theirs, tried)
        if tried < NINE or not missing & self.left or count(missing) > _FEW:
            return 0
        equals = self._equals(tried)
        spare = count(equals) - count(missing) + (equals >> self.rank & 1)
        if spare > 1 and not masters(self.ours, self.theirs):
            # One of equals is led, or there are so many that it matters not who has the stopper.
            return 0
        honours = above(self.partner, tried - 1)
        # An honour that is led needs a card over the missing one, and a card to play under it.
        supported = honours > 1 << lowest(missing) and lowest(self.partner) < highest(missing)
        return honours * (tried > self.rank or supported)

    def stoppers(self) -> int:
        """The opponents' cards that a trick is lost to, if their going leaves an equal high."""
        tried = self.rank
        if self.declaring and self.leads and self.partner < self.theirs:
            tried = max(tried, highest(self.partner))
        missing = above(self.theirs, tried)
        known = missing and not missing & self.partner
        enough = min(
            count(self._equals(tried)), self.longer if self.declaring else count(self.mine)
        )
        return missing if known and count(missing) <= _FEW and enough > count(missing) else 0

    def _equals(self, rank: int) -> int:
        """The side's cards that the same cards of the opponents' beat as beat a rank."""
        missing = above(self.theirs, rank)
        return below(masters(self.ours, self.theirs ^ missing), lowest(missing))

    # The tests

    def endplay(self) -> bool:
        """Declarer gives up a suit's last round, and any other that the winner leads helps."""
        if not (self.declaring and self.leads and self.theirs > self.ours):
            return False
        # A defender who cannot cash this suit to the end must come to another.
        runs_out = self._both_keep_trumps() or count(self.theirs) < count(self.seen.hand)
        if self.longer > 1 or self.can_ruff(self.seen.partner) or not runs_out:
            return False
        hand, left, partner, right, _ = self.seen
        winners = [(left, hand), (right, partner)]
        return all(
            self._has_no_exit(cards, last)
            for cards, last in winners
            if holding(cards, self.suit) > self.ours
        )

    def _both_keep_trumps(self) -> bool:
        spent = self.suit == self.public.trump
        mine, partner = (trumps_in(cards, self.public.trump) for cards in self.seen[0:3:2])
        return count(mine) > spent and count(partner) > (spent and self.leads)

    def _has_no_exit(self, cards: int, last: int) -> bool:
        """Whether each other suit of a defender's gives a ruff and discard or a free finesse."""
        ours = self.seen.hand | self.seen.partner
        if self.suit == self.public.trump and count(self.theirs) > 1:
            return False
        others = [suit for suit in range(NOTRUMP) if suit != self.suit]
        suits = [suit for suit in others if holding(cards, suit)]
        losers = ours ^ top_cards(ours, self.seen.left | self.seen.right)
        has_loser = any(holding(losers, suit) for suit in others if suit != self.public.trump)
        return (
            bool(suits)
            and has_loser
            and all(
                self._is_tenace(suit, last) if holding(ours, suit) else self._both_keep_trumps()
                for suit in suits
            )
        )

    def _is_tenace(self, suit: int, last: int) -> bool:
        """Whether declarer gains in a suit if a defender leads it, with ``last`` playing last."""
        fourth = holding(last, suit)
        second = holding(self.seen.hand | self.seen.partner, suit) ^ fourth
        ours, theirs = fourth | second, holding(self.seen.left | self.seen.right, suit)
        tops, lesser = masters(ours, theirs), below(theirs, highest(theirs))
        if count(fourth) < 2 or count(tops) >= min(
            max(count(fourth), count(second)), count(theirs)
        ):
            return False
        if seconds := masters(ours ^ tops, lesser):
            return bool(seconds & fourth) and (tops != 0 or count(seconds) == 1)
        thirds = masters(ours ^ tops, below(lesser, highest(lesser)))
        return count(thirds) == 2 and count(thirds & fourth) == 1 and count(second) > 2

    def safety_play(self) -> bool:
        """Declarer ducks in a suit that would run on an even break, but not on a bad one."""
        may_fail = count(masters(self.ours, self.theirs)) < min(self.longer, count(self.theirs))
        ducks = self.declaring and self.duck() and not self.finesse()
        return ducks and self.runs() and may_fail

    def draw_trumps(self) -> bool:
        """Declarer leads a trump, while the defenders have one that declarer can beat."""
        leads_trump = self.declaring and self.leads and self.suit == self.public.trump
        return leads_trump and self.theirs != 0 and highest(self.ours) > lowest(self.theirs)

    def finesse(self) -> bool:
        """The trick is left to a lower card, and a higher kept over one that is still out."""
        if not self.follows or self.place == FOURTH or not self.side_heads or self.best > ACE:
            return False
        if self.place == SECOND and above(below(self.theirs, highest(self.partner)), self.rank):
            return False
        tries = self.declaring or self.heads
        return tries and bool(self.finessed(max(self.rank, self.best)))

    def _withholds_winner(self) -> bool:
        keeps = above(masters(self.winners(), self.theirs), self.rank)
        return bool(keeps and self.theirs) and not self.faces_ruff() and self.concedes()

    def hold_up(self) -> bool:
        """The opponents led, and are left the trick by a hand that could have won it."""
        return self.place in (SECOND, FOURTH) and self._withholds_winner()

    def duck(self) -> bool:
        """The player's own side led, and the trick is given up by a hand that could have won it."""
        own_lead = self.place == THIRD or (self.leads and self.declaring)
        return own_lead and self._withholds_winner()

    def unblock(self) -> bool:
        """The shorter holding parts with a high card, which would later cut off the longer."""
        if not self.declaring:
            partners_suit = sight.is_marked(self.public, OPENED, OPPOSITE, self.suit)
            on_partners_honour = sight.partner_is_winning(self.public) and self.best >= TEN
            spent = self.follows and (not self.heads or on_partners_honour)
            short = count(self.mine) == 2 and count(self.partner) > 2
            return partners_suit and spent and short and self.rank > TEN and not self.is_lowest
        if self.suit == self.public.trump or not self.runs():
            return False
        # The rounds that each hand has left, counting this one if the suit was led.
        played = self.follows and self.place >= THIRD
        over = count(above(self.partner, self.rank)) + (played and self.partner_wins())
        blocks = over < count(self.mine) < count(self.partner) + played
        if self.leads:
            return blocks and self.wins() and lowest(self.partner) < self.rank
        needless = not self.heads or self.partner_wins() or bool(below(self.winners(), self.rank))
        return blocks and needless and not self.is_lowest

    def overtake(self) -> bool:
        """Partner's winner is beaten by a hand that could have played under it."""
        return self.follows and self.partner_wins() and self.heads and lowest(self.mine) < self.best

    def refuses_finesse(self) -> bool:
        """Whether declarer goes up with a winner in third seat, where a finesse was on."""
        if not (self.declaring and self.place == THIRD and self.wins()):
            return False
        tried = highest(below(self.mine, highest(self.left)))
        if tried >= 0 and sight.partner_is_winning(self.public):
            tried = max(tried, self.best)
        return tried >= self.best and bool(self.finessed(tried))

    def drop(self) -> bool:
        """Declarer refuses a finesse, with top cards enough to fell the honour on an even break."""
        tops = count(masters(self.ours, self.theirs))
        return self.refuses_finesse() and 2 * tops > count(self.theirs)

    def elimination(self) -> bool:
        """With trumps drawn, declarer wins the last card of a side suit, and keeps a tenace."""
        hand, left, partner, right, _ = self.seen
        led, trump = self.after.led, self.public.trump
        if not self.declaring or led == trump or self.has_trumps(left | right):
            return False
        gone = (
            not holding(hand ^ 1 << self.card, led) and count(holding(partner, led)) <= self.leads
        )
        takes = self.wins() if self.leads else self.place == THIRD and self.ruff()
        if not (gone and takes and holding(left | right, led) and self._both_keep_trumps()):
            return False
        suits = (suit for suit in range(NOTRUMP) if suit not in (led, trump))
        return any(self._is_tenace(suit, last) for suit in suits for last in (hand, partner))

    def ruff(self) -> bool:
        """A trump heads a trick in another suit."""
        return not self.leads and not self.follows and self.heads

    def overruff(self) -> bool:
        """A ruff beats an opponent's."""
        return self.ruff() and self.best > ACE and not sight.partner_is_winning(self.public)

    def short_hand_ruff(self) -> bool:
        """Declarer ruffs a trick that was not already won, in the hand with fewer trumps."""
        shorter = self.declaring and count(self.mine) < count(self.partner)
        return self.ruff() and shorter and not self.partner_wins()

    def _throws_loser(self) -> bool:
        discards = not (self.leads or self.follows or self.suit == self.public.trump)
        uncovered = count(self.mine) > count(masters(self.ours, self.theirs))
        return self.declaring and discards and uncovered and not self.runs() and self.is_lowest

    def loser_on_loser(self) -> bool:
        """Declarer could ruff a trick that the defenders are winning, but throws a loser."""
        could_ruff = self.has_trumps(self.seen.hand) and self.best <= ACE
        return self.place >= THIRD and could_ruff and not self.side_heads and self._throws_loser()

    def discard_loser(self) -> bool:
        """The hand with more trumps throws a loser on the other's winner in a side suit."""
        mine, partner = (count(trumps_in(cards, self.public.trump)) for cards in self.seen[0:3:2])
        side_winner = self.public.led != self.public.trump and self.best <= ACE
        return mine > partner and side_winner and self.partner_wins() and self._throws_loser()

    def cash(self) -> bool:
        """A winner is led, which partner need not overtake."""
        overtaken = self.declaring and lowest(self.partner) > self.rank
        return self.leads and self.wins() and not overtaken

    def give_ruff(self) -> bool:
        """A card that is no winner is led, and partner is known to be void and may have a trump."""
        return self.leads and self.can_ruff(self.seen.partner) and self.rank < highest(self.theirs)

    def drive_out(self) -> bool:
        """One of equal high cards is spent on the opponents' stopper, to promote the rest."""
        own_lead = self.leads or (self.declaring and self.place == THIRD and self.follows)
        stoppers = self.stoppers() if own_lead and self.heads and not self.faces_ruff() else 0
        may_finesse = self.leads and self.declaring and self.honours_ahead()
        return bool(stoppers) and not may_finesse

    def lead_toward(self) -> bool:
        """Declarer leads toward honours that the defender who plays first may be under."""
        return self.declaring and self.leads and bool(self.honours_ahead())

    def cross(self) -> bool:
        """Declarer leads a lower card to a winner in the other hand."""
        entry = above(masters(self.partner, self.theirs), self.rank)
        return self.declaring and self.leads and bool(entry) and not self.faces_ruff()

    def prepare_ruff(self) -> bool:
        """Declarer gives up a round of a suit that the hand with no more trumps will then ruff."""
        if not (self.declaring and self.leads and self.theirs > self.ours):
            return False
        hands = self.seen.hand, self.seen.partner
        short, long = sorted(hands, key=lambda cards: count(holding(cards, self.suit)))
        fewer, more = (count(trumps_in(cards, self.public.trump)) for cards in (short, long))
        return 0 < fewer <= more and 0 < count(holding(short, self.suit)) < min(self.longer, 3)

    def establish(self) -> bool:
        """Declarer gives up a round of a side suit, whose long cards can then become winners."""
        side_suit = self.declaring and self.leads and self.suit != self.public.trump
        return side_suit and self.has_long_cards() and self.rank < highest(self.theirs)

    def exit(self) -> bool:
        """Declarer leads to a trick that neither hand can expect to win."""
        return self.declaring and self.leads and self.theirs > self.ours and self.concedes()

    def cover(self) -> bool:
        """Second hand could play low, and puts on the honour led a higher one that may lose."""
        honour_led = self.place == SECOND and self.follows and self.best >= TEN
        return honour_led and self.heads and lowest(self.mine) < self.best and not self.winners()

    def second_hand_low(self) -> bool:
        """Second hand has a high card that would head the trick, and plays its lowest."""
        if not (self.place == SECOND and self.follows and self.is_lowest):
            return False
        kept = above(self.mine, max(self.best, lowest(above(self.theirs, self.rank))))
        return highest(kept) >= NINE and not self.winners() >> self.rank & 1

    def third_hand_high(self) -> bool:
        """Third hand has a lower card, and heads the trick with its highest or one as good."""
        as_good = not above(below(self.left, highest(self.mine)), self.rank)
        high = self.place == THIRD and self.follows and self.heads and as_good
        return high and not (self.is_lowest or self.partner_wins() or self.refuses_finesse())


_TESTS: dict[Technique, Callable[[Play], bool]] = {
    name: getattr(Play, name.replace("-", "_")) for name in get_args(Technique)
}
