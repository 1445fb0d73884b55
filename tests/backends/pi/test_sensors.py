"""The scanner on its thread, and opening Linux's buses."""

import errno
import time

import pytest

from mastermind_hw.backends.pi.i2c import open_buses
from mastermind_hw.backends.pi.sensors import PiSensors
from mastermind_hw.board.protocols import HardwareMissing
from mastermind_hw.settings.sensors import SensorSettings
from mastermind_hw.simulator.pi.smbus import modelled_smbus
from tests.firmware_bridge.bench import LIT, STARTER, Bench


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ENOENT, "no"), "bus 2: /dev/i2c-3 is not there.*i2c-gpio,bus=3,i2c_gpio_sda=23"),
        (OSError(errno.EACCES, "no"), "usermod -aG i2c"),
    ],
)
def test_a_bus_that_cannot_be_opened_is_explained_and_the_others_are_closed(error, words):
    first = modelled_smbus(Bench(STARTER).chips.buses[0])

    def open_smbus(number):
        if number == 3:
            raise error
        return first

    with pytest.raises(HardwareMissing, match=words):
        open_buses(SensorSettings(), open_smbus)
    assert first.fd is None


def threaded(bench, switch_lamps):
    began = time.monotonic()

    def clock():
        bench.world.advance(time.monotonic() - began)
        return time.monotonic()

    buses = open_buses(bench.settings.sensors, lambda number: modelled_smbus(bench.chips.linux_bus(number)))
    sensors = PiSensors(bench.settings, buses, bench.chips.pulse_reset, switch_lamps, clock)
    sensors.start_thread()
    return sensors


def eventually(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def test_the_thread_scans_by_itself_and_leaves_the_lamps_dark():
    bench, lit = Bench(STARTER), set()
    sensors = threaded(bench, bench.world.holes.switch_lamps)
    sensors.direct(LIT, time.monotonic())

    def all_were_lit():
        readings = sensors.read(time.monotonic())
        lit.update((readings.fresh & readings.lit).nonzero()[0])
        return len(lit) == 10

    eventually(all_were_lit)
    assert sensors.healthy(time.monotonic())
    assert not sensors.healthy(time.monotonic() + 60)
    sensors.close()
    assert bench.world.holes.lamps == (False, False)


def test_a_thread_that_has_died_is_unhealthy_and_says_why(caplog):
    def switch_lamps(rows, code):
        if rows:
            raise RuntimeError("the pin has gone")

    sensors = threaded(Bench(STARTER), switch_lamps)
    sensors.direct(LIT, time.monotonic())
    eventually(lambda: not sensors.healthy(time.monotonic()))
    sensors.close()
    assert "the pin has gone" in caplog.text
