"""What a review concludes about one call or card."""

import attrs

from pybridgecore.game import Call, Card, Seat
from pybridgecore.game.drawable import Drawable, Picture
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.game.texts import text_of
from pybridgecore.plain import VerdictDict
from pybridgecore.plain.words import SwingUnit


@attrs.frozen(kw_only=True)
class Verdict(Drawable):
    """One call or card. Only ``lost``, and the text's last sentence, draw on hidden cards.

    A card has ``lost`` if it gave a trick away. A call with a ``better`` has lost if the system,
    bidding on from that, reaches a contract that scores more. Any other call has lost only if an
    alternative that the computer tried would have gained 4 IMPs, or their like.
    """

    seat: Seat
    """Who chose it: declarer, for a card from dummy."""
    action: Call | Card
    index: int
    """Its place among the board's calls, or among its cards, from 0."""
    from_dummy: bool = False
    better: Call | Card | None
    """What should have been chosen; None if nothing was clearly better."""
    cost: float
    """How much more ``better`` could be expected to score; 0 if there is none."""
    unit: SwingUnit
    """That of the cost: ``IMPs``, ``% of a top`` or ``points``."""
    mistake: bool
    """Whether the cost is beyond the doubt of sampling, and large enough to matter."""
    breach: str = ""
    """How a call broke the system; empty if it did not, and for a card."""
    lost: bool | None
    """Whether it lost as the cards lay, double dummy; None if the board does not tell."""
    text: str

    @property
    def trick(self) -> int | None:
        """The number of a card's trick, from 1; None for a call."""
        return self.index // TRICK_SIZE + 1 if isinstance(self.action, Card) else None

    def to_dict(self) -> VerdictDict:
        """The verdict as plain data for JSON."""
        return {
            "seat": text_of(self.seat),
            "action": text_of(self.action),
            "index": self.index,
            "from_dummy": self.from_dummy,
            "better": text_of(self.better),
            "cost": self.cost,
            "unit": self.unit,
            "mistake": self.mistake,
            "breach": self.breach,
            "lost": self.lost,
            "text": self.text,
            "trick": self.trick,
        }

    @property
    def _when(self) -> str:
        return f"Call {self.index + 1}" if self.trick is None else f"Trick {self.trick}"

    def _picture(self) -> Picture:
        return Verdicts((self,))._picture()

    def __str__(self) -> str:
        whence = " from dummy" * self.from_dummy
        return f"{self._when}, {self.seat.full_name}'s {self.action}{whence}: {self.text}"


class Verdicts(Drawable, tuple[Verdict, ...]):
    """A tuple that draws itself. A mistake has a question mark, as in chess."""

    __slots__ = ()

    def _picture(self) -> Picture:
        from pybridgecore.render.grid import Grid
        from pybridgecore.render.pictures import call_text, card_text, with_symbols

        def drawn(action: Call | Card) -> str:
            return call_text(action) if isinstance(action, Call) else card_text(action)

        rows = [
            (
                each._when,
                each.seat.full_name,
                drawn(each.action) + "?" * each.mistake,
                ""
                if each.better is None
                else f"{drawn(each.better)} (+{each.cost:.1f} {each.unit})",
                with_symbols(each.text),
            )
            for each in self
        ]
        return Grid(rows, header=("", "Seat", "Chose", "Better", "Verdict"), prose=True)
