"""What any legal card does, in a bridge player's words, from the view alone.

The words never name the card itself, since an equal one may be played in its place.
"""

from pybridgecore.game import Card
from pybridgecore.kernels.bits import (
    JACK,
    NOTRUMP,
    SUIT_BITS,
    TEN,
    highest,
    holding,
    lowest,
    rank_of,
    suit_of,
)
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.declarer_leads import needs_ruffs
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import (
    BID,
    FIRST,
    FOURTH,
    ON_LEFT,
    ON_RIGHT,
    OPENED,
    OPPOSITE,
    SECOND,
    THIRD,
    trumps_in,
)
from pybridgecore.players.position.situation import Situation

_LONG_SUIT = 4
# A card that more than so many can beat is no finesse.
_MOST_FINESSED = 2


def purpose_of(situation: Situation, card: int) -> str:
    """A sentence that says what the card is for."""
    play, public = Play(situation, card), situation.public
    if public.place == FIRST and situation.declaring:
        return play.declarer_trump() if play.suit == public.trump else play.declarer_lead()
    if public.place == FIRST:
        return play.defender_lead()
    if play.suit != public.led:
        return play.ruff() if play.suit == public.trump else play.discard()
    return play.rise() if sight.after(public, card).best == card else play.duck()


class Play:
    """A card, and how its suit lies. A hidden hand is given every card that it may hold."""

    def __init__(self, situation: Situation, card: int) -> None:
        self.situation, self.public, self.seen = situation, situation.public, situation.sight
        self.card, self.suit, self.rank = card, suit_of(card), rank_of(card)
        self.mine, self.left, self.partner, self.right = (
            holding(cards, self.suit) for cards in self.seen[:4]
        )
        self.theirs = self.left | self.right
        self.name = _suit_name(card)
        self.equals = situation.equals(card)
        self.is_lowest = rank_of(self.equals[0]) == lowest(self.mine)

    def named(self, rank: int) -> Card:
        return Card.from_index(SUIT_BITS * self.suit + rank)

    def has_trumps(self, cards: int) -> bool:
        return bool(trumps_in(cards, self.public.trump))

    def is_promotable(self, rank: int) -> bool:
        """Whether a card would win once one higher card of the opponents' had gone."""
        return above(self.theirs, rank).bit_count() == 1

    def unblocks(self) -> bool:
        """Whether declarer's longer holding has tricks that the shorter one could cut off."""
        longer = max(self.mine, self.partner, key=int.bit_count)
        return above(self.theirs, highest(longer)).bit_count() <= 1

    def can_finesse(self, rank: int) -> bool:
        """Whether few cards beat a rank, and the hand on the right may have them."""
        return bool(self.right) and 0 < above(self.theirs, rank).bit_count() <= _MOST_FINESSED

    def begins_finesse(self) -> bool:
        """Whether the card led, or a loser that faces it, has few cards over it."""
        tried = max(self.rank, highest(below(self.partner, highest(self.theirs))))
        return above(self.theirs, tried).bit_count() <= _MOST_FINESSED

    def finesse(self) -> str | None:
        """The words for declarer's lead, if it can begin a finesse."""
        if not (self.partner > self.theirs and self.partner.bit_count() > 1 and self.left):
            return None
        if masters(self.mine | self.partner, self.theirs).bit_count() >= self.theirs.bit_count():
            return None
        missing = self.named(highest(self.theirs))
        if self.is_promotable(self.rank) and self.rank >= TEN - 1:
            return f"Lead an honour or a high spot through the {missing}, for a finesse."
        lower = highest(below(self.partner, highest(self.theirs)))
        if lower > self.rank and self.is_promotable(lower):
            return f"Lead toward the {self.named(lower)}, ready to finesse against the {missing}."
        return None

    def declarer_trump(self) -> str:
        if not self.theirs:
            if highest(self.partner) > self.rank:
                return "Use a trump as the entry to the other hand."
            return "Cash a trump, and make the defenders find a discard."
        if self.rank > highest(self.theirs):
            return "Draw a round of trumps, so that the defenders have fewer to ruff with."
        if self.partner > self.theirs:
            return self.finesse() or "Draw a round of trumps, toward the other hand's winner."
        if self.mine > self.theirs:
            return "Draw trumps by giving up a round now, and keep the top one for control."
        return f"Draw trumps, though the defenders' {self.named(highest(self.theirs))} can win."

    def declarer_lead(self) -> str:
        mine, partner, theirs, rank = self.mine, self.partner, self.theirs, self.rank
        if rank > highest(theirs) and lowest(partner) < rank:
            if not partner:
                return "Cash a winner, on which the other hand can discard."
            if partner.bit_count() > mine.bit_count() and self.unblocks():
                return f"Cash the short hand's winner first, to unblock the {self.name}."
            return "Cash a winner while the lead is in this hand."
        if not partner and self.has_trumps(self.seen.partner):
            return "Lead a loser for the other hand to ruff."
        if partner > theirs:
            entry = self.named(highest(partner))
            return self.finesse() or f"Lead toward the {entry}, an entry to the other hand."
        if self.is_promotable(rank) and max(mine.bit_count(), partner.bit_count()) > 1:
            return f"Drive out the {self.named(highest(theirs))}, to establish your {self.name}."
        if highest(partner) > rank and self.is_promotable(highest(partner)):
            honour, missing = self.named(highest(partner)), self.named(highest(theirs))
            return f"Lead toward the {honour}, in the hope that the {missing} is well placed."
        if mine > theirs:
            return f"Duck a round of {self.name}, and keep the {self.named(highest(mine))} back."
        there = needs_ruffs(mine, partner, theirs) and self.has_trumps(self.seen.partner)
        if there or (needs_ruffs(partner, mine, theirs) and self.has_trumps(self.seen.hand)):
            return f"Give up a round of {self.name}, to prepare a ruff in the shorter hand."
        if 2 * max(mine.bit_count(), partner.bit_count()) > theirs.bit_count() + 1:
            return f"Give up a round of {self.name}, to establish the long cards."
        return f"Exit in {self.name}, and leave your other suits for the defenders to open."

    def defender_lead(self) -> str:
        public, mine, rank = self.public, self.mine, self.rank
        opening = sight.is_opening_lead(public)
        # Before dummy is faced its cards are among declarer's.
        dummy = holding(sight.dummy_cards(self.seen), self.suit)
        declarer = holding(sight.declarer_cards(self.seen), self.suit)
        dummy_has_trumps = opening or self.has_trumps(sight.dummy_cards(self.seen))
        if self.suit == public.trump:
            if rank > highest(self.theirs):
                return "Cash a winning trump."
            if dummy_has_trumps:
                return "Lead a trump, to cut down dummy's ruffs."
            return "Exit with a trump, rather than open a side suit."
        if not self.partner and self.has_trumps(self.seen.partner) and rank < highest(self.theirs):
            return f"Partner has no {self.name} left, and may ruff."
        if not opening and not dummy and dummy_has_trumps:
            return f"Dummy has no {self.name}: force it to ruff or to let the trick go."
        if not declarer and self.has_trumps(sight.declarer_cards(self.seen)):
            return f"Declarer has no {self.name}: force a ruff, if there is a trump to spend."
        if rank > highest(self.theirs):
            if opening:
                return "Cash a winner, and see dummy before you give up the lead."
            return "Cash a winner before it can go away."
        if any(sight.is_marked(public, kind, OPPOSITE, self.suit) for kind in (OPENED, BID)):
            return f"Lead partner's suit, to establish or reach partner's {self.name}."
        if mine.bit_count() == 1 and self.has_trumps(self.seen.hand):
            return f"Lead your only card in {self.name}, in the hope of a ruff."
        if mine > self.theirs:
            return f"Lead low, and keep the {self.named(highest(mine))} as an entry."
        if rank >= TEN and len(self.equals) > 1:
            return f"Lead an honour to drive out a higher one, and establish your {self.name}."
        if mine.bit_count() >= _LONG_SUIT and public.trump == NOTRUMP:
            return f"Work on your {self.name}, to establish the long cards."
        if not opening and self.partner:
            if self.seen.exposed == ON_LEFT and highest(dummy) >= JACK:
                return f"Lead through dummy's {self.named(highest(dummy))}, toward partner."
            if self.seen.exposed != ON_LEFT and highest(dummy) < TEN:
                return f"Lead through declarer, up to dummy's weakness in {self.name}."
        if highest(mine) < JACK:
            return f"Make a passive lead: you have no honour in {self.name} to give away."
        if not self.partner:
            return f"Exit in {self.name}, rather than open another suit."
        return f"Attack in {self.name}, in the hope that partner has an honour there too."

    def rise(self) -> str:
        """The words for following suit with a card that heads the trick."""
        public, rank = self.public, self.rank
        to_come = self.left if public.place != FOURTH else 0
        beaters = above(self.mine, rank_of(public.best))
        if sight.partner_is_winning(public) and rank_of(public.best) > highest(to_come):
            if self.is_lowest:
                return "Even your lowest card overtakes, so keep the higher ones."
            return "Overtake, to have the lead in this hand."
        if rank > highest(to_come):
            cheapest = lowest(masters(beaters, to_come))
            if above(below(self.theirs | self.partner, rank), cheapest):
                return "Win with a higher card than you need, so as not to block the suit."
            lower = highest(below(beaters, highest(to_come)))
            has_tenace = lower >= 0 and self.can_finesse(lower) and public.place != SECOND
            if self.situation.declaring and has_tenace:
                return "Refuse the finesse and go up with a winner: a safety play, or for the drop."
            if public.place == SECOND:
                return "Go up with your winner at once, rather than play second hand low."
            return "Win the trick now, rather than duck."
        top = highest(self.mine)
        finessed, sat_over = (below(above(cards, rank), top) for cards in (to_come, self.right))
        if public.place == THIRD and self.situation.declaring:
            if finessed and self.can_finesse(rank):
                return f"Finesse against the {self.named(highest(finessed))}."
        elif sat_over and self.seen.exposed == ON_RIGHT:
            honour = self.named(highest(sat_over))
            return f"Play a lower card, and keep the {self.named(top)} over dummy's {honour}."
        if self.is_lowest:
            return "Play your lowest card, and keep the higher ones back."
        if public.place == SECOND and rank_of(public.best) >= TEN:
            return "Cover the honour, to promote your side's lower cards."
        return "Play high enough to win the trick or to force out a higher card."

    def duck(self) -> str:
        """The words for following suit with a card that does not head the trick."""
        public = self.public
        if not self.is_lowest:
            return f"Unblock, and keep the {self.named(lowest(self.mine))} for a later round."
        to_come = self.left if public.place != FOURTH else 0
        beaters = above(self.mine, rank_of(public.best)) * (suit_of(public.best) == self.suit)
        top = self.named(highest(self.mine))
        if sight.partner_is_winning(public):
            runs = above(to_come, rank_of(public.best)) and self.can_finesse(rank_of(public.best))
            if self.situation.declaring and beaters and runs:
                return f"Let the {Card.from_index(public.best)} run, as a finesse."
            return f"Leave the trick to the {Card.from_index(public.best)}, and keep the {top}."
        if not beaters:
            return "You cannot win this trick, so play low."
        can_run = public.place == SECOND and highest(self.partner) > rank_of(public.best)
        if self.situation.declaring and can_run:
            return f"Let the lead run to the other hand, and keep the {top}."
        if public.place == SECOND and highest(self.mine) < highest(self.theirs):
            return f"Play second hand low, and keep the {top}."
        if beaters > to_come:
            return f"Hold up the {top}, to keep control of the suit for a later round."
        return f"Duck, and keep the {top} for a later round."

    def ruffs_a_winner(self) -> bool:
        return sight.partner_is_winning(self.public) and self.public.place == FOURTH

    def ruff(self) -> str:
        public, underruffs = self.public, sight.after(self.public, self.card).best != self.card
        only_trumps = self.mine.bit_count() == self.situation.tricks_left
        if only_trumps and self.is_lowest and (underruffs or self.ruffs_a_winner()):
            return "You have nothing but trumps, so play a low one."
        if underruffs:
            return "Underruff, to keep your cards in the other suits."
        if self.ruffs_a_winner():
            return "Ruff your own side's winner, to have the lead in this hand."
        if suit_of(public.best) == self.suit:
            return "Overruff, to win the trick or to force out a higher trump."
        if self.is_lowest:
            return "Ruff with your lowest trump, rather than spend a higher one or discard."
        if public.place != FOURTH and below(self.left, self.rank):
            return "Ruff high, so that an overruff is impossible or costs a high trump."
        return f"Ruff high, and keep the {self.named(lowest(self.mine))} so as not to block trumps."

    def discard(self) -> str:
        usual = card_of(self.situation.habit)
        suit, name = suit_of(usual), _suit_name(usual)
        if suit == self.public.trump:
            return "Discard rather than ruff, and keep your trumps for later."
        if not self.is_lowest:
            return f"Unblock the {self.name}, and keep the {self.named(lowest(self.mine))}."
        kept, partner = holding(self.seen.hand, suit), holding(self.seen.partner, suit)
        theirs = holding(self.seen.left | self.seen.right, suit)
        short = self.mine.bit_count() <= 2 and self.theirs and self.has_trumps(self.seen.hand)
        if suit == self.suit:
            return "Discard the card that you are least likely to need."
        if lowest(kept) > highest(theirs):
            reason = f"keep every winner in {name}"
        elif kept.bit_count() == above(theirs, highest(kept)).bit_count() + 1:
            reason = f"keep the {Card.from_index(SUIT_BITS * suit + highest(kept))} guarded"
        elif short:
            reason = "be nearer to ruffing them"
        elif self.situation.declaring and kept.bit_count() <= 2 and highest(partner) > lowest(kept):
            reason = f"keep a link with the other hand in {name}"
        elif kept.bit_count() == 1:
            reason = f"keep the {Card.from_index(usual)}"
        else:
            reason = f"keep your length in {name}"
        return f"Discard from {self.name}, to {reason}."


def _suit_name(card: int) -> str:
    return Card.from_index(card).suit.name.lower()
