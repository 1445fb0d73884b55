"""How often pegs are misread or left unsure, on simulated consoles at their harshest.

Each console is calibrated by the real guide. The real tracker then watches pegs come and go, and every
symbol that it shows at any tick is compared with what is in the hole.
"""

import sys
from collections import Counter
from itertools import combinations

import click
import numpy as np

from mastermind_hw.board.holes import ALL_HOLES, HOLE_COUNT, KEY_COUNT
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.palette import brightness_and_tint
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.optics import CAREFUL, CLUMSY, SURFACES, Scatter
from tests.sensing.optical.bench import Bench, guided, world_of

CLASSIC = ("red", "orange", "yellow", "green", "blue", "white", "black", "brown")
ONE_ROW = {"rows": (1,) * 12, "code": "row"}
SETS = {
    "default": (Settings(), {}),
    "pale-pink": (Settings(), {"pink": SURFACES["pale-pink"]}),
    "classic": (Settings(colours=CLASSIC), {}),
    "lamps-always-on": (Settings(lamps={"switched": False}), {}),
    "careful": (Settings(), {}),
    "five-sensors": (Settings(sensors=ONE_ROW), {}),
    "below": (Settings(sensors={"view": "below"}), {}),
    "five-below": (Settings(sensors=ONE_ROW | {"view": "below"}), {}),
}
ROUNDS_A_DAY = 20
LOOSE = 0.05
BRIGHTEST_ROOM = {"side": 5, "below": 10}  # times a living room's light
UNSURE_TARGETS = {"default": " (target 0.2%)", "below": " (target 1%)"}


class Trial:
    def __init__(self, bench, chance, tally):
        self.bench, self.chance, self.tally = bench, chance, tally
        self.holes = bench.world.holes
        sensors = bench.world.settings.sensors
        self.slots, self.view = np.array([hole.slot for hole in sensors.fitted_holes]), sensors.view
        self.truth = [EMPTY] * HOLE_COUNT
        self.former = [EMPTY] * HOLE_COUNT
        self.changed_at = np.full(HOLE_COUNT, -np.inf)
        self.wrong = set()

    def round(self):
        """Some holes change, while the LEDs flicker and perhaps the room's light changes or a hand passes."""
        chance, bench, colours = self.chance, self.bench, self.bench.world.settings.colours
        slots = self.slots[chance.permutation(len(self.slots))][: chance.choice([1, 5, 30, 65, 65])].tolist()
        leaving = chance.choice([0.0, 0.2, 0.2, 0.7])
        draws = chance.random((len(slots), 4)).tolist()
        for slot, (leaves, colour, loose, seating) in zip(slots, draws, strict=True):
            self.former[slot], self.changed_at[slot] = self.truth[slot], bench.now
            if leaves < leaving:
                self.truth[slot] = EMPTY
                self.holes.take(ALL_HOLES[slot])
            else:
                self.truth[slot] = colours[int(colour * len(colours))]
                self.holes.put(ALL_HOLES[slot], self.truth[slot], 0.2 + 0.6 * seating if loose < LOOSE else 1)
        mishaps = {int(chance.integers(8)): self.flicker}
        if chance.random() < 0.1:
            mishaps[int(chance.integers(8))] = lambda: self.holes.set_room_light(
                chance.uniform(0, BRIGHTEST_ROOM[self.view])
            )
        if chance.random() < 0.05:
            mishaps[int(chance.integers(8))] = lambda: self.holes.pass_hand(chance.uniform(0.3, 1.5))
        if self.view == "below" and chance.random() < 0.05:  # it matters here whether a hand lingers
            mishaps[int(chance.integers(8))] = lambda: self.holes.pass_hand(chance.uniform(1.5, 8))
        self.watch(mishaps)
        self.count(slots)

    def flicker(self):
        leds = self.chance.integers(0, 2, (KEY_COUNT, 3)) * self.chance.integers(0, 256, (KEY_COUNT, 1))
        self.holes.spill(leds.tolist())

    def watch(self, mishaps):
        bench, shown, last = self.bench, None, self.bench.now
        for tick in range(200):
            if tick in mishaps:
                mishaps.pop(tick)()
                last = bench.now
            sight = bench.tick()
            if sight.seen is not shown:
                shown = sight.seen
                self.compare(sight)
            if (
                not (mishaps or Unclear.MOVING in shown)
                and self.holes.at_rest
                and sight.confirmed[self.slots].min() >= last
            ):
                break
        self.compare(bench.sight)

    def compare(self, sight):
        for slot, (seen, truth) in enumerate(zip(sight.seen, self.truth, strict=True)):
            if seen != truth and isinstance(seen, str):
                stale = seen == self.former[slot] and sight.confirmed[slot] < self.changed_at[slot]
                if not stale and (slot, self.changed_at[slot]) not in self.wrong:
                    self.wrong.add((slot, self.changed_at[slot]))
                    seating = getattr(self.holes.pegs.get(ALL_HOLES[slot]), "seating", 0)
                    print(
                        f"  wrong: {truth}, {seating:.0%} seated, read as {seen}; "
                        f"seed {self.bench.world.seed}"
                    )
                    self.tally["wrong"] += 1

    def count(self, slots):
        """What is unsure on settling is counted; and so is what stays so after a look at the room's light."""
        doubted = []
        for slot in slots:
            peg = self.holes.pegs.get(ALL_HOLES[slot])
            kind = "empty" if not peg else "seated" if peg.seating == 1 else "loose"
            self.tally[kind] += 1
            if isinstance(self.bench.sight.seen[slot], Unclear):
                self.tally[kind, "unsure"] += 1
                doubted += [(kind, slot)] * (kind != "loose")
        if doubted:
            self.watch({12: lambda: None})
        for kind, slot in doubted:
            self.tally[kind, "lasting"] += isinstance(self.bench.sight.seen[slot], Unclear)

    def new_day(self):
        """Half of the mornings begin with a restart, on whatever pegs were left."""
        self.holes.next_day()
        if self.chance.random() < 0.5:
            self.bench.restart()
        self.watch({})


