"""What `mastermind record` runs: labelled readings of one hole."""

import os
import select
from collections.abc import Callable, Sequence

import numpy as np

from mastermind_hw.app.ticker import Activity, Tick
from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import Hole
from mastermind_hw.board.inputs import Button
from mastermind_hw.board.pegs import PegTask, Unclear
from mastermind_hw.errors import CheckFailed
from mastermind_hw.language.wording import written
from mastermind_hw.message import Message
from mastermind_hw.readings.files import RecordingFile
from mastermind_hw.sensing.optical.tracker import Tracked, Tracker
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.schema import Settings

_LONGEST_START_S = 10.0
_LONGEST_WAIT_S = 3.0
_FEWEST_COUNTS = 5


class RecordingActivity(Activity):
    """Reads the first of `holes` that answers, at each press of ok or each Enter on `keyboard`."""

    def __init__(
        self,
        settings: Settings,
        file: RecordingFile,
        labels: Sequence[str],
        holes: Sequence[Hole],
        exposure: int,
        say: Callable[[str], None],
        keyboard: int | None = None,
    ) -> None:
        self._file, self._labels, self._say, self._keyboard = file, labels, say, keyboard
        self._input_ended = False
        self._candidates = holes
        self._exposure, self._switched = exposure, settings.lamps.switched
        self._tracker = Tracker(settings, None)
        self._began: float | None = None
        self._asked: float | None = None
        self.hole: Hole | None = None

    @property
    def finished(self) -> bool:
        return self._input_ended or self._file.rows == len(self._labels)

    @property
    def task(self) -> PegTask | None:
        if not self.hole or self._asked is not None or self.finished:
            return None
        done, hole = self._file.rows, self.hole
        label = self._labels[done]
        message = Message("record.leave-empty" if label == "empty" else "record.put", label=label, hole=hole)
        return PegTask((message,), done + 1, len(self._labels), {} if label == "empty" else {hole: label})

    def respond(self, tick: Tick) -> Frame:
        now = tick.now
        sight = self._tracker.see(now, tick.inputs.readings)
        if self.task and (
            any(gesture.buttons == {Button.OK} for gesture in tick.gestures) or self._entered()
        ):
            self._asked = now
        if not self.hole:
            self._choose_hole(now, sight)
        elif self._asked is not None:
            self._take(now, sight, self.hole, self._asked)
        attention = Attention(self.hole and self.hole.row, self._asked is not None)
        return Frame(scan=self._tracker.plan(now, attention, self._exposure))

    def _entered(self) -> bool:
        if self._keyboard is None or not select.select([self._keyboard], [], [], 0)[0]:
            return False
        key = os.read(self._keyboard, 1)
        self._input_ended = not key
        return key == b"\n"

    def _choose_hole(self, now: float, sight: Tracked) -> None:
        self._began = began = now if self._began is None else self._began
        self.hole = next((hole for hole in self._candidates if sight.seen[hole.slot] is Unclear.UNSURE), None)
        if self.hole:
            self._prompt()
        elif now - began > _LONGEST_START_S:
            where = f" in hole {self._candidates[0]}" if len(self._candidates) == 1 else ""
            raise CheckFailed(f"No sensor gives a steady reading{where}", "`mastermind doctor` says why.")

    def _take(self, now: float, sight: Tracked, hole: Hole, asked: float) -> None:
        seen, counts = sight.seen[hole.slot], sight.steady[hole.slot]
        settled = seen is Unclear.UNSURE and sight.confirmed[hole.slot] >= asked
        if not settled and now - asked < _LONGEST_WAIT_S:
            return
        self._asked = None
        if seen is Unclear.DEAD:
            raise CheckFailed(
                f"The sensor of hole {hole} no longer answers", "Check its wires, and use --append."
            )
        if sight.counts[hole.slot].max() >= sight.saturation:
            cure = f"Begin again with --exposure {self._exposure - 1}" if self._exposure else "Dim its lamp"
            raise CheckFailed(f"The sensor of hole {hole} is saturated", f"{cure}.")
        if not settled:
            self._say("The light is not steady, so that one is not taken.")
        elif counts.max() < _FEWEST_COUNTS:
            cure = " If it is always on, set [lamps] switched = false." if self._switched else ""
            raise CheckFailed(f"The lamp of hole {hole} adds no light", f"Check its wires.{cure}")
        else:
            self._file.add(self._labels[self._file.rows], np.maximum(counts, 0))
        self._prompt()

    def _prompt(self) -> None:
        if task := self.task:
            self._say(f"{task.step}/{task.steps}  {written()(*task.messages)}")
