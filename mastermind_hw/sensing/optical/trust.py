"""Finds faulty holes. A hole is doubted when it shows one of these symptoms, until the symptom ends.

    symptom       raised by                                    ended by
    NO_RESPONSE   the same counts with its lamp off, or at     following them again
                  another exposure
    DIM           a grey or a peg too dark to be any peg       a peg that reads as under a sound lamp
    MENDED        its former empty reading, though it was      its calibrated empty reading
                  calibrated while dim
    SWAPPED       two holes that take on each other's counts   both giving their own empty reading

A calibration ends them all.
"""

from collections.abc import Iterable

import numpy as np

from mastermind_hw.board.holes import ALL_HOLES, CODE_ROW, HOLE_COUNT, PLACES, slots_of
from mastermind_hw.board.inputs import Flags, Floats
from mastermind_hw.board.pegs import Doubt, Symptom
from mastermind_hw.sensing.optical.drift import gaps_of
from mastermind_hw.sensing.optical.hole_reader import HoleReader
from mastermind_hw.sensing.optical.hole_states import HoleState
from mastermind_hw.sensing.optical.hole_watch import HoleWatch
from mastermind_hw.sensing.optical.palette import Indices, brightness_and_tint
from mastermind_hw.sensing.optical.settling import beyond
from mastermind_hw.sensing.optical.swaps import SwapWatch, crossed

# In squared standard deviations. The limit is lower at the empty hole's own tint, where a fault is likelier.
_UNLIKE_ANY_PEG, _UNLIKE_IF_GREY = 30.0, 12.0
# Natural logarithms of ratios: -0.12 is about 12% darker.
_DIMMER = -0.12
_GREY_WITHIN = 0.1  # in tint; a failing lamp, dust and another sensor's gains all keep within this
_QUITE_GREY = 0.015
_NEARLY_DARK = -1.9  # this dark, the tint comes from the key LEDs and means nothing
_SAME_TINT_UNDER_SHIELD = 0.004  # no key LED shines there
_EMPTY_TOLERANCE = 0.012
_SAME_READING = 0.006  # fewer than one peg in fifty reads this close by chance


