"""Which recordings may leave the console: those of revealed games, without the holes that were concealed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from pathlib import Path

from mastermind_hw.board.holes import ALL_HOLES, packed_holes
from mastermind_hw.rules import events as ev
from mastermind_hw.storage.game_recordings import GameRecording, Moment, decoded
from mastermind_hw.storage.recordings_folder import lines_of, recordings_in


def revealed_games(state_dir: Path) -> Iterator[list[GameRecording]]:
    """Newest first, each with its recordings in the order played."""
    paths_of = defaultdict(list)
    for path in recordings_in(state_dir):
        if opening := _read(path, most_lines=1):
            # The seed tells a game from its replay, and from one of a journal that was begun afresh.
            paths_of[opening.beginning.match, opening.beginning.game].append(path)
    for paths in reversed(paths_of.values()):
        recordings = [recording for path in paths if (recording := _read(path))]
        if recordings and any(isinstance(event, ev.GameEnded) for event in recordings[-1].events):
            revealed = _codes_in(recordings[-1])[-1:]
            if of_that_code := [recording for recording in recordings if _codes_in(recording) == revealed]:
                yield [_without_concealed(_drop_dark_readings_before_lock(each)) for each in of_that_code]


def _read(path: Path, most_lines: int | None = None) -> GameRecording | None:
    try:
        return decoded(islice(lines_of(path), most_lines))
    except ValueError:
        return None


def _codes_in(recording: GameRecording) -> list[ev.CodeLocked]:
    return [event for event in recording.events if isinstance(event, ev.CodeLocked)]


def _drop_dark_readings_before_lock(recording: GameRecording) -> GameRecording:
    """A lamp-off reading is tinted by the peg of its time, so the lock's own takes the place of an older one."""
    beginning, moments = recording
    is_locked = any(isinstance(event, ev.CodeLocked) for event in beginning.events)
    if is_locked or not (moments and (memory := moments[0].memory) and beginning.settings.lamps.switched):
        return recording
    waiting, dark = (
        {hole.slot for hole in beginning.settings.as_settings().layout.code_holes},
        list(memory.dark),
    )
    for moment in moments[1:]:
        read = {slot for slot in waiting for _, holes in moment.off if int(holes, 16) >> slot & 1}
        waiting -= read
        for slot, red, green, blue, clear in moment.counts:
            if slot in read:
                dark[slot] = (red, green, blue, clear)
    first = moments[0].model_copy(update={"memory": memory._replace(dark=dark)})
    return GameRecording(beginning, [first, *moments[1:]])


def _without_concealed(recording: GameRecording) -> GameRecording:
    """As if each hole that was ever concealed had a dead sensor, but for the lock, whose code is revealed."""
    beginning, moments = recording
    hidden = _concealed_in(recording)
    locks = (
        at for at, moment in enumerate(moments, 1) if any(isinstance(e, ev.CodeLocked) for e in moment.events)
    )
    kept = moments[: next(locks, 0)]
    dead = next((moment.dead for moment in reversed(kept) if moment.dead), "0")
    rest = [
        _moment_without(hidden, moment, moment.dead or (None if at else dead))
        for at, moment in enumerate(moments[len(kept) :])
    ]
    doubts = tuple(doubt for doubt in beginning.doubts.doubts if not hidden >> doubt.hole.slot & 1)
    update = {"doubts": beginning.doubts.model_copy(update={"doubts": doubts})}
    return GameRecording(beginning.model_copy(update=update), kept + rest) if hidden else recording


def _concealed_in(recording: GameRecording) -> int:
    """A bit for each slot."""
    beginning, moments = recording
    hidden = reduce(or_, (int(moment.concealed or moment.crossed or "0", 16) for moment in moments), 0)
    layout = beginning.settings.as_settings().layout
    # Format 1 did not note them. It left out a row that held an old code, but not after a restart.
    has_rows = any(isinstance(event, ev.RowPlayed | ev.CodeMoved) for event in beginning.events)
    may_hold_a_code = not layout.code_in_row or (beginning.began == "at power-on" and not has_rows)
    if beginning.version == 1 and may_hold_a_code:
        hidden |= int(packed_holes(hole.slot for hole in layout.code_holes), 16)
    return hidden


def _moment_without(hidden: int, moment: Moment, dead: str | None) -> Moment:
    def of_the_others(groups: list[tuple[int, str]]) -> list[tuple[int, str]]:
        return [(age, f"{left:x}") for age, holes in groups if (left := int(holes, 16) & ~hidden)]

    holes = [hole for hole in ALL_HOLES if hidden >> hole.slot & 1]
    return moment.model_copy(
        update={
            "lit": of_the_others(moment.lit),
            "off": of_the_others(moment.off),
            "counts": [counts for counts in moment.counts if not hidden >> counts[0] & 1],
            "dead": dead and f"{int(dead, 16) | hidden:x}",
            "memory": moment.memory and moment.memory.without(holes),
            "pegs": {name: peg for name, peg in moment.pegs.items() if name not in map(str, holes)},
        }
    )
