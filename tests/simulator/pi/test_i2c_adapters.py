"""The modelled Linux fails as the real one does, and the time that this takes is really charged."""

import errno
from contextlib import ExitStack

import pytest

from mastermind_hw.board.frame import Scan
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pi.i2c_adapters import ClockWatchingAdapter, GpioAdapter, I2cAdapter
from mastermind_hw.simulator.pi_rig import PiRig
from tests.backends.pi.console import Console


def failure(host, smbus, address=0x70):
    began = host.now()
    with pytest.raises(OSError, match="Errno") as caught:
        smbus.write_i2c_block_data(address, 0, [])
    return caught.value.errno, round(host.now() - began, 3)


@pytest.mark.parametrize(
    ("driver", "absent", "as_booted", "as_opened"),
    [
        (GpioAdapter, errno.ENXIO, (errno.ENXIO, 0.8), (errno.ENXIO, 0.2)),
        (I2cAdapter, errno.EREMOTEIO, (errno.ETIMEDOUT, 1.0), (errno.ETIMEDOUT, 0.2)),
        (ClockWatchingAdapter, errno.EREMOTEIO, (errno.EIO, 0.035), (errno.EIO, 0.035)),
    ],
)
def test_each_driver_fails_in_its_own_words_and_time(driver, absent, as_booted, as_opened):
    rig = PiRig(World(Settings()))
    assert rig.system.i2c_drivers == {1: I2cAdapter, 3: GpioAdapter}
    rig.system.i2c_drivers[3] = driver
    untouched = rig.host._open_smbus(3, ExitStack())
    assert failure(rig.host, untouched, 0x55) == (absent, 0)
    rig.chips.short_bus(1)
    assert failure(rig.host, untouched) == as_booted
    assert failure(rig.host, rig.host.open_i2c(3)) == as_opened


def test_i2c_gpio_takes_a_low_data_line_for_zeros():
    rig = PiRig(World(Settings()))
    rig.host.open_i2c(3)
    rig.chips.stick(1)
    assert rig.host.i2c_adapters[3].transfer(0x55, b"\x01", 2) == b"\0\0"


def test_a_transfer_waits_for_that_of_another_thread():
    rig = PiRig(World(Settings()))
    smbus = rig.host.open_i2c(1)
    rig.chips.short_bus(0)
    failure(rig.host, smbus)
    rig.advance(0.05)
    assert failure(rig.host, smbus) == (errno.ETIMEDOUT, 0.35)


def test_a_blocked_scanner_gives_nothing_and_switches_no_lamp_until_its_time_is_up():
    console = Console()
    console.scan = Scan(True, True, live_row=1)
    console.run(0.5)
    console.host.i2c_adapters[1].timeout = 6
    console.rig.chips.stick(0)
    console.run(0.1)
    console.scan, transfers = Scan(), console.rig.chips.buses[0].transfers
    for _ in range(11):
        console.run(0.5)
        assert not console.inputs.readings.fresh.any()
    assert (console.rig.chips.buses[0].transfers, console.world.holes.lamps) == (transfers, (True, True))
    assert not console.board.healthy(console.world.now)
    console.run(1)
    assert (console.board.healthy(console.world.now), console.world.holes.lamps) == (True, (False, False))


def test_a_blocked_display_stands_too():
    console = Console("display = { fitted = true, bus = 0 }")
    bus = console.rig.chips.linux_bus(0)
    bus.root.shorted = True
    console.run(0.55, display=("Hello",))
    assert bus.timeouts == 2  # of 0.2 s each, and 0.1 s apart
