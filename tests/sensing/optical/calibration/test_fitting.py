import numpy as np

from mastermind_hw.sensing.optical.calibration.fitting import fit
from mastermind_hw.sensing.optical.calibration.plan import steps_for
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.optics import BACKDROP, SURFACES

PLACED = [
    (hole.slot, DEFAULT_COLOURS.index(step.colour)) for step in steps_for(Settings()) for hole in step.holes
]
SLOTS, COLOURS = np.array(PLACED).T
LEVELS = np.array([SURFACES[name] for name in DEFAULT_COLOURS]) / BACKDROP


def fitted(gains, offsets, common):
    chance = np.random.default_rng(1)
    levels = LEVELS[COLOURS] * chance.normal(1, common, (130, 1)) * chance.normal(1, 0.01, (130, 3))
    offsets = offsets[SLOTS, None]
    return fit(SLOTS, COLOURS, np.log(levels * (1 - offsets) + offsets) + gains[SLOTS, None], 8)


def test_holes_that_really_differ_get_their_own_gain_and_offset():
    gains, offsets = np.random.default_rng(2).normal(0, 0.1, (2, 65))
    found = fitted(gains, offsets, 0.02)
    assert np.std(found.gains.mean(axis=1) - gains) < 0.03
    assert np.std(found.offsets - offsets) < 0.03
    assert found.spread[0, 0] ** 0.5 < 0.04


def test_clumsy_placing_is_not_taken_for_a_difference_between_holes():
    found = fitted(np.zeros(65), np.zeros(65), 0.1)
    assert np.abs(found.gains).mean() < 0.025
    assert 0.085 < found.spread[0, 0] ** 0.5 < 0.125
    assert np.abs(found.means - np.log(LEVELS)).max() < 0.08
