"""Computer players, and the view of the table that any player is given."""

from pybridgecore.players.asking import Answer, ask, discreet, partnerships, play_on, rule_behind
from pybridgecore.players.calls.bidders import Bidder
from pybridgecore.players.cards.card_players import CardPlayer
from pybridgecore.players.cards.hints.suggestion import CardSuggestion, Chances, Estimates
from pybridgecore.players.cards.plans.plan import Plan, plan
from pybridgecore.players.cards.signals.explaining import explain_card
from pybridgecore.players.custom import Contender, Seated, seated
from pybridgecore.players.lessons import lessons
from pybridgecore.players.levels import LEVELS, Computer, computer, suggest_call, suggest_card
from pybridgecore.players.player import Player
from pybridgecore.players.sampling.odds import Odds, likely_deals, odds
from pybridgecore.players.sampling.ranked import RankedChoice, Ranking
from pybridgecore.players.sampling.rankings import rank_contracts, rank_leads
from pybridgecore.players.view import View, view_of

__all__ = [
    "LEVELS",
    "Answer",
    "Bidder",
    "CardPlayer",
    "CardSuggestion",
    "Chances",
    "Computer",
    "Contender",
    "Estimates",
    "Odds",
    "Plan",
    "Player",
    "RankedChoice",
    "Ranking",
    "Seated",
    "View",
    "ask",
    "computer",
    "discreet",
    "explain_card",
    "lessons",
    "likely_deals",
    "odds",
    "partnerships",
    "plan",
    "play_on",
    "rank_contracts",
    "rank_leads",
    "rule_behind",
    "seated",
    "suggest_call",
    "suggest_card",
    "view_of",
]
