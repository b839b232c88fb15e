"""What the person can type at any prompt of the terminal game."""

import difflib
import os
import re
from collections.abc import Callable
from pathlib import Path

import pybridgecore as pb
from pybridgecore.cli.game.narration import say_meaning
from pybridgecore.cli.game.screen import (
    say_advice,
    say_plan,
    show_cards,
    show_deal_so_far,
    tricks_won,
)
from pybridgecore.cli.output import say
from pybridgecore.cli.targets import is_same_file
from pybridgecore.files import FilePath
from pybridgecore.game.hand import HAND_SIZE
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.table.authors import Authors

RECORD_SUFFIXES = (".pbn", ".lin", ".html")

_HOW = """\
Type a call as 1NT, 2h, pass, x or xx, and a card as SA, h10 or, when following suit, just K.
At any prompt you can also type:"""
_ALIASES = {"?": "help", "exit": "quit", "hand": "show", "auction": "review", "again": "replay"}
_CLAIM = re.compile(r"([0-9]{1,2})(?: ?tricks?)?(?: ?(more|total|in all))?(?: tricks?)?")
_TRICK = re.compile(r"(?:from )?(?:trick ?)?([0-9]{1,2})")


class Commands:
    """The commands of one table. Each method's docstring is its line of help."""

    def __init__(
        self,
        table: pb.Table,
        path: FilePath | None,
        play_replay: Callable[[pb.Table], None],
        go_on_at: Callable[[pb.Table], None],
    ) -> None:
        self._table = table
        self._seat = table.humans[0]
        self._path = path
        self._play_replay = play_replay
        self._go_on_at = go_on_at
        self._commands: dict[str, Callable[[str], None]] = {
            "hint": self._hint,
            "plan": self._plan,
            "explain": self._explain,
            "review": self._review,
            "show": self._show,
            "score": self._score,
            "undo": self._undo,
            "back": self._back,
            "claim": self._claim,
            "concede": self._concede,
            "guide": self._guide,
            "auto": self._auto,
            "replay": self._replay,
            "save": self._save,
            "abandon": self._abandon,
            "quit": self._quit,
            "help": self._help,
        }

    def carry_out(self, typed: str) -> bool:
        """Do what was typed, or say why not. False if it is no command."""
        name, _, rest = typed.partition(" ")
        name = _ALIASES.get(name.lower(), name.lower())
        command = self._commands.get(name)
        if command is None:
            return False
        try:
            command(rest.strip())
        except (pb.BridgeError, OSError) as error:
            say(sentence(error))
        return True

    def nearest(self, typed: str) -> str:
        """Advice for something that was not understood."""
        words = [*self._commands, "pass", "double", "redouble"]
        near = difflib.get_close_matches(typed.lower().partition(" ")[0], words, n=1)
        return f"Did you mean {near[0]}?" if near else "Type help for more, or quit to leave."

    def _hint(self, _: str) -> None:
        """what the computer would do, and why (marks the match assisted)"""
        say_advice("Hint", self._table.hint())

    def _plan(self, _: str) -> None:
        """declarer's likeliest sure line from here (marks the match assisted)"""
        plan = self._table.plan()
        if plan is None:
            say("No line was found that is sure on any likely lie of the cards. Try hint.")
        else:
            say_plan(plan)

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
        """this deal's calls with their meanings, and its tricks with the defenders' signals"""
        show_deal_so_far(self._table, self._seat)

    def _show(self, _: str) -> None:
        """the cards and the auction again"""
        show_cards(self._table, self._seat)

    def _score(self, _: str) -> None:
        """the score sheet"""
        say(self._table.score)

    def _undo(self, _: str) -> None:
        """take back your call, in a game started with --practice (assisted)"""
        self._table.undo()
        say("Your call is taken back.")

    def _back(self, how_far: str) -> None:
        """try again from your last decision: with --practice (assisted), or once a deal is over"""
        table = self._table
        if how_far:
            raise pb.InputError("type just back, and then back again to go further")
        if table.turn is None:
            self._play_replay(_from_last_own_turn(table))
        elif table.practice:
            self._go_on_at(table.replay(last_decision=True))
        else:
            raise pb.StateError("going back during a deal needs a game started with --practice")

    def _claim(self, number: str) -> None:
        """take the rest if they are sure, or some, as in: claim 3 more, claim 9 total"""
        if not any(map(str.isdigit, number)) or self._table.phase is not pb.Phase.PLAY:
            self._table.claim()
            return
        won, lost = tricks_won(self._table.view(self._seat))
        left = HAND_SIZE - won - lost
        found = _CLAIM.fullmatch(" ".join(number.lower().split()))
        count, kind = (int(found[1]), found[2]) if found else (-1, None)
        is_total = kind != "more" and (kind is not None or count > left)
        more = count - won if is_total else count
        if not 0 <= more <= left:
            raise pb.InputError(
                f"you can claim up to {left} more and {won + left} in all: "
                f"type claim, claim {left - 1} more or claim {won + left - 1} total"
            )
        # Players say a bare number both ways, and the wrong reading would give tricks away.
        if kind is None and 0 < won <= count < left:
            question = f"Claim {more} more, for {won + more} in all, and give up {left - more}?"
            if not _agrees(question):
                return
        self._table.claim(tricks=more)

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
            say_advice("Suggested", suggestion)

    def _auto(self, switch: str) -> None:
        """let the computer finish this deal for you (assisted)"""
        if switch.lower() == "off":
            raise pb.InputError("auto is off: it lasts only until the end of a deal")
        if self._table.turn is None:
            raise pb.StateError("this deal is over; press Enter for the next one first")
        self._table.takeover(self._seat)
        self._table.advance()

    def _replay(self, trick: str) -> None:
        """once a deal is over, play it again unscored; or from a trick, as in: replay 3"""
        if self._table.turn is not None:
            now = ", but back takes back your last decision now" * self._table.practice
            raise pb.StateError(f"a deal can be replayed once it is over{now}")
        again = self._table.replay()
        if trick:
            begun = min(len(self._table.boards[-1].played) // TRICK_SIZE + 1, HAND_SIZE)
            found = _TRICK.fullmatch(" ".join(trick.lower().split()))
            if self._table.boards[-1].passed_out:
                raise pb.InputError("the deal was passed out, so type just replay")
            if found is None or not 1 <= int(found[1]) <= begun:
                raise pb.InputError(f"type replay, or replay and a trick from 1 to {begun}")
            again = self._table.replay(cards=(int(found[1]) - 1) * TRICK_SIZE)
        self._play_replay(again)

    def _save(self, name: str) -> None:
        """save a copy, as in: save monday.json; or the finished deals, as .pbn, .lin or .html"""
        if not name and self._path is None:
            raise pb.InputError("a replay is not kept unless you name a file, as in save again.pbn")
        path = Path(os.path.expanduser(name.strip("'\"")) or self._path or "")
        is_own = self._path is not None and is_same_file(path, self._path)
        if not is_own and path.exists() and not _agrees(f"Replace {path}?"):
            return
        if path.suffix.lower() in RECORD_SUFFIXES:
            pb.write_boards(path, self._table.boards)
        else:
            self._table.save(path)
        say(f"Saved to {path}.")

    def _abandon(self, _: str) -> None:
        """end the match now and score it as unfinished"""
        if self._path is None:
            self._table.abandon()
        elif _agrees("End the match for good?"):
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


def _from_last_own_turn(table: pb.Table) -> pb.Table:
    """A replay of the finished deal. After ``auto``, the later choices were not the person's."""
    authors = Authors(table)
    if authors.takeover is None:
        return table.replay(last_decision=True)
    own = authors.until_takeover(table.boards[-1])
    return (
        table.replay(cards=len(own.played))
        if own.contract
        else table.replay(calls=authors.takeover)
    )


def _agrees(question: str) -> bool:
    return input(f"{question} (y/n)> ").strip().lower() in ("y", "yes")


def sentence(error: Exception) -> str:
    """An error's message as a sentence."""
    text = str(error)
    return f"{text[:1].upper()}{text[1:]}."
