"""Pairs of consoles with different codes under the same random treatment, on every shipped build."""

import argparse
import sys
from itertools import product

from tests.soak.twins import CONFIGS, compare


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pairs", type=int, default=100, help="on each build")
    options = parser.parse_args()
    pairs = 2 if options.short else options.pairs
    results = [
        compare(build, options.seed + number * len(CONFIGS) + place)
        for number, (place, build) in product(range(pairs), enumerate(CONFIGS))
    ]
    differences = [difference for difference, _ in results if difference]
    print(*differences, sep="\n", end="\n" * bool(differences))
    exact = sum(tick_for_tick for _, tick_for_tick in results)
    print(f"{len(results)} pairs: {len(differences)} differ; {exact} agree tick for tick in LEDs and tone")
    sys.exit(bool(differences))


if __name__ == "__main__":
    main()
