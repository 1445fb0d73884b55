"""Why the backdrop is periwinkle: the margins that its tint keeps, and that other tints lose."""

from functools import cache

import numpy as np
import pytest

from mastermind_hw.sensing.optical.palette import AWKWARD, brightness_and_tint, scatter
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.simulator.physics.optics import BACKDROP, GREY_BACKDROP, SURFACES
from mastermind_hw.simulator.physics.part_faults import DUST_GREY
from tests.benchmarks import bench_real_pegs as bench

PEGS = {name: np.array(SURFACES[name]) for name in (*DEFAULT_COLOURS, "black", "brown")}
MINT, LIME = (0.36, 0.62, 0.50), (0.50, 0.66, 0.36)
# Clumsy placing on another day: standard deviations of 0.11 in brightness, and of 0.028 in tint.
PRECISION = np.linalg.inv(scatter(np.sqrt(0.11**2 - 0.028**2 / 3), 0.028))

needs_recordings = pytest.mark.skipif(
    not bench.FOLDER, reason="$MASTERMIND_RECORDINGS names no folder of recordings"
)


def on_the_way(start, end):
    return np.linspace(np.array(start), np.broadcast_to(end, 3), 41)


def deviations_from(surfaces, peg):
    """Standard deviations from that peg to the nearest of the surfaces."""
    misses = np.log(surfaces / PEGS[peg])
    return np.sqrt(np.einsum("ni,ij,nj->n", misses, PRECISION, misses).min())


def tint_from(backdrop, surfaces):
    return brightness_and_tint(np.log(np.array(surfaces) / backdrop))[1].min()


@cache
def recorded_colours(name):
    """Each peg's median reading, as a share of the brightest. Of the cards, the eight that are played."""
    recording = bench.whole_recording(name)
    medians = {
        label: np.median(recording.counts[np.equal(recording.labels, label), :3], axis=0)
        for label in bench.peg_labels(recording)
    }
    white = max(medians.values(), key=sum)
    played = bench.best_separated(recording) if name == "cards" else medians
    return [medians[label] / white for label in played]


def tint_from_the_models_pegs(backdrop):
    return tint_from(backdrop, list(PEGS.values()))


def tint_from_ev3_seven(backdrop):
    return tint_from(backdrop, recorded_colours("ev3-seven"))


def tint_from_the_eight_cards(backdrop):
    return tint_from(backdrop, recorded_colours("cards"))


def loose_peg_from_other_colours(backdrop):
    pairs = [(loose, other) for loose in PEGS for other in PEGS if other != loose]
    return min(deviations_from(on_the_way(backdrop, PEGS[loose]), other) for loose, other in pairs)


def dusty_empty_hole_from_the_colours(backdrop):
    return min(deviations_from(on_the_way(backdrop, DUST_GREY), peg) for peg in PEGS)


def dusty_peg_from_the_empty_hole(backdrop):
    """The difference of log levels, in the channel where it is largest."""
    dusty = np.vstack([on_the_way(peg, DUST_GREY) for peg in PEGS.values()])
    return np.abs(np.log(dusty / backdrop)).max(axis=1).min()


@pytest.mark.parametrize(
    ("margin", "least", "worse_tints"),
    [
        (tint_from_the_models_pegs, 0.21, [GREY_BACKDROP]),
        pytest.param(tint_from_ev3_seven, 0.21, [GREY_BACKDROP], marks=needs_recordings),
        pytest.param(tint_from_the_eight_cards, 0.13, [GREY_BACKDROP], marks=needs_recordings),
        (loose_peg_from_other_colours, AWKWARD, [MINT, LIME]),
        (dusty_empty_hole_from_the_colours, AWKWARD, [MINT]),
        (dusty_peg_from_the_empty_hole, 0.15, [GREY_BACKDROP]),
    ],
)
def test_the_backdrop_keeps_a_margin_that_other_tints_lose(margin, least, worse_tints):
    print(f"{margin.__name__}: {margin(BACKDROP):.3f}")
    assert margin(BACKDROP) >= least
    for tint in worse_tints:
        assert margin(tint) < least
