"""What a simulated console keeps through a power cut: in memory, or in a state folder."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from copy import deepcopy
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, PlainSerializer, PlainValidator

from mastermind_hw.app.state_folder import BOARD, claim
from mastermind_hw.board.holes import ALL_HOLES, Hole
from mastermind_hw.board.inputs import BRIGHTEST_ROOM, Button
from mastermind_hw.errors import ConsoleError
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.optics import BACKDROP, GREY_BACKDROP, Surface
from mastermind_hw.simulator.physics.part_faults import PartFaults
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.storage.calibration_file import CalibrationFile
from mastermind_hw.storage.documents import Document, set_aside
from mastermind_hw.storage.journal import Journal
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.preferences_file import PreferencesFile, PreferenceStore

log = logging.getLogger(__name__)

_Share = Annotated[float, Field(ge=0, le=1)]
_Light = Annotated[float, Field(ge=0, lt=1e9)]
_HOLE_NAMES = [str(hole) for hole in ALL_HOLES]
# A hole is stored by its name. For any other value `index` raises ValueError: the file is damaged.
_Hole = Annotated[
    Hole, PlainValidator(lambda hole: ALL_HOLES[_HOLE_NAMES.index(str(hole))]), PlainSerializer(str)
]


class _Board(BaseModel):
    version: Literal[1] = 1
    seed: Annotated[int, Field(ge=0)]  # fixes the modelled sensors, which the calibration was made for
    recorded_pegs: str | None = None  # the digest of the `--pegs` file that the calibration was made with
    backdrop: tuple[_Share, _Share, _Share] = GREY_BACKDROP  # as that of every board without this field
    surfaces: dict[_Hole, tuple[_Light, _Light, _Light, _Light]] = {}  # how each peg happens to sit
    pegs: dict[_Hole, tuple[str, _Share]] = {}
    strangers: dict[_Hole, tuple[str, _Share]] = {}
    dead: set[_Hole] = set()
    shield: _Share = 0.0
    calibration_forgotten: bool = False
    room_light: Annotated[float, Field(ge=0, le=BRIGHTEST_ROOM)] = 1.0
    # The rest are the fields of `PartFaults`.
    frozen: set[_Hole] = set()
    clock_held: set[_Hole] = set()
    lamps: dict[_Hole, _Share] = {}
    dust: dict[_Hole, _Share] = {}
    swapped: list[tuple[_Hole, _Hole]] = []
    stuck: set[Button] = set()
    leak: _Share = 0.0

    def bare_world(self, settings: Settings, pegs: RecordedPegs | None = None) -> World:
        """A world with this board's sensors and faults, but no pegs in it."""
        world = World(settings, self.seed, pegs, self.backdrop)
        faults = {field.name for field in fields(PartFaults)}
        world.holes.faults = PartFaults(**{name: value for name, value in self if name in faults})
        world.holes.dead.update(self.dead)
        world.down.update(self.stuck)
        world.holes.advance(-1.0)  # so that the room light has settled by time 0
        world.holes.set_room_light(self.room_light)
        world.holes.advance(0.0)
        return world


_BOARD = Document(BOARD, _Board, "The simulated board starts empty.")
_UNKNOWN_PEGS = "unknown"  # equals no digest


class _CalibrationForPegs(CalibrationFile):
    """Hides a calibration that was made with other pegs, and keeps it until a new one is saved."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.made_with: str | None = None  # the digest of a `--pegs` file, or None for the model's own pegs
        self.pegs_in_use: str | None = None

    def load(self) -> Calibration | None:
        return super().load() if self.made_with == self.pegs_in_use else None

    def save(self, calibration: Calibration) -> bool:
        former = self.made_with
        if former == self.pegs_in_use:
            return super().save(calibration)
        # Two files change. A kill between them must not leave a calibration labelled with the wrong pegs.
        saved = self._label(_UNKNOWN_PEGS) and super().save(calibration)
        self._label(self.pegs_in_use if saved else former)
        return saved

    def _label(self, digest: str | None) -> bool:
        path = self.path.with_name(BOARD)
        with suppress(OSError):
            if board := _BOARD.load(path):
                _BOARD.write(path, board.model_dump(mode="json") | {"recorded_pegs": digest})
                self.made_with = digest
        return self.made_with == digest


class SimulatorStore:
    """Keeps a simulated console's journal and calibration for as long as the program runs."""

    folder: Path | None = None

    def __init__(self, backdrop: Surface = BACKDROP) -> None:
        self._backdrop = backdrop
        self.calibrations = CalibrationStore()
        self.preferences = PreferenceStore()
        self._journal = Journal()
        self._forgotten = False  # the calibration was taken away on purpose

    def open_world(self, settings: Settings, seed: int, pegs: RecordedPegs | None = None) -> World:
        return World(settings, seed, pegs, self._backdrop)

    def keep_world(self, world: World) -> None:
        """Stores the pegs and faults. Called after each simulated action, and on closing."""

    def ensure_calibration(self, settings: Settings, make: Callable[[], Calibration]) -> None:
        """A simulated console starts calibrated, unless its calibration was forgotten on purpose."""
        stored = self.calibrations.load()
        if stored:
            self._forgotten = False
        if not self._forgotten and not (stored and stored.fits(settings)):
            made = make()
            if not self.calibrations.save(made):
                self.calibrations = CalibrationStore(made)

    def forget_calibration(self) -> None:
        self._forgotten = True
        self.calibrations.forget()

    def open_journal(self) -> Journal:
        """Called each time the program starts. After a power cut, the former one was not closed."""
        return self._journal

    def close(self) -> None:
        self._journal.close()


