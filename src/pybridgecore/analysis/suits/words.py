"""A line in words. Each play that they name keeps the line's chance, wherever they apply."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pybridgecore.analysis.suits.losses import Losses
from pybridgecore.analysis.suits.rounds import NO_CARD, Outcome, Ranks, choices, is_sure, without

_NAMES = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")
_LOW = -2
_MOST_CASES = 3
# So many cards in a row are given by their ends.
_LONG_RUN = 4


_Runs = tuple[list[int], list[int]]
"""West's and East's."""


class Node(NamedTuple):
    """Where one defence has led."""

    hands: tuple[Ranks, Ranks]
    """North's and South's."""
    out: tuple[int, ...]
    tricks: int
    """How many more are needed."""
    wanted: int
    """The layouts on which the line must take them."""
    seen: tuple[int, int] = (NO_CARD, NO_CARD)
    """The runs that West and East played from in the last round."""


class _Play(NamedTuple):
    """Declarer's cards in one round."""

    south_leads: bool
    lead: int
    third: int
    """The card planned, or ``_LOW`` for the lowest, whichever that is."""
    exceptions: dict[int, int]
    """By second hand's run, a third card other than the usual."""


class Teller:
    """Tells the plays that are right after every defence, and then the main alternatives."""

    def __init__(self, losses: Losses) -> None:
        self._losses, self._suit = losses, losses.suit

    def line(self, start: Node) -> str:
        """The words for a line from a position that top cards do not settle."""
        plays, nodes = self._common_plays([start])
        sentences = [plays[0].upper() + plays[1:]]
        while nodes:
            top, usual, later = self._after_small_cards(nodes)
            for plays, runs in self._after_high_cards(nodes, top, usual):
                sentences.append(f"If {self._who_plays(*runs)}, {plays}")
                nodes = [n for n in nodes if n.seen[0] not in runs[0] and n.seen[1] not in runs[1]]
            plays, nodes = self._common_plays(nodes)
            if plays:
                sentences.append(f"Otherwise {plays}")
                continue
            if usual:
                card = _NAMES[self._suit.runs[top][-1]]
                sentences.append(f"If neither plays higher than the {card}, {usual}")
            nodes = later
        return ". ".join(sentences) + "."

    def _after_small_cards(self, nodes: list[Node]) -> tuple[int, str, list[Node]]:
        """The highest run that makes no difference, the plays that follow, and where they lead."""
        for top in sorted({max(node.seen) for node in nodes}, reverse=True)[1:]:
            plays, later = self._common_plays([node for node in nodes if max(node.seen) <= top])
            if plays:
                return top, plays, later
        return NO_CARD, "", []

    def _after_high_cards(self, nodes: list[Node], top: int, usual: str) -> list[tuple[str, _Runs]]:
        """Other plays than the usual, with the runs above ``top`` that call for each."""
        cases: dict[str, _Runs] = {}
        for run, seat in product(range(len(self._suit.runs) - 1, top, -1), range(2)):
            among = [node for node in nodes if node.seen[seat] == run]
            # A case that arises only when the other defender plays high too would mislead.
            smallest = min(node.seen[1 - seat] for node in nodes)
            arises = any(node.seen[1 - seat] == smallest for node in among)
            if arises and (plays := self._common_plays(among)[0]) not in ("", usual):
                cases.setdefault(plays, ([], []))[seat].append(run)
        return list(cases.items())[:_MOST_CASES]

    def _who_plays(self, west: list[int], east: list[int]) -> str:
        seats = {"either": west} if west == east else {"West": west, "East": east}
        return ", or ".join(
            f"{who} plays {self._cards(runs)}" for who, runs in seats.items() if runs
        )

    def _cards(self, runs: list[int]) -> str:
        names = []
        for run in (self._suit.runs[run] for run in sorted(runs, reverse=True)):
            if len(run) >= _LONG_RUN:
                names.append(f"any of the {_NAMES[run[-1]]} to the {_NAMES[run[0]]}")
            else:
                names += [f"the {_NAMES[rank]}" for rank in reversed(run)]
        return " or ".join(names)

    def _common_plays(self, nodes: list[Node]) -> tuple[str, list[Node]]:
        """The words for the rounds that can be played alike from all the nodes; what is left."""
        phrases, cashed = [], []
        while nodes and (play := self._play(nodes)):
            if self._cashes(play, nodes) and not play.exceptions:
                cashed.append(f"the {_NAMES[play.lead]}")
            else:
                phrases += [*_cashing(cashed), self._words(play, nodes)]
                cashed = []
            nodes = list(dict.fromkeys(later for n in nodes for later in self._after(n, play)))
        return ", then ".join(phrases + _cashing(cashed)), nodes

    def _play(self, nodes: list[Node]) -> _Play | None:
        """The most natural of the plays that keep every node's layouts."""
        hands = [sorted(set.intersection(*({*n.hands[side]} for n in nodes))) for side in range(2)]
        tries = [
            _Play(south_leads, lead, third, {})
            for south_leads in (True, False)
            for lead in hands[south_leads]
            for third in (_LOW, *(card for card in hands[not south_leads] if card > lead))
            if third != _LOW or all(self._is_low(node, south_leads, lead) for node in nodes)
        ]

        def naturalness(play: _Play) -> tuple[bool, bool, int, int]:
            cashes = self._cashes(play, nodes)
            is_short = len(hands[play.south_leads]) < len(hands[not play.south_leads])
            return cashes, cashes and is_short, max(play.lead, play.third), -play.lead

        tries.sort(key=naturalness, reverse=True)
        return next((p for p in tries if self._settle(p, nodes, hands[not p.south_leads])), None)

    def _is_low(self, node: Node, south_leads: bool, lead: int) -> bool:
        """Whether third hand's lowest card is under the lead, or too small to try for the trick."""
        hand = node.hands[not south_leads]
        return not hand or hand[0] < max(lead, self._suit.runs[choices(node.out)[0]][0])

    def _settle(self, play: _Play, nodes: list[Node], hand: list[int]) -> bool:
        """Whether third hand has a card for each of second hand's. Exceptions are noted."""
        runs = sorted({run for node in nodes for run in choices(node.out)} - {NO_CARD})
        for second in runs:
            among = [node for node in nodes if node.out[second]]
            if all(self._keeps(n, play, second, self._usual(n, play, second)) for n in among):
                continue
            thirds = [t for t in hand if all(self._keeps(n, play, second, t) for n in among)]
            if second == runs[0] or not thirds:
                return False
            play.exceptions[second] = thirds[0]
        # Once second hand shows out, the layout is known and any card may be chosen.
        return all(
            any(
                self._keeps(n, play, NO_CARD, t) for t in n.hands[not play.south_leads] or [NO_CARD]
            )
            for n in nodes
        )

    def _usual(self, node: Node, play: _Play, second: int) -> int:
        """Third hand's card as planned; but if that is beaten, a cheap cover or else its lowest."""
        hand, runs = node.hands[not play.south_leads] or (NO_CARD,), self._suit.runs
        planned = hand[0] if play.third == _LOW else play.third
        best = max(play.lead, planned)
        # A duck that any card beats is no try for the trick, so nothing is covered.
        if runs[second][0] < best or best < runs[choices(node.out)[0]][0]:
            return planned
        return next((card for card in hand if card > runs[second][0]), hand[0])

    def _outcomes(self, node: Node, play: _Play, second: int, third: int) -> Iterator[Outcome]:
        suit = self._suit
        lead, level = suit.level(play.lead, node.out), suit.level(third, node.out)
        now = suit.holdings(*node.hands, node.out)
        return suit.outcomes(now, play.south_leads, lead, second, level)

    def _keeps(self, node: Node, play: _Play, second: int, third: int) -> bool:
        outcomes = self._outcomes(node, play, second, third)
        return all(self._losses.keeps(outcome, node.tricks, node.wanted) for outcome in outcomes)

    def _after(self, node: Node, play: _Play) -> Iterator[Node]:
        """Where a round can lead, if both defenders follow and there is still something to do."""
        for second in choices(node.out)[:-1]:
            third = play.exceptions.get(second, self._usual(node, play, second))
            north, south = (third, play.lead) if play.south_leads else (play.lead, third)
            hands = without(node.hands[0], north), without(node.hands[1], south)
            for fourth, after, won, shift, marked in self._outcomes(node, play, second, third):
                wanted, tricks = (
                    node.wanted >> shift & self._suit.layouts(after.out),
                    node.tricks - won,
                )
                if wanted and not marked and not is_sure(after, tricks):
                    seen = (second, fourth) if play.south_leads else (fourth, second)
                    yield Node(hands, after.out, tricks, wanted, seen)

    def _cashes(self, play: _Play, nodes: list[Node]) -> bool:
        top = max(max(choices(node.out)) for node in nodes)
        return play.third == _LOW and play.lead > self._suit.runs[top][0]

    def _words(self, play: _Play, nodes: list[Node]) -> str:
        seat, second = ("South", "West") if play.south_leads else ("North", "East")
        words = f"lead the {_NAMES[play.lead]} from {seat}"
        if play.third != _LOW:
            words += f" to the {_NAMES[play.third]}"
        elif any(node.hands[not play.south_leads] for node in nodes):
            words += " and play low"
        cases = []
        for third in dict.fromkeys(play.exceptions.values()):
            runs = [run for run, card in play.exceptions.items() if card == third]
            cases.append(f"the {_NAMES[third]} if {second} plays {self._cards(runs)}")
        return f"{words} (but {'; '.join(cases)})" if cases else words


def _cashing(cards: list[str]) -> list[str]:
    """The phrase for cashing some cards, if there are any."""
    listed = " and ".join(filter(None, (", ".join(cards[:-1]), *cards[-1:])))
    return [f"cash {listed}"] if cards else []
