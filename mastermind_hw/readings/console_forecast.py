"""What would stop a console that has a training file's rows as its pegs, by the console's own calibration."""

from collections.abc import Mapping

import numpy as np

from mastermind_hw.board.holes import PLACES, Hole
from mastermind_hw.board.inputs import Floats
from mastermind_hw.language.wording import written
from mastermind_hw.sensing.optical.calibration.result import Build, Calibration, Sample
from mastermind_hw.sensing.optical.calibration.separation import verdict_on
from mastermind_hw.sensing.optical.drift import EMPTY_WITHIN, gaps_of
from mastermind_hw.sensing.optical.hole_reader import BALANCE_WITHIN
from mastermind_hw.sensing.optical.palette import CODE_LEAD, REFUSED

PRINTED_BACKDROP = (0.36, 0.38, 0.49, 0.41)  # red, green, blue and clear, as shares of white
_STRAY_LIGHT = 0.015  # of white, in every reading of a hole
_EMPTY_COUNTS = (1000.0, 1000.0, 1000.0, 3000.0)  # any will do, since levels are shares of them
_MOST_ROWS = 300  # of each label, to bound the work
_SAMPLES = 30  # of each colour
# A real calibration rests on other placements than these, so the pegs must pass with room to spare.
_SPARE = 1.25
_LEAST_READ = 2 / 3


def _spread_over(rows: Floats, count: int) -> Floats:
    return rows[np.arange(count) * len(rows) // count]


def _widest_gap(logs: Floats) -> float:
    """Between any two rows, since any one may be the hole's calibration. The worst hundredth is left out."""
    return float(np.quantile(gaps_of((logs[:, None] - logs).reshape(-1, 3)), 0.99))


def console_faults(pegs: Mapping[str, Floats], empty: Floats | None) -> list[str]:
    """Each with its remedy. `pegs` has the counts of each colour, and `empty` those of the empty hole."""
    medians = [np.median(rows, axis=0) for rows in (*pegs.values(), *([] if empty is None else [empty]))]
    white = max(medians, key=lambda median: median[:3].sum())
    if not white.all():
        return ["The brightest label reads 0 in one channel. Add a white peg."]
    backdrop = np.array(PRINTED_BACKDROP[: len(white)]) if empty is None else medians[-1] / white

    def levels(rows: Floats) -> Floats:
        shares: Floats = _spread_over(rows, min(len(rows), _MOST_ROWS)) / white
        of_empty: Floats = (shares + _STRAY_LIGHT) / (backdrop + _STRAY_LIGHT)
        return of_empty

    if empty is not None and (off := _widest_gap(np.log(levels(empty)[:, :3]))) > EMPTY_WITHIN:
        return [
            f"The empty hole's rows differ by {off:.1%}, and a console needs them within {EMPTY_WITHIN:.1%}. "
            "Shroud the sensor, fix the backdrop in place, and record all rows on one day."
        ]
    faults = _misreadings({colour: levels(rows) for colour, rows in pegs.items()}, backdrop[:3])
    if faults and empty is None:
        faults.append("That is before the printed backdrop. If yours differs, record it as `empty`.")
    return faults


def _misreadings(levels: Mapping[str, Floats], backdrop: Floats) -> list[str]:
    holes = [Hole(1, place) for place in range(1, PLACES + 1)]
    samples = tuple(
        Sample(holes[at % PLACES], colour, tuple(level[:3]))
        for colour, rows in levels.items()
        for at, level in enumerate(_spread_over(rows, _SAMPLES))
    )
    empties = tuple((hole, _EMPTY_COUNTS) for hole in holes)
    calibration = Calibration(Build(tuple(levels), (1,), "", switched_lamps=True), 0, empties, samples)
    if not (verdict := verdict_on(calibration)).accepted:
        return [f"A console would refuse these pegs. {written()(*verdict.messages)}"]
    palette, faults = calibration.palette, []
    for label, (colour, rows) in enumerate(levels.items()):
        logs = np.log(rows[:, :3])
        strict, lenient = palette.judge(logs, CODE_LEAD * _SPARE), palette.judge(logs, CODE_LEAD / 2)
        mistaken = (lenient.labels != label) & (lenient.labels != REFUSED)
        as_empty = gaps_of(logs) < 2 * EMPTY_WITHIN
        balances = np.average(rows[:, :3], axis=1, weights=backdrop + _STRAY_LIGHT)[:, None] / rows[:, 3:]
        balanced = np.abs(balances - 1) < BALANCE_WITHIN / _SPARE
        if balanced.all(axis=1).mean() < _LEAST_READ:
            faults.append(
                f"The clear count of {colour} does not fit. Add a white peg, or leave that column out."
            )
        elif as_empty.any() or mistaken.any() or np.mean(strict.labels == label) < _LEAST_READ:
            others = np.where(strict.nearest == label, strict.rivals, strict.nearest)
            other = np.bincount(others[mistaken if mistaken.any() else slice(None)]).argmax()
            bare = as_empty.any() or other == palette.empty
            like = "the empty hole" if bare else f"{palette.labels[other]}, seated or loose"
            faults.append(f"On a console, {colour} would read like {like}. Change that peg or the backdrop.")
    return faults
