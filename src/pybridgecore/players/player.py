"""What a computer player must offer."""

from typing import Protocol, runtime_checkable

from pybridgecore.bidding import System
from pybridgecore.game import Call, Card
from pybridgecore.players.view import View


@runtime_checkable
class Player(Protocol):
    """Anything that can take a seat. It is shown a :class:`View` and nothing else."""

    @property
    def name(self) -> str:
        """What to call it in reports."""

    @property
    def system(self) -> System:
        """The agreements by which its calls are explained."""

    def choose_call(self, view: View) -> Call:
        """One of ``view.legal_calls``."""

    def choose_card(self, view: View) -> Card:
        """One of ``view.legal_cards``. When dummy is to play, the view is declarer's."""
