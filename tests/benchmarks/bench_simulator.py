"""How much faster than real time the simulator runs, by processor time."""

import argparse
import time
from pathlib import Path

from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text

SCENARIOS = Path(__file__).parent.parent / "scenarios"
# Those without a `wait`, which would flatter the figure.
PLAY = ("unbroken-code", "point-scoring", "games-scoring", "clumsy-hands", "wrong-information", "game-two")
TARGETS = {"sim": 200, "pi": 20, "bridge": 20}


def times_real_time(backend, rounds):
    simulated = spent = 0.0
    for name in PLAY * rounds:
        with Hands.at_console(backend=backend) as hands:
            began, started = hands.console.now, time.process_time()
            run_text(hands, (SCENARIOS / f"{name}.scenario").read_text())
            spent += time.process_time() - started
            simulated += hands.console.now - began
    return simulated / spent


def cost_of_an_hour(**terms):
    with Hands.at_console() as hands:
        hands.start(**terms)
        hands.code("red green blue pink white")
        hands.press("ok")
        started = time.process_time()
        hands.wait("1h")
        return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    short = parser.parse_args().short
    for backend, target in TARGETS.items():
        if backend == "sim" or not short:
            speed = times_real_time(backend, 1 if short or backend != "sim" else 5)
            print(f"play on {backend}: {speed:.0f} times real time (target: at least {target})")
    for what, terms in (("no clock", {}), ("a clock running", {"limit": "10m"})):
        print(f"an hour's wait with {what}: {cost_of_an_hour(**terms) * 1000:.0f} ms (target: under 1000)")


if __name__ == "__main__":
    main()
