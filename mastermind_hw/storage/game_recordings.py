"""The format of a game's recording: a line of JSON for its beginning, and one for each moment that was kept.

A game has one recording for each unbroken stretch of it. Counts give away the code, so each is private.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, Self, cast

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, model_validator

from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Button, Flags
from mastermind_hw.rules.events import Event, GameStarted, MatchStarted
from mastermind_hw.rules.match import apply, replay
from mastermind_hw.rules.referee import allows, awaits_a_move
from mastermind_hw.sensing.optical.count_changes import CountChanges
from mastermind_hw.sensing.optical.memory import TrackerMemory
from mastermind_hw.settings.board import BoardSettings
from mastermind_hw.settings.colours import ColourName
from mastermind_hw.settings.peripherals import ShieldSettings
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.sensors import LampSettings, SensorSettings
from mastermind_hw.settings.unattended import HallwaySettings
from mastermind_hw.storage.calibration_file import StoredCalibration, StoredDoubts
from mastermind_hw.storage.journal.records import event_from, fields_of

VERSION = 2

Line = dict[str, Any]
_Steps = Annotated[int, Field(gt=-(10**15), lt=10**15)]
_Count = Annotated[float, Field(gt=-1e9, lt=1e9)]
_Slot = Annotated[int, Field(ge=0, lt=HOLE_COUNT)]
_Holes = Annotated[str, Field(pattern="^[0-9a-f]{1,17}$")]  # a bit for each slot
_HoleName = Annotated[str, Field(pattern=r"^(code|[1-9]|1[0-2])\.[1-5]$")]
_SeenText = Annotated[str, Field(pattern=r"^([^?].{0,99}|\?(moving|unsure|dead))$")]
_Symbol = Annotated[str, Field(pattern=r"^[^?].{0,99}$")]
_Event = Annotated[Event, BeforeValidator(event_from), PlainSerializer(fields_of)]


class _Strict(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class PlaySettings(_Strict):
    """The settings that can change how a game comes out. None of them names a person."""

    colours: Annotated[tuple[ColourName, ...], Field(min_length=4, max_length=8)]
    public: bool
    board: BoardSettings
    sensors: SensorSettings
    lamps: LampSettings
    shield: ShieldSettings
    hallway: HallwaySettings

    def as_settings(self) -> Settings:
        """Not checked for its wiring, since the backend that it was for may not be installed here."""
        usual, size = Settings(), self.board.size
        sized = {"sensors": self.sensors.on_board(size), "leds": usual.leds.on_board(size)}
        return usual.model_copy(update=dict(self) | sized)


class Beginning(_Strict):
    """All that was in force when a recording began."""

    version: Literal[1, 2]
    match: int  # its number in the history
    began: Literal[
        "with the game",
        "at the lock",
        "at power-on",
        "after a calibration",
        "when it was taken up again",
        "when the code's row was clear",
    ]
    date: str
    at: _Steps
    backend: str
    settings: PlaySettings
    calibration: StoredCalibration | None = None  # None from a source of pegs that has no counts
    doubts: StoredDoubts = StoredDoubts(doubts=())
    events: list[_Event]  # the match's terms, and this game so far
    requests: list[str]  # from the page or a program, since the last recording

    @model_validator(mode="after")
    def _check_game_and_console(self) -> Self:
        started, game, *_ = self.events
        if not (isinstance(started, MatchStarted) and isinstance(game, GameStarted)):
            raise ValueError("no game has started")
        settings = self.settings.as_settings()
        fits = not self.calibration or self.calibration.as_calibration().fits(settings)
        if started.terms.board != settings.board.size or not fits:
            raise ValueError("the match or the calibration is for another console")
        return self

    @property
    def game(self) -> GameStarted:
        return cast("GameStarted", self.events[1])


class Moment(_Strict):
    """One tick. A flag that is None is as it was; a reading without counts repeats the last of its kind."""

    after: Annotated[_Steps, Field(ge=0)]  # the time since the moment before
    lit: list[tuple[_Steps, _Holes]] = []  # how long ago these holes' readings began
    off: list[tuple[_Steps, _Holes]] = []  # with the lamp off, or at another exposure if it cannot be
    counts: list[tuple[_Slot, _Count, _Count, _Count, _Count]] = []
    changes: tuple[_Holes, list[_Count]] | None = None  # in the state folder, in place of `counts`
    pegs: dict[_HoleName, _SeenText] = {}  # those that changed, from a source that has no counts
    edges: list[tuple[Button, bool, _Steps]] = []
    dead: _Holes | None = None
    saturation: _Count | None = None
    linked: bool | None = None
    shield_lifted: bool | None = None
    down: list[Button] | None = None
    memory: TrackerMemory | None = None  # in place of all readings before it
    requests: list[str] = []
    # The console's results.
    events: list[_Event] = []
    notice: str | None = None
    between: dict[_HoleName, tuple[_Symbol, _Symbol]] | None = None  # as in `PublicBoard`
    concealed: _Holes | None = None  # a report has no reading of these
    crossed: _Holes | None = None  # format 1's word for guess holes that were found on the code's cables


class GameRecording(NamedTuple):
    """One unbroken stretch of one game."""

    beginning: Beginning
    moments: list[Moment]

    @property
    def events(self) -> list[Event]:
        """From the game's start."""
        return [*self.beginning.events, *(event for moment in self.moments for event in moment.events)]

    def could_be_played(self) -> bool:
        """Whether the rules allow its events. A report comes from elsewhere, and may have been edited."""
        started, game, *events = self.events
        match = replay([started, game])
        if not (match and match.game.maker in (1, 2) and all(map(str.isprintable, match.terms.colours))):
            return False
        for event in events:
            if not allows(match, event):
                return False
            match = apply(match, event)
        begins_with = replay(self.beginning.events)
        return bool(begins_with and awaits_a_move(begins_with))

    def timed(self) -> Iterator[tuple[int, Moment]]:
        at = self.beginning.at
        for moment in self.moments:
            at += moment.after
            yield at, moment

    def encoded(self) -> bytes:
        lines = (moment.model_dump_json(exclude_defaults=True) for moment in self.moments)
        return "\n".join((self.beginning.model_dump_json(exclude_none=True), *lines, "")).encode()


def decoded(lines: Iterable[bytes]) -> GameRecording:
    """Raises ValueError, whose text may hold a code."""
    rest = iter(lines)
    beginning = Beginning.model_validate_json(next(rest, b""))
    moments, changes = [Moment.model_validate_json(line) for line in rest], CountChanges()
    for moment in moments:
        if moment.memory:
            changes = CountChanges()
        if moment.changes:
            moment.counts, moment.changes = cast("Any", changes.decode(moment.changes)), None
    return GameRecording(beginning, moments)


def encoded_line(line: Line) -> bytes:
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


def unpacked_holes(packed: str) -> Flags:
    bits = np.unpackbits(np.frombuffer(int(packed, 16).to_bytes(9, "little"), np.uint8), bitorder="little")
    return bits[:HOLE_COUNT].astype(np.bool_)
