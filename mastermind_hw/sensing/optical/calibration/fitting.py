"""Estimates the colours, each hole's gain and offset, and the placing noise from a calibration's pegs."""

from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Floats
from mastermind_hw.sensing.optical.palette import Indices, scatter

_ROUNDS = 25
_MIN_NOISE = 0.004  # a smaller estimate of any noise is raised to this


class Fit(NamedTuple):
    """The colours, and how each hole differs. A level is a reading divided by that hole's empty reading."""

    means: Floats  # each colour's log level
    gains: Floats  # for each hole and channel, as a logarithm
    offsets: Floats  # for each hole: the share of its empty reading that does not depend on the peg
    spread: Floats  # covariance of a new peg's reading: placing noise plus uncertainty about its hole
    unknown: Floats  # that uncertainty alone
    misses: Floats  # how far each placed peg lies from what the fit expects


def _noise_sizes(moments: Floats) -> tuple[float, float]:
    """Splits a covariance into the noise that all channels share and each channel's own, for `scatter`."""
    common = (moments.sum() - moments.trace()) / 6
    return max(common, _MIN_NOISE**2) ** 0.5, max(moments.trace() / 3 - common, _MIN_NOISE**2) ** 0.5


def fit(slots: Indices, colours: Indices, logs: Floats, colour_count: int) -> Fit:
    """A mixed model, fitted by expectation-maximisation.

    Each hole has only two noisy pegs. So its correction is shrunk towards zero, the more so the less this
    console's holes differ from each other.
    """
    of_colour = np.eye(colour_count)[colours].T
    of_colour /= of_colour.sum(axis=1, keepdims=True)
    in_hole = np.eye(HOLE_COUNT)[slots].T
    used = in_hole.any(axis=1)
    means = of_colour @ logs
    noise = scatter(*_noise_sizes(np.cov((logs - means[colours]).T)))
    prior = np.zeros((4, 4))
    prior[:3, :3], prior[3, 3] = noise / 4, 0.02**2
    effect = np.tile(np.eye(3, 4), (len(logs), 1, 1))
    for _ in range(_ROUNDS):
        effect[:, :, 3] = np.exp(-means[colours]) - 1
        weighed = effect.transpose(0, 2, 1) @ np.linalg.inv(noise)
        evidence = (in_hole @ (weighed @ effect).reshape(-1, 16)).reshape(-1, 4, 4)
        uncertainty = np.linalg.inv(evidence + np.linalg.inv(prior))
        pull = in_hole @ (weighed @ (logs - means[colours])[:, :, None])[:, :, 0]
        holes = (uncertainty @ pull[:, :, None])[:, :, 0]
        levelled = logs - (effect @ holes[slots][:, :, None])[:, :, 0]
        means = of_colour @ levelled
        misses = levelled - means[colours]
        unknown = (effect @ uncertainty[slots] @ effect.transpose(0, 2, 1)).mean(axis=0)
        noise = scatter(*_noise_sizes(misses.T @ misses / (len(logs) - colour_count) + unknown))
        moments = holes[used].T @ holes[used] / used.sum() + uncertainty[used].mean(axis=0)
        prior[:3, :3], prior[3, 3] = scatter(*_noise_sizes(moments[:3, :3])), moments[3, 3]
    spread = noise * (1 + colour_count / len(logs)) + unknown
    return Fit(means, holes[:, :3], np.clip(holes[:, 3], -0.5, 0.5), spread, unknown, misses)
