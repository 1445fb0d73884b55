"""Where the calibration is stored, with the doubts: the holes whose readings are not trusted."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from mastermind_hw.board.frame import EXPOSURES
from mastermind_hw.board.holes import ALL_HOLES, PLACES, Hole
from mastermind_hw.board.pegs import Doubt, Symptom
from mastermind_hw.errors import BadInput, CheckFailed, ConsoleError
from mastermind_hw.sensing.optical.calibration.result import FORMAT, Build, Calibration, Sample
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.sensing.optical.leak import MOST_LEAK
from mastermind_hw.sensing.optical.memory import HoleMemory
from mastermind_hw.storage.atomic_files import make_folder, replace_file
from mastermind_hw.storage.calibration_picture import picture_of
from mastermind_hw.storage.documents import Document

log = logging.getLogger(__name__)

_Amount = Annotated[float, Field(gt=1e-6, lt=1e9)]


class StoredCalibration(BaseModel):
    """The contents of calibration.json."""

    model_config = ConfigDict(allow_inf_nan=False)

    version: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    colours: Annotated[tuple[str, ...], Field(min_length=2)]
    rows: tuple[int, ...]
    sensor: str
    switched_lamps: bool
    holes: Annotated[int, Field(ge=2, le=PLACES)] = PLACES
    view: Literal["side", "below"] = "side"
    exposure: Annotated[int, Field(ge=0, lt=EXPOSURES)]
    empties: dict[str, tuple[_Amount, _Amount, _Amount, _Amount]]
    samples: list[tuple[str, str, tuple[_Amount, _Amount, _Amount]]]
    leaks: dict[str, Annotated[float, Field(ge=0, le=MOST_LEAK)]] = {}

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        holes = {str(hole) for hole in ALL_HOLES if hole.row in self.rows and hole.place <= self.holes}
        if not holes == set(self.empties) == {hole for hole, _, _ in self.samples}:
            raise ValueError("the holes are not those of the rows")
        if sorted({colour for _, colour, _ in self.samples}) != sorted(self.colours):
            raise ValueError("the pegs are not of the colours")
        if len(self.samples) < 2 * len(self.colours):
            raise ValueError("there are too few pegs")
        if any(hole not in holes or hole.endswith(f".{self.holes}") for hole in self.leaks):
            raise ValueError("a leak is not between two holes")
        return self

    def as_calibration(self) -> Calibration:
        return Calibration(
            Build(self.colours, self.rows, self.sensor, self.switched_lamps, self.holes, self.view),
            self.exposure,
            tuple((Hole.parse(hole), counts) for hole, counts in self.empties.items()),
            tuple(Sample(Hole.parse(hole), colour, level) for hole, colour, level in self.samples),
            tuple((Hole.parse(hole), share) for hole, share in self.leaks.items()),
        )


class StoredDoubts(BaseModel):
    """The contents of calibration.doubts.json."""

    version: Literal[1] = 1
    doubts: tuple[Doubt, ...]

    @model_validator(mode="after")
    def _check_holes(self) -> Self:
        for doubt in self.doubts:
            partnered = doubt.partner in ALL_HOLES or doubt.symptom is not Symptom.SWAPPED
            if not (doubt.hole in ALL_HOLES and partnered and doubt.share > 0):
                raise ValueError("a doubt makes no sense")
        return self


class StoredHoles(BaseModel):
    """The contents of calibration.holes.json."""

    version: Literal[1] = 1
    holes: HoleMemory


CALIBRATION = Document("calibration.json", StoredCalibration, "Calibrate again.", 0o666, FORMAT)
DOUBTS = Document("calibration.doubts.json", StoredDoubts, "Every hole is judged afresh.")
HOLES = Document("calibration.holes.json", StoredHoles, "The sensors are taken to be where they were.")


def read_calibration(path: Path) -> Calibration:
    """Reads a file that the user has named. It is never set aside."""
    advice = "Name the calibration.json of a state folder."
    try:
        stored = CALIBRATION.read(path)
    except CheckFailed:
        raise BadInput(f"{path} is no calibration", advice) from None
    if not stored:
        raise BadInput(f"{path}: cannot be read: there is no such file", advice)
    return stored.as_calibration()


class CalibrationFile(CalibrationStore):
    """The calibration in a state folder, and its pictures."""

    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / CALIBRATION.name
        self.doubts_path = state_dir / DOUBTS.name
        self._holes_path = state_dir / HOLES.name
        self.picture = state_dir / "calibration.svg"
        self.refused_picture = state_dir / "calibration-refused.svg"

    def load(self) -> Calibration | None:
        return stored.as_calibration() if (stored := CALIBRATION.load(self.path)) else None

    def save(self, calibration: Calibration) -> bool:
        try:
            StoredCalibration.model_validate(calibration.stored_form())
        except ValidationError:
            log.warning("%s: the calibration is not saved, since it makes no sense.", self.path)
            return False
        try:
            self._holes_path.unlink(missing_ok=True)  # its drift is from the former calibration
            CALIBRATION.write(self.path, calibration.stored_form())
        except OSError as error:
            log.warning("%s: the calibration cannot be saved: %s.", self.path, error.strerror)
            return False
        self.save_doubts(())
        self._draw(self.picture, calibration)
        return True

    def show_refused(self, measured: Calibration) -> bool:
        return self._draw(self.refused_picture, measured)

    def forget(self) -> None:
        self.path.unlink(missing_ok=True)

    def load_doubts(self) -> tuple[Doubt, ...]:
        return stored.doubts if (stored := DOUBTS.load(self.doubts_path)) else ()

    def save_doubts(self, doubts: tuple[Doubt, ...]) -> None:
        with suppress(OSError):  # the journal is on the same disk, and reports its failure
            if doubts:
                DOUBTS.write(self.doubts_path, StoredDoubts(doubts=doubts).model_dump(mode="json"))
            else:
                self.doubts_path.unlink(missing_ok=True)

    def load_holes(self) -> HoleMemory | None:
        return stored.holes if (stored := HOLES.load(self._holes_path)) else None

    def save_holes(self, holes: HoleMemory) -> None:
        with suppress(OSError):
            HOLES.write(self._holes_path, {"version": HOLES.version, "holes": holes})

    def _draw(self, path: Path, calibration: Calibration) -> bool:
        try:
            make_folder(path.parent)
            replace_file(path, picture_of(calibration).encode())
        except OSError as error:
            log.warning("%s: the picture cannot be saved: %s.", path, error.strerror)
            return False
        return True


class UntouchedCalibrationFile(CalibrationFile):
    """For read-only commands: a damaged file stays where it is."""

    def load(self) -> Calibration | None:
        try:
            return stored.as_calibration() if (stored := CALIBRATION.read(self.path)) else None
        except CheckFailed as error:
            raise BadInput(error.fault, error.advice) from None

    def load_doubts(self) -> tuple[Doubt, ...]:
        try:
            return stored.doubts if (stored := DOUBTS.read(self.doubts_path)) else ()
        except ConsoleError as error:
            log.warning("%s", error)
            return ()

    def load_holes(self) -> HoleMemory | None:
        with suppress(ConsoleError):
            return stored.holes if (stored := HOLES.read(self._holes_path)) else None
        return None
