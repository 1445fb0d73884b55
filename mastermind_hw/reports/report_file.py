"""What a report's zip file holds, and reading its games back."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from mastermind_hw.storage.archives import ArchiveKind, open_archive
from mastermind_hw.storage.game_recordings import GameRecording, decoded

REPORT = ArchiveKind("report", version=2, packed_mb=20, unpacked_mb=80)
MOST_LINES = 500_000  # in all its recordings; each takes a tick to replay


class ListedGame(BaseModel):
    """One revealed game, and the members that hold its recordings."""

    match: int
    game: int
    recordings: list[str]


class ReportContents(BaseModel):
    """`report.json`."""

    version: int = REPORT.version
    made: str
    versions: dict[str, str]
    machine: dict[str, str]
    games: list[ListedGame]


class RecordedGame(NamedTuple):
    """One game of a report."""

    match: int
    game: int
    recordings: list[GameRecording]


def games_in(path: Path) -> Iterator[RecordedGame]:
    """Oldest first. A damaged file is refused before the first."""
    with open_archive(path, REPORT) as archive:
        listed = archive.contents(ReportContents).games
        names = [name for game in listed for name in game.recordings]
        if len(set(names)) < len(names) or not all(game.recordings for game in listed):
            raise archive.damaged("its list of games makes no sense")
        members = {name: archive.read(name) for name in names}
    if sum(member.count(b"\n") for member in members.values()) > MOST_LINES:
        raise archive.damaged(f"its recordings have over {MOST_LINES:,} lines, which no report's do")
    for name, member in members.items():
        if not _is_a_recording(member):
            raise archive.damaged(f"{name[:80]!r} is no recording")
    # Decoded again, since all at once would take too much memory.
    for game in listed:
        yield RecordedGame(game.match, game.game, [decoded(BytesIO(members[n])) for n in game.recordings])


def _is_a_recording(member: bytes) -> bool:
    try:
        return decoded(BytesIO(member)).could_be_played()
    except ValueError:
        return False
