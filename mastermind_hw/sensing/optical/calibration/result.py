"""What a calibration measured, and what follows from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mastermind_hw.board.holes import CODE_ROW, HOLE_COUNT, PLACES, Hole
from mastermind_hw.board.inputs import Floats
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.fitting import Fit, fit
from mastermind_hw.sensing.optical.palette import Indices, Palette, measured_scatter, scatter
from mastermind_hw.settings.schema import Settings

FORMAT = 1  # of `Calibration.stored_form`
# Less than `classify` allows in brightness, since a console follows the day's light.
_LEAST_SCATTER = scatter(0.04, 0.016)


class Build(NamedTuple):
    """The settings that a calibration depends on. If any changes, a new calibration is needed."""

    colours: tuple[str, ...]
    rows: tuple[int, ...]
    sensor: str
    switched_lamps: bool
    holes: int = PLACES  # in a row
    view: str = "side"

    @staticmethod
    def of(settings: Settings) -> "Build":
        sensors = settings.sensors
        colours, switched = tuple(sorted(settings.colours)), settings.lamps.switched
        return Build(colours, sensors.fitted_rows, sensors.chip, switched, settings.board.holes, sensors.view)


class Sample(NamedTuple):
    """One peg that a calibration measured."""

    hole: Hole
    colour: str
    level: tuple[float, ...]  # red, green and blue, divided by the empty reading, which cancels drift


@dataclass(frozen=True)
class Calibration:
    """A calibration's measurements. Only these are stored, so a later version can fit them better."""

    build: Build
    exposure: int
    empties: tuple[tuple[Hole, tuple[float, ...]], ...]  # red, green, blue and clear, less the room's light
    samples: tuple[Sample, ...]
    leaks: tuple[tuple[Hole, float], ...] = ()  # between a hole and the next in its row, where there is any

    def fits(self, settings: Settings) -> bool:
        return self.build == Build.of(settings)

    def stored_form(self) -> dict[str, object]:
        """The data that is written to the calibration file and to recordings."""
        return {
            "version": FORMAT,
            **self.build._asdict(),
            "exposure": self.exposure,
            "empties": {str(hole): counts for hole, counts in self.empties},
            "samples": [(str(hole), colour, level) for hole, colour, level in self.samples],
            "leaks": {str(hole): share for hole, share in self.leaks},
        }

    @cached_property
    def empty_counts(self) -> Floats:
        """Each slot's empty reading; 1 where there is no sensor."""
        counts = np.ones((HOLE_COUNT, 4))
        for hole, empty in self.empties:
            counts[hole.slot] = empty
        return counts

    @cached_property
    def leak_table(self) -> Floats:
        """The leak across each gap of each row, in the form that `sensing.optical.leak` uses."""
        table = np.zeros((CODE_ROW, PLACES - 1))
        for hole, share in self.leaks:
            table[hole.row - 1, hole.place - 1] = share
        return table

    @cached_property
    def fit(self) -> Fit:
        colours = self.build.colours
        return fit(
            np.array([sample.hole.slot for sample in self.samples]),
            np.array([colours.index(sample.colour) for sample in self.samples]),
            np.log([sample.level for sample in self.samples]),
            len(colours),
        )

    @cached_property
    def palette(self) -> Palette:
        """The colours, and last the empty hole."""
        colours, fit = self.build.colours, self.fit
        taught = np.array([*(colours.index(sample.colour) for sample in self.samples), len(colours)])
        logs = np.vstack([fit.means[taught[:-1]] + fit.misses, np.zeros(3)])
        means, spreads = measured_scatter(taught, logs, len(colours))
        # What is unknown of a hole counts twice: it was fitted to these very pegs, and it blurs a new one.
        return Palette(
            (*colours, EMPTY),
            means,
            spreads + 2 * fit.unknown + _LEAST_SCATTER,
            len(colours),
            least=_LEAST_SCATTER,
        )

    def levelled(self, slots: Indices, logs: Floats) -> Floats:
        """Log levels with each hole's own gain and offset taken out."""
        offsets = self.fit.offsets[slots, None]
        return np.log(np.maximum((np.exp(logs - self.fit.gains[slots]) - offsets) / (1 - offsets), 1e-3))
