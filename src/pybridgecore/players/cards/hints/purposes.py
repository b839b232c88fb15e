"""What any legal card does, in a bridge player's words, from the view alone.

A card with a technique gets that technique's words. Any other gets a plain fact about it, and no
purpose that the cards do not bear out.
"""

from pybridgecore.game import Card, Rank
from pybridgecore.game.seats import SEATS
from pybridgecore.kernels.bits import (
    ACE,
    JACK,
    NOTRUMP,
    SUIT_BITS,
    TEN,
    count,
    highest,
    holding,
    lowest,
    suit_mask,
    suit_of,
)
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.holdings import above, below, masters
from pybridgecore.kernels.policy.sight import (
    BID,
    FOURTH,
    ON_LEFT,
    ON_RIGHT,
    OPENED,
    OPPOSITE,
    SECOND,
    trumps_in,
)
from pybridgecore.plain.words import Technique
from pybridgecore.players.cards.techniques import Play
from pybridgecore.players.position.situation import Situation

_FIXED: dict[Technique | None, str] = {
    "overtake": "Overtake, to have the lead in this hand.",
    "overruff": "Overruff, to win the trick or to force out a higher trump.",
    "short-hand-ruff": "Ruff in the hand with fewer trumps, which costs the long trumps nothing.",
    "loser-on-loser": "Throw a loser on a trick that is being lost, rather than ruff.",
    "discard-loser": "Throw a loser on the other hand's winner.",
    "cover": "Cover the honour, so that it takes a second high card to win the trick.",
    "second-hand-low": "Play second hand low: your side has another card to come.",
}
_RANK_NAMES = {rank.index: rank.name.lower() for rank in Rank}


def purpose_of(situation: Situation, card: int) -> str:
    """A sentence that says what the card does."""
    return Purpose(situation.public, situation.sight, card).words()


