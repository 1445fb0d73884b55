"""Twenty thousand rows, each with one fault that begins at a random moment and strength."""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import inf
from random import Random

import numpy as np

from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.optics import BACKDROP, GREY_BACKDROP
from tests.soak.sick_rows import FAULTS, SickRows

ROWS_A_CONSOLE = 100
BUILDS = {
    "full": ({}, BACKDROP),
    "grey": ({}, GREY_BACKDROP),
    "below": ({"view": "below"}, BACKDROP),
}


def sit(seed, rows, build):
    backend, (sensors, backdrop) = {5: "pi", 15: "bridge"}.get(seed % 20, "sim"), BUILDS[build]
    settings = Settings(lamps={"switched": seed % 4 != 3 or build == "below"}, sensors=sensors)
    console = SickRows(settings, backend, seed, Random(seed), {2: 0.03, 8: 0.06}.get(seed % 10, 0), backdrop)
    trials = [console.play() for _ in range(rows)]
    console.hands.close()
    return trials, console.replaced


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--consoles", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--build", choices=BUILDS, default="full")
    arguments = parser.parse_args()
    consoles, rows = (4, 25) if arguments.short else (arguments.consoles, ROWS_A_CONSOLE)
    seeds = range(arguments.seed, arguments.seed + consoles)
    by_fault, wrong, replaced = defaultdict(list), 0, 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for seed, (trials, left) in zip(
            seeds, pool.map(sit, seeds, [rows] * consoles, [arguments.build] * consoles), strict=True
        ):
            replaced += left
            for trial in trials:
                by_fault[trial.fault].append(trial)
                if trial.misread:
                    print(f"seed {seed}, misread {trial.misread}: {trial}", flush=True)
                    wrong += 1
    print("fault: rows, refused, doubted by the verdict; seconds until doubted (median, 95%, longest)")
    for fault in FAULTS:
        trials = by_fault[fault]
        delays = [trial.doubted - trial.began for trial in trials if trial.doubted < inf]
        refused = sum(trial.read is None for trial in trials)
        spread = (
            ", ".join(f"{delay:.2f}" for delay in np.percentile(delays, [50, 95, 100])) if delays else "-"
        )
        print(f"{fault}: {len(trials)}, {refused}, {len(delays)}; {spread}")
    everything = [trial for trials in by_fault.values() for trial in trials]
    print(f"{sum(bool(t.strangers) for t in everything if t.fault != 'leak')} rows had a sound hole doubted")
    print(f"{replaced} times a hole was still doubted after the mending and one peg")
    print(f"{wrong} wrong in {len(everything):,} rows (target: none in 20,000)")
    if wrong:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
