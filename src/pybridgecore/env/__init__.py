"""Learning to bid: a PettingZoo environment, its observations, and trained models as players."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from pybridgecore.env.making import bidding_env, environment_class
from pybridgecore.env.models import action_mask, observe, player

__all__ = ["action_mask", "bidding_env", "observe", "player"]
if TYPE_CHECKING:
    from pybridgecore.env.bidding import BiddingEnv as BiddingEnv
else:
    __all__ += ["BiddingEnv"] * bool(find_spec("pettingzoo"))

    def __getattr__(name):
        """The class derives from PettingZoo's, which nothing else here needs."""
        if name != "BiddingEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return environment_class()
