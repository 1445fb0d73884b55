"""Which ticks and readings a recording needs.

Counts are kept when they stirred their hole. The times of the other readings matter only when something is
judged, so they are told just before that, and for holes at rest only roughly.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mastermind_hw.app.shield_watch import ShieldWatch
from mastermind_hw.app.turn import Turn
from mastermind_hw.app.view import View
from mastermind_hw.board.holes import HOLE_COUNT, KEY_COUNT, slots_of
from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.board.pegs import Sight, Unclear
from mastermind_hw.rules.events import Event
from mastermind_hw.sensing.optical.settling import NOISE_COUNTS
from mastermind_hw.storage.game_recordings import STEPS_A_SECOND, Line, in_steps, packed_holes
from mastermind_hw.storage.journal.records import fields_of

_PROOF_REPEATS_WITHIN = 0.02
_NO_HOLES = np.zeros(HOLE_COUNT, dtype=np.bool_)


class Thinner:
    """Turns the ticks that follow one view into lines of a recording."""

    def __init__(self, view: View, switched: bool, shield: ShieldWatch, last_line_at: int) -> None:
        self._switched, self._shield = switched, shield
        self._before, self.last_line_at = view, last_line_at
        self._told = {kind: times.copy() for kind, times in _times_of(view.sight).items()}
        self._proof_counts = np.zeros((HOLE_COUNT, 4))
        self._state: object = None
        self._flags: Line = {}

    def lines(self, view: View, events: Sequence[Event], turn: Turn) -> list[Line]:
        before, self._before = self._before, view
        sight, tick = view.sight, turn.tick
        counted, news = self._counted(sight, before.sight, turn), self._news(view, events, turn)
        pressing = turn.attention.judging or tick.gestures or tick.pressed_at is not None
        moving = sight.seen is not before.sight.seen or Unclear.MOVING in sight.seen
        judged_unstirred = sight.counts is not before.sight.counts and sight.stirred is None
        if news or pressing or moving or judged_unstirred:
            exact = np.array([seen is Unclear.MOVING or seen is Unclear.UNSURE for seen in sight.seen])
            exact |= [seen is Unclear.MOVING for seen in before.sight.seen]
            if pressing and turn.attention.live_row:
                exact[slots_of(turn.attention.live_row)] = True
            missed = [
                self._line(before.now, {kind: groups})
                for kind, times in _times_of(before.sight).items()
                if (groups := self._ages(kind, times, before.now, ~_NO_HOLES, exact))
            ]
            readings = self._readings(view, before, turn, ~_NO_HOLES, exact | counted, counted)
            return [*missed, self._line(view.now, readings | news)]
        if counted is _NO_HOLES or not counted.any():
            return []
        return [self._line(view.now, self._readings(view, before, turn, counted, counted, counted))]

    def _line(self, now: float, fields: Line) -> Line:
        former, self.last_line_at = self.last_line_at, max(self.last_line_at, in_steps(now))
        return {"after": self.last_line_at - former} | fields

    def _counted(self, sight: Sight, before: Sight, turn: Turn) -> Flags:
        readings = turn.tick.inputs.readings
        stirred = _NO_HOLES if sight.stirred is None else sight.stirred & readings.fresh
        if self._switched or not (proved := _times_of(sight)["off"] != _times_of(before)["off"]).any():
            return stirred
        # The tracker keeps no counts of a proof by exposure, so it cannot say which were news.
        limits = _PROOF_REPEATS_WITHIN * self._proof_counts + NOISE_COUNTS
        differs: Flags = proved & (
            stirred | (np.abs(readings.counts - self._proof_counts) > limits).any(axis=1)
        )
        self._proof_counts[differs] = readings.counts[differs]
        return differs

    def _readings(
        self, view: View, before: View, turn: Turn, holes: Flags, exact: Flags, counted: Flags
    ) -> Line:
        earlier = _times_of(before.sight)
        fields: Line = {
            kind: groups
            for kind, times in _times_of(view.sight).items()
            if (groups := self._ages(kind, times, view.now, holes & (times > earlier[kind]), exact))
        }
        if len(slots := np.flatnonzero(counted)):
            counts = turn.tick.inputs.readings.counts[slots].tolist()
            fields["counts"] = [
                [slot, *(int(count) if count % 1 == 0 else count for count in four)]
                for slot, four in zip(slots.tolist(), counts, strict=True)
            ]
        return fields

    def _ages(
        self, kind: str, times: Floats, now: float, holes: Flags, exact: Flags
    ) -> list[tuple[int, str]]:
        """Of the readings that have not been told yet."""
        slots = np.flatnonzero((times > self._told[kind]) & holes)
        if not len(slots):
            return []
        self._told[kind][slots] = times[slots]
        ages = in_steps(now) - np.rint(times[slots] * STEPS_A_SECOND).astype(np.int64)
        for circuit in (slots < KEY_COUNT, slots >= KEY_COUNT):
            # The lamps wait for the oldest reading of their circuit.
            ages[circuit & ~exact[slots]] = ages[circuit].max(initial=0)
        groups = defaultdict(list)
        for age, slot in zip(ages.tolist(), slots.tolist(), strict=True):
            groups[age].append(slot)
        return [(age, packed_holes(group)) for age, group in groups.items()]

    def _news(self, view: View, events: Sequence[Event], turn: Turn) -> Line:
        if events:
            self._shield.hear(events)
            self._state = None
        inputs, news = turn.tick.inputs, self._changed_flags(view, turn)
        if inputs.edges:
            now = in_steps(view.now)
            news["edges"] = [(edge.button, edge.down, now - in_steps(edge.at)) for edge in inputs.edges]
        if turn.requests:
            news["requests"] = turn.requests
        if events:
            news["events"] = [fields_of(event) for event in events]
        return news

    def _changed_flags(self, view: View, turn: Turn) -> Line:
        inputs, alert, sight = turn.tick.inputs, view.status.alert, view.sight
        dead = inputs.readings.dead
        state = (
            dead.tobytes(),
            sight.saturation,
            inputs.linked,
            inputs.shield_lifted,
            inputs.down,
            alert,
            sight.seen,
            sight.doubts,
        )
        if state == self._state:
            return {}
        former, self._state = self._flags, state
        self._flags = {
            "dead": packed_holes(np.flatnonzero(dead).tolist()),
            "saturation": sight.saturation if sight.saturation < np.inf else None,
            "linked": inputs.linked,
            "shield_lifted": inputs.shield_lifted,
            "down": sorted(inputs.down),
            "notice": " ".join(map(str, (alert.notice, *alert.holes))) if alert else "",
        } | self._shield.flags(sight)
        return {name: flag for name, flag in self._flags.items() if flag != former.get(name)}


def _times_of(sight: Sight) -> dict[str, Floats]:
    assert sight.proved is not None
    return {"off": sight.proved, "lit": sight.confirmed}
