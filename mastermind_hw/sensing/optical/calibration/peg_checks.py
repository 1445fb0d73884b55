"""Finds missing, loose and wrong pegs in a calibration. Thresholds are log ratios: 0.05 is about 5%."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.sensing.optical.calibration.plan import CalibrationStep
from mastermind_hw.sensing.optical.calibration.result import Sample
from mastermind_hw.sensing.optical.drift import QUORUM_HOLES, gaps_of, median
from mastermind_hw.sensing.optical.identity import gaps_between, seem_exchanged
from mastermind_hw.sensing.optical.palette import brightness_and_tint

_UNCHANGED, _WEAKENED = 0.05, 0.15
# Loose limits, for use before this console's own scatter is known.
_ODD_BRIGHTNESS, _ODD_TINT = 0.5, 0.18
_ALIKE_BRIGHTNESS, _ALIKE_TINT = 0.2, 0.08
_STILL_THERE, _GONE = 0.8, 0.25  # as shares of the change that the peg made to the reading
_OUTLIER_DISTANCE = 25.0  # squared standard deviations
_MIN_BRIGHTNESS_NOISE, _MIN_TINT_NOISE = 0.025, 0.012


def _logs(samples: Sequence[Sample]) -> Floats:
    return np.log([sample.level for sample in samples])


def _is_far_off(misses: Floats) -> Flags:
    brightness, tint = brightness_and_tint(misses)
    return (np.abs(brightness) > _ODD_BRIGHTNESS) | (tint > _ODD_TINT)


def _median_by_colour(samples: Sequence[Sample]) -> dict[str, Floats]:
    colours = dict.fromkeys(sample.colour for sample in samples)
    return {name: median(_logs([sample for sample in samples if sample.colour == name])) for name in colours}


def unlike_the_rest(holes: Sequence[Hole], counts: Floats) -> tuple[Hole, ...]:
    """Holes of a supposedly empty board that seem to hold a peg."""
    logs = np.log(counts[:, :3])
    return tuple(compress(holes, _is_far_off(logs - median(logs))))


def changed(holes: Sequence[Hole], counts: Floats, before: Floats) -> tuple[Hole, ...]:
    """Holes whose empty reading has changed by more than the board's overall light explains."""
    logs = np.log(counts[:, :3] / before[:, :3])
    light = median(logs) if gaps_of(median(logs)[None])[0] < _ODD_TINT else 0
    return tuple(compress(holes, gaps_of(logs - light) > _UNCHANGED))


def gained_or_lost_a_peg(counts: Floats, before: Floats) -> bool:
    """Unlike `changed`, this does not correct for the light: a row of one colour would look like that."""
    return bool((gaps_of(np.log(counts[:, :3] / before[:, :3])) > _WEAKENED).any())


def weakened(
    holes: Sequence[Hole], counts: Floats, sound: Floats
) -> tuple[tuple[Hole, tuple[float, ...]], ...]:
    """Empty holes that give much less light than they did, with the level that they would read if mended."""
    logs = np.log(sound[:, :3] / counts[:, :3])
    logs -= median(logs)
    levels = zip(holes, map(tuple, np.exp(logs).tolist()), strict=True)
    return tuple(compress(levels, logs.mean(axis=1) > _WEAKENED))


def light_since(counts: Floats, before: Floats) -> Floats:
    """How the light has changed since the board was empty, measured at the holes that still look empty."""
    logs = np.log(np.maximum(counts[:, :3], 1) / before[:, :3])
    empty = logs[gaps_of(logs) < _UNCHANGED]
    return np.exp(median(empty)) if len(empty) >= QUORUM_HOLES else np.ones(3)


def seem_swapped(holes: Sequence[Hole], counts: Floats, former: Floats) -> list[tuple[Hole, Hole]]:
    """Pairs of holes that each read as the other did in a former calibration."""
    expected = former * median(counts / former)
    seems = seem_exchanged(gaps_between(counts, expected, expected))
    return [(holes[one], holes[other]) for one, other in np.argwhere(np.triu(seems & seems.T))]


def not_thinned_out(step: CalibrationStep, levels: Floats, when_full: Floats) -> tuple[Hole, ...]:
    """Holes where the wrong peg was kept or removed. The thresholds are too wide for a leak to reach."""
    contrast = when_full - 1
    # A concealed hole may have had no peg, and so no contrast.
    left = ((levels - 1) * contrast).sum(axis=1) / np.maximum((contrast**2).sum(axis=1), 1e-9)
    kept = [hole for hole in step.empty if left[hole.place - 1] > _STILL_THERE]
    return tuple(sorted(kept + [hole for hole in step.holes if left[hole.place - 1] < _GONE]))


def missing(samples: Sequence[Sample]) -> tuple[Hole, ...]:
    return tuple(compress((sample.hole for sample in samples), gaps_of(_logs(samples)) < _UNCHANGED))


def unlike_their_colour(samples: Sequence[Sample], earlier: Sequence[Sample]) -> tuple[Hole, ...]:
    peers = [sample for sample in earlier if sample.colour == samples[0].colour] or samples
    return tuple(
        compress((sample.hole for sample in samples), _is_far_off(_logs(samples) - median(_logs(peers))))
    )


def looks_like(samples: Sequence[Sample], earlier: Sequence[Sample]) -> str | None:
    """The earlier colour, if any, that the first pegs of a new colour look the same as."""
    if not earlier or any(sample.colour == samples[0].colour for sample in earlier):
        return None
    usual = _median_by_colour(earlier)
    brightness, tint = brightness_and_tint(np.array(list(usual.values())) - median(_logs(samples)))
    return next(compress(usual, (np.abs(brightness) < _ALIKE_BRIGHTNESS) & (tint < _ALIKE_TINT)), None)


def strays(samples: Sequence[Sample]) -> list[Sample]:
    """Outliers: pegs that read too far from their colour for this console's noise, so loose or wrong."""
    usual = _median_by_colour(samples)
    brightness, tint = brightness_and_tint(_logs(samples) - [usual[sample.colour] for sample in samples])
    # Medians resist outliers. The divisors turn them into standard deviations, in one and two dimensions.
    middle = median(np.column_stack([np.abs(brightness), tint])) / (0.674, 1.177)
    distances = (brightness / max(middle[0], _MIN_BRIGHTNESS_NOISE)) ** 2 + (
        tint / max(middle[1], _MIN_TINT_NOISE)
    ) ** 2
    return list(compress(samples, distances > _OUTLIER_DISTANCE))
