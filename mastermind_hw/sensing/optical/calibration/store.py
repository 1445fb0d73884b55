from mastermind_hw.board.pegs import Doubt
from mastermind_hw.sensing.optical.calibration.result import Calibration


class CalibrationStore:
    """Holds a calibration. This one does so only as long as the program runs; see `CalibrationFile`."""

    # The source of pegs sets these two, for the page's charts.
    in_use: Calibration | None = None
    refused: Calibration | None = None  # the last one that was measured, if it was refused

    def __init__(self, calibration: Calibration | None = None) -> None:
        self._calibration = calibration
        self._doubts: tuple[Doubt, ...] = ()

    def load(self) -> Calibration | None:
        return self._calibration

    def save(self, calibration: Calibration) -> bool:
        """False if it could not be kept; the former one then stays. A new one ends every doubt."""
        self._calibration, self._doubts = calibration, ()
        return True

    def show_refused(self, measured: Calibration) -> bool:
        """Leave a picture of why a calibration was refused; False if there is none."""
        return False

    def forget(self) -> None:
        self._calibration = None

    def load_doubts(self) -> tuple[Doubt, ...]:
        """They outlast a power cut, because a peg that went in meanwhile may hide what was wrong."""
        return self._doubts

    def save_doubts(self, doubts: tuple[Doubt, ...]) -> None:
        self._doubts = doubts
