"""``pybridgecore puzzle``: solve the seven-card puzzle, or practise it."""

import random
import re
from itertools import count, islice
from typing import Annotated

import typer

from pybridgecore import Hand, InputError, Suit
from pybridgecore.cli import options as opt
from pybridgecore.cli.output import print_json, say, warn
from pybridgecore.puzzle import Bomb, Module, Outcome, solve

Names = list[str] | None

# Buttons may be typed apart or run together, as in 1hnt.
_BUTTON = re.compile(r"\d|[cdhs♣♦♥♠](?=nt?\b)|no\s*trumps?|[^\d\s,+-]+", re.IGNORECASE)
_HELP = "Type buttons, such as 2 H or pass; ? shows the answer, and q stops."


def puzzle(
    hand: Annotated[
        list[str] | None, typer.Argument(help="Seven cards, as in KQ73.84.6. or SK SQ S7 ...")
    ] = None,
    serial: Annotated[str | None, typer.Option(help="The bomb's serial number.")] = None,
    batteries: Annotated[int | None, typer.Option(help="How many; none if not given.")] = None,
    lit: Annotated[Names, typer.Option(help="Lit indicators, as in sig,car.")] = None,
    unlit: Annotated[Names, typer.Option(help="Unlit indicators.")] = None,
    ports: Annotated[
        Names, typer.Option("--ports", help="Ports, as in rj45,serial,serial.")
    ] = None,
    practice: Annotated[bool, typer.Option("--practice", help="Play random puzzles.")] = False,
    rounds: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
    seed: opt.Seed = None,
    json: opt.Json = False,
) -> None:
    """Solve a seven-card puzzle; or, given no hand, practise on random ones."""
    if not hand:
        if serial or batteries is not None or lit or unlit or ports or json:
            raise InputError("give the seven cards to solve, as in: puzzle KQ73.84.6. --serial ...")
        _practise(rounds, seed)
        return
    if practice or rounds or seed is not None:
        raise InputError("practice deals its own puzzles: give no hand with it")
    if serial is None:
        raise InputError("the serial number counts too: give it with --serial")
    bomb = Bomb(
        serial=serial, batteries=batteries or 0, lit=lit or (), unlit=unlit or (), ports=ports or ()
    )
    solution = solve(" ".join(hand), bomb)
    if not json:
        say("\n".join(solution.steps))
        return
    print_json(
        {
            "hcp": solution.hcp,
            "your_vulnerability": str(solution.your_vulnerability),
            "their_vulnerability": str(solution.their_vulnerability),
            "coefficient": solution.coefficient,
            "buttons": solution.buttons,
            "steps": solution.steps,
        }
    )


def _practise(rounds: int | None, seed: int | None) -> None:
    first = random.getrandbits(32) if seed is None else seed
    solved = strikes = 0
    say(_HELP)
    for number in islice(count(first), rounds):
        module = Module.random(seed=number)
        say(f"\nPuzzle {number}\nHand: {_cards(module.hand)}\nBomb: {module.bomb}")
        carry_on = _play(module)
        solved += module.is_solved
        strikes += module.strikes
        if not carry_on:
            break
    say(f"\nSolved: {solved}. Strikes: {strikes}.")


def _cards(hand: Hand) -> str:
    holdings = zip(reversed(Suit), str(hand).split("."), strict=True)
    return "  ".join(f"{suit.symbol} {ranks or '-'}" for suit, ranks in holdings)


def _play(module: Module) -> bool:
    """Take presses until the puzzle is over, and say whether the player wants another."""
    while not module.is_solved:
        try:
            line = input(" ".join((*module.pressed, "> "))).strip()
        except (EOFError, KeyboardInterrupt):
            return False
        if line.lower() in ("q", "quit", "exit"):
            return False
        if line == "?":
            break
        _press(module, _BUTTON.findall(line))
    say("\n".join(solve(module.hand, module.bomb).steps))
    return True


def _press(module: Module, buttons: list[str]) -> None:
    for button in buttons:
        try:
            outcome = module.press(button)
        except InputError as error:
            warn(error)
            return
        if outcome is not Outcome.PROGRESS:
            say("Solved." if module.is_solved else "Strike. Start the sequence again.")
            return
