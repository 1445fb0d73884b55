"""How much faster than real time `simulate --backend pi` runs when no tick is skipped."""

import argparse
import time
from importlib.util import find_spec
from pathlib import Path

from mastermind_hw.settings.files import load_settings, parse_settings
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text

ROOT = Path(__file__).parents[2]
PLAY = ("clumsy-hands", "wrong-information", "unbroken-code", "point-scoring")
TARGET = 20


def times_real_time(settings, names):
    """In CPU time. A scenario whose expectations fail ends the run."""
    simulated = spent = 0.0
    for name in names:
        with Hands.at_console(settings, "pi", jumps=False) as hands:
            began, started = hands.console.now, time.process_time()
            run_text(hands, (ROOT / "tests" / "scenarios" / f"{name}.scenario").read_text())
            spent += time.process_time() - started
            simulated += hands.console.now - began
    return simulated / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    short = parser.parse_args().short
    consoles = {"full.toml, SPI and display": load_settings(ROOT / "config" / "full.toml")}
    for driver in () if short else ("ws281x", "neopixel"):
        if driver == "ws281x" and not find_spec("rpi_ws281x"):
            print("ws281x: skipped, as rpi_ws281x is missing; the extra pi has it")
            continue
        consoles[f"65 sensors, {driver}"] = parse_settings(f'leds = {{ driver = "{driver}", pin = 18 }}')
    for what, settings in consoles.items():
        speed = times_real_time(settings, PLAY[:1] if short else PLAY)
        print(f"{what}: {speed:.0f} times real time, every tick taken (target: at least {TARGET})")


if __name__ == "__main__":
    main()
