"""Choosing a guess by looking one row ahead."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mastermind_hw.solver.codes import CodeSpace, Numbers
from mastermind_hw.solver.partitions import Splitter
from mastermind_hw.solver.played_rows import Guess
from mastermind_hw.solver.strategies import JUDGES, Judge, Ranks
from mastermind_hw.solver.symmetry import distinct_guesses

# Up to here the codes fit one machine word, and the number of parts alone rules out most guesses.
_FEW = 64


def live_guess(space: CodeSpace, played: Sequence[Guess], codes: Numbers, strategy: str) -> Guess:
    """The guess of lowest rank. Ties go to one that may be the code, then to the lowest."""
    if len(codes) <= 2:
        return space.code(codes[0])
    splitter = Splitter(space, codes)
    if len(codes) > _FEW:
        judge = JUDGES[strategy](len(codes))
        batches = splitter.batches(distinct_guesses(space, played, codes))
        return space.code(min(_best_of(splitter, judge, batch) for batch in batches)[1])

    judge, floors = _judge_and_floors(strategy, len(codes), len(space.all_keys))
    rank, best = _best_of(splitter, judge, codes)
    if rank > floors[-1]:
        for batch in splitter.batches(distinct_guesses(space, played, codes)):
            least_parts = 1 + int((floors >= rank).sum())
            rank, best = min((rank, best), _best_of(splitter, judge, batch, least_parts))
            if rank <= floors[-1]:
                break
    return space.code(best)


def _best_of(splitter: Splitter, judge: Judge, guesses: Numbers, least_parts: int = 0) -> tuple[float, int]:
    """The lowest rank among the guesses, and the first guess that has it."""
    guesses, sizes = splitter.split(guesses, least_parts)
    if not len(guesses):
        return math.inf, 0
    ranks = judge(sizes)
    leader = ranks.argmin()
    return int(ranks[leader]), int(guesses[leader])


@lru_cache(maxsize=256)
def _judge_and_floors(strategy: str, codes: int, answers: int) -> tuple[Judge, Ranks]:
    """floors[n - 1] is the lowest rank open to a guess that cannot be the code and makes n parts."""
    even = np.zeros((answers, min(codes, answers - 1)), np.uint8)
    for parts in range(1, even.shape[1] + 1):
        even[:parts, parts - 1] = (codes + np.arange(parts)) // parts
    judge = JUDGES[strategy](codes)
    return judge, judge(even)
