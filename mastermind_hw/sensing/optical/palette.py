"""The one classifier, for the console and for `classify`: from red, green and blue to a label, or to none."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.board.inputs import Flags, Floats

Indices = NDArray[np.intp]
REFUSED = -1

# A peg that is not fully in lies on the straight line from the empty hole to its colour.
_LOOSE = np.arange(20, 2, -1) / 20
_DEEPER = np.arange(11, 26) / 10  # the same line beyond the colour, for a peg that was loose when taught
_PLAINLY_IN = 0.35
_POOLED_WEIGHT = 15  # in readings: how far a colour's scatter is drawn towards that of all colours

AWKWARD = 5.0  # standard deviations; two labels that are closer than this are often asked for
# These are in squared standard deviations.
LABEL_LEAD = 5.5  # by this much a label must fit better than any other, seated or not
GUESS_LEAD, CODE_LEAD = 6.2, 6.3  # a console asks for more, since a wrong key is worse than a question
_STRAY = 6.0  # a taught reading that lies farther out counts as if it lay here
_GATE = 24.0  # beyond this a reading is of nothing that was learnt, or of a peg that is not fully in
# A colour whose tint scatters widely would reach far into other colours, so its gate is narrower.
_WIDE_TINT, _GATE_IF_WIDE = 0.07, 14.0
# Real scatter has long tails, so a reading that is this far from its label must lead by twice as much.
_TAILS = 4.0
_LOOSE_IS_RARER, _DEEPER_IS_RARER = 7.5, 10.0  # than a peg that sits as it was taught
_EMPTY_IS_LIKELIER = 6.0  # than a peg that is plainly in, but loose


class Classified(NamedTuple):
    """The classifier's answer for each of some readings."""

    labels: Indices  # or REFUSED
    nearest: Indices
    rivals: Indices  # the label that fits next best
    known: Flags  # it lies within the scatter of the nearest label
    between: Flags  # it was refused, and is a seated peg of the nearest label or of its rival
    sureness: Floats


def scatter(common: float, each: float) -> Floats:
    """The covariance of log levels whose channels move by `common` together and by `each` alone."""
    covariance: Floats = np.full((3, 3), common**2) + np.eye(3) * each**2
    return covariance


# Added to every measured scatter. Lamps, days and seating change brightness far more than tint.
LEAST_SCATTER = scatter(0.08, 0.016)


def brightness_and_tint(misses: Floats) -> tuple[Floats, Floats]:
    """Splits differences of log levels into what all channels share, and the length of the rest."""
    brightness = misses.sum(axis=1) / 3
    return brightness, np.sqrt(np.maximum((misses**2).sum(axis=1) - 3 * brightness**2, 0))


def measured_scatter(taught: Indices, logs: Floats, empty: int | None) -> tuple[Floats, Floats]:
    """Each label's mean and covariance. A few strays must not widen a colour over its neighbour."""
    means = np.array([logs[taught == label].mean(axis=0) for label in range(taught.max() + 1)])
    misses = logs - means[taught]
    spreads = _spreads(taught, misses, empty)
    for _ in range(2):
        far = np.einsum("ni,nij,nj->n", misses, np.linalg.inv(spreads + LEAST_SCATTER)[taught], misses)
        spreads = _spreads(taught, misses / np.sqrt(np.maximum(far / _STRAY, 1))[:, None], empty)
    return means, spreads


def _spreads(taught: Indices, misses: Floats, empty: int | None) -> Floats:
    """Each label's own, drawn towards the pooled. An empty hole has no placing noise, so it borrows none."""
    groups = [misses[taught == label] for label in range(taught.max() + 1)]
    sizes = np.bincount(taught)[:, None, None]
    squares = np.array([group.T @ group for group in groups])
    is_peg = np.arange(len(groups)) != empty
    pooled = squares[is_peg].sum(axis=0) / max((sizes[is_peg] - 1).sum(), 1)
    borrowed = _POOLED_WEIGHT * is_peg[:, None, None]
    spreads = (squares + borrowed * pooled) / np.maximum(sizes - 1 + borrowed, 1)
    # The others may widen a colour, but one that scatters more than they do keeps its size.
    own = squares / np.maximum(sizes - 1, 1)
    spreads *= np.maximum(np.trace(np.linalg.pinv(spreads) @ own, axis1=1, axis2=2) / 3, 1)[:, None, None]
    widened: Floats = spreads * (1 + 1 / sizes)  # the means are estimates too
    return widened


