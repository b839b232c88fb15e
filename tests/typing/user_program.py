"""A program that uses the documented API. It is checked by ``mypy --strict``, and never run."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import assert_type

import pybridgecore as pb
from pybridgecore import analysis, lab, plain, puzzle, scoring
from pybridgecore.formats import lin, pbn


class Mine:
    name = "mine"
    system = pb.System.load("standard")

    def choose_call(self, view: pb.View) -> pb.Call:
        return pb.suggest_call(view.hand, view.auction, vulnerable=view.vulnerable).call

    def choose_card(self, view: pb.View) -> pb.Card:
        return max(view.legal_cards, key=lambda card: card.rank)


def values() -> None:
    hand = pb.Hand.parse("AQ4.KJ3.K985.Q54")
    assert_type(hand.hcp + hand.length_points + hand.support_points("S") + hand.shape[0], int)
    deal = pb.Deal.random(seed=7)
    assert_type(deal["N"], pb.Hand | None)
    auction = pb.Auction.parse("1NT P 2D P", dealer="N").after("2H")
    assert_type(auction.legal_calls, tuple[pb.Call, ...])
    assert_type(auction.contract, pb.Contract | None)
    assert_type(pb.Contract.parse("4SX by S").score(tricks=10, vulnerable="NS"), int)
    position = pb.Position(deal, strain="NT", leader="W")
    assert_type(position.after(position.legal_cards[0]).tricks("NS"), int)
    assert_type(deal.rotate(2).diagram(), str)
    assert_type(hand.losers + hand.controls + hand.is_balanced + len(auction), int)
    assert_type(hand.quick_tricks, float)
    assert_type(list(auction), list[pb.Call])


def files() -> None:
    faults: list[pb.FormatError] = []
    boards = list(pb.read_boards(Path("club.pbn"), on_error=faults.append))
    assert_type(boards[0].score_ns, int | None)
    assert_type(boards[0].tags["Event"] + boards[0].notes[0].text, str)
    pb.write_boards("club.lin", pbn.loads(pbn.dumps(boards)))
    pb.write_boards("dealt.pbn", [pb.Deal.random(), boards[0]])
    assert_type(pb.Board.from_dict(boards[0].to_dict()), pb.Board)
    assert_type(lin.handviewer_url(boards[0]), str)


def bidding() -> None:
    system = pb.System.load("standard").with_params(nt_min=14, nt_max=16)
    assert_type(system.with_conventions("jacoby-2nt", Path("mine.toml")).fingerprint, str)
    for meaning in pb.explain("1NT P", vulnerable="None", system={"NS": system, "EW": "sayc"}):
        assert_type(meaning.hcp.min + meaning.lengths["S"].max, int)
        assert_type(meaning.forcing or meaning.artificial or meaning.admits("..."), bool)
        assert_type([each.rule + each.text for each in meaning.alternatives], list[str])
        print(meaning.to_dict(), meaning.shown.text)
    assert_type(pb.explain_choices("1NT P")[0].call, pb.Call)
    assert_type(pb.suggest_call("...", "1NT", system=system).explanation, pb.Explanation)
    assert_type(pb.bid_deal(pb.Deal.random()), pb.Auction)


def players(board: pb.Board) -> None:
    bot: pb.Player = pb.computer("expert", system="standard", seed=1, samples=256)
    view = pb.View.of(board, "S")
    assert_type(pb.computer().level, pb.Level)
    pb.Table(players={"N": lambda view: "Pass", "E": "master"})
    assert_type(bot.choose_card(view), pb.Card)
    assert_type(pb.suggest_card(view, level="master", seed=1).estimates["SA"], float)


async def app() -> None:
    with pb.Table(scoring="rubber", humans=["S"], practice=True, players={"E": Mine()}) as table:
        table.subscribe(lambda event: print(event.kind, event.seat))
        table.call("1NT", seat="S")
        table.undo()
        table.assist("S", suggested_calls=True, guided_play=True)
        print(table.hint().reason, table.explain("1NT").text, table.view("S").to_dict())
        assert_type(table.hint().call, pb.Call)
        assert_type(table.hint().card, pb.Card)
        table.call(table.hint().call)
        assert_type(table.view("S").scoring, pb.ScoringForm)
        pb.Table(level="mastr")  # type: ignore[arg-type]
        await asyncio.wrap_future(table.think())
        table.step()
        table.play(table.legal_cards[0])
        table.save("game.json")
    sheet = pb.Table.load("game.json", players={"E": Mine()}).play_match()
    assert_type(sheet.winner, pb.Side | None)


def front_end(table: pb.Table) -> None:
    screen = table.screen("S")
    assert_type(screen, plain.ScreenDict)
    assert_type(screen["hands"]["N"], list[plain.CardText] | None)
    assert_type(screen["choices"][0]["lengths"]["S"]["min"], int)
    table.call(screen["legal_calls"][0], seat=screen["seat"])
    print(screen["phaze"])  # type: ignore[typeddict-item]
    assert_type(table.replay(last_decision=True), pb.Table)
    assert_type(pb.Table.from_dict(table.to_dict()), pb.Table)


def scores() -> None:
    sheet = scoring.Rubber(first_dealer="N").after(None)
    sheet = sheet.after("4S by S", tricks=10, honours=scoring.Honours("NS", 100))
    assert_type(scoring.imps(sheet.total("NS") + sheet.games("NS") + sheet.entries[0].points), int)


def solving(board: pb.Board, position: pb.Position) -> None:
    tricks = analysis.trick_tables([position.deal], threads=1)[0]
    assert_type(tricks["N", "NT"] + analysis.card_values(position)["SA"], int)
    assert_type(analysis.par(tricks, dealer="N", vulnerable="NS").score_ns, int)
    assert_type(analysis.review_play(board)[0].given_away, int)


def experiments(board: pb.Board, hand: pb.Hand) -> None:
    deals = pb.deals(1000, seed=1, north="15 <= hcp <= 17 and balanced", known={"S": hand})
    print(pb.deal_array(1000, seed=1, fitting="1NT P").shape)
    result = lab.match(Mine(), "expert", boards=deals, executor=ThreadPoolExecutor())
    assert_type(result.imps_per_board + result.interval[0], float)
    assert_type(
        lab.match(Mine, Mine.system, play="double-dummy", checkpoint="run"), lab.MatchResult
    )
    assert_type(lab.round_robin(["easy", Mine()], boards=10), lab.Standings)
    assert_type(lab.play_out(board, declarer=Mine(), defenders="easy"), pb.Board)


def bomb(hand: pb.Hand) -> None:
    device = puzzle.Bomb(serial="AB1CD2", batteries=2, lit=["SIG"], unlit=[], ports=["RJ-45"])
    assert_type(puzzle.solve(hand, device).buttons, tuple[str, ...])
