import numpy as np
import pytest

from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import ALL_HOLES, Hole, slots_of
from tests.firmware_bridge.bench import CASCADE, LIT, STARTER, Bench, read_in

APDS = '[sensors]\nchip = "apds9999"\n'
DARK = LIT._replace(row_lamps=False, code_lamps=False)


@pytest.mark.parametrize(("toml", "gain"), [("", 4), (APDS, 3), (CASCADE, 4)], ids=["tcs", "apds", "cascade"])
def test_every_hole_gives_its_own_light(toml, gain):
    bench = Bench(toml)
    for hole in ALL_HOLES[::3]:
        bench.world.holes.put(hole, bench.settings.colours[hole.slot % 8])
    bench.run(0.3)
    run = bench.run(0.15)
    assert read_in(run).all()
    assert [bench.wrong(readings, gain) for readings in run] == [[], [], []]


def test_a_lone_sensor_is_read_without_a_multiplexer():
    run = Bench('[sensors]\nlayout = "listed"\nholes = { "1.2" = "direct" }').run(0.5)
    assert np.flatnonzero(read_in(run)).tolist() == np.flatnonzero(~run[-1].dead).tolist() == [1]


@pytest.mark.parametrize("toml", ["", APDS], ids=["tcs", "apds"])
def test_the_live_row_gives_every_new_result_and_other_holes_one_in_150_ms(toml):
    bench = Bench(toml)
    bench.direct(LIT._replace(live_row=7))
    bench.run(0.3)
    fresh = np.array([readings.fresh for readings in bench.run(3)])
    assert (fresh[:-2] | fresh[1:-1] | fresh[2:]).all()
    # A cycle is a little longer than a tick, so now and then there is nothing new.
    assert (fresh[:-1] | fresh[1:])[:, slots_of(7)].all()
    assert fresh[:, slots_of(7)].mean() > 0.8


def test_no_result_is_reported_twice():
    bench = Bench(STARTER)
    bench.run(0.3)
    reported = sum(bench.tick(0.005).fresh[:5].astype(int) for _ in range(400))
    cycles = [2 / (0.0528 * bench.chips.sensors[hole].pace) for hole in ALL_HOLES[:5]]
    assert (reported <= np.ceil(cycles) + 1).all()
    assert reported.min() > 25


@pytest.mark.parametrize(("toml", "gain"), [("", 4), (APDS, 3)], ids=["tcs", "apds"])
def test_a_flash_of_150_ms_gives_every_hole_a_reading_wholly_within_it(toml, gain):
    bench = Bench(toml)
    bench.run(0.3)
    for scan in (DARK, LIT, DARK, LIT):
        bench.direct(scan)
        switched = bench.world.now
        run = bench.run(0.15)
        assert read_in(run).all()
        for readings in run:
            assert not bench.wrong(readings, gain)
            assert (readings.lit[readings.fresh] == scan.row_lamps).all()
            assert (readings.began[readings.fresh] >= switched).all()


def test_switching_one_group_leaves_the_other_being_read():
    bench = Bench(STARTER)
    bench.run(0.3)
    bench.direct(LIT._replace(code_lamps=False))
    assert np.flatnonzero(read_in(bench.run(0.1))).tolist() == [0, 1, 2, 3, 4]
    assert bench.world.holes.lamps == (True, False)


def test_lamps_that_cannot_be_switched_count_as_lit():
    bench = Bench(STARTER + "[lamps]\nswitched = false")
    bench.direct(DARK)
    readings = bench.run(0.2)[-1]
    assert readings.lit[readings.fresh].tolist() == [True] * 10


def test_a_slow_bus_holds_a_flash_until_every_hole_has_been_read():
    bench = Bench()
    bench.run(0.3)
    bench.direct(DARK)
    switched, seen = bench.world.now, np.zeros(65, bool)
    while bench.world.now < switched + 0.4:
        bench.sensors.direct(DARK if bench.world.now < switched + 0.15 else LIT, bench.world.now)
        bench.world.advance(bench.world.now + 0.01)
        bench.sensors.step(bench.world.now, most=5)
        readings = bench.sensors.read(bench.world.now)
        seen |= readings.fresh & ~readings.lit
    assert seen.all()
    assert bench.world.holes.lamps == (True, True)


@pytest.mark.parametrize(("chip", "gains"), [("tcs3472x", (1, 4, 16)), ("apds9999", (1, 3, 9, 18))])
def test_no_reading_mixes_two_exposures(chip, gains):
    bench = Bench(STARTER + f'chip = "{chip}"')
    bench.run(0.3)
    for exposure, gain in enumerate(gains):
        bench.sensors.step(bench.world.now)
        bench.direct(Scan(True, True, 1, exposure))
        run = bench.run(0.2)
        assert read_in(run).sum() == 10
        assert not any(bench.wrong(readings, gain) for readings in run)


@pytest.mark.parametrize("identity", [0x44, 0x4D, 0x10])
def test_every_identity_seen_on_real_boards_is_accepted(identity):
    bench = Bench(STARTER)
    sensor = bench.chips.sensors[Hole(1, 1)]
    sensor.registers[sensor.ID] = identity
    bench.start()
    assert read_in(bench.run(0.3))[0]


def test_channels_left_open_by_an_earlier_run_are_closed_first():
    bench = Bench()
    bench.run(0.3)
    bench.chips.buses[0].transfer(0x77, b"\x1f")
    bench.start()
    run = bench.run(0.3)
    assert read_in(run).all()
    assert not any(map(bench.wrong, run))


def test_a_steady_sweep_costs_the_wires_minimum():
    bench = Bench()
    bench.direct(LIT._replace(live_row=None))
    bench.run(0.6)
    before = bench.chips.clocks
    assert read_in(bench.run(0.15)).all()
    assert bench.chips.clocks - before == 65 * (20 + 111) + 13 * 20
