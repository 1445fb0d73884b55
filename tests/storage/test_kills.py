import re
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# Says on the standard error whenever the rows or the phase on the LEDs change.
WATCHED = """
import os, sys
from pathlib import Path
from mastermind_hw.testing import Hands
from mastermind_hw.testing import SimulatedConsole
from mastermind_hw.testing import run_text
from mastermind_hw.simulator.store import SimulatorStoreOnDisk
from mastermind_hw.settings.schema import Settings

machine = SimulatedConsole(Settings(), store=SimulatorStoreOnDisk(Path(sys.argv[1])))
latch, last = machine.world.latch_strip, ("menu", 0)

def watched(data):
    global last
    status = machine.loop._controller.status()
    state = (status.phase.value, len(status.match.game.rows) if status.match else 0)
    if state != last:
        last = state
        os.write(2, b"LEDS")
    latch(data)

machine.world.latch_strip = watched
run_text(Hands(machine), Path(sys.argv[2]).read_text())
"""


def soak(request, *options):
    """In a process of its own, since it forks."""
    command = [sys.executable, "-m", "tests.benchmarks.soak_kills", *options]
    return subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, timeout=300)


def test_kills_lose_no_shown_row(request):
    done = soak(request, "--kills", "12")
    assert done.returncode == 0, done.stderr
    assert re.search(r"games +[1-9]", done.stdout)


def test_the_kills_find_a_journal_that_writes_late(request):
    done = soak(request, "--kills", "40", "--write-late")
    assert re.search("AssertionError: .*(lost|resumed before)", done.stderr)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_each_write_is_synced_before_its_leds_change(request, tmp_path):
    trace, folder = tmp_path / "trace", tmp_path / "state"
    scenario = request.config.rootpath / "tests/scenarios/point-scoring.scenario"
    strace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-y",
        "-s4",
        "-o",
        trace,
        "-e",
        "trace=write,pwrite64,fsync,fdatasync",
    ]
    subprocess.run(
        [*strace, sys.executable, "-c", WATCHED, folder, scenario], check=True, capture_output=True
    )
    letters = {
        r"pwrite64\(\d+<.*sqlite3-wal>": "w",
        r"f(data)?sync\(\d+<.*sqlite3-wal>\) += 0": "s",
        rf"f(data)?sync\(\d+<{re.escape(str(folder.resolve()))}>\) += 0": "f",
        r'write\(2<.*"LEDS"': "L",
    }
    lines = trace.read_text().splitlines()
    story = "".join(letter for line in lines for call, letter in letters.items() if re.search(call, line))
    *changes, _ = story.split("L")
    assert len(changes) >= 10
    assert all(re.search("wsf*$", before) for before in changes), story
    assert "sf" in changes[0], "the log's name was not synced"
