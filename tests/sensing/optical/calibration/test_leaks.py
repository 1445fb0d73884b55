import pytest

from mastermind_hw.board.holes import Hole, holes_of
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.first_calibration import calibrated
from mastermind_hw.simulator.hands import SimulatedHands
from tests.sensing.optical.bench import Bench, guided, world_of

# The brightest beside the darkest, and beside empty holes.
ROWS = [("white", "blue", "white", EMPTY, "white"), (EMPTY, "yellow", "green", "white", "purple")]


def leaky(share, seed=0):
    world = world_of(seed=seed)
    SimulatedHands(world).leak(share)
    return world


@pytest.mark.parametrize("share", [0.03, 0.06])
def test_a_leak_is_measured_and_taken_out(share):
    guide = guided(world := leaky(share))
    assert guide.result.leak_table == pytest.approx(share, abs=0.012)
    assert "between holes is corrected" in guide.words
    bench = Bench(world, guide.result)
    bench.run(1)
    for row, pegs in zip((3, 13), ROWS, strict=True):
        for hole, peg in zip(holes_of(row), pegs, strict=True):
            SimulatedHands(world).put(hole, peg)
        bench.run(1)
        assert tuple(bench.seen(str(hole)) for hole in holes_of(row)) == pegs


def test_a_sound_console_is_found_to_have_none():
    assert calibrated(Settings(), "sim", 28).leaks == ()


def test_a_leak_too_large_is_refused_with_the_place_for_tape():
    guide = guided(leaky(0.2))
    assert guide.result is None
    assert "Put black tape between the sensors of rows 1, 2," in guide.words


def test_beside_a_dead_sensor_nothing_is_misread_for_its_leak():
    bench = Bench(world := leaky(0.06), guided(world).result)
    world.holes.dead.add(Hole(2, 3))
    bench.run(1)
    for colour in world.settings.colours:
        for hole, peg in (("2.2", colour), ("2.3", "white")):
            bench.put(hole, peg)
        bench.run(1)
        assert not isinstance(bench.seen("2.2"), str) or bench.seen("2.2") == colour
    assert bench.seen("2.1") == EMPTY


def test_redoing_one_hole_keeps_the_leaks():
    former = guided(world := leaky(0.03)).result
    assert guided(world, former, hole=Hole(3, 2)).result.leaks == former.leaks
