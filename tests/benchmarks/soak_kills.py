"""SIGKILL at random moments loses no row that was shown, and doubles no points."""

import argparse
import os
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # this process forks

from tests.storage.killing import SimulatorStoreOnDisk, kill_often


class LateKeeper(SimulatorStoreOnDisk):
    """Writes each move only with the next one: the fault that this soak exists to find."""

    def open_journal(self):
        journal, waiting = super().open_journal(), []
        append = journal.append

        def late(events):
            append(waiting)
            waiting[:] = events

        journal.append = late
        return journal


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write-late", action="store_true", help="build the fault in, to see the soak fail")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store = LateKeeper if options.write_late else SimulatorStoreOnDisk
        tally = kill_often(Path(folder), 25 if options.short else options.kills, options.seed, store)
    for name, count in tally.items():
        print(f"{name:<40} {count:>6}")
    print("No shown row was lost and no points were doubled (target: none, in 1,000 kills).")


if __name__ == "__main__":
    main()
