"""What the recorder costs: from `ok` to keys, the load of a waiting game, and bytes for an hour of play."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from random import Random
from unittest.mock import patch

from mastermind_hw.app.clock import TICK
from mastermind_hw.board.holes import CODE_ROW, holes_of
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.recordings_folder import RecordingsFolder, recordings_in
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk
from tests.benchmarks.bench_appliance import ok_to_keys
from tests.controller.steps import CODE, MISS, lock, play

WITH, WITHOUT = Settings(), Settings(recorder={"enabled": False})
_BLOCK = 4096


def at_console(folder, settings, backend="sim"):
    return Hands(SimulatedConsole(settings, backend, store=SimulatorStoreOnDisk(folder)), jumps=False)


def idle_loads(folder, rounds):
    """Seconds of processor for a second of a previewed row that waits."""
    pair = [at_console(folder / f"idle-{at}", settings) for at, settings in enumerate((WITH, WITHOUT))]
    loads = [[], []]
    for hands in pair:
        lock(hands)
        play(hands, MISS)
        hands.row(2, CODE)
    for _ in range(rounds):
        for hands, load in zip(pair, loads, strict=True):
            began = time.process_time()
            hands.wait(10)
            load.append((time.process_time() - began) / 10)
    for hands in pair:
        hands.close()
    return [statistics.median(load) for load in loads]


def written_in(folder, backend, seconds):
    """Brisk play, peg by peg under a hand's shadow: a row every half minute, and seven rows a game."""
    chance, writes, append = Random(0), [], RecordingsFolder._append

    def lay(row, pegs):
        for hole, peg in zip(holes_of(row), pegs, strict=True):
            hands.world.holes.pass_hand(1.0)
            hands.put(hole, peg)
            hands.wait(chance.uniform(1, 7))
        hands.wait(chance.uniform(1, 8))
        hands.press("ok")
        for _ in range(5):
            if hands.show()["notice"]:
                hands.row(row, pegs) if row != CODE_ROW else hands.code(pegs)
                hands.press("ok")

    def counting(self, path, packed):
        writes.append(len(packed))
        append(self, path, packed)

    with patch.object(RecordingsFolder, "_append", counting), at_console(folder, WITH, backend) as hands:
        hands.start(games=1000, limit="3m")
        while hands.console.now < seconds:
            state = hands.show()
            if state["phase"] == "reveal":
                hands.clear()
                hands.press("ok")
            elif state["phase"] == "code":
                lay(CODE_ROW, CODE.split())
            else:
                lay(state["row"], CODE.split() if state["row"] == 7 else chance.choices(WITH.colours, k=5))
        hourly = 3600 / hands.console.now / 1e6
    assert sum(path.stat().st_size for path in recordings_in(folder)) == sum(writes) > 0
    return hourly * sum(writes), hourly * sum(size + _BLOCK for size in writes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    short = parser.parse_args().short
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:  # on a disk, as /tmp may not be
        scratch = Path(name)
        delays = [
            1000 * statistics.median(ok_to_keys(scratch / f"keys-{at}", 1 if short else 55, settings))
            for at, settings in enumerate((WITH, WITHOUT))
        ]
        print("From ok released to keys: {:.1f} ms, and {:.1f} ms without the recorder".format(*delays))
        loads = idle_loads(scratch, 3 if short else 100)
        print(f"A game that waits: {loads[0] / loads[1]:.3f} of its load without the recorder (target 1.1)")
        print(f"  that is {1e6 * TICK * (loads[0] - loads[1]):.0f} microseconds a tick")
        for backend, seconds in (
            {"sim": 60}.items() if short else {"sim": 3600, "pi": 900, "bridge": 900}.items()
        ):
            size, blocks = written_in(scratch / backend, backend, seconds)
            print(
                f"An hour of play on {backend}: {size:.2f} MB, or {blocks:.2f} in whole blocks (target 1 MB)"
            )


if __name__ == "__main__":
    main()