class SimulatorStoreOnDisk(SimulatorStore):
    """Keeps them, and the board's pegs, in a state folder whose lock it holds until `close`."""

    folder: Path

    def __init__(self, folder: Path, command: str = "simulate") -> None:
        super().__init__()
        self.folder = folder.absolute()
        self.calibrations = self._file = _CalibrationForPegs(self.folder)
        self.preferences = PreferencesFile(self.folder)
        self._path = self.folder / BOARD
        self._kept: object = None
        self._closing = ExitStack()
        self._closing.enter_context(claim(self.folder, command, simulated=True))

    def open_world(self, settings: Settings, seed: int, pegs: RecordedPegs | None = None) -> World:
        History(self.folder).refuse_newer()
        existed, stored = os.path.lexists(self._path), _BOARD.load(self._path)
        if existed and not stored:
            set_aside(self._file.path)  # the calibration fits only the sensors of the damaged board
        board = stored or _Board(seed=seed, backdrop=BACKDROP)
        world = board.bare_world(settings, pegs)
        self._file.pegs_in_use = pegs.digest if pegs else None
        self._file.made_with = board.recorded_pegs if self._file.path.exists() else self._file.pegs_in_use
        if self._file.made_with != self._file.pegs_in_use:
            log.warning(
                "The calibration in %s was made with other pegs than %s. "
                "It is kept, and is not checked or used, until a new one replaces it.",
                self.folder,
                f"those of {pegs.path}" if pegs else "the model's own",
            )
        same_pegs = board.recorded_pegs == self._file.pegs_in_use
        surfaces = {hole: np.array(surface) for hole, surface in board.surfaces.items() if same_pegs}
        world.holes.advance(-1.0)  # so that the pegs have settled by time 0
        for hole, (colour, seating) in board.pegs.items():
            if colour in settings.colours:
                world.holes.put(hole, colour, seating, surfaces.get(hole))
        for hole, (name, seating) in board.strangers.items():
            if name in (*world.holes.strangers, *settings.colours):
                world.holes.put(hole, name, seating, surfaces.get(hole))
        world.holes.advance(0.0)
        world.shield.opening, self._forgotten = board.shield, board.calibration_forgotten
        if stored and board.recorded_pegs == self._file.made_with:
            self._kept = deepcopy(self._state_of(world))
        self.keep_world(world)
        return world

    def keep_world(self, world: World) -> None:
        """Cheap when nothing has changed, so it may be called at every tick."""
        if (state := self._state_of(world)) == self._kept:
            return
        self._kept = deepcopy(state)
        lying, strangers = world.holes.pegs.items(), world.holes.strangers
        board = _Board(
            seed=world.seed,
            backdrop=world.holes.optics.backdrop,
            surfaces={hole: peg.tolist() for hole, peg in world.holes.surfaces.items()},
            recorded_pegs=self._file.made_with,
            pegs={hole: peg for hole, peg in lying if peg.colour not in strangers},
            strangers={hole: peg for hole, peg in lying if peg.colour in strangers},
            dead=world.holes.dead,
            shield=world.shield.opening,
            calibration_forgotten=self._forgotten,
            room_light=world.holes.room_light,
            **vars(world.holes.faults),
        )
        with suppress(OSError):  # the journal is on the same disk, and reports its failure
            _BOARD.write(self._path, board.model_dump(mode="json"))

    def open_journal(self) -> DiskJournal:
        if isinstance(self._journal, DiskJournal):
            self._journal.abandon()
        self._journal = DiskJournal(self.folder)
        return self._journal

    def close(self) -> None:
        super().close()
        self._closing.close()

    def _state_of(self, world: World) -> object:
        holes = world.holes
        surfaces = [surface.tobytes() for surface in holes.surfaces.values()]
        return (
            holes.pegs,
            surfaces,
            holes.dead,
            holes.faults,
            holes.room_light,
            world.shield.state,
            self._forgotten,
        )


def bare_world(folder: Path | None, settings: Settings, seed: int) -> World:
    """An empty board with the optics and the faults of the one in `folder`, if there is one."""
    with suppress(ConsoleError):  # whoever opens the folder reports what is wrong with it
        if folder and (board := _BOARD.read(folder / BOARD)):
            return board.bare_world(settings)
    return World(settings, seed)
