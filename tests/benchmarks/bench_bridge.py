"""The firmware under the real MicroPython: a round trip over the pty, and the free heap over many scans."""

import argparse
import select
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from mastermind_hw.backends.bridge.board import BridgeBoard, connect
from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.backends.bridge.ports import UsbPorts
from mastermind_hw.backends.bridge.wiring_frame import wiring_frame
from mastermind_hw.board.frame import Frame, Scan, Scene
from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.physics.world import World
from tests.firmware_bridge.unix_pico import ABSENT, HEAP, MICROPYTHON, SCRIPTS, UnixPico

SETTINGS = parse_settings("[display]\nfitted = true")
DRIFT_ALLOWED = 2048


def round_trips(folder, count):
    """From a frame given to the host to the firmware's answer taken in, while it scans all 65 holes."""
    pico = UnixPico(World(SETTINGS), folder)
    link, took = Link(SETTINGS, UsbPorts(pico.port)), []
    pico.power_on("serve.py")
    try:
        board, read, tick = BridgeBoard(link), set(), 0
        while tick < count or len(read) < HOLE_COUNT:
            tick += 1
            # A computer that is busy enough breaks the link now and then.
            assert any(not connect(link) for _ in range(10)), link.trouble
            assert tick < count + 1000, "some holes are never read"
            time.sleep(0.021)
            began = time.monotonic()
            board.show(Frame(Scene(((tick % 2 * 255, 0, 0),) * 60), Scan(True, True, 1, 0)), began)
            while link.exchange.awaits_answer:
                select.select([link.port], [], [], 0.05)
                link.step(time.monotonic())
            took.append(time.monotonic() - began)
            read.update(board.read(time.monotonic()).readings.fresh.nonzero()[0])
    finally:
        link.close()
        pico.power_off()
    return sorted(took)


def free_heap(folder, scans):
    """The interpreter runs alone, on simulated time."""
    pico = UnixPico(World(SETTINGS), folder)
    (pico.flash / "wiring.txt").write_bytes(wiring_frame(SETTINGS))
    script = SCRIPTS / "scan_for_long.py"
    command = [MICROPYTHON, "-X", f"heapsize={HEAP}", script, str(scans)]
    done = subprocess.run(
        command,
        cwd=pico.flash,
        env={"MICROPYPATH": f"{pico.modules}:{SCRIPTS}:.frozen"},
        stdout=subprocess.PIPE,
        check=True,
    )
    return [int(line) for line in done.stdout.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    short = parser.parse_args().short
    if not MICROPYTHON:
        raise SystemExit(ABSENT)
    with tempfile.TemporaryDirectory() as folder:
        took = round_trips(Path(folder), 60 if short else 500)
    median, slow = statistics.median(took) * 1000, took[len(took) * 95 // 100] * 1000
    print(f"a round trip with 60 new pixels: median {median:.2f} ms, 95% within {slow:.2f} ms (target: 5)")
    scans = 1000 if short else 100_000
    with tempfile.TemporaryDirectory() as folder:
        free = free_heap(Path(folder), scans)
    print(f"free heap over {scans:,} scans of 65 holes, at {len(free)} points (target: flat over 100,000):")
    print(f"first {free[0]:,} bytes, last {free[-1]:,}, least {min(free):,}, most {max(free):,}")
    raise SystemExit(free[0] - min(free) > DRIFT_ALLOWED)


if __name__ == "__main__":
    main()
