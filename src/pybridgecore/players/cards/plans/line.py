"""A proved line, played out on the most ordinary layout so that it can be told."""

from pybridgecore.kernels.bits import NOTRUMP, count, lowest, suit_mask, suit_of
from pybridgecore.kernels.policy import sight
from pybridgecore.kernels.policy.choose import choose
from pybridgecore.kernels.policy.holdings import masters
from pybridgecore.kernels.policy.reasons import card_of
from pybridgecore.kernels.policy.sight import FIRST, FOURTH, OPPOSITE, SECOND, Public, Sight
from pybridgecore.kernels.proof.workspace import LEFT, NO_CARD, RIGHT, length
from pybridgecore.players.cards.plans.assumptions import cards_in
from pybridgecore.players.cards.plans.planner import Planner, Proof
from pybridgecore.players.cards.plans.rounds import Round
from pybridgecore.players.cards.techniques import Play
from pybridgecore.players.position.prover import Question

# Each search for one card of the line is given as many nodes as one for this much chance.
_PRIZE = 0.15


def line_of(planner: Planner, proof: Proof, first: int) -> tuple[list[Round], bool]:
    """The tricks until the contract is safe, and whether the search kept the thread so far.

    The line begins with ``first``, unless that is ``NO_CARD``. In following, declarer plays by
    Standard's habits whenever that keeps the proof.
    """
    question, declarer = planner.question(proof.assumptions), planner.situation.view.seat.index
    layout, start = planner.odds.ordinary_layout(proof.assumptions), question
    plays: list[Play] = []
    tricks: list[Round] = []
    while question is start or not _is_safe(question):
        public = question.public
        card = _usual_card(public, layout)
        if sight.declarer_to_play(public):
            is_given = question is start and first != NO_CARD
            sure = first if is_given else natural_card(planner, question, card)
            if sure is None and question is not start:
                return tricks, False
            card = proof.card if sure is None else sure
            plays.append(Play(public, _sight(question, declarer), card))
        question = question.after(card, declarer)
        if question.public.place == FIRST:
            tricks.append(Round(tuple(plays), question.public))
            plays = []
    return tricks, True


def _is_safe(question: Question) -> bool:
    """Whether, between tricks, no more are needed than one hand has of the last trumps."""
    trumps = (count(cards & suit_mask(question.public.trump)) for cards in question.holdings.cards)
    own, left, dummy, right = trumps
    sure = 0 if left or right else max(own, dummy)
    return question.public.place == FIRST and question.need <= sure


def natural_card(planner: Planner, question: Question, habit: int) -> int | None:
    """A card that keeps the proof, and loses no more tricks if that can be helped.

    The search tries first the leads that get on with the work. One of those may be too hard to
    rule out, and then each card is tried by itself.
    """
    planner.renew()
    public, wanted = question.public, question._replace(spare=0)
    usual = NO_CARD if public.place == FIRST else habit
    choices = dict.fromkeys((usual, NO_CARD))
    tries = [(asked, card) for asked in (wanted, question) for card in choices]
    hand = question.holdings.cards[(public.turn - public.declarer) & 3]
    tries += [(question, card) for card in cards_in(sight.legal_cards(public, hand))]
    found = (planner.sure_card(asked, card, card, _PRIZE) for asked, card in tries)
    return next((card for card in found if card is not None), None)


def _usual_card(public: Public, layout: list[int]) -> int:
    """Standard's habit; but a defender never ducks or covers, which would hide declarer's aim."""
    hand, exposed, after = (
        layout[seat] & public.unplayed
        for seat in (public.turn, sight.exposed_seat(public), (public.turn + 1) & 3)
    )
    following = hand & suit_mask(public.led)
    if sight.declarer_to_play(public) or public.place not in (SECOND, FOURTH) or not following:
        return card_of(choose(public, hand, exposed, noise=0))
    to_come = after & suit_mask(public.led) if public.place == SECOND else 0
    is_open = suit_of(public.best) == public.led and not sight.partner_is_winning(public)
    return lowest(masters(following, to_come | 1 << public.best) * is_open or following)


def _sight(question: Question, declarer: int) -> Sight:
    """What each seat may hold under the assumptions, from the hand that is to play."""
    cards, least, most = list(question.holdings.cards), *question.holdings[1:]
    for suit in range(NOTRUMP):
        out = (cards[LEFT] | cards[RIGHT]) & suit_mask(suit)
        if not length(most[LEFT], suit):
            cards[LEFT] &= ~out
        elif length(least[LEFT], suit) == count(out):
            cards[RIGHT] &= ~out
    turn = (question.public.turn - declarer) & 3
    hand, left, partner, right = cards[turn:] + cards[:turn]
    return Sight(hand, left, partner, right, OPPOSITE)
