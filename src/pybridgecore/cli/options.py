"""Options that several commands share, so that each is named and described once."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pybridgecore as pb

Source = Annotated[
    str, typer.Argument(help="A PBN or LIN file, a Handviewer URL, or - for standard input.")
]
Board = Annotated[int | None, typer.Option("--board", help="Only boards with this number.")]
SkipBad = Annotated[
    bool, typer.Option("--skip-bad", help="Report each faulty record and go on to the rest.")
]
Encoding = Annotated[
    str | None,
    typer.Option(help="That of the file of boards, such as cp1254. By default, the likeliest."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
Seed = Annotated[int | None, typer.Option(help="Makes the run repeatable.")]
Memory = Annotated[int, typer.Option(help="The most megabytes that each thread may use.")]

Dealer = Annotated[str | None, typer.Option(help="Who calls first; North if not given.")]
Vulnerable = Annotated[str | None, typer.Option(help="None, NS, EW or All.")]
SYSTEM_HELP = "A shipped bidding system or the path of one, with any changes: sayc,-gerber,+texas."
System = Annotated[str, typer.Option(help=SYSTEM_HELP)]
SystemArgument = Annotated[str, typer.Argument(help=SYSTEM_HELP)]
TheirSystem = Annotated[
    str | None, typer.Option(help="East-West's system, if it differs from --system.")
]


def word(text: str, *names: str) -> Any:
    """An option for one of a few words. The library checks it, and takes any case."""
    return typer.Option(*names, help=text, parser=str, metavar="WORD")


Level = Annotated[pb.Level, word("easy, standard, expert or master.")]
Samples = Annotated[int | None, typer.Option(help="The effort of Expert or Master.")]
Scoring = Annotated[pb.ScoringForm, word("rubber, chicago, imps or matchpoints.")]
Deals = Annotated[
    str | None, typer.Option(help="Take the cards from a PBN or LIN file, or a Handviewer URL.")
]


def systems(system: str, ew_system: str | None) -> dict[str, pb.System]:
    """The system of each side."""
    return {"NS": pb.System.load(system), "EW": pb.System.load(ew_system or system)}


Where = Annotated[
    str | None,
    typer.Option(
        metavar="CONDITION",
        help="A condition on several hands, such as 'north.hcp + south.hcp >= 25'.",
        show_default=False,
    ),
]
Script = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A script for the dealer program, as BBO takes.")
]
Fitting = Annotated[
    str | None,
    typer.Option(
        metavar="CALLS", help='Boards that start so: "1S P", or "(1NT) 2C" if we overcall.'
    ),
]

Opponents = Annotated[
    str, typer.Option(help="The system by which the other programs' calls are read.")
]
Alerts = Annotated[str, typer.Option(help="Which artificial calls to explain: bids, all or none.")]
Results = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Add each board, as it ends, to this new PBN or LIN file."),
]
Strict = Annotated[
    bool, typer.Option(help="Stop if a computer fails, rather than let Standard choose.")
]
Timeout = Annotated[float, typer.Option(help="The seconds to wait for another program.")]

Boards = Annotated[
    str, typer.Option(metavar="COUNT|FILE", help="How many to deal, or a PBN, LIN or .npz file.")
]
Workers = Annotated[
    int | None, typer.Option(help="Processes to use; one for each core by default.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
]