def try_console(name, seed, insertions, tally):
    settings, surfaces = SETS[name]
    chance = np.random.default_rng([seed, 7])
    placing = Scatter(*chance.uniform(CAREFUL, CLUMSY)) if seed % 10 else CLUMSY
    world = world_of(settings, seed, CAREFUL if name == "careful" else placing, surfaces)
    world.holes.next_day()
    world.holes.set_room_light(chance.uniform(0, BRIGHTEST_ROOM[settings.sensors.view]))
    guide = guided(world)
    calibration = guide.result
    tally["consoles"] += 1
    if not calibration:
        print(f"  refused: {guide.words}; seed {seed}")
        tally["refused"] += 1
        return
    trial = Trial(Bench(world, calibration, attention=Attention(live_row=1)), chance, tally)
    goal, rounds = tally["seated"] + tally["loose"] + insertions, 0
    while tally["seated"] + tally["loose"] < goal:
        if rounds % ROUNDS_A_DAY == 0:
            trial.new_day()
        trial.round()
        rounds += 1


def tint_distances(levels):
    """Between every two colours, as the length of the difference of log counts without brightness."""
    return np.sort(brightness_and_tint(np.array([a - b for a, b in combinations(np.log(levels), 2)]))[1])


def report(name, tally):
    def share(kind):
        unsure = tally[kind, "unsure"]
        return f"{unsure / max(tally[kind], 1):.3%} ({unsure:,} of {tally[kind]:,})"

    print(
        f"{name}: {tally['seated'] + tally['loose']:,} insertions, {tally['wrong']} wrong (target 0); "
        f"{tally['refused']} of {tally['consoles']} calibrations refused\n"
        f"  unsure: well seated {share('seated')}{UNSURE_TARGETS.get(name, '')}, "
        f"loose {share('loose')}, emptied {share('empty')}\n"
        f"  still unsure 0.7 s later: {tally['seated', 'lasting']:,} well seated, "
        f"{tally['empty', 'lasting']:,} emptied",
        flush=True,
    )


@click.command(help=__doc__)
@click.option("--short", is_flag=True)
@click.option("--set", "names", type=click.Choice(list(SETS)), multiple=True)
@click.option("--first-seed", default=0)
@click.option("--consoles", default=200)
def main(short, names, first_seed, consoles):
    consoles, insertions = (1, 1400) if short else (consoles, 5000)
    apart = tint_distances([SURFACES[name] for name in DEFAULT_COLOURS])
    print(
        f"Default colours differ in tint by {apart[0]:.2f} to {apart[-1]:.2f}, median {np.median(apart):.2f}."
    )
    print(
        f"Placing noise, for each console: {CAREFUL.common:.0%} to {CLUMSY.common:.0%} common and "
        f"{CAREFUL.each:.0%} to {CLUMSY.each:.0%} a channel; every tenth has the most of both, "
        "`careful` the least."
    )
    wrong = 0
    for name in names or SETS:
        tally = Counter()
        for seed in range(first_seed, first_seed + consoles):
            try_console(name, seed, insertions, tally)
        report(name, tally)
        wrong += tally["wrong"]
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