class Purpose(Play):
    """A card, with the words for it."""

    def words(self) -> str:
        """Those of its technique, or else the plain facts."""
        technique = self.technique()
        if words := _FIXED.get(technique) or self._of_lead(technique) or self._of_play(technique):
            return words
        if self.leads:
            return self._declarers_lead() if self.declaring else self._defenders_lead()
        if self.follows:
            return self._rise() if self.heads else self._play_under()
        return self._underruff() if self.suit == self.public.trump else self._discard()

    @property
    def _name(self) -> str:
        return _suit_name(self.suit)

    @property
    def _top(self) -> str:
        return self._named(1 << highest(self.mine))

    def _named(self, ranks: int) -> str:
        """Cards of the suit, highest first: "the HA and the HQ"."""
        held = (rank for rank in range(ACE, -1, -1) if ranks >> rank & 1)
        return " and ".join(f"the {Card.from_index(SUIT_BITS * self.suit + r)}" for r in held)

    def _seat(self, offset: int) -> str:
        return SEATS[(self.public.turn + offset) & 3].full_name

    def _of_lead(self, technique: Technique | None) -> str | None:
        name = self._name
        match technique:
            case "endplay":
                return (
                    f"Give up the lead in {name}. The defender who wins has no other suit to lead "
                    "that does not give you a free finesse or a ruff and discard."
                )
            case "draw-trumps":
                return self._draw_trumps()
            case "cash":
                return self._cash()
            case "give-ruff" if self.declaring:
                return f"Lead a loser: the other hand has no {name}, and can ruff."
            case "give-ruff":
                return f"Partner has no {name} left, and may ruff."
            case "lead-toward":
                return f"Lead {'an honour ' * (self.rank >= TEN)}{self._toward()}."
            case "cross":
                return f"Lead toward {self._entry()}, an entry to the other hand."
            case "prepare-ruff":
                return f"Give up a round of {name}, to prepare a ruff in the hand that is short."
            case "establish":
                return f"Work on {name}: the long cards can become winners if the suit breaks well."
            case "exit":
                return f"Give up the lead in {name}, and let the defenders play next."
        return None

    def _of_play(self, technique: Technique | None) -> str | None:
        name = self._name
        match technique:
            case "safety-play":
                return f"Duck a round of {name} as a safety play, in case they break badly."
            case "finesse":
                return self._finesse()
            case "hold-up":
                return f"Hold up {self._top}, to keep control of {name} for a later round."
            case "duck":
                return f"Duck a round of {name}, and keep {self._top} for a later one."
            case "unblock" if self.leads:
                return f"Cash the short hand's winner first, to unblock the {name}."
            case "unblock":
                kept = self._named(self.mine & -self.mine)
                return f"Unblock the {name}, and keep {kept} to lead toward the longer holding."
            case "drop":
                missing = self._named(1 << highest(self.theirs))
                return f"Play for {missing} to drop, rather than finesse."
            case "elimination":
                return (
                    f"Strip the last of the {_suit_name(self.after.led)} from both hands, so that "
                    "a defender who leads one gives a ruff and discard."
                )
            case "ruff":
                return self._ruff()
            case "drive-out":
                return f"Drive out {self._named(self.stoppers())}, to establish your {name}."
            case "third-hand-high" if self.wins():
                return "Play third hand high, to win the trick."
            case "third-hand-high":
                return "Play third hand high, to win the trick or to force out a higher card."
        return None

    def _entry(self) -> str:
        return self._named(1 << highest(self.partner))

    def _toward(self) -> str:
        ahead = self.honours_ahead()
        honours = "-".join(_RANK_NAMES[rank] for rank in range(ACE, -1, -1) if ahead >> rank & 1)
        return f"toward the {honours} of {self._name}, so that {self._seat(ON_LEFT)} plays first"

    def _draw_trumps(self) -> str:
        if self.wins():
            out = count(self.theirs)
            return f"Draw {'the last trump' if out == 1 else f'trumps: the defenders have {out}'}."
        if self.honours_ahead():
            return f"Draw trumps, leading {self._toward()}."
        if self.partner > self.theirs:
            return f"Draw trumps, leading toward {self._entry()}."
        if self.mine > self.theirs:
            return f"Draw trumps with a lower card, and keep {self._top} for control."
        return f"Draw trumps, though {self._named(1 << highest(self.theirs))} can win this round."

    def _cash(self) -> str:
        if self.suit == self.public.trump:
            return "Cash a winning trump."
        if sight.is_opening_lead(self.public):
            return "Cash a winner, and see dummy before you give up the lead."
        if (
            self.declaring
            and not self.partner
            and self.seen.partner & ~suit_mask(self.public.trump)
        ):
            return "Cash a winner, on which the other hand can discard."
        if self.declaring and self.has_long_cards() and not self.runs():
            return f"Cash a top card, as a step toward establishing the long {self._name}."
        return "Cash a winner."

    def _finesse(self) -> str:
        against = self._named(self.finessed(max(self.rank, self.best)))
        if not self.declaring:
            return f"Finesse against dummy, and keep {self._top} over {against}."
        if not self.left:
            return f"Take the marked finesse against {against}: {self._seat(ON_LEFT)} has none."
        how = "Finesse" if self.heads else f"Let {self._named(1 << self.best)} run, as a finesse"
        return f"{how} against {against}, which {self._seat(ON_RIGHT)} may hold."

    def _ruff(self) -> str:
        if self.partner_wins():
            if count(self.mine) == count(self.seen.hand):
                return "You have nothing but trumps, so you must ruff your own side's winner."
            return "Ruff your own side's winner, to have the lead in this hand."
        if self.is_lowest:
            return "Ruff, as cheaply as you can."
        if above(below(self.to_come, self.rank), lowest(self.mine)):
            return "Ruff high, so that an overruff is impossible or costs a high trump."
        return f"Ruff, and keep {self._named(self.mine & -self.mine)} for later."

    def _declarers_lead(self) -> str:
        if self.faces_ruff():
            return f"Lead {self._name}, though a defender has none and may ruff."
        if self.suit == self.public.trump:
            return "Lead a trump, though the defenders' are all higher than yours."
        return f"Lead {self._name}, though {self._named(1 << highest(self.theirs))} can win."

    def _defenders_lead(self) -> str:
        public, seen, name = self.public, self.seen, self._name
        dummy = sight.dummy_cards(seen)
        if self.suit == public.trump:
            short = any(count(holding(dummy, s)) <= 2 for s in range(NOTRUMP) if s != self.suit)
            if sight.is_opening_lead(public) or (self.has_trumps(dummy) and short):
                return "Lead a trump, which may cut down dummy's ruffs."
            return "Lead a trump, and leave the side suits alone."
        if self.can_ruff(dummy):
            return f"Dummy has no {name}: make it ruff or let the trick go."
        if self.can_ruff(sight.declarer_cards(seen)):
            return f"Declarer has no {name}: force a ruff, if there is a trump to spend."
        if self.partner and sight.is_marked(public, OPENED, OPPOSITE, self.suit):
            return "Return partner's suit."
        if self.partner and sight.is_marked(public, BID, OPPOSITE, self.suit):
            return "Lead partner's suit, which the auction has shown."
        return self._from_holding() or self._against_dummy(holding(dummy, self.suit))

    def _from_holding(self) -> str | None:
        """The words for a defender's lead, if it is a usual one from the holding."""
        mine, rank, name = self.mine, self.rank, self._name
        fresh = not any(sight.is_marked(self.public, OPENED, at, self.suit) for at in range(4))
        if rank >= TEN and mine >> rank - 1 & 1 and not mine >> rank + 1 & 1:
            kind = "a sequence" if rank == highest(mine) else "an interior sequence"
            return f"Lead the top of {kind}, to build tricks in {name}."
        if rank >= TEN and mine >> rank + 1 & 1:
            return f"Lead one of touching honours, to build tricks in {name}."
        if count(mine) == 1 and self.has_trumps(self.seen.hand):
            return f"Lead your only card in {name}, in the hope of a ruff."
        if fresh and count(above(mine, rank)) == 3:
            aim = ", to set up the small cards" * (self.public.trump == NOTRUMP)
            return f"Lead fourth best from length{aim}."
        if fresh and count(mine) == 2 and rank == highest(mine):
            return "Lead the higher card of a doubleton."
        if sight.is_marked(self.public, OPENED, 0, self.suit):
            return f"Go on with {name}, the suit that you began."
        return None

    def _against_dummy(self, dummy: int) -> str:
        name, through = self._name, self.seen.exposed == ON_LEFT
        if self.partner and dummy:
            if through and highest(dummy) >= JACK and self.partner > 1 << lowest(above(dummy, TEN)):
                return f"Lead through dummy's strength in {name}, toward partner."
            if not through and highest(dummy) < TEN and self.partner > dummy:
                return f"Lead through declarer, up to dummy's weakness in {name}."
        if highest(self.mine) < TEN:
            return f"Make a passive lead: you have no honour in {name} to give away."
        if self.rank < highest(self.mine):
            return f"Lead a lower card in {name}, and keep {self._top}."
        return f"Lead your highest card in {name}."

    def _rise(self) -> str:
        if self.partner_wins():
            return (
                "Even your lowest card overtakes."
                if self.is_lowest
                else "Overtake with a high card."
            )
        if self.refuses_finesse():
            return "Go up with a winner, rather than finesse."
        if self.wins():
            if self.place == SECOND and lowest(self.mine) < lowest(self.winners()):
                return "Go up with a winner at once, rather than play second hand low."
            dear = above(below(self.theirs | self.partner, self.rank), lowest(self.winners()))
            return "Win the trick." if dear else "Win the trick as cheaply as you safely can."
        if self.is_lowest:
            return "Even your lowest card heads the trick."
        if above(self.to_come, self.rank):
            return "Play high enough to win the trick or to force out a higher card."
        return "Head the trick, though the next hand may ruff."

    def _play_under(self) -> str:
        if not self.is_lowest:
            return f"Part with a higher card, and keep {self._named(self.mine & -self.mine)}."
        if self.side_heads:
            return f"Leave the trick to the {Card.from_index(self.public.best)}, and play low."
        if highest(self.mine) < self.best:
            return "This hand cannot win the trick, so play low."
        if self.declaring and self.place == SECOND and highest(self.partner) > self.best:
            return "Play low, and let the lead run to the other hand."
        return f"Play low, and keep {self._top} for a later round."

    def _underruff(self) -> str:
        if count(self.mine) == count(self.seen.hand):
            return "You have nothing but trumps, so you must underruff."
        return "Underruff, to keep your cards in the other suits."

    def _discard(self) -> str:
        trump, best, name = self.public.trump, self.public.best, self._name
        ruffs = trumps_in(self.seen.hand, trump)
        ruffs = above(ruffs, best % SUIT_BITS) if suit_of(best) == trump else ruffs
        if ruffs and self.place == FOURTH and self.side_heads:
            return f"Your side has the trick, so discard from {name} and keep your trumps."
        if ruffs:
            return f"Discard from {name} rather than ruff, and keep your trumps for later."
        if kept := self._worth_keeping():
            return f"Discard from {name}, and keep {kept}."
        return f"Discard from {name}."

    def _worth_keeping(self) -> str | None:
        """What a discard from another suit would have cost."""
        for suit in range(NOTRUMP):
            held = holding(self.seen.hand, suit) * (suit not in (self.suit, self.public.trump))
            theirs = holding(self.seen.left | self.seen.right, suit)
            higher = count(above(theirs, highest(held)))
            if highest(held) >= TEN and 0 < higher == count(held) - 1 and higher < count(theirs):
                return f"the {Card.from_index(SUIT_BITS * suit + highest(held))} guarded"
            if held and masters(held, theirs) == held and self.rank < highest(self.theirs):
                return f"your top {'card' if count(held) == 1 else 'cards'} in {_suit_name(suit)}"
        return None


def _suit_name(suit: int) -> str:
    return Card.from_index(SUIT_BITS * suit).suit.name.lower()
