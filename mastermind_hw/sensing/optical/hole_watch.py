"""Drives the state machines of `hole_states` and `board_light`. Faulty sensors are left to `trust`."""

import numpy as np

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Flags
from mastermind_hw.sensing.optical.board_light import (
    CROWD_HOLES,
    RECENT_S,
    BoardLight,
    Crowd,
    LightEvent,
    LightState,
)
from mastermind_hw.sensing.optical.drift import QUORUM_HOLES
from mastermind_hw.sensing.optical.hole_reader import PLAINLY_EMPTY, HoleReader
from mastermind_hw.sensing.optical.hole_states import HoleEvent, HoleState, next_states
from mastermind_hw.sensing.optical.lamps import LampSchedule
from mastermind_hw.sensing.optical.palette import REFUSED, Indices
from mastermind_hw.sensing.optical.settling import NEVER, Settling

_FOLLOW_EVERY_S = 5.0
_EMPTY_AFTER_S, _EMPTY_AMID_MOVEMENT_S = 0.12, 0.4  # of stillness
_LIGHT_WAIT_S = 1.5  # for the slowest hole, while the light is lost
_DARK_IS_FRESH_S = 1.0
_ALL = np.ones(HOLE_COUNT, dtype=np.bool_)
_NONE = ~_ALL