class Palette:
    """One Gaussian on log levels for each label, and one for each step of each peg's way into its hole."""

    def __init__(
        self,
        labels: Sequence[str],
        means: Floats,
        spreads: Floats,
        empty: int | None,
        *,
        seated: bool = True,
        least: Floats = LEAST_SCATTER,
    ) -> None:
        """`spreads` include `least`. `seated` says that the pegs were fully in when taught."""
        self.labels, self.means, self.spreads, self.empty = tuple(labels), means, spreads, empty
        seatings = np.concatenate([_LOOSE, [] if seated else _DEEPER])[: 1 if empty is None else None, None]
        own_light = seatings * np.exp(means)[:, None]
        backdrop = np.maximum(
            (1 - seatings) * np.exp(means[empty or 0]), -0.6 * own_light
        )  # levels stay above 0
        if empty is not None:
            backdrop[empty] = 0  # the empty hole's steps are those of a lamp that grows dim
        centres, showing = np.log(own_light + backdrop), own_light / (own_light + backdrop)
        # The backdrop does not scatter, so a loose peg shows only a share of its own scatter.
        shown = (spreads - least)[:, None] * showing[..., None] * showing[..., None, :]
        precisions = np.linalg.inv(shown + least)
        # The distance to every centre is linear in a reading's terms, so one product gives them all.
        pulls = (precisions @ centres[..., None])[..., 0]
        squares = precisions.reshape(*centres.shape[:2], 9)
        constants = (pulls * centres).sum(axis=2, keepdims=True)
        weights = np.concatenate([squares, -2 * pulls, constants], axis=2)
        self._weights = weights.transpose(2, 1, 0).reshape(13, -1).copy()
        self._breadths = np.linalg.slogdet(spreads)[1]
        of_tint = np.sqrt((np.trace(spreads, axis1=1, axis2=2) - spreads.sum(axis=(1, 2)) / 3) / 2)
        self._gates = np.where(of_tint > _WIDE_TINT, _GATE_IF_WIDE, _GATE)
        self._rarity = _LOOSE_IS_RARER * (seatings < 1) + _DEEPER_IS_RARER * (seatings > 1)
        self._plainly_in = seatings[:, 0] >= _PLAINLY_IN
        gaps, shared = means[:, None] - means, np.linalg.inv((spreads[:, None] + spreads) / 2)
        # Standard deviations between each two labels.
        self.apart: Floats = np.sqrt(np.einsum("abi,abij,abj->ab", gaps, shared, gaps))

    def _distances(self, logs: Floats) -> Floats:
        """Squared standard deviations, by reading, seating and label."""
        squares = (logs[:, :, None] * logs[:, None]).reshape(-1, 9)
        terms = np.concatenate([squares, logs, np.ones((len(logs), 1))], axis=1)
        distances: Floats = terms @ self._weights
        return distances.reshape(len(logs), len(self._rarity), len(self.labels))

    def judge(self, logs: Floats, lead: float | Floats = LABEL_LEAD) -> Classified:
        each = np.arange(len(logs))
        distances = self._distances(logs)
        seated = distances[:, 0]
        nearest = (seated + self._breadths).argmin(axis=1)
        own = np.maximum(seated[each, nearest], 0)
        known = own < _GATE
        narrower = self._breadths - self._breadths[nearest, None]
        # A colour earns no lead by scattering little: a stray peg of a wider colour can read just like it.
        rivalry = (distances + self._rarity).min(axis=1) + np.minimum(narrower, 0)
        if np.count_nonzero(bare := nearest == self.empty):
            # Any peg that is barely in lies near the empty hole, so only seated pegs are its rivals.
            rivalry[bare] = seated[bare] + narrower[bare]
            known[bare] &= (
                own[bare] < distances[bare][:, self._plainly_in].min(axis=(1, 2)) + _EMPTY_IS_LIKELIER
            )
        leads = (rivalry - own[:, None]) / (1 + own[:, None] / _TAILS)
        leads[each, nearest] = np.inf
        rivals = leads.argmin(axis=1)
        ahead = leads[each, rivals] / lead
        sure = known & (ahead > 1) & (own < self._gates[nearest])
        between = known & ~sure & (seated[each, rivals] < _GATE)
        sureness = np.maximum(np.minimum(1 - own / (2 * _GATE), ahead / 2), 0)
        return Classified(np.where(sure, nearest, REFUSED), nearest, rivals, known, between, sureness)
