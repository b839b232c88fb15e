"""An asyncio app whose event loop stays free while the computers think.

Usage: python examples/asyncio_app.py [LEVEL] [TABLES]

It plays one deal at each table, with a stand-in for the person in South's seat, while a ticker
measures the longest time for which the loop was held up.
"""

import argparse
import asyncio
import gc
import threading
import time

import pybridgecore as pb


async def ask_person(view: pb.View) -> pb.Call | pb.Card:
    """A real app would send ``view.to_dict()`` to the screen here, and await a click."""
    await asyncio.sleep(0.01)
    return (view.legal_calls or view.legal_cards)[0]


async def host(level: str, seed: int) -> pb.Board:
    await asyncio.sleep(seed / 50)  # people arrive one by one
    with pb.Table(level=level, humans=["S"], seed=seed) as table:
        while table.turn is not None:
            if table.legal_calls or table.legal_cards:
                choice = await ask_person(table.view("S"))
                if isinstance(choice, pb.Call):
                    table.call(choice, seat="S")
                else:
                    table.play(choice, seat="S")
            else:
                await asyncio.wrap_future(table.think())
                table.step()
        return table.boards[0]


async def main(level: str, tables: int) -> None:
    games = asyncio.gather(*(host(level, seed) for seed in range(tables)))
    stall, threads = 0.0, 0
    while not games.done():
        start = time.perf_counter()
        await asyncio.sleep(0.001)
        stall = max(stall, time.perf_counter() - start)
        threads = max(threads, threading.active_count())
    print(f"{len(await games)} deal(s) at {level}, on at most {threads} threads")
    print(f"The event loop stalled for at most {stall * 1000:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", nargs="?", default="master")
    parser.add_argument("tables", nargs="?", type=int, default=1)
    options = parser.parse_args()
    # Loading numba and the kernels holds the interpreter's lock, so do it before the loop starts.
    # Freezing then keeps the garbage collector from going through numba's objects again.
    pb.Table(level=options.level, samples=2, seed=0).advance()
    gc.freeze()
    asyncio.run(main(options.level, options.tables))
