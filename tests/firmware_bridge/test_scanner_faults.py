from random import Random

import numpy as np
import pytest

from firmware_bridge import faults
from mastermind_hw.backends.sensor_faults import PROBE_SECONDS, findings
from mastermind_hw.board.holes import ALL_HOLES, Hole, holes_of
from tests.firmware_bridge.bench import CASCADE, STARTER, Bench, read_in

HOLE = Hole(1, 3)


@pytest.fixture
def bench():
    bench = Bench(STARTER)
    bench.run(0.3)
    return bench


def broken(bench):
    return {hole: fault for hole, fault in bench.sensors.faults().items() if fault}


def complaints(bench):
    found = findings(bench.settings.sensors, bench.sensors.faults())
    assert all(finding.advice for finding in found if not finding.ok)
    return {finding.part: finding.found for finding in found if not finding.ok}


def test_a_dead_sensor_is_noticed_within_three_seconds_and_its_mending_within_five(bench):
    bench.world.holes.dead.add(HOLE)
    run = bench.run(PROBE_SECONDS)
    assert not read_in(run)[HOLE.slot]
    assert run[-1].dead[HOLE.slot]
    assert complaints(bench) == {"sensor 1.3": "does not answer at 0x29 (bus 1, 0x70:2)"}
    assert read_in(run[-3:]).sum() == 9
    bench.world.holes.dead.clear()
    assert read_in(bench.run(1))[HOLE.slot]
    assert not broken(bench)


@pytest.mark.parametrize(("chip", "gain"), [("tcs3472x", 4), ("apds9999", 3)])
def test_a_browned_out_sensor_is_set_up_again_and_its_zeros_are_never_reported(chip, gain):
    bench = Bench(STARTER + f'chip = "{chip}"')
    bench.run(0.3)
    bench.chips.lose_power()
    run = bench.run(0.5)
    assert not any(bench.wrong(readings, gain) or readings.dead[:5].any() for readings in run)
    assert read_in(run[-3:]).sum() == 10


@pytest.mark.parametrize("every", [1, 2, 3])
def test_a_sensor_that_keeps_browning_out_is_given_up(bench, every):
    for tick in range(50):
        if tick % every == 0:
            bench.chips.brown_out(HOLE)
        assert not bench.tick().fresh[HOLE.slot]
    assert broken(bench) == {HOLE: faults.GARBLED}


def test_a_sensor_whose_gain_has_slipped_is_not_believed(bench):
    bench.chips.sensors[HOLE].write(b"\x8f\x00")
    run = bench.run(0.6)
    assert not any(map(bench.wrong, run))
    assert read_in(run[-3:])[HOLE.slot]


@pytest.mark.parametrize("reads_as_zeros", [False, True])
def test_reset_frees_a_stuck_bus(bench, reads_as_zeros):
    bench.chips.buses[0].low_reads_as_zeros = reads_as_zeros
    bench.chips.stick(0)
    run = bench.run(0.5)
    assert bench.resets == 1
    assert read_in(run[-3:]).sum() == 10
    assert not any(bench.wrong(readings) or readings.dead[:5].any() for readings in run)


def test_a_channel_that_keeps_hanging_the_bus_is_set_aside(bench):
    bench.chips.hang(HOLE)
    bench.run(PROBE_SECONDS)
    assert broken(bench) == {HOLE: faults.HANGS}
    assert "set aside" in complaints(bench)["sensor 1.3"]
    before = bench.chips.buses[0].timeouts
    assert read_in(bench.run(8)[-3:]).sum() == 9
    assert bench.chips.buses[0].timeouts - before == 2
    bench.chips.hang(HOLE, False)
    assert read_in(bench.run(5))[HOLE.slot]


def test_without_a_reset_pin_a_stuck_bus_is_named_and_spares_the_other():
    bench = Bench("[[sensors.buses]]\n[[sensors.buses]]\nlinux = 3\nsda = 23\nscl = 24")
    bench.chips.stick(0)
    run = bench.run(PROBE_SECONDS)
    assert np.flatnonzero(read_in(run[-3:])).tolist() == list(range(40, 65))
    assert list(complaints(bench)) == ["sensor bus 1"]
    assert bench.chips.buses[0].timeouts <= 12
    bench.chips.buses[0].stuck = False
    assert read_in(bench.run(2)[-3:]).all()


def test_a_missing_multiplexer_is_blamed_and_not_its_sensors(bench):
    bench.chips.unplug_multiplexer(HOLE)
    bench.run(PROBE_SECONDS)
    assert list(broken(bench)) == list(holes_of(1))
    assert complaints(bench) == {
        "multiplexer 0x70 on bus 1": "does not answer, which cuts off 1.1, 1.2, 1.3, 1.4, 1.5"
    }


def test_a_missing_multiplexer_behind_another_is_named_by_its_way():
    bench = Bench(CASCADE)
    bench.chips.unplug_multiplexer(Hole(5, 5))
    bench.run(PROBE_SECONDS)
    assert list(complaints(bench)) == ["multiplexer 0x72 behind 0x70:1 on bus 1"]


def test_a_look_alike_chip_is_named(bench):
    sensor = bench.chips.sensors[HOLE]
    sensor.registers[sensor.ID] = 0x90
    bench.start()
    bench.run(PROBE_SECONDS)
    assert "is no TCS3472x: an unknown chip answers at 0x29" in complaints(bench)["sensor 1.3"]


def test_a_channel_that_opens_by_itself_never_doubles_a_reading(bench):
    bench.world.holes.put(Hole(13, 1), "blue")
    bench.run(0.4)
    bench.chips.buses[0].transfer(0x71, b"\x01")
    bench.chips.buses[0].transfer(0x70, b"\x02")
    run = bench.run(0.3)
    assert not any(map(bench.wrong, run))
    assert read_in(run).sum() == 10


@pytest.mark.parametrize(
    ("toml", "gain"),
    [("", 4), ('[sensors]\nchip = "apds9999"', 3), (CASCADE, 4)],
    ids=["tcs", "apds", "cascade"],
)
def test_failing_and_garbled_transfers_give_no_wrong_reading_and_no_dead_sensor(toml, gain):
    bench, chance = Bench(toml), Random(0)
    bench.chips.add_noise(0.01, 0.01)
    fresh = np.zeros(65)
    for tick in range(200):
        if tick % 10 == 0:
            bench.chips.brown_out(chance.choice(ALL_HOLES))
        readings = bench.tick()
        assert not bench.wrong(readings, gain)
        assert not readings.dead.any()
        fresh += readings.fresh
    assert fresh.min() > 50
