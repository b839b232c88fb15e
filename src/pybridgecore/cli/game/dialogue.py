"""The terminal game's dialogue with its one person."""

import itertools
import os
import shlex
from contextlib import suppress

import pybridgecore as pb
from pybridgecore.cli.game.commands import Commands, sentence
from pybridgecore.cli.game.narration import announce_deal, narrate
from pybridgecore.cli.game.post_mortem import debrief
from pybridgecore.cli.game.screen import show_cards, show_deal_so_far
from pybridgecore.cli.output import say
from pybridgecore.files import FilePath, NewFile
from pybridgecore.game.play import TRICK_SIZE
from pybridgecore.render.pictures import card_text, with_symbols


class Game:
    """Runs a table for one person, saving it before every question. A replay has no ``path``."""

    def __init__(
        self, table: pb.Table, path: FilePath | None, *, confirm: bool, post_mortem: bool
    ) -> None:
        self._seat = table.humans[0]
        self._path = path
        self._saved: object = None
        self._confirm = confirm
        self._post_mortem = post_mortem
        self._sit_at(table)

    def _sit_at(self, table: pb.Table) -> None:
        """Going back gives a new table, so none is held across a question."""
        self._table = table
        self._proposed: pb.Call | None = None
        self._commands = Commands(table, self._path, self._replay, self._go_back)
        table.subscribe(self._on_event)

    def run(self) -> None:
        """Play until the match is over or the person leaves."""
        # A game saved in the middle of "auto" comes back to its person.
        self._table.hand_back(self._seat)
        self._save()
        say(f"You are {self._seat.full_name}. Type help at any prompt, or quit to leave.")
        try:
            if self._table.score.results:
                say(self._table.score)
            self._play_deals()
            while self._table.score.results and not self._table.score.abandoned:
                if self._pause("Enter to finish, or replay"):
                    break
        except (KeyboardInterrupt, EOFError):
            say()
        finally:
            self._save()
        table = self._table
        if table.assisted:
            say(f"Assisted by: {', '.join(dict.fromkeys(used.kind for used in table.assists))}.")
        if table.score.is_over:
            say(f"The match is over. Its record is in {self._path}.")
        else:
            say(f"Saved. To go on: pybridgecore play --resume {shlex.quote(str(self._path))}")

    def _play_deals(self) -> None:
        while not (table := self._table).score.is_over:
            if table.turn is not None:
                self._play_deal()
            elif self._pause("Enter for the next deal, or replay"):
                try:
                    table.next_deal()
                except pb.StateError as error:
                    say(f"{sentence(error)} Type abandon to score the match as it stands.")

    def _play_deal(self) -> None:
        table, before = self._table, self._table.score
        announce_deal(table)
        show_deal_so_far(table, self._seat)
        while (table := self._table).turn is not None:
            if table.can_undo and not self._pause("Enter to go on, or undo"):
                continue
            if table.legal_calls or table.legal_cards:
                show_cards(table, self._seat)
                # The second table, if there is one, plays while the person thinks.
                table.think()
                self._await_action()
            else:
                table.step()
        self._save()
        if self._post_mortem and not table.score.abandoned:
            debrief(table, self._seat, before)

    def _replay(self, table: pb.Table) -> None:
        say("\nThis replay is not scored or saved, and abandon ends it.")
        game = Game(table, None, confirm=self._confirm, post_mortem=self._post_mortem)
        try:
            game._play_deal()
        finally:
            game._table.close()
        say("\nThe replay is over.")

    def _go_back(self, table: pb.Table) -> None:
        self._table.close()
        self._sit_at(table)
        view = table.view(self._seat)
        when = (
            "call"
            if view.contract is None
            else f"card to trick {len(view.played) // TRICK_SIZE + 1}"
        )
        say(f"Back to your {when}.")

    def _on_event(self, event: pb.Event) -> None:
        self._proposed = None
        if event.board is not None and event.board.deal is not None:
            say(f"\n{event.board.deal.diagram()}\n")
            self._table.hand_back(self._seat)
        narrate(self._table, event, self._seat.side, is_replay=self._path is None)

    def _save(self) -> None:
        if self._path is None:
            return
        if self._saved and _stamp(self._path) not in (None, self._saved):
            other, self._path = self._path, unused_name()
            self._commands = Commands(self._table, self._path, self._replay, self._go_back)
            say(f"Something else has changed {other}, so this game is now kept in {self._path}.")
        self._table.save(self._path)
        self._saved = _stamp(self._path)

    def _pause(self, prompt: str) -> bool:
        """Whether the person just pressed Enter."""
        typed = self._ask(prompt)
        if typed:
            say(f"{prompt}. {self._commands.nearest(typed)}")
        return typed == ""

    def _await_action(self) -> None:
        table = self._table
        before = table.view(self._seat)
        while self._table.view(self._seat) == before and (table.legal_calls or table.legal_cards):
            typed = self._ask(self._prompt())
            if typed == "" and self._proposed is None and len(table.legal_cards) != 1:
                say("Type a call or card, or help for how.")
                continue
            try:
                if typed is not None:
                    (self._call if table.legal_calls else self._card)(typed)
            except pb.ParseError as error:
                say(f"{sentence(error)} {self._commands.nearest(typed or '')}")
            except pb.BridgeError as error:
                say(with_symbols(sentence(error)))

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
        self._save()
        typed = input(f"{prompt}> ").strip()
        return None if self._commands.carry_out(typed) else typed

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


def unused_name() -> NewFile:
    """Where to keep a game that has no file."""
    names = (f"bridge-{number}.json" for number in itertools.count(1))
    return NewFile(next(name for name in names if not os.path.exists(name)))


def _stamp(path: FilePath) -> object:
    """What changes when a file is written again."""
    found = os.stat(path) if os.path.exists(path) else None
    return found and (found.st_mtime_ns, found.st_size)
