"""Makes the environment. Only this step loads PettingZoo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pybridgecore.bidding import System
from pybridgecore.env.seating import Seating
from pybridgecore.env.stock import Boards, Stock
from pybridgecore.errors import BridgeError, InputError
from pybridgecore.files import FilePath
from pybridgecore.game import Seat, Vulnerability
from pybridgecore.game.arguments import look_up, quoted
from pybridgecore.game.seeds import seed_or_random
from pybridgecore.players import Contender

if TYPE_CHECKING:
    from pybridgecore.env.bidding import BiddingEnv


def bidding_env(
    *,
    seed: int | None = None,
    boards: Boards | None = None,
    reward: str = "points",
    partner: Contender | None = None,
    opponents: Contender | None = None,
    system: System | FilePath | None = None,
    dealer: Seat | str | None = None,
    vulnerable: Vulnerability | str | None = None,
    render_mode: str | None = None,
) -> BiddingEnv:
    """A PettingZoo AEC environment in which an episode is one auction. It needs the ``env`` extra.

    The agents are ``north``, ``east``, ``south`` and ``west``, and an action is a ``call.index``.

    :param seed: decides the boards, and the choices of computers that have no seed.
    :param boards: what to draw from in place of fresh deals: a data set, deals or boards, or the
        path of a file of either. A data set's trick tables save all solving.
    :param reward: ``"points"`` for the duplicate score at double dummy, or ``"imps"`` for that
        score's IMPs against par.
    :param partner: who sits South: any player that :func:`pybridgecore.lab.match` takes.
    :param opponents: likewise, for East and West.
    :param system: by which those players read the agents' calls. It is by default the partner's,
        or else ``standard``.
    :param dealer: the dealer in every episode, in place of the board's own or a random one.
        ``vulnerable`` likewise.
    :param render_mode: ``"ansi"`` for ``render`` to return text, or ``"human"`` to print each step.
    """
    environment = environment_class()
    in_imps = look_up({"POINTS": False, "IMPS": True}, reward, "a reward", "write points or imps")
    if render_mode not in (None, *environment.metadata["render_modes"]):
        raise InputError(f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}")
    seating = Seating(partner, opponents, system)
    stock = Stock(boards, dealer, vulnerable)
    return environment(stock, seating, seed_or_random(seed), in_imps, render_mode)


def environment_class() -> type[BiddingEnv]:
    """The class, or an error that names the extra to install."""
    try:
        from pybridgecore.env.bidding import BiddingEnv
    except ImportError as error:
        needs = "pettingzoo, and so Python 3.14 or older"
        raise BridgeError(f"the environment needs {needs}: install pybridgecore[env]") from error
    return BiddingEnv
