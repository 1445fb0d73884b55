"""How fast the simulator runs, by processor time: against real time, and against release 3b9efef."""

import argparse
import os
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text

ROOT = Path(__file__).parents[2]
SCENARIOS = ROOT / "tests" / "scenarios"
# Those without a `wait`, which would flatter the figure.
PLAY = ("unbroken-code", "point-scoring", "games-scoring", "clumsy-hands", "wrong-information", "game-two")
TARGETS = {"sim": 200, "pi": 20, "bridge": 20}

RELEASE = "3b9efef"
# Each version runs in a process of its own, and prints its best time for each scenario that it is given.
TIMER = """
import sys, time
from pathlib import Path
from {hands} import Hands
from {runner} import run_text

def seconds(text):
    with Hands.at_console() as hands:
        started = time.process_time()
        run_text(hands, text)
        return time.process_time() - started

for path in sys.argv[1:]:
    print(min(seconds(Path(path).read_text()) for _ in range(3)))
"""
TIMER_NOW = TIMER.format(hands="mastermind_hw.testing", runner="mastermind_hw.testing")
TIMER_THEN = TIMER.format(hands="mastermind_hw.scenario.hands", runner="mastermind_hw.scenario.running")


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


def unpack_release(folder):
    command = ["git", "archive", "--format=zip", RELEASE]
    ZipFile(BytesIO(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)).extractall(
        folder
    )
    # The release imports this library, but uses it only to write settings, which no scenario does.
    (folder / "tomli_w.py").touch()


def best_times(timer, tree, scenarios):
    command, env = [sys.executable, "-c", timer, *scenarios], os.environ | {"PYTHONPATH": str(tree)}
    printed = subprocess.run(command, cwd=tree, env=env, stdout=subprocess.PIPE, check=True).stdout
    return [float(line) for line in printed.split()]


def compare_with_release(rounds):
    """Both versions play the release's own scenarios. They take turns, so that both meet the same load."""
    with TemporaryDirectory() as folder:
        release = Path(folder)
        try:
            unpack_release(release)
        except (FileNotFoundError, subprocess.CalledProcessError):
            print(f"no comparison with {RELEASE}: it needs git and a clone with the whole history")
            return
        scenarios = [release / "tests" / "scenarios" / f"{name}.scenario" for name in PLAY]
        runs_now, runs_then = [], []
        for _ in range(rounds):
            runs_now.append(best_times(TIMER_NOW, ROOT, scenarios))
            runs_then.append(best_times(TIMER_THEN, release, scenarios))
    now, then = ([min(times) for times in zip(*runs, strict=True)] for runs in (runs_now, runs_then))
    for name, ours, theirs in zip((*PLAY, "all"), (*now, sum(now)), (*then, sum(then)), strict=True):
        print(f"{name}: {ours * 1000:.0f} ms, {RELEASE} {theirs * 1000:.0f} ms, ratio {ours / theirs:.2f}")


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
    compare_with_release(rounds=1 if short else 3)


if __name__ == "__main__":
    main()
