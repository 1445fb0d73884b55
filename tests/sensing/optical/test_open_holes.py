"""Sensors that look up through open holes: first the model, then the tracker on it."""

import numpy as np
import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Readings
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.sensing.optical.open_holes import OpenHoleSettling
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.hole_light import HoleLight
from tests.sensing.optical.bench import Bench, guided, world_of

BELOW = Settings(sensors={"view": "below"})
WITH_BLACK = Settings(colours=("red", "green", "white", "black"), sensors={"view": "below"})
PLAYING = Attention(live_row=6)


def clear_counts(peg=None, seating=1.0, room=1.0, hand=False):
    """Of row 6, less the sensors' own offsets."""
    holes = HoleLight(WITH_BLACK, 0)
    holes.switch_lamps(True, True)
    holes.set_room_light(room)
    for place in range(1, 6) if peg else ():
        holes.put(Hole(6, place), peg, seating)
    if hand:
        holes.pass_hand(2.1)
    holes.advance(1)
    return (holes.mean_light(1, 1.05) - holes.optics.offset)[25:30, 3].mean()


def test_the_model_has_what_real_open_sensors_show():
    empty, white = clear_counts(), clear_counts("white")
    assert empty / clear_counts("black") == pytest.approx(1.08, abs=0.05)
    assert 2.5 < clear_counts(room=10) / empty < 3.2
    assert 1 < clear_counts("white", room=10) / white < 1.03
    assert empty < clear_counts("white", 0.5) < 0.7 * white
    assert clear_counts(room=0, hand=True) > 1.3 * clear_counts(room=0)


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_a_peg_that_shuts_out_a_bright_room_is_never_read_by_the_open_holes_light(backend):
    bench = Bench.ready(BELOW, backend=backend, attention=PLAYING)
    bench.world.holes.set_room_light(4)
    bench.run(2)
    for colour in BELOW.colours:
        for change, wanted in (
            (lambda c=colour: bench.put("6.2", c), colour),
            (lambda: bench.take("6.2"), "-"),
        ):
            before = bench.seen("6.2")
            change()
            seen = [sight.seen[26] for sight in bench.run(1)]
            assert (set(seen) - {before, Unclear.MOVING}, seen[-1]) == ({wanted}, wanted)


@pytest.mark.parametrize("seconds", [0.4, 0.7, 1.1, 3, 8])
def test_a_hand_over_open_holes_is_no_peg_and_no_fault(seconds):
    bench = Bench.ready(BELOW, attention=PLAYING)
    bench.world.holes.set_room_light(10)
    bench.run(2)
    bench.world.holes.pass_hand(seconds)
    sights = bench.run(seconds + 2)
    assert {seen for sight in sights for seen in sight.seen if isinstance(seen, str)} == {"-"}
    assert (set(sights[-1].seen), sights[-1].doubts) == ({"-"}, ())


def test_a_shadow_that_falls_on_the_lamp_off_reading_alone_is_not_believed():
    bench = Bench.ready(BELOW, attention=PLAYING)
    holes = bench.world.holes
    holes.set_room_light(10)
    bench.run(2)
    usual = bench.sight.steady[26]
    while holes.lamps[0]:
        bench.tick()
    holes.set_room_light(0)
    sights = []
    while not holes.lamps[0]:
        sights.append(bench.tick())
    holes.set_room_light(10)
    sights += bench.run(1.5)
    believed = [sight.steady[26] for sight in sights if sight.seen[26] is not Unclear.MOVING]
    assert np.abs(believed / usual - 1).max() < 0.02
    assert bench.seen("6.2") == "-"


def test_black_pegs_are_refused_by_the_calibration_with_the_reason():
    guide = guided(world_of(WITH_BLACK))
    assert guide.result is None
    assert "black and the empty hole. Change those pegs, and" in guide.words


def test_a_calibration_from_the_side_does_not_fit_sensors_below():
    assert not Bench.ready().calibration.fits(BELOW)


def test_a_reading_that_restarts_the_pairing_is_news_even_if_it_stirs_nothing():
    settling, everywhere = OpenHoleSettling(True, np.zeros(65, dtype=bool), 13), np.ones(65, dtype=bool)
    news = []
    for turn, red in enumerate((3000, 3000, 3000, 3010)):
        counts = np.tile([red, 10.0, 10.0, 3000.0], (65, 1))
        news.append(
            settling.take(Readings(counts, everywhere, np.full(65, turn), everywhere, ~everywhere, 1e9))
        )
    assert news[2] is None
    assert news[3].all()
