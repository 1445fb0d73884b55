"""Clumsy games on the `pi` backend, while 1% of transfers fail, sensors brown out and lines are shorted."""

import argparse
from collections import Counter

from mastermind_hw.board.holes import ALL_HOLES
from mastermind_hw.simulator.pi.i2c_adapters import ClockWatchingAdapter, I2cAdapter
from tests.soak.player import play_games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    faults = Counter()

    def mischief(chance, hands):
        chips = hands.console.rig.chips
        chips.add_noise(0.01, 0.001)
        faults["transfers"] = sum(bus.transfers for bus in chips.buses)
        if chance.random() < 0.3:
            for hole in chance.sample(ALL_HOLES, chance.choice([1, 1, 5, len(ALL_HOLES)])):
                chips.brown_out(hole)
                faults["brown-outs"] += 1
            hands.stirred(1)
        if chance.random() < 0.03:
            chips.stick(chance.randrange(2))
            faults["stuck buses"] += 1
            hands.stirred(1)
        shorts(chance, hands)

    def shorts(chance, hands):
        """Each lasts for some moves. The players mend a channel that is in their way, but no bus."""
        rig = hands.console.rig
        if chance.random() < 0.25 and (
            hands.world.holes.faults or any(b.root.shorted for b in rig.chips.buses)
        ):
            for index in range(2):
                rig.chips.short_bus(index, False)
            hands.mend()
        # For the next start of the program: which way the Pi's own controller fails is not known.
        rig.system.i2c_drivers[1] = chance.choice([I2cAdapter, ClockWatchingAdapter])
        if chance.random() < 0.08 or not faults["held clocks"]:
            first = chance.randrange(len(ALL_HOLES))
            for hole in ALL_HOLES[first : first + chance.choice([1, 1, 1, 5])]:
                rig.hands.hold_clock(hole)
                faults["held clocks"] += 1
            hands.stirred(5)
        if chance.random() < 0.05 or not faults["shorted buses"]:
            rig.chips.short_bus(chance.randrange(2))
            faults["shorted buses"] += 1
            hands.stirred(5)
        assert hands.console.loop.view.healthy, "the watchdog would starve"

    # The referee raises on a wrong key, and the players on a console that is wedged.
    tally = play_games(
        2 if arguments.short else arguments.games, backend="pi", seed=arguments.seed, mischief=mischief
    )
    print(
        f"{tally['games']} games, {tally['rows']} rows: no wrong key and no hang (target: none in 200 games)"
    )
    print(", ".join(f"{count:,} {what}" for what, count in faults.items()))


if __name__ == "__main__":
    main()
