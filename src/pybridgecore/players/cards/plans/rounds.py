"""One trick of a line, and what it is for."""

from typing import NamedTuple

from pybridgecore.kernels.bits import count, suit_of
from pybridgecore.kernels.policy.holdings import masters
from pybridgecore.kernels.policy.sight import Public, declarer_to_play
from pybridgecore.plain.words import Technique
from pybridgecore.players.cards.techniques import Play

# Of a trick's two cards, the one with the earlier of these techniques says what the trick is for.
TOLD: tuple[Technique, ...] = (
    "endplay",
    "loser-on-loser",
    "safety-play",
    "finesse",
    "hold-up",
    "duck",
    "draw-trumps",
    "overtake",
    "elimination",
    "overruff",
    "short-hand-ruff",
    "ruff",
    "discard-loser",
    "unblock",
    "drive-out",
    "lead-toward",
    "prepare-ruff",
    "establish",
    "exit",
)


class Round(NamedTuple):
    """Declarer's part in a trick, and the table once it is over."""

    plays: tuple[Play, ...]
    """Declarer's and dummy's cards, but for any already played, as the assumptions let them see."""
    end: Public

    @property
    def is_won(self) -> bool:
        """Whether declarer's side takes it."""
        return declarer_to_play(self.end)

    @property
    def winner(self) -> Play | None:
        """The one of these cards that takes it."""
        return next((play for play in self.plays if play.card == self.end.best), None)

    @property
    def is_cashed(self) -> bool:
        """Whether it is taken by a card that no defender could have beaten in its suit."""
        return self.winner.wins() if self.winner else self.is_won and self.plays[-1].partner_wins()

    @property
    def is_spare_ruff(self) -> bool:
        """Whether it is ruffed with a long trump, which would have been a winner anyway."""
        play = self.winner
        return bool(
            play and play.ruff() and not play.theirs and count(play.mine) > count(play.partner)
        )

    def point(self) -> tuple[Technique | None, Play]:
        """What it is for, and the card that does it."""
        plays = {play.technique(): play for play in self.plays if self._bears_out(play)}
        technique = next((each for each in TOLD if each in plays), None)
        return technique, plays[technique] if technique else self.plays[-1]

    def _bears_out(self, play: Play) -> bool:
        """Whether a card's technique came off, and is worth telling."""
        match play.technique():
            case "endplay" | "safety-play" | "duck" | "prepare-ruff" | "establish" | "exit":
                return not self.is_won
            case "drive-out":
                return not self.is_won and suit_of(self.end.best) == play.suit
            case "lead-toward":
                return not self.plays[-1].wins()
            case "overtake":
                return play.suit != self.end.trump
            case "unblock":
                return play.leads and masters(play.mine, play.theirs) == play.mine
        return True
