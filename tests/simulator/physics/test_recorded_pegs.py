from pathlib import Path

import numpy as np
import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.errors import BadInput
from mastermind_hw.readings.training_file import Training
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.hole_light import HoleLight
from mastermind_hw.simulator.physics.optics import WHITE, Optics
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs

ROWS = [
    ("White", 900, 400, 200, 1500),
    ("White", 1000, 500, 250, 2000),
    ("White", 5000, 600, 300, 2100),
    ("red", 500, 100, 50, 800),
    ("red", 600, 150, 25, 900),
    ("green", 200, 300, 50, 500),
    ("blue", 100, 100, 200, 400),
]
COLOURS = ("white", "red", "green", "blue")
HOLE = Hole(1, 1)


def recorded(rows=ROWS, channels=4):
    counts = np.array([row[1 : 1 + channels] for row in rows], dtype=float)
    return RecordedPegs(Training(Path("pegs.csv"), [row[0] for row in rows], counts), COLOURS)


def reds(pegs, seed=0):
    optics = Optics(seed, recorded=pegs)
    return [tuple(optics.seated(0, "red").round(6)) for _ in range(30)]


def test_a_peg_is_one_of_its_rows_as_a_share_of_the_brightest_labels_median():
    assert set(reds(recorded())) == {(0.5, 0.2, 0.2, 0.4), (0.6, 0.3, 0.1, 0.45)}
    assert reds(recorded()) == reds(recorded()) != reds(recorded(), seed=1)


def test_without_a_clear_channel_it_follows_from_the_other_three():
    seen = np.array(sorted(set(reds(recorded(channels=3))))) * WHITE
    assert seen[:, :3] == pytest.approx(np.array([(0.5, 0.2, 0.2), (0.6, 0.3, 0.1)]) * WHITE[:3])
    assert seen[:, 3] == pytest.approx(1.01 * seen[:, :3].sum(axis=1), rel=1e-4)


def empty_reds(rows):
    """The red share of white in one hole, each time that it has been emptied."""
    holes = HoleLight(Settings(colours=COLOURS, lamps={"switched": False}), 0, recorded(rows))
    holes.set_room_light(0)
    optics, seen = holes.optics, set()
    for second in range(30):
        holes.put(HOLE, "red")
        holes.take(HOLE)
        holes.advance(second + 1)
        light = (holes.mean_light(second + 0.5, second + 1) - optics.offset) / optics.gain / WHITE
        seen.add(round(light[HOLE.slot, 0], 6))
    return sorted(seen)


def test_rows_for_empty_replace_the_backdrop_and_are_drawn_anew():
    assert empty_reds([*ROWS, ("Empty", 300, 150, 75, 600), ("-", 320, 160, 80, 640)]) == [0.3, 0.32]
    assert empty_reds(ROWS) == [pytest.approx(0.36, rel=0.1)]


def test_a_brightest_label_that_is_dark_in_one_channel_cannot_stand_for_white():
    with pytest.raises(BadInput, match='"yellow", reads 0 in one channel'):
        recorded([*ROWS, ("yellow", 9000, 9000, 0, 18000)])
