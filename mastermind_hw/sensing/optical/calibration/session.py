"""Runs a calibration: waits for each step's readings to settle, and gives the verdict at the end."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import PegTask, Unclear, Verdict
from mastermind_hw.message import Message
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.calibration.run import CalibrationRun, Objection, objection
from mastermind_hw.sensing.optical.calibration.separation import verdict_on
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.sensing.optical.tracker import Tracked
from mastermind_hw.sensing.source import Attention
from mastermind_hw.settings.schema import Settings

_LONGEST_WAIT_S = 3.0  # for a step's readings to settle


class _Measuring(NamedTuple):
    since: float  # only readings begun from then on count
    until: float
    insisted: bool


class OpticalCalibration:
    """The colour sensors' `CalibrationSession`. Raises BadInput if `hole` or `colour` cannot be redone."""

    def __init__(
        self,
        settings: Settings,
        store: CalibrationStore,
        on_end: Callable[[Calibration | None], None],
        concealed: Collection[Hole],
        hole: Hole | None,
        colour: str | None,
    ) -> None:
        self._store, self._on_end = store, on_end
        self._run = CalibrationRun(settings, store.in_use or store.load(), hole, colour, concealed)
        self._measuring: _Measuring | None = None
        self._objection: Objection | None = None
        self._accepted: Calibration | None = None
        self.verdict: Verdict | None = None
        store.refused = None

    @property
    def objects(self) -> bool:
        return self._objection is not None

    @property
    def exposure(self) -> int:
        return self._run.exposure

    @property
    def attention(self) -> Attention:
        step = self._run.step
        return Attention(step.holes[0].row if step.colour else None, judging=self._measuring is not None)

    @property
    def task(self) -> PegTask:
        run, step = self._run, self._run.step
        remarks = [Message("calibration.take-code-out")] if run.concealed and not run.done else []
        if self._objection:
            remarks += self._objection.messages
        elif step.reason:
            remarks.append(step.reason)
        return PegTask(
            (*remarks, step.message),
            min(run.done + 1, len(run.steps)),
            len(run.steps),
            dict.fromkeys(step.holes, step.colour) if step.colour else {},
            waiting=self._measuring is None,
            faulty=self._objection.holes if self._objection else (),
            keeps_pegs=step.thins_out,
        )

    def measure(self, now: float, since: float, insisted: bool) -> None:
        self._measuring = _Measuring(since, now + _LONGEST_WAIT_S, insisted)

    def end(self) -> None:
        self._on_end(self._accepted)

    def step(self, now: float, tracked: Tracked) -> None:
        measuring, run = self._measuring, self._run
        if not measuring:
            return
        holes, exposure = run.step.holes + run.step.empty, run.exposure
        dead = [hole for hole in holes if tracked.seen[hole.slot] is Unclear.DEAD]
        unsettled = {
            hole
            for hole in holes
            if tracked.seen[hole.slot] is Unclear.MOVING or tracked.read_at(hole) < measuring.since
        }
        if unsettled and not dead and now < measuring.until:
            return
        if not unsettled.isdisjoint(run.concealed):
            unsettled.update(run.concealed)
        found = (
            objection("calibration.no-answer", dead)
            or objection("calibration.not-steady", sorted(unsettled))
            or run.offer(tracked, measuring.insisted)
        )
        if not found and run.exposure != exposure:
            self.measure(now, now, measuring.insisted)
            return
        self._measuring, self._objection = None, found
        if run.done == len(run.steps):
            self.verdict = self._judge(run.measured)

    def _judge(self, measured: Calibration | None) -> Verdict:
        verdict = verdict_on(measured) if measured else Verdict((Message("calibration.code-in-the-way"),))
        if measured and verdict.accepted:
            # Save first, so that a power cut cannot lose a calibration that was announced as good.
            self._accepted = measured
            return verdict._replace(saved=self._store.save(measured))
        if measured:
            self._store.refused = measured
            self._store.show_refused(measured)
        return verdict
