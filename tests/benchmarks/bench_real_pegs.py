"""Whole games with the public recordings under $MASTERMIND_RECORDINGS as the pegs.

Each console calibrates itself, and plays Game One with random codes and guesses. The players do as it says:
they choose between two colours by hand where it offers that, and else reseat the peg. Its keys are judged
here, from the labels that were laid.
"""

import argparse
import os
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np

from mastermind_hw.board.holes import Hole
from mastermind_hw.errors import CheckFailed
from mastermind_hw.readings.training_file import Training, read_training
from mastermind_hw.settings.files import as_written
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.simulated_console import SimulatedConsole

FOLDER = os.environ.get("MASTERMIND_RECORDINGS")
CONFIGS = Path(__file__).parents[2] / "config"
BUILDS = {
    "five-sensors": CONFIGS / "five-sensors.toml",
    "starter": CONFIGS / "starter.toml",
    "full": CONFIGS / "full.toml",
}
SEPARATED = "eight well-separated cards"
FEWEST_COLOURS, MOST_COLOURS = 4, 8
TRIES = 12  # at one row, before the game counts as stuck
COLUMNS = {
    "Calibrations refused": ("refused", "consoles"),
    "Pegs reseated or asked for": ("fuss", "pegs"),
    "Pegs misread": ("misread", "pegs"),
    "Rows with wrong keys": ("wrong keys", "rows"),
    "Games stuck": ("stuck", "games"),
}


def whole_recording(name):
    parts = [read_training(Path(FOLDER, name, f"{part}.csv")) for part in ("train", "test")]
    labels = [label for part in parts for label in part.labels]
    return Training(Path(name), labels, np.vstack([part.counts for part in parts]))


def peg_labels(recording):
    return [label for label in dict.fromkeys(recording.labels) if label != "empty"]


def without_empty(recording):
    kept = np.not_equal(recording.labels, "empty")
    return recording._replace(labels=np.array(recording.labels)[kept].tolist(), counts=recording.counts[kept])


def best_separated(recording):
    """The eight labels whose closest pairs differ most in tint, which is log counts without brightness."""
    names, tints = peg_labels(recording), {}
    for name in names:
        logs = np.log(np.median(recording.counts[np.equal(recording.labels, name), :3], axis=0))
        tints[name] = logs - logs.mean()
    apart = {pair: np.linalg.norm(tints[pair[0]] - tints[pair[1]]) for pair in combinations(names, 2)}
    eights = combinations(names, MOST_COLOURS)
    return list(max(eights, key=lambda eight: sorted(map(apart.get, combinations(eight, 2)))))


def sets_of_pegs():
    """By name, a recording and the labels to play with. Only "with empty" replaces the backdrop."""
    sets = {}
    for name in sorted(path.parent.name for path in Path(FOLDER).glob("*/train.csv")):
        recording = whole_recording(name)
        if name == "cards":
            eight = best_separated(recording)
            sets[SEPARATED] = without_empty(recording), eight
            sets[f"{SEPARATED}, with empty"] = recording, eight
        colours = peg_labels(recording)[:MOST_COLOURS]
        sets[name] = without_empty(recording), colours
        if "empty" in recording.labels and len(colours) >= FEWEST_COLOURS:
            sets[f"{name}, with empty"] = recording, colours
    return sets


def true_keys(code, guess):
    red = sum(one == other for one, other in zip(code, guess, strict=True))
    return [red, (Counter(code) & Counter(guess)).total() - red]


