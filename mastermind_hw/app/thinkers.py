from concurrent.futures import Future, ThreadPoolExecutor

from mastermind_hw.controller.thinking import SolverAnswer, SolverQuestion, think


class Thinker:
    """Runs the solver synchronously, so that it takes no simulated time."""

    def answer(self, question: SolverQuestion) -> SolverAnswer | None:
        """None while it is still thinking."""
        return think(question)


class BackgroundThinker(Thinker):
    """Runs the solver on its own thread, so that the main loop never waits for it."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="solver")
        self._asked: tuple[SolverQuestion, Future[SolverAnswer]] | None = None

    def answer(self, question: SolverQuestion) -> SolverAnswer | None:
        if not self._asked or self._asked[0] != question:
            self._asked = (question, self._worker.submit(think, question))
        future = self._asked[1]
        return future.result() if future.done() else None
