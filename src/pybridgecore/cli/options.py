"""Options that several commands share, so that each is named and described once."""

from typing import Annotated, Any

import typer

from pybridgecore import Level, ScoringForm, System

SourceArgument = Annotated[
    str, typer.Argument(help="A PBN or LIN file, a Handviewer URL, or - for standard input.")
]
BoardOption = Annotated[int | None, typer.Option("--board", help="Only boards with this number.")]
SkipBadOption = Annotated[
    bool, typer.Option("--skip-bad", help="Report each faulty record and go on to the rest.")
]
EncodingOption = Annotated[
    str | None,
    typer.Option(help="That of the file of boards, such as cp1254. By default, the likeliest."),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace a file that exists.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
SeedOption = Annotated[int | None, typer.Option(help="Makes the run repeatable.")]
MemoryOption = Annotated[int, typer.Option(help="The most megabytes that each thread may use.")]

DealerOption = Annotated[str | None, typer.Option(help="Who calls first; North if not given.")]
VulnerableOption = Annotated[str | None, typer.Option(help="None, NS, EW or All.")]
SystemOption = Annotated[str, typer.Option(help="A shipped bidding system, or the path of one.")]
TheirSystemOption = Annotated[
    str | None, typer.Option(help="East-West's system, if it differs from --system.")
]


def word_option(text: str, *names: str) -> Any:
    """An option for one of a few words. The library checks it, and takes any case."""
    return typer.Option(*names, help=text, parser=str, metavar="WORD")


LevelOption = Annotated[Level, word_option("easy, standard, expert or master.")]
SamplesOption = Annotated[int | None, typer.Option(help="The effort of Expert or Master.")]
ScoringOption = Annotated[ScoringForm, word_option("rubber, chicago, imps or matchpoints.")]
DealsOption = Annotated[
    str | None, typer.Option(help="Take the cards from a PBN or LIN file, or a Handviewer URL.")
]


def systems(system: str, ew_system: str | None) -> dict[str, System]:
    """The system of each side."""
    return {"NS": System.load(system), "EW": System.load(ew_system or system)}


WhereOption = Annotated[
    str | None,
    typer.Option(
        metavar="CONDITION",
        help="A condition on several hands, such as 'north.hcp + south.hcp >= 25'.",
        show_default=False,
    ),
]
