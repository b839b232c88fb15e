"""Master's call for a view, with the odds behind it in a player's words."""

import attrs

from pybridgecore.bidding import CallSuggestion, Explanation, Gains
from pybridgecore.bidding.language.calls import DOUBLE, FIRST_BID, PASS
from pybridgecore.game.calls import CALLS
from pybridgecore.players.calls.master.candidates import Departure, Turn
from pybridgecore.players.calls.master.comparison import CallComparison
from pybridgecore.players.calls.master.corrections import fitted_corrections
from pybridgecore.players.calls.words import amount, doing
from pybridgecore.players.view import View

_FIT = "of the hands that fit"


def judged(view: View, routine: CallSuggestion, seed: int) -> CallSuggestion:
    """The system's suggestion, or a call that is expected to score more."""
    turn = Turn(view)
    if not turn.is_free:
        return attrs.evolve(routine, estimates=Gains({routine.call: 0.0}))
    race = CallComparison(turn, seed, fitted_corrections())
    estimates = Gains({CALLS[call]: gain for call, gain in race.standings().items()})
    call = race.winner
    if call == turn.system_call:
        reason = routine.reason
        if _may_stand(routine.explanation):
            reason = f"{reason.rstrip('.')}. {_odds(race, call)}."
        return attrs.evolve(routine, reason=reason, estimates=estimates)
    departure, told = turn.departure(call), turn.context.next(call)
    reason = _odds(race, call) if _may_stand(told) else told.text.rstrip(".")
    if (gain := estimates[CALLS[call]]) > 0:
        reason += f", worth {amount(gain, view.scoring)} more than {doing(turn.system_call)}"
    reason += ". With the partscore, that is game." if turn.settles(call) else "."
    if departure is Departure.STRETCH:
        reason += " That stretches the agreement a little."
    return CallSuggestion(CALLS[call], str(departure), reason, told, estimates)


def _may_stand(told: Explanation) -> bool:
    """Whether a call might end the auction, so that the odds of its contract are to the point."""
    return not told.artificial and not told.forcing


def _odds(race: CallComparison, call: int) -> str:
    at, makes = race.turn.at, race.makes(call)
    standing = f"{CALLS[at.last_bid]}"
    if call == DOUBLE:
        return f"Their {standing} goes down on {1 - makes:.0%} {_FIT}"
    if call < FIRST_BID:
        return f"{'Our' if at.ours else 'Their'} {standing} makes on {makes:.0%} {_FIT}"
    odds = f"{CALLS[call]} makes on {makes:.0%} {_FIT}"
    return odds if at.ours else f"{odds}, and their {standing} on {race.makes(PASS):.0%}"
