"""The terminal game's dialogue with its one person."""

import difflib
import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pybridgecore as pb
from pybridgecore.cli.common import say
from pybridgecore.cli.narration import announce_deal, card_text, narrate, say_meaning, trick_line
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.scoring import Rubber

RECORD_SUFFIXES = (".pbn", ".lin")

_HOW = """\
Type a call as 1NT, 2h, pass, x or xx, and a card as SA, h10 or, when following suit, just K.
At any prompt you can also type:"""
_ALIASES = {"?": "help", "exit": "quit", "hand": "show", "auction": "review"}
# These change the game, so a word after one cannot be passed over.
_ALL_OR_NOTHING = ("undo", "concede", "auto", "abandon")
_THE_REST = ("", "all", "rest", "the rest")


class Game:
    """Runs a table for one person, saving it before every question."""

    def __init__(self, table: pb.Table, path: Path, *, confirm: bool) -> None:
        self._table = table
        self._seat = table.humans[0]
        self._path = path
        self._confirm = confirm
        self._proposed: pb.Call | None = None
        self._commands: dict[str, Callable[[str], None]] = {
            "hint": self._hint,
            "explain": self._explain,
            "review": self._review,
            "show": self._show,
            "score": self._score,
            "undo": self._undo,
            "claim": self._claim,
            "concede": self._concede,
            "guide": self._guide,
            "auto": self._auto,
            "save": self._save,
            "abandon": self._abandon,
            "quit": self._quit,
            "help": self._help,
        }

    def run(self) -> None:
        """Play until the match is over or the person leaves."""
        table = self._table
        table.subscribe(self._on_event)
        # A game saved in the middle of "auto" comes back to its person.
        table.hand_back(self._seat)
        table.save(self._path)
        say(f"You are {self._seat.full_name}. Type help at any prompt, or quit to leave.")
        try:
            self._recap()
            while not table.score.is_over:
                self._take_turn()
        except (KeyboardInterrupt, EOFError):
            say()
        finally:
            table.save(self._path)
        if table.assisted:
            say(f"Assisted by: {', '.join(dict.fromkeys(used.kind for used in table.assists))}.")
        if table.score.is_over:
            say(f"The match is over. Its record is in {self._path}.")
        else:
            say(f"Saved. To go on: pybridgecore play --resume {shlex.quote(str(self._path))}")

    def _recap(self) -> None:
        if self._table.score.results:
            self._score("")
        if self._table.turn is not None:
            announce_deal(self._table)
            self._review("")

    def _take_turn(self) -> None:
        table = self._table
        if table.phase is pb.Phase.DEAL_OVER:
            if self._pause("Enter for the next deal"):
                self._next_deal()
        elif table.can_undo and not self._pause("Enter to go on, or undo"):
            return
        elif table.legal_calls or table.legal_cards:
            self._show("")
            self._await_action()
        else:
            table.step()

    def _next_deal(self) -> None:
        try:
            self._table.next_deal()
        except pb.StateError as error:
            say(f"{_sentence(error)} Type abandon to score the match as it stands.")
        else:
            announce_deal(self._table)

    def _on_event(self, event: pb.Event) -> None:
        self._proposed = None
        if event.board is not None and event.board.deal is not None:
            say(f"\n{event.board.deal.diagram()}\n")
            self._table.hand_back(self._seat)
        narrate(self._table, event)

    # Questions

    def _pause(self, prompt: str) -> bool:
        """Whether the person just pressed Enter."""
        typed = self._ask(prompt)
        if typed:
            say(f"{prompt}. {self._nearest_command(typed)}")
        return typed == ""

    def _await_action(self) -> None:
        table = self._table
        before = table.view(self._seat)
        while table.view(self._seat) == before and (table.legal_calls or table.legal_cards):
            typed = self._ask(self._prompt())
            if typed == "" and self._proposed is None and len(table.legal_cards) != 1:
                say("Type a call or card, or help for how.")
                continue
            try:
                if typed is not None:
                    (self._call if table.legal_calls else self._card)(typed)
            except pb.ParseError as error:
                say(f"{_sentence(error)} {self._nearest_command(typed or '')}")
            except pb.BridgeError as error:
                say(_sentence(error))

    def _prompt(self) -> str:
        table = self._table
        if self._proposed is not None:
            return f"Enter to confirm {self._proposed}, or type another call"
        if table.legal_calls:
            return "Your call"
        cards = table.legal_cards
        hand = "Your card" if table.turn is self._seat else f"{self._seat.partner.full_name}'s card"
        if len(cards) == 1:
            return f"{hand} (Enter for {card_text(cards[0])})"
        return f"{hand} ({' '.join(map(card_text, cards))})"

    def _ask(self, prompt: str) -> str | None:
        """What the person typed; None if it was a command, which has now been carried out."""
        self._table.save(self._path)
        typed = input(f"{prompt}> ").strip()
        name, _, rest = typed.partition(" ")
        name = _ALIASES.get(name.lower(), name.lower())
        command = self._commands.get(name)
        if command is None:
            return typed
        try:
            if rest and name in _ALL_OR_NOTHING:
                raise pb.InputError(f"{name} takes nothing after it, so nothing was done")
            command(rest.strip())
        except (pb.BridgeError, OSError) as error:
            say(_sentence(error))
        return None

    def _nearest_command(self, typed: str) -> str:
        words = [*self._commands, "pass", "double", "redouble"]
        near = difflib.get_close_matches(typed.lower().partition(" ")[0], words, n=1)
        return f"Did you mean {near[0]}?" if near else "Type help for more, or quit to leave."

    def _call(self, typed: str) -> None:
        proposed, self._proposed = self._proposed, None
        if proposed is not None and typed.lower() in ("n", "no"):
            return
        agreed = proposed is not None and typed.lower() in ("", "y", "yes")
        call = proposed if agreed and proposed else pb.Call.parse(typed)
        if self._confirm and call != proposed:
            say(f"{call} would mean: {self._table.explain(call).text}")
            self._proposed = call
        else:
            self._table.call(call)

    def _card(self, typed: str) -> None:
        cards = self._table.legal_cards
        meant = [cards[0]] if not typed and len(cards) == 1 else []
        with suppress(pb.ParseError):
            meant = [card for card in cards if card.rank is pb.Rank.parse(typed)]
        self._table.play(meant[0] if len(meant) == 1 else typed)

    # Commands. Each one's docstring is its line of help.

    def _hint(self, _: str) -> None:
        """what the computer would do, and why (marks the match assisted)"""
        _say_advice("Hint", self._table.hint())

    def _explain(self, call: str) -> None:
        """what a call would mean, as in: explain 2C; alone, every call with a meaning"""
        table = self._table
        if not table.legal_calls:
            self._review("")
            return
        for each in [call] if call else table.legal_calls:
            meaning = table.explain(each)
            if call or meaning.alternatives:
                say_meaning(meaning)

    def _review(self, _: str) -> None:
        """this deal's calls with their meanings, and its tricks"""
        for meaning in self._table.review():
            say_meaning(meaning)
        for number, trick in enumerate(self._table.view(self._seat).tricks, 1):
            say(trick_line(number, trick))

    def _show(self, _: str) -> None:
        """the cards and the auction again"""
        view = self._table.view(self._seat)
        standing = f"Vulnerable: {view.vulnerable}."
        if isinstance(view.score, Rubber):
            parts = ((side, view.score.partscore(side)) for side in pb.Side)
            standing += "".join(f" {side} have {part} toward game." for side, part in parts if part)
        if view.contract is None:
            say(f"\n{view.auction.diagram()}\n\n{view.hand.diagram()}")
            say(f"{view.hand.hcp} HCP. {standing}")
        else:
            ours = self._seat.side
            won = [trick.winner.side is ours for trick in view.tricks if trick.winner]
            say(f"\n{view.diagram()}")
            tricks = f"Tricks: you {sum(won)}, they {len(won) - sum(won)}."
            say(f"{tricks} {view.contract.dummy.full_name} is dummy. {standing}")
        if (suggestion := self._table.suggestion) is not None:
            _say_advice("Suggested", suggestion)

    def _score(self, _: str) -> None:
        """the score sheet"""
        say(self._table.score)

    def _undo(self, _: str) -> None:
        """take back your call, in a game started with --practice (assisted)"""
        self._table.undo()
        say("Your call is taken back.")

    def _claim(self, number: str) -> None:
        """take the rest of the tricks, if they are sure winners"""
        view = self._table.view(self._seat)
        if number.lower() not in _THE_REST and self._table.phase is pb.Phase.PLAY:
            winners = [trick.winner.side for trick in view.tricks if trick.winner]
            left = HAND_SIZE - len(winners)
            total = left + winners.count(self._seat.side)
            if number.lower().removesuffix("tricks").strip() not in (str(left), str(total)):
                raise pb.InputError(
                    f"a claim is for all the rest, which is {left} more and {total} in all: "
                    "type claim, or play on"
                )
        self._table.claim()

    def _concede(self, _: str) -> None:
        """give up the rest of the tricks"""
        if _agrees("Give up every remaining trick?"):
            self._table.concede()

    def _guide(self, switch: str) -> None:
        """suggest a call or card at every turn (assisted); guide off stops it"""
        if switch.lower() not in ("", "on", "off"):
            raise pb.InputError("type guide on or guide off")
        on = switch.lower() != "off"
        self._table.assist(self._seat, suggested_calls=on, guided_play=on)
        say(f"Suggestions are {'on' if on else 'off'}.")
        if (suggestion := self._table.suggestion) is not None:
            _say_advice("Suggested", suggestion)

    def _auto(self, _: str) -> None:
        """let the computer finish this deal for you (assisted)"""
        if self._table.turn is None:
            raise pb.StateError("this deal is over; press Enter for the next one first")
        self._table.takeover(self._seat)
        self._table.advance()

    def _save(self, name: str) -> None:
        """save a copy, as in: save monday.json; or the finished deals, to a .pbn or .lin name"""
        path = Path(os.path.expanduser(name.strip("'\""))) if name else self._path
        if path != self._path and path.exists() and not _agrees(f"Replace {path}?"):
            return
        if path.suffix.lower() in RECORD_SUFFIXES:
            pb.write_boards(path, self._table.boards)
        else:
            self._table.save(path)
        say(f"Saved to {path}.")

    def _abandon(self, _: str) -> None:
        """end the match now and score it as unfinished"""
        if _agrees("End the match for good?"):
            self._table.abandon()
            self._score("")

    def _quit(self, _: str) -> None:
        """save and leave; Ctrl-C does the same"""
        raise EOFError

    def _help(self, _: str) -> None:
        """this list"""
        say(_HOW)
        for name, command in self._commands.items():
            say(f"  {name:<8} {command.__doc__}", hang=11)


def _say_advice(label: str, advice: pb.CallSuggestion | pb.CardSuggestion) -> None:
    choice = advice.call if isinstance(advice, pb.CallSuggestion) else card_text(advice.card)
    say(f"{label}: {choice}. {advice.reason}", style="cyan")


def _agrees(question: str) -> bool:
    return input(f"{question} (y/n)> ").strip().lower() in ("y", "yes")


def _sentence(error: Exception) -> str:
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."
