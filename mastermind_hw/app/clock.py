"""The clock that drives the main loop, and lets other threads run jobs on the loop's thread."""

import datetime
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from mastermind_hw.errors import ConsoleError

TICK = 0.05
T = TypeVar("T")


class Clock(ABC):
    """Real or simulated time, a tick at a time."""

    def __init__(self) -> None:
        # A SimpleQueue, unlike an Event, may be used from a signal handler.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._stopping = False

    def wake(self) -> None:
        """Step now, not at the next tick."""
        self._jobs.put(None)

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def call(self, job: Callable[[], T]) -> Future[T]:
        """Run `job` on the loop's thread, just before a step. A ConsoleError goes to the caller."""
        outcome: Future[T] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except ConsoleError as error:
                    outcome.set_exception(error)

        self._jobs.put(run)
        return outcome

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def next_tick(self) -> float:
        """Lets one tick pass, and gives the time."""

    def run(self, step: Callable[[float], None]) -> None:
        """Calls `step(now)` every tick until `stop`."""
        while not self._stopping:
            step(self.next_tick())


class RealClock(Clock):
    """The clock of `time.monotonic`. It steps early when it is woken or called."""

    def now(self) -> float:
        return time.monotonic()

    def next_tick(self) -> float:
        time.sleep(TICK)
        return self.now()

    def run(self, step: Callable[[float], None]) -> None:
        due = time.monotonic()
        while not self._stopping:
            now = time.monotonic()
            if now >= due:
                due = max(due + TICK, now + TICK / 2)
            step(now)
            self._wait(due)

    def _wait(self, due: float) -> None:
        try:
            jobs = [self._jobs.get(timeout=max(0.0, due - time.monotonic()))]
        except Empty:
            return
        # Only those already queued, so that a flood of calls cannot keep the step waiting.
        jobs += [self._jobs.get_nowait() for _ in range(self._jobs.qsize())]
        for job in jobs:
            if job:
                job()


def local_time() -> datetime.time:
    return datetime.datetime.now().time()
