"""Coincidences of pegs, hands and light, before a grey backdrop, where they are likeliest."""

from dataclasses import replace
from functools import partial

import pytest

from mastermind_hw.app.clock import TICK
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.optics import GREY_BACKDROP
from tests.sensing.optical.bench import Bench
from tests.sensing.optical.test_drift import lay, mixed, relight

# A loose black peg darkens its hole evenly, so the room's light can make up for it exactly.
WITH_BLACK = Settings(colours=("red", "yellow", "green", "blue", "white", "black"))
HOLE = Hole(4, 2)
grey_bench = partial(Bench.ready, backdrop=GREY_BACKDROP)


@pytest.fixture
def no_way_in(monkeypatch):
    """As when a peg's way in falls between two readings."""
    monkeypatch.setattr("mastermind_hw.simulator.physics.hole_light.SLIDING_IN", 0)


def said_of_the_hole(bench, seconds):
    began = bench.now
    return {sight.seen[HOLE.slot] for sight in bench.run(seconds) if sight.confirmed[HOLE.slot] >= began}


def with_a_loose_black_peg(room):
    bench = grey_bench(WITH_BLACK)
    bench.world.holes.set_room_light(room)
    bench.run(1.5)
    bench.world.holes.put(HOLE, "black", 0.2)
    bench.run(3)
    return bench


@pytest.mark.parametrize("seconds", [0.15, 0.2])
def test_a_peg_that_is_lifted_and_pushed_back_leaves_no_empty_hole(seconds):
    bench = grey_bench(attention=Attention(live_row=HOLE.row))
    bench.world.holes.put(HOLE, "red")
    bench.run(1)
    bench.world.holes.take(HOLE)
    sights = bench.run(seconds)
    bench.world.holes.put(HOLE, "red")
    assert {sight.seen[HOLE.slot] for sight in sights + bench.run(0.6)} == {"red", Unclear.MOVING}


def test_a_slow_hand_that_makes_loose_pegs_look_like_the_backdrop_empties_no_hole():
    bench = grey_bench()
    loose = [Hole(row, 1) for row in range(1, 13)]
    for hole in loose:
        bench.world.holes.put(hole, "blue", 0.32)
    bench.run(2)
    bench.world.holes.pass_hand(3)
    said = {sight.seen[hole.slot] for sight in bench.run(3.6) for hole in loose}
    assert said == {Unclear.MOVING, Unclear.UNSURE}


@pytest.mark.usefixtures("no_way_in")
def test_a_loose_peg_is_not_hidden_by_a_hand_that_shades_only_its_part_of_the_board():
    bench = grey_bench()
    bench.world.holes.pass_hand(0.4)
    bench.run(0.1)
    bench.world.holes.put(HOLE, "blue", 0.2)
    assert said_of_the_hole(bench, 1) == {Unclear.MOVING, Unclear.UNSURE}


@pytest.mark.usefixtures("no_way_in")
@pytest.mark.parametrize("ticks", range(3))
def test_the_one_hole_that_a_brighter_room_leaves_unchanged_has_gained_a_peg(ticks):
    bench = grey_bench(WITH_BLACK)
    bench.run(3 + ticks * TICK)
    bench.world.holes.put(HOLE, "black", 0.2)
    bench.world.holes.set_room_light(4.2)
    assert said_of_the_hole(bench, 1.5) == {Unclear.MOVING, Unclear.UNSURE}


@pytest.mark.parametrize("room", [6.6, 7.2])
@pytest.mark.parametrize("ticks", range(3, 6))
def test_a_loose_peg_stays_unsure_when_the_room_brightens_under_a_passing_hand(room, ticks):
    bench = with_a_loose_black_peg(room=4)
    bench.run(ticks * TICK)
    bench.world.holes.pass_hand(0.8)
    bench.world.holes.set_room_light(room)
    assert said_of_the_hole(bench, 1.5) == {Unclear.MOVING, Unclear.UNSURE}


@pytest.mark.parametrize("lamp", [0.85, 1.1])
def test_when_the_lamps_change_the_holes_that_are_read_first_do_not_turn_unsure(lamp):
    # Real sensors are read one after another, so the holes come to rest a few at a time.
    bench = grey_bench(backend="bridge", attention=Attention(live_row=3))
    wanted = lay(bench, mixed(30))
    bench.run(3)
    relight(bench, lamp)
    sights = bench.run(1.5)
    bench.rig.close()
    assert not any(Unclear.UNSURE in sight.seen for sight in sights)
    assert sights[-1].seen == wanted


@pytest.mark.parametrize("room", [0, 12])
@pytest.mark.parametrize("ticks", range(7, 12))
def test_a_room_that_changes_again_just_after_the_lamp_off_reading_is_not_taken_for_the_lamps(room, ticks):
    bench = grey_bench()
    wanted = lay(bench, mixed(10))
    bench.run(3)
    bench.world.holes.set_room_light(4)
    bench.run(ticks * TICK)
    bench.world.holes.set_room_light(room)
    bench.run(1.2)
    assert {sight.seen for sight in bench.run(1)} == {wanted}


@pytest.mark.parametrize("room", [0, 8])
def test_a_room_that_was_taken_for_the_lamps_is_put_right_by_the_next_lamp_off_reading(room):
    bench = grey_bench()
    wanted = lay(bench, mixed(10))
    bench.run(3)
    bench.world.holes.set_room_light(4)
    bench.run(0.45)
    bench.world.holes.set_room_light(room)
    assert bench.run(0.75)[-1].seen == wanted


def test_one_odd_reading_of_a_peg_on_its_way_raises_no_doubt_but_two_do():
    bench = grey_bench()
    bench.world.holes.put(HOLE, "green", 0.4)
    bench.run(3)
    while not (bench.tick() and bench.readings.fresh[HOLE.slot] and bench.readings.lit[HOLE.slot]):
        pass
    assert bench.sight.seen[HOLE.slot] is Unclear.UNSURE
    counts, doubted = bench.readings.counts.copy(), []
    counts[HOLE.slot] *= (1, 0.93, 0.93, 0.95)
    for later in (TICK, 2 * TICK):
        readings = replace(bench.readings, counts=counts, began=bench.readings.began + later)
        doubted.append(tuple(doubt.hole for doubt in bench.tracker.see(bench.now + later, readings).doubts))
    assert doubted == [(), (HOLE,)]
