"""What a backup holds, and how each part of it is checked."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from mastermind_hw.app.state_folder import BOARD, SIMULATED, TOKEN_FILE
from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.storage.archives import ArchiveKind, open_archive, packed
from mastermind_hw.storage.calibration_file import CALIBRATION, DOUBTS
from mastermind_hw.storage.documents import Document
from mastermind_hw.storage.journal.database import JOURNAL
from mastermind_hw.storage.journal.records import Damaged
from mastermind_hw.storage.journal.soundness import check_copy
from mastermind_hw.storage.preferences_file import PREFERENCES
from mastermind_hw.text import MEGABYTE

BACKUP = ArchiveKind("backup", version=1, packed_mb=64, unpacked_mb=128)
CONFIG = "console.toml"


class _Board(BaseModel):
    """The part of the simulated board's file that can be checked without importing the simulator."""

    version: Literal[1] = 1
    seed: Annotated[int, Field(ge=0)]


_BOARD = Document(BOARD, _Board, "The simulated board starts empty.")
_DOCUMENTS: dict[str, Document[Any]] = {
    each.name: each for each in (CALIBRATION, DOUBTS, PREFERENCES, _BOARD)
}
# The files of a state folder that a backup may hold, with the mode that each is restored with.
STATE_FILES = {
    JOURNAL: 0o600,
    **{name: document.mode for name, document in _DOCUMENTS.items()},
    "calibration.svg": 0o666,
    "calibration-refused.svg": 0o666,
    TOKEN_FILE: 0o600,
    SIMULATED: 0o666,
}
_CONTENTS = f"{BACKUP.name}.json"


class BackupContents(BaseModel):
    """A backup's table of contents."""

    version: Annotated[int, Field(ge=1)] = BACKUP.version
    made: datetime
    release: str
    of_service: bool  # made from the service's folder
    files: list[str]


class Backup(NamedTuple):
    """A console's state and configuration, checked and in memory."""

    contents: BackupContents
    state: dict[str, bytes]
    config: bytes
    matches: int

    @property
    def simulated(self) -> bool:
        return SIMULATED in self.state or BOARD in self.state

    def summary(self) -> str:
        named = {
            CALIBRATION.name: "the calibration",
            PREFERENCES.name: "the preferences",
            BOARD: "the simulated board",
            TOKEN_FILE: "the page's token",
        }
        matches = "1 match" if self.matches == 1 else f"{self.matches:,} matches"
        return ", ".join([matches, *(words for name, words in named.items() if name in self.state)])

    def zipped(self) -> bytes:
        contents = self.contents.model_dump_json(indent=1).encode()
        return packed({_CONTENTS: contents, **self.state, CONFIG: self.config})


def when(contents: BackupContents) -> str:
    return f"{contents.made:%Y-%m-%d %H:%M}"


def is_usable(name: str, data: bytes, source: Path) -> bool:
    """Checks any file but the journal. Raises BadInput for a file of a newer release."""
    try:
        if name in _DOCUMENTS:
            _DOCUMENTS[name].parse(data, source)
    except ValueError:
        return False
    return len(data) <= MEGABYTE


def read_backup(path: Path) -> Backup:
    """Checks the whole backup, and writes nothing."""
    with open_archive(path, BACKUP) as archive:
        contents = archive.contents(BackupContents)
        for name in (*archive.names, *contents.files):
            if name not in (*STATE_FILES, CONFIG, _CONTENTS):
                raise archive.damaged(f"it holds {quoted(name)}, which no backup does")
        state = {name: archive.read(name) for name in STATE_FILES if name in archive.names + contents.files}
        config = archive.read(CONFIG)
    if not state.keys() - {SIMULATED}:
        raise archive.damaged("it holds no state")
    try:
        for name, data in (*state.items(), (CONFIG, config)):
            if name != JOURNAL and not is_usable(name, data, Path(name)):
                raise Damaged(f"{name} makes no sense")
        matches = check_copy(state[JOURNAL], Path(JOURNAL)) if JOURNAL in state else 0
    except Damaged as damage:
        raise archive.damaged(str(damage)) from None
    except BadInput as newer:
        raise BadInput(f"{path}: {newer.fault}", "Upgrade, and try again.") from None
    return Backup(contents, state, config, matches)
