"""From pegs placed in known holes to the colours, each hole's gain and offset, and the placing noise."""

from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Floats
from mastermind_hw.sensing.optical.palette import Indices, scatter

_ROUNDS = 25
_LEAST = 0.004  # no noise is taken for smaller than this


class Fit(NamedTuple):
    """The colours, and each hole's own quirks. Levels are shares of what the same hole reads empty."""

    means: Floats  # each colour's log level
    gains: Floats  # for each hole and channel, as a logarithm
    offsets: Floats  # for each hole: the share of its empty reading that does not depend on the peg
    spread: Floats  # of a new peg about its colour: the placing, and what is still unknown about its hole
    misses: Floats  # how far each placed peg lies from what the fit expects


def _sizes(moments: Floats) -> tuple[float, float]:
    """The `common` and `each` of the scatter nearest to a covariance."""
    common = (moments.sum() - moments.trace()) / 6
    return max(common, _LEAST**2) ** 0.5, max(moments.trace() / 3 - common, _LEAST**2) ** 0.5


def fit(slots: Indices, colours: Indices, logs: Floats, colour_count: int) -> Fit:
    """A mixed model, by expectation and maximisation.

    Two pegs say little about one hole, and are noisy. So a hole is taken to differ from what its empty
    reading suggests only as far as the holes of this console turn out to differ.
    """
    of_colour = np.eye(colour_count)[colours].T
    of_colour /= of_colour.sum(axis=1, keepdims=True)
    in_hole = np.eye(HOLE_COUNT)[slots].T
    used = in_hole.any(axis=1)
    means = of_colour @ logs
    noise = scatter(*_sizes(np.cov((logs - means[colours]).T)))
    prior = np.zeros((4, 4))
    prior[:3, :3], prior[3, 3] = noise / 4, 0.02**2
    effect = np.tile(np.eye(3, 4), (len(logs), 1, 1))
    for _ in range(_ROUNDS):
        effect[:, :, 3] = np.exp(-means[colours]) - 1
        weighed = effect.transpose(0, 2, 1) @ np.linalg.inv(noise)
        evidence = (in_hole @ (weighed @ effect).reshape(-1, 16)).reshape(-1, 4, 4)
        doubt = np.linalg.inv(evidence + np.linalg.inv(prior))
        pull = in_hole @ (weighed @ (logs - means[colours])[:, :, None])[:, :, 0]
        holes = (doubt @ pull[:, :, None])[:, :, 0]
        levelled = logs - (effect @ holes[slots][:, :, None])[:, :, 0]
        means = of_colour @ levelled
        misses = levelled - means[colours]
        unknown = (effect @ doubt[slots] @ effect.transpose(0, 2, 1)).mean(axis=0)
        noise = scatter(*_sizes(misses.T @ misses / (len(logs) - colour_count) + unknown))
        moments = holes[used].T @ holes[used] / used.sum() + doubt[used].mean(axis=0)
        prior[:3, :3], prior[3, 3] = scatter(*_sizes(moments[:3, :3])), moments[3, 3]
    spread = noise * (1 + colour_count / len(logs)) + unknown
    return Fit(means, holes[:, :3], np.clip(holes[:, 3], -0.5, 0.5), spread, misses)
