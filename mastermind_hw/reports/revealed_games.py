"""Which recordings may leave the console: those that tell of no code but a revealed one."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from pathlib import Path
from typing import TypeVar

from mastermind_hw.board.holes import CODE_ROW, HOLE_COUNT, KEY_COUNT, holes_of
from mastermind_hw.rules import events as ev
from mastermind_hw.sensing.optical.memory import TrackerMemory
from mastermind_hw.storage.game_recordings import GameRecording, Moment, decoded, packed_holes
from mastermind_hw.storage.recordings_folder import lines_of, recordings_in

_UNDER_SHIELD = int(packed_holes(range(KEY_COUNT, HOLE_COUNT)), 16)
_NO_COUNTS = (0.0, 0.0, 0.0, 0.0)
_Each = TypeVar("_Each")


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
            if fit := [recording for recording in recordings if _codes_in(recording) == revealed]:
                fit = list(map(_without_older_shadows, fit))
                yield [_without_the_shield(each) if _hides_pegs(each) else each for each in fit]


def _read(path: Path, most_lines: int | None = None) -> GameRecording | None:
    try:
        return decoded(islice(lines_of(path), most_lines))
    except ValueError:
        return None


def _codes_in(recording: GameRecording) -> list[ev.CodeLocked]:
    return [event for event in recording.events if isinstance(event, ev.CodeLocked)]


def _without_older_shadows(recording: GameRecording) -> GameRecording:
    """A lamp-off reading from before the lock is tinted by the pegs of that time, so the next replaces it."""
    beginning, moments = recording
    if not (moments and moments[0].memory) or any(
        isinstance(event, ev.CodeLocked) for event in beginning.events
    ):
        return recording
    first, *later = moments
    assert first.memory is not None
    sensors = beginning.settings.as_settings().sensors
    waiting = {hole.slot for hole in holes_of(sensors.physical_row(CODE_ROW), sensors.board)}
    dark = list(first.memory.dark)
    for moment in later if beginning.settings.lamps.switched else ():
        read = {slot for slot in waiting for _, holes in moment.off if int(holes, 16) >> slot & 1}
        waiting -= read
        for slot, red, green, blue, clear in moment.counts:
            if slot in read:
                dark[slot] = (red, green, blue, clear)
    return GameRecording(
        beginning, [first.model_copy(update={"memory": first.memory._replace(dark=dark)}), *later]
    )


def _hides_pegs(recording: GameRecording) -> bool:
    """Pegs under the shield that are not this game's code are an abandoned one, or the next."""
    seen = [moment.under_shield for moment in recording.moments if moment.under_shield]
    return "pegs" in seen or seen[-1:] == ["movement"]


def _without_the_shield(recording: GameRecording) -> GameRecording:
    """As if those sensors had died after the lock, and so had any that are on their cables."""
    beginning, moments = recording
    hidden = reduce(or_, (int(moment.crossed or "0", 16) for moment in moments), _UNDER_SHIELD)
    doubts = tuple(doubt for doubt in beginning.doubts.doubts if not hidden >> doubt.hole.slot & 1)
    locked = [any(isinstance(event, ev.CodeLocked) for event in moment.events) for moment in moments]
    kept = moments[: locked.index(True) + 1] if any(locked) else []
    rest: list[Moment] = []
    dead = next((moment.dead for moment in reversed(kept) if moment.dead), "0")
    for moment in moments[len(kept) :]:
        rest.append(_moment_without(hidden, moment, moment.dead or (None if rest else dead)))
    if not kept:
        beginning = beginning.model_copy(
            update={"doubts": beginning.doubts.model_copy(update={"doubts": doubts})}
        )
    return GameRecording(beginning, kept + rest)


def _moment_without(hidden: int, moment: Moment, dead: str | None) -> Moment:
    def of_the_others(groups: list[tuple[int, str]]) -> list[tuple[int, str]]:
        return [(age, f"{left:x}") for age, holes in groups if (left := int(holes, 16) & ~hidden)]

    return moment.model_copy(
        update={
            "lit": of_the_others(moment.lit),
            "off": of_the_others(moment.off),
            "counts": [counts for counts in moment.counts if not hidden >> counts[0] & 1],
            "dead": dead and f"{int(dead, 16) | hidden:x}",
            "memory": moment.memory and _memory_without(hidden, moment.memory),
            "under_shield": None,
        }
    )


def _memory_without(hidden: int, memory: TrackerMemory) -> TrackerMemory:
    def blanked(holes: list[_Each], blank: _Each) -> list[_Each]:
        return [blank if hidden >> slot & 1 else each for slot, each in enumerate(holes)]

    drift, pair = memory.drift, memory.pair
    return TrackerMemory(
        blanked(memory.lit, _NO_COUNTS),
        blanked(memory.dark, _NO_COUNTS),
        blanked(memory.moving, False),
        drift and drift._replace(holes=blanked(drift.holes, [0.0] * 3)),
        pair and (blanked(pair[0], _NO_COUNTS), blanked(pair[1], _NO_COUNTS)),
    )