class Players:
    """Two people at one console, who know what they laid."""

    def __init__(self, hands, chance, tally, by_hand=True):
        self.hands, self.chance, self.tally, self.by_hand = hands, chance, tally, by_hand
        self.settings = hands.console.settings

    def play_a_game(self):
        hands, code = self.hands, self.random_row()
        guesses = [self.random_row() for _ in range(self.chance.randint(2, 6))]
        guesses = [*(guess for guess in guesses if guess != code), code]
        self.tally["games"] += 1
        self.back_to_the_menu()
        hands.start(games=1)
        if not self.enter("code", code):
            return
        self.count_misread(code, hands.console.loop._controller.play.match.game.code)
        for number, guess in enumerate(guesses, start=1):
            if not self.enter(number, guess):
                return
            state = hands.show()
            self.tally["rows"] += 1
            self.count_misread(guess, self.status.match.game.rows[number - 1].guess)
            self.tally["wrong keys"] += state["keys"][number - 1] != true_keys(code, guess)
            if state["phase"] != "guess":
                return

    @property
    def status(self):
        return self.hands.console.loop.view.status

    def count_misread(self, laid, taken):
        self.tally["misread"] += sum(one != other for one, other in zip(laid, taken, strict=True))

    def back_to_the_menu(self):
        self.hands.clear()
        if self.hands.show()["phase"] != "menu":
            self.hands.hold("red+white")
        self.hands.expect(phase="menu")

    def random_row(self):
        return self.chance.choices(self.settings.colours, k=self.settings.board.holes)

    def enter(self, row, pegs):
        """Lays a row and presses ok until the console takes it. False if it never does."""
        hands, before = self.hands, self.progress()
        if row == "code":
            hands.code(pegs)
        else:
            hands.row(row, ["-"] * len(pegs))  # where a row is reused, every peg goes in afresh
            self.wait_until_the_guess_is_asked_for()
            hands.row(row, pegs)
        self.tally["pegs"] += len(pegs)
        tries = 0
        while tries < TRIES:
            answered = self.answer(pegs)
            hands.press("ok")
            if self.progress() != before:
                return True
            # Where the console names no hole, the players try the whole row again.
            named = hands.show()["holes"] or [f"{row}.{place}" for place in range(1, len(pegs) + 1)]
            loose = [hole for hole in named if not self.is_offered(Hole.parse(hole).place, pegs)]
            for hole in loose:
                self.reseat(hole)
            tries += bool(loose) or not answered
        self.tally["stuck"] += 1
        return False

    def wait_until_the_guess_is_asked_for(self):
        """If the console does not see that the code has left the row, it says to hold ok."""
        if self.status.moving_code:
            self.hands.wait(2)
        if self.status.moving_code:
            self.hands.press("ok")
            self.hands.hold("ok")
            self.tally["asked"] += 1

    def is_offered(self, place, pegs):
        return self.by_hand and pegs[place - 1] in self.status.between.get(place, ())

    def answer(self, pegs):
        """Gives the colour of the peg that the console asks about, if it is one of the two on offer."""
        place = self.status.cursor
        if not place or place in self.status.manual_pegs or not self.is_offered(place, pegs):
            return False
        for _ in range(1 + self.status.between[place].index(pegs[place - 1])):
            self.hands.press("white")
        self.tally["asked"] += 1
        return True

    def progress(self):
        state = self.hands.show()
        return state["phase"], len(state["keys"])

    def reseat(self, name):
        """An empty hole that is objected to gets a peg for a moment."""
        hole = Hole.parse(name)
        peg = self.hands.world.holes.pegs.get(hole._replace(row=self.settings.layout.physical_row(hole.row)))
        if not peg:
            self.hands.put(name, self.settings.colours[0])
        self.hands.take(name)
        if peg:
            self.hands.put(name, peg.colour)
        self.tally["reseated"] += 1


def play(recording, colours, seeds, games, build="five-sensors", backend="sim", by_hand=True):
    """`games` on the console of each seed."""
    written = as_written(BUILDS[build].read_text())
    settings = Settings.model_validate(written | {"colours": tuple(colours), "backend": backend})
    pegs, tally = RecordedPegs(recording, settings.colours), Counter(consoles=len(seeds))
    for seed in seeds:
        try:
            console = SimulatedConsole(settings, backend, seed, pegs=pegs)
        except CheckFailed:
            tally["refused"] += 1
            continue
        with Hands(console) as hands:
            players = Players(hands, Random(seed), tally, by_hand)
            for _ in range(games):
                players.play_a_game()
    return tally


def cells(tally):
    tally["fuss"] = tally["reseated"] + tally["asked"]
    return " | ".join(
        f"{tally[part]:,} of {tally[whole]:,}" if tally[whole] else "" for part, whole in COLUMNS.values()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="one game on one console, for each set")
    parser.add_argument("--seed", type=int, default=0, help="that of the first console")
    parser.add_argument("--consoles", type=int, default=10)
    parser.add_argument("--games", type=int, default=10, help="on each console")
    parser.add_argument("--build", choices=BUILDS, default="five-sensors")
    parser.add_argument("--backend", default="sim")
    parser.add_argument("--only-reseat", action="store_true", help="the players give no colour by hand")
    parser.add_argument("--set", action="append", help="only the sets whose names begin so")
    arguments = parser.parse_args()
    if not FOLDER:
        print("$MASTERMIND_RECORDINGS names no folder of recordings, so no game was played.")
        return
    if not (sets := sets_of_pegs()):
        raise SystemExit(f"{FOLDER} holds no SET/train.csv. Correct $MASTERMIND_RECORDINGS, or unset it.")
    consoles, games = (1, 1) if arguments.short else (arguments.consoles, arguments.games)
    seeds = range(arguments.seed, arguments.seed + consoles)
    print(f"| Pegs | Colours | {' | '.join(COLUMNS)} |")
    print(f"|{' --- |' * (2 + len(COLUMNS))}")
    missed = False
    for name, (recording, colours) in sets.items():
        if not name.startswith(tuple(arguments.set or [""])):
            continue
        if len(colours) < FEWEST_COLOURS:
            print(f"| {name} | {len(colours)}, too few for a console |{' |' * len(COLUMNS)}")
            continue
        tally = play(
            recording, colours, seeds, games, arguments.build, arguments.backend, not arguments.only_reseat
        )
        print(f"| {name} | {len(colours)} | {cells(tally)} |", flush=True)
        missed |= name == SEPARATED and any(tally[fault] for fault in ("refused", "wrong keys", "stuck"))
    if missed:
        raise SystemExit(f"With {SEPARATED}, the target is no refusal, no wrong key and no stuck game.")


if __name__ == "__main__":
    main()
