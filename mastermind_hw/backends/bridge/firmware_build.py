"""The firmware files that ship with this program, and the hash that identifies them."""

import hashlib
from functools import cache
from pathlib import Path

import firmware_bridge

FIRMWARE = Path(firmware_bridge.__file__).parent


def firmware_files() -> dict[str, bytes]:
    """Each file's content, by name. The bridge reports `build.txt` in its beacon."""
    return _sources(FIRMWARE) | {"build.txt": build_of(FIRMWARE).encode()}


@cache
def build_of(folder: Path) -> str:
    return hashlib.sha256(b"".join(_sources(folder).values())).hexdigest()[:12]


def _sources(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.py"))}
