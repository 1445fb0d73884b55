"""Each fault that the scanner's tests ask of a bus or a chip really happens."""

from collections import Counter
from random import Random

import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.chips.i2c_bus import I2cBus
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World

HOLE = Hole(1, 1)


class Echo:
    heard = None

    def write(self, data):
        self.heard = data

    def read(self, length):
        return bytes(length)


def outcomes(**rates):
    """Of 1,000 transfers of one byte each way: what the device heard, and what came back."""
    bus, counted = I2cBus(Random(0)), Counter()
    vars(bus).update(rates)
    for _ in range(1000):
        bus.attach(0x29, device := Echo())
        try:
            answer = bus.transfer(0x29, b"\0", 1)[0].bit_count()
        except OSError:
            answer = "failed"
        counted[device.heard and device.heard[0].bit_count(), answer] += 1
    return counted


def test_half_of_the_failing_transfers_fail_only_after_the_device_has_acted():
    assert outcomes(nack_rate=0.4) == pytest.approx(
        {(0, 0): 600, (None, "failed"): 200, (0, "failed"): 200}, abs=40
    )


def test_a_garbled_transfer_has_one_bit_flipped_on_either_way():
    assert outcomes(garble_rate=0.4) == pytest.approx({(0, 0): 600, (1, 0): 200, (0, 1): 200}, abs=40)


def test_the_rates_reach_every_bus():
    chips = SensorChips(World(Settings()))
    chips.add_noise(0.1, 0.2)
    assert [(bus.nack_rate, bus.garble_rate) for bus in chips.buses] == [(0.1, 0.2)] * 2


def test_a_refusal_costs_the_clocks_of_an_address_and_a_low_data_line_may_read_as_zeros():
    bus = I2cBus(Random(0))
    with pytest.raises(OSError, match="Remote"):
        bus.transfer(0x29, None, 2)
    assert bus.clocks == 11
    bus.stuck = bus.low_reads_as_zeros = True
    assert bus.transfer(0x29, None, 2) == b"\0\0"


@pytest.fixture
def running():
    world = World(Settings())
    chips = SensorChips(world)
    chips.buses[0].transfer(0x70, b"\x01")
    chips.buses[0].transfer(0x29, b"\xa0\x03\xeb")
    return world, chips, chips.buses[0]


@pytest.mark.parametrize("how", ["loose plug", "power cut"])
def test_a_sensor_that_had_no_power_has_lost_its_settings(running, how):
    world, chips, bus = running
    assert bus.transfer(0x29, b"\xa0", 2) == b"\x03\xeb"
    if how == "power cut":
        chips.lose_power()
        bus.transfer(0x70, b"\x01")
    else:
        world.holes.dead.add(HOLE)
        with pytest.raises(OSError, match="Remote"):
            bus.transfer(0x29, None, 1)
        world.holes.dead.clear()
    assert bus.transfer(0x29, b"\xa0", 2) == b"\x00\xff"


@pytest.mark.parametrize(("pace", "ready"), [(0.95, 1), (1.06, 0)])
def test_a_slow_sensor_really_is_late(running, pace, ready):
    world, chips, bus = running
    chips.brown_out(HOLE)
    chips.sensors[HOLE].pace = pace
    bus.transfer(0x29, b"\xa0\x01\xeb")
    world.advance(0.01)
    bus.transfer(0x29, b"\x80\x03")
    world.advance(0.01 + 22 * 0.0024)
    assert bus.transfer(0x29, b"\xb3", 1)[0] & 1 == ready
