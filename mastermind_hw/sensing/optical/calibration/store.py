from mastermind_hw.board.pegs import Doubt
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.memory import HoleMemory


class CalibrationStore:
    """Keeps a calibration in memory. `CalibrationFile` keeps it on disk."""

    # The source of pegs sets these two, for the page's charts.
    in_use: Calibration | None = None
    refused: Calibration | None = None  # the last one that was measured, if it was refused

    def __init__(self, calibration: Calibration | None = None) -> None:
        self._calibration = calibration
        self._doubts: tuple[Doubt, ...] = ()
        self._holes: HoleMemory | None = None

    def load(self) -> Calibration | None:
        return self._calibration

    def save(self, calibration: Calibration) -> bool:
        """Replaces the calibration and clears all doubts. False if that failed, and the old one stays."""
        self._calibration, self._doubts, self._holes = calibration, (), None
        return True

    def show_refused(self, measured: Calibration) -> bool:
        """Saves a chart of why a calibration was refused. False if no chart was saved."""
        return False

    def forget(self) -> None:
        self._calibration = None

    def load_doubts(self) -> tuple[Doubt, ...]:
        """Doubts are kept across a power cut, because a peg inserted meanwhile could hide the fault."""
        return self._doubts

    def save_doubts(self, doubts: tuple[Doubt, ...]) -> None:
        self._doubts = doubts

    def load_holes(self) -> HoleMemory | None:
        return self._holes

    def save_holes(self, holes: HoleMemory) -> None:
        self._holes = holes
