"""What BBA's switches are in our terms. One that is not here is one that we cannot play."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

#: By BBA's number for it.
BASES = {0: "two-over-one", 1: "sayc", 4: "acol"}
FALLBACK = "sayc"
NOTRUMP_RANGES = {f"1nt opening range {low}-{low + 2}": low for low in (15, 14, 13, 12)}


class Switch(NamedTuple):
    """One of BBA's switches. Names are those of conventions and of base systems."""

    #: The convention that it turns on, and off unless another switch wants it.
    asks: str = ""
    #: We play it if any of these is in force, or if none is given; and if none of those is.
    with_any: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    #: If set, the convention is only the nearest thing, and this is how it differs.
    but: str = ""

    def is_played(self, names: Set[str]) -> bool:
        """Whether a system with these in force plays it, or the nearest thing."""
        wanted = {self.asks, *self.with_any} - {""}
        return not (wanted and wanted.isdisjoint(names)) and names.isdisjoint(self.unless)


def _part_of(*names: str, unless: tuple[str, ...] = ()) -> Switch:
    """A switch that comes with a convention, and does not decide whether that is played."""
    return Switch(with_any=names, unless=unless)


_ALWAYS = Switch()

#: Of two that clash, the one that stands higher here is played: the more particular of the two.
SWITCHES = {
    # Openings.
    "multi": Switch("multi"),
    "flannery": Switch("flannery"),
    "gambling": Switch("gambling-3nt"),
    "namyats": Switch("namyats"),
    "kokish relay": Switch("kokish"),
    "ogust": Switch("ogust"),
    "weak natural 2d": Switch(unless=("multi", "flannery")),
    "weak natural 2m": Switch(unless=("multi",)),
    "1d opening with 4 cards": _part_of("acol"),
    "1m opening allows 5m": _ALWAYS,
    # Responses to a suit.
    "reverse bergen": Switch("reverse-bergen"),
    "bergen": Switch("bergen", unless=("reverse-bergen",)),
    "1m-3m blocking": _part_of("bergen", "reverse-bergen"),
    "1m-3m inviting": Switch(unless=("bergen", "reverse-bergen")),
    "reverse drury": Switch("reverse-drury", unless=("drury",)),
    "drury": Switch("drury"),
    "forcing 1nt": Switch("forcing-1nt", unless=("semi-forcing-1nt",)),
    "semi forcing 1nt": Switch("semi-forcing-1nt"),
    "imposible 2s": _part_of("forcing-1nt", unless=("sayc", "acol")),
    "soloway jump shifts": Switch("soloway-jump-shifts"),
    "weak jump shifts 2": Switch("weak-jump-shifts"),
    "weak jump shifts 3": _part_of("weak-jump-shifts", unless=("invitational-jumps",)),
    "strong jump shifts 2": Switch("strong-jump-shifts"),
    "inviting jump shifts": Switch("invitational-jumps"),
    "inverted minors": Switch("inverted-minors"),
    "jacoby 2nt": Switch("jacoby-2nt"),
    "splinter": Switch("splinters"),
    "walsh style": Switch("walsh"),
    "two way new minor forcing": Switch("two-way-checkback"),
    "new minor forcing": Switch("new-minor-forcing", unless=("two-way-checkback",)),
    "fourth suit game force": Switch("fourth-suit-forcing", unless=("one-round-fourth-suit",)),
    "fourth suit": Switch("one-round-fourth-suit"),
    "two way game tries": Switch("two-way-game-tries"),
    # Responses to notrump.
    "1n-2n transfer to diamonds": Switch("four-way-transfers"),
    "1n-2s minor suit stayman": Switch("minor-suit-stayman"),
    "minor suit stayman after 2nt": _part_of("minor-suit-stayman"),
    "1n-2s transfer to clubs": Switch("minor-relay", with_any=("four-way-transfers",)),
    "1n-2n transfer to clubs": Switch("minor-transfers", unless=("four-way-transfers",)),
    "1n-3c transfer to diamonds": _part_of(
        "minor-transfers", unless=("puppet-stayman", "four-way-transfers")
    ),
    "1n-3c puppet stayman": Switch("puppet-stayman"),
    "2n-3c puppet stayman": Switch("puppet-stayman"),
    "1n-3m splinter": Switch("notrump-splinters"),
    "1n-3d splinter": _part_of("notrump-splinters"),
    "1n-3d natural": Switch(unless=("notrump-splinters",)),
    "garbage stayman": Switch("garbage-stayman"),
    "smolen": Switch("smolen"),
    "texas": Switch("texas"),
    "extended acceptance after nt": Switch("extended-acceptances"),
    "super acceptance after nt": _ALWAYS,
    "quantitative 4nt": _ALWAYS,
    # Slams.
    "blackwood 1430": Switch("key-cards-1430"),
    "blackwood 0314": Switch("key-card-blackwood", unless=("key-cards-1430",)),
    "blackwood 0123": Switch(unless=("key-card-blackwood",)),
    "blackwood without k and q": Switch(unless=("key-card-blackwood",)),
    "king ask by 5nt": _ALWAYS,
    "dopi": _part_of("extended-blackwood"),
    "ropi": _part_of("extended-blackwood"),
    "exclusion": Switch("exclusion"),
    "gerber": Switch("gerber"),
    "gerber only for nt openings": Switch("gerber", but="it also follows a notrump rebid"),
    "cue bid": Switch("control-bids"),
    # Competition.
    "multi-landy": Switch("multi-landy"),
    "cappelletti": Switch("cappelletti"),
    "landy": Switch("landy"),
    "dont": Switch("dont"),
    "michaels cuebid": Switch("michaels"),
    "leaping michaels": Switch("leaping-michaels"),
    "unusual 1nt": Switch("unusual-1nt"),
    "unusual 2nt": Switch("unusual-nt"),
    "unusual 4nt": _part_of("unusual-nt"),
    "major direct jump cuebid gambling": Switch("stopper-ask"),
    "minor direct jump cuebid gambling": Switch("stopper-ask"),
    "lebensohl after 1nt": Switch("lebensohl"),
    "lebensohl after double": Switch("lebensohl-over-weak-twos"),
    "transfers if rho bids clubs": Switch("stolen-bid"),
    "transfers if rho doubles": _part_of("notrump-interference", unless=("two-over-one", "acol")),
    "jordan truscott 2nt": Switch("jordan-2nt"),
    "fit showing jumps": Switch("fit-jumps"),
    "mixed raise": Switch("mixed-raises"),
    "maximal doubles": Switch("maximal-doubles"),
    "responsive double": Switch("responsive-doubles"),
    "support double redouble": Switch("support-doubles"),
    "1x-(y)-2z forcing": _ALWAYS,
}
