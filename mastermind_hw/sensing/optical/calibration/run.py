from itertools import compress
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.frame import EXPOSURES
from mastermind_hw.board.holes import CODE_ROW, HOLE_COUNT, PLACES, Hole, named_holes, slots_of
from mastermind_hw.board.inputs import Floats
from mastermind_hw.board.pegs import Sight
from mastermind_hw.errors import BadInput, did_you_mean, quoted
from mastermind_hw.sensing.optical.calibration import peg_checks
from mastermind_hw.sensing.optical.calibration.plan import CalibrationStep, steps_for, with_leak_steps
from mastermind_hw.sensing.optical.calibration.result import Build, Calibration, Sample
from mastermind_hw.sensing.optical.drift import gaps_of, median
from mastermind_hw.sensing.optical.leak import MOST_LEAK, leaks_in, unmixed
from mastermind_hw.settings.schema import Settings

# For a white peg at the most sensitive sensor, on a bright day.
_PEAK_OVER_EMPTY = {"side": 3.6, "below": 12.0}
_SWAPPED = "If the pegs are right, cables are swapped: give up, and run `mastermind doctor --test sensors`."
_FEWEST_COUNTS = 10  # in a channel of an empty hole


class Objection(NamedTuple):
    """Why a step must be done again, and in which holes."""

    sentence: str
    holes: tuple[Hole, ...]


class _Placement(NamedTuple):
    hole: Hole
    colour: str
    row_counts: Floats
    row_is_full: bool


def _objection(words: str, holes: tuple[Hole, ...]) -> Objection | None:
    return Objection(words.replace("HOLES", named_holes(holes)), holes) if holes else None


def check_redo(settings: Settings, former: Calibration | None, hole: Hole | None, colour: str | None) -> None:
    if hole and colour:
        raise BadInput("Redo either one hole or one colour, not both at once.")
    if hole and hole not in settings.sensors.fitted_holes:
        raise BadInput(f"Hole {hole} has no sensor in this configuration", "See [sensors] rows.")
    if colour is not None and colour not in settings.colours:
        raise BadInput(
            f"{quoted(colour)} is not one of this console's colours",
            f"{did_you_mean(colour, settings.colours)} They are {', '.join(settings.colours)}.",
        )
    if (hole or colour) and not (former and former.fits(settings)):
        raise BadInput("There is no calibration of this console to mend", "Calibrate all of it first.")


