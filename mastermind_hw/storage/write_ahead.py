"""SQLite's write-ahead log and its index, as sqlite.org/walformat.html lays them out.

SQLite takes a garbled or shortened log for one with nothing more in it, and writes over it in silence.
It offers no call that would tell, so the two headers are read here.
"""

import struct
from pathlib import Path

from mastermind_hw.storage.journal.records import Damaged

HEADER = 32  # bytes; it is written and synced before the first frame, so a power cut can leave it alone
_FRAME_HEADER = 24
_MAGIC = b"\x37\x7f\x06"
_VERSION = 3007000
_INDEX = struct.Struct("=I10xHI28x48xI")  # version, page size, frames; a copy; frames already in the journal


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def index_of(path: Path) -> Path:
    return path.with_name(path.name + "-shm")


def files_of(path: Path) -> tuple[Path, Path, Path]:
    return index_of(path), log_of(path), path


def has_frames(path: Path) -> bool:
    """Raises Damaged for a log that is not one."""
    if any(file.is_dir() for file in files_of(path)):
        raise Damaged("a folder stands in the place of one of its files")
    start = _start_of(log_of(path), HEADER + 1)
    if len(start) <= HEADER:
        return False
    first = second = 0
    for one, other in struct.iter_unpack(">II" if start[3] & 1 else "<II", start[:24]):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    if not start.startswith(_MAGIC) or struct.pack(">II", first, second) != start[24:HEADER]:
        raise Damaged("its write-ahead log is garbled")
    return True


def require_whole_log(path: Path) -> None:
    """The index counts only frames that were synced. Closing it drops this process's locks: call it first."""
    index = _start_of(index_of(path), _INDEX.size)
    if len(index) < _INDEX.size or index[:48] != index[48:96]:
        return
    version, page, frames, copied = _INDEX.unpack(index)
    size = log_of(path).stat().st_size if log_of(path).exists() else 0
    # Of a log that is all copied none is needed, but a part of it would undo the later moves.
    matters = frames > copied or size > HEADER
    is_short = version == _VERSION and matters and size < HEADER + frames * (_FRAME_HEADER + page)
    if is_short and index_of(path).exists():  # a console that has just stopped took both away
        raise Damaged("the end of its write-ahead log is missing")


def _start_of(file: Path, size: int) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(size)
    except (FileNotFoundError, IsADirectoryError):
        return b""
