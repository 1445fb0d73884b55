"""How long a change on the board takes to reach the last of 20 pages, and what they cost the loop."""

import argparse
import asyncio
import multiprocessing
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import numpy as np

from mastermind_hw.board.holes import Hole
from tests.web.chromium import Visitor, find_browser, launched
from tests.web.consoles import companion_in, twin_in
from tests.web.visitors import Deaf

CLIENTS = 20
TARGET_MS = 100
HOLE = Hole(1, 1)
LONGEST_WAIT = 20.0

# The time is taken in the frame that draws the peg.
NOTE_DRAWING = """() => {
  const hole = document.querySelector('[data-hole="1.1"]');
  window.drawn = [];
  const note = (peg) => requestAnimationFrame(() => drawn.push([peg, Date.now() / 1000]));
  new MutationObserver(() => note(hole.dataset.holds)).observe(hole, { attributeFilter: ["data-holds"] });
}"""


def crowd(address, pipe):
    """In a process of its own. All watch the readings too; it reports when the last has seen a new peg."""

    async def listen(socket, showing):
        async for frame in socket:
            message = frame.json()
            if message["type"] == "state" and showing.get(socket) != (peg := message["pegs"][0][0]):
                showing[socket] = peg
                if list(showing.values()) == [peg] * CLIENTS:
                    pipe.send((peg, time.time()))

    async def gather():
        async with aiohttp.ClientSession() as session:
            sockets = [await session.ws_connect(f"{address}socket") for _ in range(CLIENTS)]
            for socket in sockets:
                await socket.send_json({"do": "watch", "readings": True})
            showing = {}
            await asyncio.gather(*(listen(socket, showing) for socket in sockets))

    asyncio.run(gather())


class Watch:
    """Notes, on the loop's thread, when the console first reads each peg and what showing costs it."""

    def __init__(self, twin):
        self.read_at, self.costs, self._seen = 0.0, [], None
        self._observe, twin.page.observe = twin.page.observe, self.observe

    def observe(self, view, events):
        if (seen := view.board.seen[HOLE]) != self._seen:
            self._seen, self.read_at = seen, time.time()
        began = time.thread_time()
        self._observe(view, events)
        self.costs.append(time.thread_time() - began)


def arrival(pipe, peg):
    while pipe.poll(LONGEST_WAIT):
        shown, at = pipe.recv()
        if shown == peg:
            return at
    sys.exit(f"WRONG: {peg} never reached all {CLIENTS} clients")


def measure(console_in, changes, browser):
    """For each change, the times at which it was made, read, at the last client, and drawn."""
    chance, times = random.Random(0), []
    with ExitStack() as stack:
        twin = stack.enter_context(
            console_in(Path(stack.enter_context(tempfile.TemporaryDirectory())), real_time=True)
        )
        watch, spawning = Watch(twin), multiprocessing.get_context("spawn")
        pipe, far_end = spawning.Pipe(duplex=False)
        clients = spawning.Process(target=crowd, args=(twin.page.address, far_end))
        clients.start()
        stack.callback(clients.terminate)
        arrival(pipe, "-")
        if browser:
            visitor = Visitor(browser)
            stack.callback(visitor.context.close)
            visitor.open(twin)
            visitor.page.evaluate(NOTE_DRAWING)
        stack.enter_context(Deaf(twin)).say(do="watch", readings=True)
        for change in range(changes):
            time.sleep(chance.uniform(0.05, 0.15))
            peg, made = ("red", "blue")[change % 2], time.time()
            twin.pacer.call(lambda peg=peg: twin.console.world.holes.put(HOLE, peg))
            arrived, drawn = arrival(pipe, peg), np.nan
            if browser:
                visitor.sees(1, peg)
                while (noted := visitor.page.evaluate("drawn.at(-1)")) is None or noted[0] != peg:
                    time.sleep(0.01)
                drawn = noted[1]
            times.append((made, watch.read_at, arrived, drawn))
    return *np.array(times).T, np.array(watch.costs)


def report(what, seconds, target=f"target: at most {TARGET_MS}"):
    if not np.isnan(seconds).any():
        median, most, worst = np.percentile(seconds * 1000, (50, 95, 100))
        print(f"{what}: median {median:.1f} ms, 95% {most:.1f}, worst {worst:.1f} ({target})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    short = parser.parse_args().short
    print(f"{CLIENTS} clients that all watch the readings, and one more that never reads")
    with ExitStack() as stack:
        path = None if short else find_browser()
        browser = stack.enter_context(launched(path)) if path else None
        made, _, arrived, drawn, costs = measure(twin_in, 15 if short else 100, browser)
        report("twin, a peg put in to the last client", arrived - made)
        report("twin, a peg put in to its frame in Chromium", drawn - made)
        made, read, arrived, drawn, _ = measure(companion_in, 8 if short else 50, browser)
        report("companion, a peg read to the last client", arrived - read)
        report("companion, a peg read to its frame in Chromium", drawn - read)
        report("companion, a peg put in to its being read", read - made, "the sensors' time, not the page's")
        report("the page's share of a step of the loop", costs, "CPU time, of a tick of 50")


if __name__ == "__main__":
    main()
