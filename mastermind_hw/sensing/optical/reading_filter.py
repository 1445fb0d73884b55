"""Chooses the readings that a recording needs.

A reading is recorded only if it changed that hole's state. The times of the other readings matter only when
something is judged, so they are written just before that, and for holes at rest only roughly.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT, KEY_COUNT, packed_holes, slots_of
from mastermind_hw.board.inputs import STEPS_A_SECOND, Flags, Floats, Readings, in_steps
from mastermind_hw.board.pegs import Unclear
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.count_changes import CountChanges
from mastermind_hw.sensing.optical.settling import NOISE_COUNTS
from mastermind_hw.sensing.optical.tracker import Tracked, Tracker
from mastermind_hw.sensing.source import Attention, Fields

_PROOF_REPEATS_WITHIN = 0.02
_NO_HOLES = np.zeros(HOLE_COUNT, dtype=np.bool_)
_ALL_HOLES = ~_NO_HOLES


class TrackerTick(NamedTuple):
    """What went into the tracker at one tick, and what came out."""

    readings: Readings
    tracked: Tracked
    attention: Attention


class CountsTrace:
    """The colour sensors' `Trace`: raw counts, and when each reading began."""

    def __init__(self, calibration: Calibration, tracker: Tracker, newest: Callable[[], TrackerTick]) -> None:
        self._calibration, self._tracker, self._newest = calibration, tracker, newest
        self._switched, self._doubts = calibration.build.switched_lamps, newest().tracked.doubts

    def beginning(self) -> Fields:
        return {"calibration": self._calibration.stored_form(), "doubts": {"doubts": self._doubts}}

    def restart(self, now: float) -> Fields:
        tick = self._newest()
        self._before, self._before_at = tick.tracked, now
        self._written = {kind: times.copy() for kind, times in _times_of(tick.tracked).items()}
        self._proof_counts, self._changes = np.zeros((HOLE_COUNT, 4)), CountChanges()
        self._sensors: tuple[bytes, float] | None = None
        return self._changed_sensors(tick) | {"memory": self._tracker.memory()}

    def step(self, now: float, has_news: bool, pressing: bool) -> list[tuple[float, Fields]]:
        tick, before, before_at = self._newest(), self._before, self._before_at
        tracked, attention = tick.tracked, tick.attention
        self._before, self._before_at = tracked, now
        with_counts, sensors = self._holes_with_counts(tick, before), self._changed_sensors(tick)
        pressing = pressing or attention.judging
        moving = tracked.seen is not before.seen or Unclear.MOVING in tracked.seen
        judged_again = tracked.counts is not before.counts and tracked.stirred is None
        if has_news or sensors or pressing or moving or judged_again:
            exact = np.array([seen is Unclear.MOVING or seen is Unclear.UNSURE for seen in tracked.seen])
            exact |= [seen is Unclear.MOVING for seen in before.seen]
            if pressing and attention.live_row:
                exact[slots_of(attention.live_row)] = True
            missed = [
                (before_at, {kind: groups})
                for kind, times in _times_of(before).items()
                if (groups := self._ages(kind, times, before_at, _ALL_HOLES, exact))
            ]
            readings = self._readings(now, tick, before, _ALL_HOLES, exact | with_counts, with_counts)
            return [*missed, (now, readings | sensors)]
        if with_counts is _NO_HOLES or not with_counts.any():
            return []
        return [(now, self._readings(now, tick, before, with_counts, with_counts, with_counts))]

    def _holes_with_counts(self, tick: TrackerTick, before: Tracked) -> Flags:
        readings, tracked, attention = tick
        stirred = _NO_HOLES if tracked.stirred is None else tracked.stirred & readings.fresh
        if self._switched:
            if attention.judging and attention.live_row:
                # A report replaces older lamp-off counts with those of the lock, so these are always kept.
                stirred, row = stirred.copy(), slots_of(attention.live_row)
                stirred[row] |= (readings.fresh & ~readings.lit)[row]
            return stirred
        if not (proved := tracked.proved != before.proved).any():
            return stirred
        # The tracker keeps no counts of a proof by exposure, so it cannot say which of them changed.
        limits = _PROOF_REPEATS_WITHIN * self._proof_counts + NOISE_COUNTS
        differs: Flags = proved & (
            stirred | (np.abs(readings.counts - self._proof_counts) > limits).any(axis=1)
        )
        self._proof_counts[differs] = readings.counts[differs]
        return differs

    def _readings(
        self, now: float, tick: TrackerTick, before: Tracked, holes: Flags, exact: Flags, with_counts: Flags
    ) -> Fields:
        earlier = _times_of(before)
        fields: Fields = {
            kind: groups
            for kind, times in _times_of(tick.tracked).items()
            if (groups := self._ages(kind, times, now, holes & (times > earlier[kind]), exact))
        }
        if len(slots := np.flatnonzero(with_counts)):
            fields["changes"] = self._changes.encode(
                [
                    [slot, *(int(count) if count % 1 == 0 else count for count in counts)]
                    for slot, counts in zip(slots.tolist(), tick.readings.counts[slots].tolist(), strict=True)
                ]
            )
        return fields

    def _ages(
        self, kind: str, times: Floats, now: float, holes: Flags, exact: Flags
    ) -> list[tuple[int, str]]:
        """The holes whose newest reading is not yet written, grouped by how long ago it began."""
        slots = np.flatnonzero((times > self._written[kind]) & holes)
        if not len(slots):
            return []
        self._written[kind][slots] = times[slots]
        ages = in_steps(now) - np.rint(times[slots] * STEPS_A_SECOND).astype(np.int64)
        for circuit in (slots < KEY_COUNT, slots >= KEY_COUNT):
            # The lamps wait for the oldest reading of their circuit, so only that one's age matters.
            ages[circuit & ~exact[slots]] = ages[circuit].max(initial=0)
        groups = defaultdict(list)
        for age, slot in zip(ages.tolist(), slots.tolist(), strict=True):
            groups[age].append(slot)
        return [(age, packed_holes(group)) for age, group in groups.items()]

    def _changed_sensors(self, tick: TrackerTick) -> Fields:
        dead, saturation = tick.readings.dead, tick.tracked.saturation
        former, self._sensors = self._sensors, (dead.tobytes(), saturation)
        if former == self._sensors:
            return {}
        return {
            "dead": packed_holes(np.flatnonzero(dead).tolist()),
            "saturation": saturation if saturation < np.inf else None,
        }


def _times_of(tracked: Tracked) -> dict[str, Floats]:
    return {"off": tracked.proved, "lit": tracked.confirmed}
