"""The verdict on a call."""

from math import hypot

from pybridgecore.bidding import explain
from pybridgecore.errors import StateError
from pybridgecore.game import Call
from pybridgecore.players import fallbacks
from pybridgecore.players.calls.bidders import SystemBidder
from pybridgecore.players.calls.words import amount, doing
from pybridgecore.players.levels import Computer
from pybridgecore.players.review.costs import Cost, cost_from
from pybridgecore.players.review.effort import NodeBudget
from pybridgecore.players.review.hindsight import Hindsight
from pybridgecore.players.review.verdicts import Verdict
from pybridgecore.players.view import View, valuation_of
from pybridgecore.scoring.values import SWING_UNITS

# A sound call is unlucky only if another would have gained this many IMPs, or their like.
_BAD_LUCK = 4


def call_verdict(
    player: Computer, view: View, call: Call, hindsight: Hindsight, budget: NodeBudget
) -> Verdict:
    """How the next call compares with the one that the computer would make, and with the system."""
    suggestion, imp = player.bidder.suggest(view), valuation_of(view).imp
    agreed = SystemBidder(player.system).suggest(view).call
    breach = "" if call == agreed else _breach(view, call, agreed)
    measure, cost = suggestion.call, Cost()
    if call != measure:
        cost = _cost(player, view, call, measure)
        budget.pay_for_call()
    if len({call, agreed, measure}) == 3:
        # A verdict names one call: the system's, unless the computer's own gains clearly more.
        usual = _cost(player, view, call, agreed)
        budget.pay_for_call()
        if not Cost(cost.mean - usual.mean, hypot(cost.error, usual.error)).is_mistake(imp):
            measure, cost = agreed, usual
    # Partner relies on the system, so it is for a call outside it to show that it gains; and only
    # a computer that weighs calls will hear of that.
    weighed = call in (agreed, suggestion.call, *suggestion.estimates)
    wayward = not weighed and not (suggestion.estimates and cost.is_gain(imp))
    better = measure if cost.stands or wayward else None
    mistake = cost.is_mistake(imp)
    # The words of a breach end by naming the system's call.
    fault = breach if measure in (call, agreed) or not breach else f"{call} breaks the system."
    if better is None:
        sentences = [_approval(call, measure, agreed, suggestion.reason), fault]
        rivals = [each for each in (suggestion.call, *suggestion.estimates) if each != call]
    else:
        sentences, rivals = [_correction(view, measure, cost, agreed), fault], [better]

    lost = None
    if (gains := hindsight.calls(view, call, rivals, blamed=better is not None)) is not None:
        best = max(gains, key=gains.__getitem__, default=call)
        lost = gains.get(best, 0) > 0 if better else gains.get(best, 0) >= _BAD_LUCK * imp
        if lost:
            gain = f"{doing(best.index)} would have gained {amount(gains[best], view.scoring)}."
            sentences.append(f"{'As' if better else 'Unlucky: as'} the cards lay, {gain}")
        elif mistake:
            sentences.append("Lucky: as the cards lay, it cost nothing.")
    return Verdict(
        seat=view.seat,
        action=call,
        index=len(view.auction.calls),
        better=better,
        cost=0.0 if better is None else max(cost.mean, 0.0),
        unit=SWING_UNITS[view.scoring],
        mistake=mistake,
        breach=breach,
        lost=lost,
        text=" ".join(filter(None, sentences)),
    )


def _cost(player: Computer, view: View, call: Call, better: Call) -> Cost:
    try:
        # Only this imports numba, which a level that bids by its system can do without.
        from pybridgecore.players.calls.master.costs import losses

        return cost_from(losses(view, call, better, player.seed), valuation_of(view).imp)
    except StateError as failure:
        fallbacks.log.warning("Sampling failed, so %s is given no cost: %r", call, failure)
        return Cost()


def _breach(view: View, call: Call, agreed: Call) -> str:
    """What is wrong, by the system, with a call other than its own."""
    told = explain(view.auction.after(call), vulnerable=view.vulnerable, system=view.systems)[-1]
    instead = "The system " + ("passes" if agreed == Call.PASS else f"calls {agreed}") + " instead."
    if told.passes_force:
        return f"Partner's call was forcing. {instead}"
    if not told.in_system:
        return f"There is no agreement for {call} here. {instead}"
    return told.why_not(view.hand) or instead


def _approval(call: Call, measure: Call, agreed: Call, reason: str) -> str:
    if call != measure:
        kind = "Sound" if call == agreed else "Fair judgement"
        return f"{kind}: {doing(measure.index)} is not clearly better."
    return f"{'Sound' if call == agreed else 'Good judgement'}. {reason}"


def _correction(view: View, better: Call, cost: Cost, agreed: Call) -> str:
    name = doing(better.index)
    if better == agreed and cost.is_gain(valuation_of(view).imp):
        return f"The system prefers {name}, though that seems to score less."
    if not cost.stands:
        return f"Prefer {name}, though it does not clearly score more."
    verdict = f"{name[0].upper()}{name[1:]} is better by {amount(cost.mean, view.scoring)}"
    if better == agreed:
        return f"{verdict}."
    return f"{verdict}, though it is outside the system."
