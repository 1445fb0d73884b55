"""How often a five-sensor console takes a peg that is not of its set for one that is."""

import argparse
from collections import Counter

from mastermind_hw.board.holes import holes_of
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.testing import Hands, SimulatedConsole
from tests.benchmarks.bench_real_pegs import FOLDER, best_separated, whole_recording, without_empty
from tests.sensing.optical.bench import FIVE_SENSORS


def read_strangers(settings, pegs, seeds):
    """Counts each stranger's name with what it was read as, which is None if it was refused."""
    answers = Counter()
    for seed in seeds:
        with Hands(SimulatedConsole(settings, "sim", seed, pegs=pegs)) as hands:
            holes = hands.world.holes
            for name in (name for name in holes.strangers if not pegs or name in pegs.rows):
                for hole in holes_of(1):
                    hands.stranger(hole, name)
                    seen = hands.console.loop._source.sight.seen[hole]
                    answers[name, seen if isinstance(seen, str) else None] += 1
                    hands.take(hole)
    return answers


def report(title, answers):
    taken = Counter({pair: count for pair, count in answers.items() if pair[1]})
    which = "".join(f"; {name} as {seen} {count}" for (name, seen), count in taken.most_common())
    print(f"{title}: {taken.total()} of {answers.total()} taken for a symbol{which}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + (1 if arguments.short else 10))
    report("the model's other surfaces", read_strangers(FIVE_SENSORS, None, seeds))
    if FOLDER:
        cards = without_empty(whole_recording("cards"))
        settings = Settings(sensors=FIVE_SENSORS.sensors, colours=tuple(best_separated(cards)))
        report("the other cards", read_strangers(settings, RecordedPegs(cards, settings.colours), seeds))


if __name__ == "__main__":
    main()
