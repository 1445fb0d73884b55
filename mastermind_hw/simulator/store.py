"""What a simulated console keeps through a power cut, and perhaps for its next run."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mastermind_hw.app.state_folder import BOARD, claim
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import BRIGHTEST_ROOM, Button
from mastermind_hw.errors import BadInput
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.physics.part_faults import PartFaults
from mastermind_hw.simulator.physics.recorded_pegs import RecordedPegs
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.storage.atomic_files import replace_file, unused_name
from mastermind_hw.storage.calibration_file import CalibrationFile, CalibrationStore
from mastermind_hw.storage.journal.__init__ import Journal
from mastermind_hw.storage.journal.disk_journal import DiskJournal
from mastermind_hw.storage.journal.history import History
from mastermind_hw.storage.preferences_file import PreferencesFile, PreferenceStore
from mastermind_hw.text import MEGABYTE

log = logging.getLogger(__name__)

_Share = Annotated[float, Field(ge=0, le=1)]
_HoleName = Annotated[str, Field(pattern=r"^(code|[1-9]|1[0-2])\.[1-5]$")]


class _Board(BaseModel):
    version: Literal[1] = 1
    seed: Annotated[int, Field(ge=0)]  # of its optics, which its calibration fits
    recorded_pegs: str | None = None  # the digest of the `--pegs` file that its calibration fits
    pegs: dict[_HoleName, tuple[str, _Share]] = {}
    strangers: dict[_HoleName, tuple[str, _Share]] = {}
    dead: list[_HoleName] = []
    shield: _Share = 0.0
    calibration_forgotten: bool = False
    room_light: Annotated[float, Field(ge=0, le=BRIGHTEST_ROOM)] = 1.0
    frozen: list[_HoleName] = []
    clock_held: list[_HoleName] = []
    lamps: dict[_HoleName, _Share] = {}
    dust: dict[_HoleName, _Share] = {}
    swapped: list[tuple[_HoleName, _HoleName]] = []
    stuck: list[Button] = []
    leak: _Share = 0.0

    def bare_world(self, settings: Settings, pegs: RecordedPegs | None = None) -> World:
        """Its optics and faults, without its pegs."""
        world, hole = World(settings, self.seed, pegs), Hole.parse
        world.holes.faults = PartFaults(
            set(map(hole, self.frozen)),
            {hole(name): share for name, share in self.lamps.items()},
            {hole(name): share for name, share in self.dust.items()},
            [(hole(one), hole(other)) for one, other in self.swapped],
            set(self.stuck),
            self.leak,
            clock_held=set(map(hole, self.clock_held)),
        )
        world.holes.dead.update(map(hole, self.dead))
        world.down.update(self.stuck)
        world.holes.advance(-1.0)  # it has been so for long
        world.holes.set_room_light(self.room_light)
        world.holes.advance(0.0)
        return world


class SimulatorStore:
    """Keeps a simulated console's journal and calibration for as long as the program runs."""

    folder: Path | None = None

    def __init__(self) -> None:
        self.calibrations = CalibrationStore()
        self.preferences = PreferenceStore()
        self._journal = Journal()
        self._forgotten = False  # the calibration was taken away on purpose

    def open_world(self, settings: Settings, seed: int, pegs: RecordedPegs | None = None) -> World:
        return World(settings, seed, pegs)

    def open_to_look(self, settings: Settings, seed: int) -> None:
        """As `open_world` with the model's own pegs, but a calibration for other pegs is not dropped."""

    def keep_world(self, world: World) -> None:
        """Called after each thing that hands do, and at the end."""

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
        self.calibrations = CalibrationFile(self.folder)
        self.preferences = PreferencesFile(self.folder)
        self._path = self.folder / BOARD
        self._kept: object = None
        self._closing = ExitStack()
        self._closing.enter_context(claim(self.folder, command, simulated=True))

    def open_world(self, settings: Settings, seed: int, pegs: RecordedPegs | None = None) -> World:
        History(self.folder).refuse_newer()
        board = self._load() or _Board(seed=seed)
        world = board.bare_world(settings, pegs)
        same_pegs = board.recorded_pegs == _digest_of_pegs(world)
        if not same_pegs:
            self._drop_calibration_for_other_pegs(pegs)
        world.holes.advance(-1.0)  # the pegs were put in long ago
        for hole, (colour, seating) in board.pegs.items():
            if colour in settings.colours:
                world.holes.put(Hole.parse(hole), colour, seating)
        for hole, (name, seating) in board.strangers.items():
            if name in (*world.holes.strangers, *settings.colours):
                world.holes.put(Hole.parse(hole), name, seating)
        world.holes.advance(0.0)
        world.shield.opening, self._forgotten = board.shield, board.calibration_forgotten
        if self._path.exists() and same_pegs:
            self._kept = deepcopy(self._state_of(world))
        self.keep_world(world)
        return world

    def open_to_look(self, settings: Settings, seed: int) -> None:
        History(self.folder).refuse_newer()
        board = self._load()
        if not (board and board.recorded_pegs):
            self.open_world(settings, seed)
        elif self.calibrations.load():
            self.calibrations = CalibrationStore()  # it does not fit the model's own pegs and empty holes
            log.warning(
                "The calibration in %s was made with --pegs. It is kept, and is not checked.", self.folder
            )

    def keep_world(self, world: World) -> None:
        """Cheap when nothing has changed, so it may be called at every tick."""
        if (state := self._state_of(world)) == self._kept:
            return
        self._kept, faults = deepcopy(state), world.holes.faults
        lying, strangers = world.holes.pegs.items(), world.holes.strangers
        board = _Board(
            seed=world.seed,
            recorded_pegs=_digest_of_pegs(world),
            pegs={str(hole): peg for hole, peg in lying if peg.colour not in strangers},
            strangers={str(hole): peg for hole, peg in lying if peg.colour in strangers},
            dead=[str(hole) for hole in sorted(world.holes.dead)],
            shield=world.shield.opening,
            calibration_forgotten=self._forgotten,
            room_light=world.holes.room_light,
            frozen=[str(hole) for hole in sorted(faults.frozen)],
            clock_held=[str(hole) for hole in sorted(faults.clock_held)],
            lamps={str(hole): share for hole, share in faults.lamps.items()},
            dust={str(hole): share for hole, share in faults.dust.items()},
            swapped=[(str(one), str(other)) for one, other in faults.swapped],
            stuck=sorted(faults.stuck),
            leak=faults.leak,
        )
        with suppress(OSError):  # the journal, on the same disk, says so
            replace_file(self._path, board.model_dump_json().encode() + b"\n", 0o600)

    def open_journal(self) -> DiskJournal:
        if isinstance(self._journal, DiskJournal):
            self._journal.abandon()
        self._journal = DiskJournal(self.folder)
        return self._journal

    def close(self) -> None:
        super().close()
        self._closing.close()

    def _drop_calibration_for_other_pegs(self, pegs: RecordedPegs | None) -> None:
        """Before the board's file names the new pegs, so that a kill between the two does no harm."""
        if not self.calibrations.load():
            return
        fault = f"The calibration in {self.folder} was made with other pegs than "
        fault += f"those of {pegs.path}" if pegs else "the model's own"
        try:
            self.calibrations.forget()
        except OSError as error:
            raise BadInput(
                f"{fault}, and cannot be removed: {error.strerror}", "Name another --state-dir."
            ) from None
        log.warning("%s. It is dropped, and a new one is made for the next game.", fault)

    def _load(self) -> _Board | None:
        try:
            with self._path.open("rb") as file:
                return _Board.model_validate_json(file.read(MEGABYTE))
        except FileNotFoundError:
            return None
        except PermissionError as error:
            raise BadInput(f"{self._path}: cannot be read: {error.strerror}", "Check its rights.") from None
        except (OSError, ValueError):
            # The calibration goes with it: it fits that board's optics alone.
            for path in (self._path, CalibrationFile(self.folder).path):
                with suppress(OSError):
                    path.rename(unused_name(path, "damaged"))
            log.warning("%s is damaged, and is set aside. The simulated board starts empty.", self._path)
            return None

    def _state_of(self, world: World) -> object:
        holes = world.holes
        return holes.pegs, holes.dead, holes.faults, holes.room_light, world.shield.state, self._forgotten


def _digest_of_pegs(world: World) -> str | None:
    recorded = world.holes.optics.recorded
    return recorded.digest if recorded else None


def bare_world(folder: Path | None, settings: Settings, seed: int) -> World:
    """An empty board with the optics and the faults of the one in `folder`, if there is one."""
    with suppress(OSError, ValueError):  # whoever opens the folder says what is wrong with it
        if folder:
            return _Board.model_validate_json((folder / BOARD).read_bytes()).bare_world(settings)
    return World(settings, seed)