class CalibrationRun:
    """The steps of one calibration, and what has been measured so far. Knows neither buttons nor time."""

    def __init__(
        self, settings: Settings, former: Calibration | None, hole: Hole | None, colour: str | None
    ) -> None:
        check_redo(settings, former, hole, colour)
        self._build, self._board = Build.of(settings), settings.board.size
        self._clearing = CalibrationStep(None, settings.sensors.fitted_holes)
        self._plan = steps_for(settings, hole, colour)
        partly = former if hole or colour else None
        same_holes = former and (former.build.rows, former.build.holes) == (
            self._build.rows,
            self._build.holes,
        )
        self._former = former if same_holes else None
        self._kept_leaks = partly.leak_table if partly else np.zeros((CODE_ROW, PLACES - 1))
        self._measures_leaks = not partly
        self._kept = [s for s in partly.samples if s.hole != hole and s.colour != colour] if partly else []
        self.exposure = partly.exposure if partly else EXPOSURES - 1
        self._begin()

    def _begin(self) -> None:
        self.steps = [
            self._clearing,
            *(with_leak_steps(self._plan) if self._measures_leaks else self._plan),
            self._clearing,
        ]
        self.done = 0
        self._placements: list[_Placement] = []
        self._empties = np.ones((HOLE_COUNT, 4))
        self._full_row = np.ones((self._board.holes, 3))  # the levels of the row that was filled last
        self._thinned_rows: dict[int, Floats] = {}  # their counts, in the light of the first step
        self._asked_again = False

    @property
    def step(self) -> CalibrationStep:
        return self.steps[min(self.done, len(self.steps) - 1)]

    @property
    def measured(self) -> Calibration | None:
        if self.done < len(self.steps):
            return None
        empties = tuple((hole, tuple(self._empties[hole.slot].tolist())) for hole in self._clearing.holes)
        leaks = tuple(
            (Hole(row, gap), round(leak, 4))
            for row in self._build.rows
            for gap, leak in enumerate(self._leaks(row).tolist(), start=1)
            if leak
        )
        samples = (*self._kept, *self._samples)
        return Calibration(self._build, self.exposure, empties, samples, leaks, self._weakened())

    def _weakened(self) -> tuple[tuple[Hole, tuple[float, ...]], ...]:
        if not self._former or self._former.build.view != self._build.view:
            return ()
        holes = self._clearing.holes
        slots = [hole.slot for hole in holes]
        return peg_checks.weakened(holes, self._empties[slots], self._former.sound_empties[slots])

    def offer(self, sight: Sight, insisted: bool) -> Objection | None:
        """The step's holes are settled. Without an objection, either it is done or `exposure` has changed."""
        colour, holes = self.step.colour, self.step.holes + self.step.empty
        slots = [hole.slot for hole in holes]
        peaks, steady = sight.counts[slots].max(axis=1), sight.steady[slots]
        # At the start one forgotten peg must not decide the exposure.
        foreseen = (_PEAK_OVER_EMPTY[self._build.view] - 1) * median(steady.max(axis=1)) + median(peaks)
        brightest = peaks.max() if self.done else foreseen
        if self.exposure and brightest >= sight.saturation:
            self.exposure -= 1
            if self.done == 0:
                return None
            self._begin()
            return Objection("That was too bright. The sensors are turned down, so begin again.", ())
        objection = _objection(
            "Too much light in HOLES. Shade the board, or dim the lamps.",
            tuple(compress(holes, peaks >= sight.saturation)),
        ) or _objection(
            "Too little light in HOLES. Check the lamps; if they shine, a sensor has frozen.",
            tuple(compress(holes, steady.min(axis=1) < (1 if colour else _FEWEST_COUNTS))),
        )
        if objection:
            return objection
        if colour is None:
            objection = self._take_empties(steady, insisted)
        elif self.step.thins_out:
            objection = self._take_leaks(sight.steady)
        elif self.step.empty:
            objection = self._check_cables(steady)
        else:
            objection = self._take_pegs(colour, sight.steady, insisted)
        if not objection:
            self.done += 1
            self._ask_again_for_strays()
        return objection

    def _take_empties(self, steady: Floats, insisted: bool) -> Objection | None:
        holes = self._clearing.holes
        slots = [hole.slot for hole in holes]
        odd = (
            peg_checks.changed(holes, steady, self._empties[slots])
            if self.done
            else peg_checks.unlike_the_rest(holes, steady)
        )
        if odd and not insisted:
            return _objection("There seems to be a peg in HOLES. If not, hold ok.", odd)
        if self.done == 0:
            self._empties[slots] = steady
            self._ask_about_cables(steady)
            return None
        # These are said to be empty now, so they held a peg at the start.
        for hole in odd:
            self._empties[hole.slot] = steady[holes.index(hole)]
        return None

    def _ask_about_cables(self, steady: Floats) -> None:
        """A row of one colour would hide a swap within it. The map may have been mended, so a peg decides."""
        if self._former:
            holes, colour = self._clearing.holes, self._plan[0].colour
            pairs = peg_checks.seem_swapped(
                holes, steady, self._former.empty_counts[[hole.slot for hole in holes]]
            )
            self.steps[1:1] = [CalibrationStep(colour, (one,), (other,)) for one, other in pairs]

    def _check_cables(self, steady: Floats) -> Objection | None:
        holes = self.step.holes + self.step.empty
        with_peg, without = gaps_of(np.log(steady / self._empties[[hole.slot for hole in holes]])[:, :3])
        return (
            _objection(f"The peg is seen in the other of HOLES. {_SWAPPED}", holes)
            if without > with_peg
            else None
        )

    def _levels(self, steady: Floats) -> Floats:
        """Of the step's whole row."""
        row = slots_of(self.step.holes[0].row, self._board)
        levels: Floats = steady[row, :3] / self._empties[row, :3]
        return levels

    def _take_leaks(self, steady: Floats) -> Objection | None:
        row, levels = self.step.holes[0].row, self._levels(steady)
        if wrong := peg_checks.not_thinned_out(self.step, levels, self._full_row):
            return _objection(f"The pegs are not as asked in HOLES. {_SWAPPED}", wrong)
        others = [hole.slot for hole in self._clearing.holes if hole.row != row]
        light = peg_checks.light_since(steady[others], self._empties[others])
        self._thinned_rows[row] = steady[slots_of(row, self._board), :3] / light
        return None

    def _leaks(self, row: int) -> Floats:
        if row not in self._thinned_rows:
            kept: Floats = self._kept_leaks[row - 1, : self._board.holes - 1]
            return kept
        return leaks_in(self._thinned_rows[row] / self._empties[slots_of(row, self._board), :3])

    @property
    def _samples(self) -> list[Sample]:
        """Worked out anew each time, as leaks are, since the last step may mend an empty reading."""
        return [self._sample(placement) for placement in self._placements]

    def _sample(self, placement: _Placement) -> Sample:
        hole, colour, counts, row_is_full = placement
        levels = counts / self._empties[slots_of(hole.row, self._board), :3]
        if not row_is_full:  # in a full row, each peg gets from its neighbours what it gives them
            levels = unmixed(levels, np.minimum(self._leaks(hole.row), MOST_LEAK)[None])
        return Sample(hole, colour, tuple(np.maximum(levels[hole.place - 1], 1e-3).tolist()))

    def _take_pegs(self, colour: str, steady: Floats, insisted: bool) -> Objection | None:
        holes, self._full_row = self.step.holes, self._levels(steady)
        counts = steady[slots_of(holes[0].row, self._board), :3].copy()
        placed = [_Placement(hole, colour, counts, len(holes) == self._board.holes) for hole in holes]
        new = [self._sample(placement) for placement in placed]
        if not insisted:
            earlier = self._kept + self._samples
            if absent := peg_checks.missing(new):
                return _objection("No peg is seen in HOLES. If there is one, hold ok.", absent)
            # A peg that is asked for again is not held to the earlier ones, which may be the wrong ones.
            if not self._asked_again and (odd := peg_checks.unlike_their_colour(new, earlier)):
                return _objection(f"Loose, or not {colour}: HOLES. If all is right, hold ok.", odd)
            if other := peg_checks.looks_like(new, earlier):
                return Objection(f"These look {other}. If they are {colour}, hold ok.", holes)
        self._placements += placed
        return None

    def _ask_again_for_strays(self) -> None:
        """Only once: if a peg reads oddly twice, the cause is its hole, and the reading is kept."""
        if self._asked_again or self.done != len(self.steps) - 1:
            return
        self._asked_again = True
        strays = set(peg_checks.strays(self._kept + self._samples)).intersection(self._samples)
        self._placements = [placed for placed in self._placements if self._sample(placed) not in strays]
        wanted = {(sample.colour, sample.hole) for sample in strays}
        again = (
            CalibrationStep(name, tuple(h for h in holes if (name, h) in wanted))
            for name, holes, *_ in self._plan
        )
        self.steps[-1:-1] = dict.fromkeys(step for step in again if step.holes)

    @property
    def asking_again(self) -> bool:
        return self._asked_again and self.step.colour is not None