class HoleWatch:
    """Follows every hole under one exposure. Without a reader, a hole at rest is unsure."""

    def __init__(
        self, reader: HoleReader | None, settling: Settling, lamps: LampSchedule, now: float
    ) -> None:
        self.reader, self.settling, self._lamps = reader, settling, lamps
        self.light, self.crowd = BoardLight(now), Crowd()
        self.states = np.where(settling.dead, HoleState.DEAD, HoleState.MOVING)
        self.labels = np.full(HOLE_COUNT, REFUSED)  # as last read
        self.counts = self.steady = np.zeros((HOLE_COUNT, 4))
        self.sureness = np.zeros(HOLE_COUNT)
        self.between = np.full((HOLE_COUNT, 2), REFUSED)
        # The holes from which the light is estimated. A locked code's holes are left out: otherwise its
        # secret pegs would affect whether another hole reads clearly.
        self.witnesses = _ALL
        self._suspect_since = np.full(HOLE_COUNT, np.inf)
        self._unsure_at = np.full(HOLE_COUNT, NEVER)
        self._followed_at = NEVER
        self._pending = True  # some hole waits for time to pass
        lamps.want_dark(now)

    def step(self, now: float, changed: Flags | None) -> bool:
        """`changed` marks the holes whose counts have changed. Returns whether any state was updated."""
        if self.light.state is LightState.ON_TRIAL:
            self._end_trial(now)
        if self.light.state is LightState.LOST:
            self._find_light(now)
        elif changed is not None or self._pending:
            self._judge(now, _NONE if changed is None else changed)
        elif now - self._followed_at > _FOLLOW_EVERY_S and not self._lamps.dark_is_due:
            return self._follow_drift(now)
        else:
            return False
        return True

    # The holes.

    def _judge(self, now: float, changed: Flags) -> None:
        settling, states, before = self.settling, self.states, self.labels
        landing = (states == HoleState.MOVING) | (states == HoleState.DEAD)
        stirring = settling.moving | settling.unpaired | (settling.dark_at == NEVER)
        if self.crowd.waits(now, (settling.moving | settling.unpaired) & self.witnesses):
            stirring |= landing
        if self.reader:
            changed = self.reader.with_neighbours(changed)
        due = (changed | landing | (states == HoleState.SEEMS_EMPTY)) & ~stirring & ~settling.dead
        if not np.count_nonzero(due):
            self._advance(now, states, {HoleEvent.STIRRING: stirring})
            return
        labels = self._read(due)
        if self._many_holes_changed(due & self.witnesses, landing):
            self._lose_light(LightEvent.MANY_HOLES_CHANGED, now)
            return
        # If a hole's label changes although it lay still, it is between two colours or the light changed.
        otherwise = due & ~landing & (labels != before)
        empty = due & self._reads_empty()
        moving = (settling.moving | otherwise) & self.witnesses
        hiding = self._may_hide_a_peg(empty & (states == HoleState.EMPTY), moving)
        settling.unsettle(otherwise | hiding)
        # A hand that sweeps over a loose peg makes it look like the backdrop for a moment.
        briefly = settling.still_for() < (
            _EMPTY_AMID_MOVEMENT_S if np.count_nonzero(moving) else _EMPTY_AFTER_S
        )
        guards = {
            HoleEvent.STIRRING: stirring,
            HoleEvent.READS_OTHERWISE: otherwise,
            HoleEvent.MAY_HIDE_A_PEG: hiding,
            HoleEvent.EMPTY_ONLY_BRIEFLY: empty & briefly,
        }
        self._advance(
            now, states, guards | self._readings(now, due, due & ~(empty & briefly & landing), states)
        )

    def _may_hide_a_peg(self, still_empty: Flags, moving: Flags) -> Flags:
        """While the light changes for many holes, one that still reads empty may have gained a loose peg."""
        if np.count_nonzero(moving) < CROWD_HOLES:
            return _NONE
        if np.count_nonzero(still_empty & self.witnesses) < CROWD_HOLES:
            return still_empty
        # Many holes still read empty, so the change is small, such as an LED or the edge of a shadow.
        barely: Flags = still_empty & (self.sureness < PLAINLY_EMPTY)
        return barely

    def _readings(self, now: float, due: Flags, rested: Flags, states: Indices) -> dict[HoleEvent, Flags]:
        empty, nothing = due & self._reads_empty(), due & (self.labels == REFUSED)
        return {
            HoleEvent.READS_PEG: due & ~empty & ~nothing,
            HoleEvent.READS_EMPTY: empty,
            HoleEvent.READS_NOTHING: nothing,
            HoleEvent.EMPTY_UNCONFIRMED: self._needs_lamp_off_reading(
                now, empty & rested & (states != HoleState.EMPTY), states
            ),
        }

    def _needs_lamp_off_reading(self, now: float, empty: Flags, states: Indices) -> Flags:
        """A loose peg and a change in the room's light can add up to something near the backdrop."""
        if not np.count_nonzero(empty):
            return _NONE
        suspect = self.sureness < PLAINLY_EMPTY
        if not self.settling.switched:
            # The room's light cannot be measured alone here, but several unsure holes suggest it changed.
            unsure = np.count_nonzero(
                (self.labels == REFUSED) & ~self.settling.dead & ~self.settling.moving & self.witnesses
            )
            return empty & suspect if unsure >= QUORUM_HOLES else _NONE
        if self._is_crowded():
            suspect |= now - self._unsure_at < RECENT_S
        suspect = empty & (suspect | (states == HoleState.SEEMS_EMPTY))
        self._suspect_since[suspect] = np.minimum(self._suspect_since[suspect], now)
        unproven: Flags = suspect & self.settling.dark_is_in_doubt(self._suspect_since)
        if unproven.any() and not self._lamps.dark_is_due:
            self._lamps.want_dark(now)
        return unproven

    def _advance(self, now: float, states: Indices, events: dict[HoleEvent, Flags]) -> None:
        following = next_states(states, events | {HoleEvent.SILENT: self.settling.dead})
        landed = (following != states) & (following > HoleState.MOVING)
        if np.count_nonzero(landed) and self.reader:
            believed = np.where(following == HoleState.SEEMS_EMPTY, REFUSED, self.labels)
            self.reader.anchor(now, landed.nonzero()[0], believed[landed])
            self._suspect_since[landed & (following != HoleState.SEEMS_EMPTY)] = np.inf
            if np.count_nonzero(unsure := landed & (following == HoleState.UNSURE)):
                # The room's light, or the lamps', may have changed unseen.
                self._lamps.want_dark(now, unsure)
                if (unsure & self.witnesses).any():
                    self._followed_at = NEVER
        if following.tobytes() != self.states.tobytes():
            self._unsure_at[self.states >= HoleState.UNSURE] = now
            if self._is_crowded():
                self.crowd.last_at = now
            self.states = following
        moving = following == HoleState.MOVING
        self._pending = bool(np.count_nonzero(moving | (following == HoleState.SEEMS_EMPTY)))
        self._lamps.stir(now, moving)

    def _is_crowded(self) -> bool:
        return bool(np.count_nonzero((self.states == HoleState.MOVING) & self.witnesses) >= CROWD_HOLES)

    def _reads_empty(self) -> Flags:
        return self.labels == self.reader.empty if self.reader else _NONE

    def _look(self) -> None:
        self.counts, self.steady = self.settling.counts.copy(), self.settling.counts - self.settling.dark
        if self.reader:
            self.reader.look(self.steady, self.settling.dead | self.settling.ignored)

    def _read(self, due: Flags) -> Indices:
        self._look()
        if self.reader:
            (slots,) = due.nonzero()
            self.labels, self.sureness = self.labels.copy(), self.sureness.copy()
            reading = self.reader.read(slots, self.settling.clipped()[slots])
            # A peg that lay between two colours stays so until it moves: noise must not answer the question.
            asked = (self.states[slots] == HoleState.UNSURE) & (reading.labels != REFUSED)
            asked &= (self.between[slots] == reading.labels[:, None]).any(axis=1)
            for known, read in zip((self.labels, self.sureness, self.between), reading, strict=True):
                known[slots[~asked]] = read[~asked]
        return self.labels

    # The light.

    def _many_holes_changed(self, due: Flags, landing: Flags) -> bool:
        """Pegs go in a few at a time, so a change in much of the board means that the light changed."""
        if not self.reader:
            return False
        alive = np.count_nonzero(self.witnesses & ~self.settling.dead)
        if np.count_nonzero(due & landing & (self.labels == REFUSED)) >= max(QUORUM_HOLES, alive / 5):
            return True
        sure, many = np.flatnonzero(due & (self.labels != REFUSED)), max(CROWD_HOLES, alive / 3)
        return len(sure) >= many and self.reader.count_shifted(sure, self.labels[sure]) >= many

    def _lose_light(self, why: LightEvent, since: float) -> None:
        self.light.on(why, since)
        self._lamps.want_dark(since)
        self._advance(since, self.states, {HoleEvent.STIRRING: _ALL})

    def _find_light(self, now: float) -> None:
        settling, light = self.settling, self.light
        ready = ~(settling.dead | settling.moving | settling.unpaired) & (
            settling.still_for() >= _EMPTY_AFTER_S
        )
        if settling.switched:
            ready &= (settling.dark_at >= light.since - 1e-6) & (settling.lit_at > settling.dark_at)
        self._advance(now, self.states, {HoleEvent.STIRRING: _ALL})
        if ready.any():
            light.first_ready_at = light.first_ready_at or now
            if (ready | settling.dead).all() or now - light.first_ready_at > _LIGHT_WAIT_S:
                self._followed_at = now
                settling.unsettle(~settling.dead & ~ready)
                self._search(now, ready)

    def _search(self, now: float, ready: Flags) -> None:
        """Finds the lamps' light from the holes that are ready, and reads those by it."""
        self._look()
        moved = self.reader is not None and self.reader.find_the_light(
            now, np.flatnonzero(ready & self.witnesses)
        )
        if moved and self.settling.switched:
            self.light.on(LightEvent.FOUND_OTHERWISE, now)
            self.light.room_on_trial = self.settling.dark.copy()
            self._lamps.want_dark(now)
        else:
            self.light.on(LightEvent.FOUND_AS_THOUGHT, now)
        before = self.labels
        labels = self._read(ready)
        # The light has just been measured, so a hole may change its label without settling again.
        states = np.where(ready & ((labels != before) | moved), HoleState.MOVING, self.states)
        self._advance(now, states, {HoleEvent.STIRRING: ~ready} | self._readings(now, ready, ready, states))

    def _end_trial(self, now: float) -> None:
        settling, light = self.settling, self.light
        if settling.dark_at[settling.alive[0]].min(initial=np.inf) < light.since - 1e-6:
            return
        if self.reader and settling.dark_differs_from(light.room_on_trial):
            self.reader.drift.known = self.reader.drift.from_empties = False
            self._lose_light(LightEvent.ROOM_HAD_CHANGED, light.since)
        else:
            light.on(LightEvent.ROOM_WAS_STEADY, now)

    def _follow_drift(self, now: float) -> bool:
        settling = self.settling
        # Drift is measured just after a lamp-off reading, when the room's light cannot be the cause.
        if (
            not self.reader
            or now - settling.dark_at[settling.alive[0]].min(initial=np.inf) > _DARK_IS_FRESH_S
        ):
            return False
        self._followed_at = now
        self._look()
        is_sure = (self.states == HoleState.PEG) | (self.states == HoleState.EMPTY)
        is_unsure = (self.states == HoleState.UNSURE) & ~settling.dark_is_in_doubt()
        self.reader.follow(is_sure & ~settling.ignored, is_unsure & ~settling.ignored, self.witnesses)
        if (self.states[self.witnesses] == HoleState.UNSURE).any() or self.reader.drift.rough:
            self._search(now, self.states > HoleState.MOVING)
        else:
            self._judge(now, ~settling.dead)
        return True