class Trust:
    """The doubts about one console's holes."""

    def __init__(self, doubts: Iterable[Doubt], code_row: int) -> None:
        self._code_row, self._code = code_row, slots_of(code_row)
        self._doubts = {(doubt.hole.slot, doubt.symptom): doubt for doubt in doubts}
        self.code_locked = False
        self._last_peg = np.full((HOLE_COUNT, 3), np.nan)  # each hole's last peg as log levels; NaN if empty
        self._swaps: SwapWatch | None = None
        self.faded = np.zeros(HOLE_COUNT, dtype=np.bool_)  # see `_find_faded`
        self.doubts = tuple(self._doubts.values())  # the same tuple for as long as nothing changes

    def having(self, *symptoms: Symptom) -> Flags:
        holes = np.zeros(HOLE_COUNT, dtype=np.bool_)
        for slot, symptom in self._doubts:
            holes[slot] |= symptom in symptoms
        return holes

    def note_test_results(self, followed: Flags, failed: Flags) -> Flags:
        """Which sensors reacted to a lamp or exposure test, and which did not. Returns the recovered."""
        unresponsive = self.having(Symptom.NO_RESPONSE)
        for slot in (failed & ~unresponsive).nonzero()[0].tolist():
            self._raise(Doubt(ALL_HOLES[slot], Symptom.NO_RESPONSE))
        recovered = followed & unresponsive
        for slot in recovered.nonzero()[0].tolist():
            self._end(slot, Symptom.NO_RESPONSE)
        return recovered

    def review(self, now: float, watch: HoleWatch, reader: HoleReader) -> None:
        """Raises and ends doubts. Call it after holes have been read, and only while the light is known."""
        states = watch.states
        responding = ~self.having(Symptom.NO_RESPONSE)
        self._find_swaps(now, watch, reader, responding)
        unsure = (states == HoleState.UNSURE) & responding
        if np.count_nonzero(unsure):
            self._find_dim(now, watch, reader, np.flatnonzero(unsure & ~watch.settling.clipped()))
        self._find_mended(watch, reader)
        logs = reader.steadied(slice(None))
        self._find_faded(watch, logs[self._code])
        for (slot, symptom), doubt in list(self._doubts.items()):
            if symptom is Symptom.DIM and states[slot] == HoleState.PEG and responding[slot]:
                if reader.fits_without_dimming(slot, watch.labels[slot], doubt.share):
                    self._end(slot, symptom)
            elif doubt.partner and self._both_read_their_own(watch, reader, slot, doubt.partner.slot):
                self._end(slot, symptom)
        np.copyto(self._last_peg, logs, where=((states == HoleState.PEG) & ~self.faded)[:, None])
        self._last_peg[(states == HoleState.EMPTY) & ~self.faded] = np.nan

    def _find_dim(self, now: float, watch: HoleWatch, reader: HoleReader, slots: Indices) -> None:
        settling = watch.settling
        room_is_known = ~settling.dark_is_in_doubt()[slots]
        logs = reader.steadied(slots)
        if not room_is_known.all():
            # A shadow removes only the room's light, so counts that are too dark even with it show a fault.
            logs = np.where(room_is_known[:, None], logs, reader.steadied(slots, watch.counts))
        (from_empty, grey), (from_peg, faded) = map(brightness_and_tint, (logs, logs - self._last_peg[slots]))
        as_empty = (from_empty < _DIMMER) & ((grey < _GREY_WITHIN) | (from_empty < _NEARLY_DARK))
        as_peg = (from_peg < _DIMMER) & (faded < _GREY_WITHIN / 2) & room_is_known
        if self.code_locked:
            # A doubt would give away a locked code's colours, so its holes are judged only once empty.
            elsewhere = slots // PLACES + 1 != self._code_row
            as_peg &= elsewhere
            as_empty &= elsewhere | (watch.states[self._code] != HoleState.PEG).all()
        # When many holes change together the light is the likely cause, so only strong dimming counts.
        if watch.crowd.was_recent(now) or reader.drift.rough:
            as_empty, as_peg = as_empty & (from_empty < 3 * _DIMMER), as_peg & (from_peg < 3 * _DIMMER)
        if not (suspects := as_empty | as_peg).any():
            return
        enough = np.where(as_empty & (grey < _QUITE_GREY), _UNLIKE_IF_GREY, _UNLIKE_ANY_PEG)[suspects]
        dim = reader.unlike_any_peg(slots[suspects], logs[suspects]) > enough
        # One reading may have caught a peg on its way, so it must repeat.
        alone = dim & (settling.still_for()[slots[suspects]] <= 0)
        settling.unsettle(np.isin(range(HOLE_COUNT), slots[suspects][alone]))
        dim &= ~alone
        shares = np.exp(np.where(as_peg, from_peg, from_empty))[suspects]
        for slot, share in zip(slots[suspects][dim].tolist(), shares[dim].tolist(), strict=True):
            self._raise(Doubt(ALL_HOLES[slot], Symptom.DIM, share=max(round(share, 2), 0.01)))

    def _find_mended(self, watch: HoleWatch, reader: HoleReader) -> None:
        """Calibrated at half its light and then mended, an empty hole would pass for a white peg."""
        for hole, level in reader.calibration.weakened:
            state, miss = watch.states[hole.slot], reader.steadied(np.array([hole.slot])) - np.log(level)
            if state > HoleState.MOVING and gaps_of(miss)[0] < _SAME_READING:
                self._raise(Doubt(hole, Symptom.MENDED))
            elif state == HoleState.EMPTY and (hole.slot, Symptom.MENDED) in self._doubts:
                self._end(hole.slot, Symptom.MENDED)

    def _find_swaps(self, now: float, watch: HoleWatch, reader: HoleReader, responding: Flags) -> None:
        self._swaps = self._swaps or SwapWatch(reader.calibration)
        at_rest = watch.states > HoleState.MOVING
        pairs = self._swaps.step(now, watch.counts, at_rest, watch.states == HoleState.EMPTY)
        # Cables that were swapped with the power off show once both holes are empty.
        expected = self._empties_today(reader)
        differs = beyond(np.abs(watch.steady / expected - 1), _EMPTY_TOLERANCE)
        (odd,) = (at_rest & responding & differs & (watch.states != HoleState.PEG)).nonzero()
        if len(odd) > 1:
            pairs += crossed(odd, watch.steady[odd], expected[odd], expected[odd])
        for pair in pairs:
            if watch.settling.switched and watch.witnesses[pair[0]] != watch.witnesses[pair[1]]:
                continue  # the lamp test finds a swap with a code hole, without depending on its secret peg
            for slot, other in (pair, pair[::-1]):
                self._raise(Doubt(ALL_HOLES[slot], Symptom.SWAPPED, partner=ALL_HOLES[other]))

    def _empties_today(self, reader: HoleReader) -> Floats:
        red, green, blue = reader.drift.board.tolist()
        today: Floats = reader.empties * np.exp([red, green, blue, (red + green + blue) / 3])
        return today

    def _both_read_their_own(self, watch: HoleWatch, reader: HoleReader, slot: int, other: int) -> bool:
        pair = [slot, other]
        if (watch.states[pair] != HoleState.EMPTY).any():
            return False
        expected = self._empties_today(reader)[pair]
        own, across = (
            np.abs(watch.steady[pair] / empties - 1).max() for empties in (expected, expected[::-1])
        )
        return bool(own < across)

    def _find_faded(self, watch: HoleWatch, logs: Floats) -> None:
        """Under the shield, a white peg whose lamp fails must not pass for one that was taken out."""
        states = watch.states[self._code]
        if not self.code_locked or self._code_row != CODE_ROW:
            self.faded[:] = False
            return
        self.faded[self._code] &= states != HoleState.PEG
        change = logs - self._last_peg[self._code]
        dimmer = change.sum(axis=1) / 3 < _DIMMER
        if not np.count_nonzero(dimmer):
            return
        _, tint = brightness_and_tint(change)
        # A peg that is taken out leaves the hole's own empty reading; dust or a lamp only comes near it.
        off_empty = gaps_of(logs)
        nearly_empty = (states == HoleState.EMPTY) & (off_empty > _SAME_READING) & watch.settling.switched
        fading = dimmer & (nearly_empty | (tint < np.minimum(_SAME_TINT_UNDER_SHIELD, off_empty)))
        at_rest = (states > HoleState.MOVING) & ~watch.settling.moving[self._code]
        self.faded[self._code] |= fading & at_rest

    def _raise(self, doubt: Doubt) -> None:
        if (key := (doubt.hole.slot, doubt.symptom)) not in self._doubts:
            self._doubts[key] = doubt
            self.doubts = tuple(self._doubts.values())

    def _end(self, slot: int, symptom: Symptom) -> None:
        del self._doubts[slot, symptom]
        self.doubts = tuple(self._doubts.values())
