"""A branch and bound that leaves no guess out, so its totals are the lowest possible. For small boards."""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from mastermind_hw.solver.codes import Bytes, CodeSpace, Numbers
from mastermind_hw.solver.search.kernel import ANSWERS, TOO_DEEP, WIN, compiled
from mastermind_hw.solver.search.race import Plan, Race

# By position: the fewest guesses and the column to play, or else a lower bound and _NO_COLUMN.
Known = dict[int, tuple[int, int]]
_NO_COLUMN = -1


class _Tables(NamedTuple):
    """The kernel's table, and a random mark for each code. The sum of the marks hashes a set of codes."""

    answers: Bytes
    own_column: Numbers
    marks: NDArray[np.int64]


class ExhaustiveSearch(Race):
    """The search below one answer to the opening, with every guess tried in every position."""

    def __init__(self, space: CodeSpace, codes: Numbers) -> None:
        super().__init__(space, codes)
        marks = np.random.default_rng(0).integers(-(2**63), 2**63, len(codes))
        self._tables = _Tables(self._problem.table, self._problem.own_column, marks)
        self._known: Known = _nothing_known()

    def plan(self, codes: Numbers, rows: int, effort: int) -> Plan:
        """Searches exhaustively, with the race's total as the first upper bound."""
        limit = min(super().plan(codes, rows, effort).total + 1, TOO_DEEP)
        return Plan(*_fewest(self._tables, self._known, codes, rows, limit))


def _nothing_known() -> Known:
    untyped: Any = numba
    known: Known = untyped.typed.Dict.empty(untyped.int64, untyped.types.UniTuple(untyped.int64, 2))
    return known


@compiled
def _floors(most_codes: int, rows: int, parts: int) -> Numbers:
    """[n]: the guesses that n codes need at least, if no guess leaves more than `parts` parts."""
    floors = np.full(most_codes + 1, TOO_DEEP)
    floors[0], count = 0, 0
    for row in range(1, rows + 1):
        for _ in range(min(parts ** (row - 1), most_codes - count)):
            count += 1
            floors[count] = floors[count - 1] + row
    return floors


@compiled
def _floor_of_each_guess(tables: _Tables, codes: Numbers, rows: int) -> Numbers:
    sizes = np.zeros((tables.answers.shape[1], ANSWERS), np.uint16)
    for code in codes:
        for column, keys in enumerate(tables.answers[code]):
            sizes[column, keys] += 1
    # No guess splits some of the codes into more parts than it splits them all.
    most_parts = 0
    for column in range(len(sizes)):
        parts = 0
        for keys in range(WIN):
            parts += sizes[column, keys] > 0
        most_parts = max(most_parts, parts)
    floors, totals = _floors(len(codes), rows - 1, most_parts), np.full(len(sizes), len(codes))
    floors[-1] = TOO_DEEP  # a guess that tells nothing
    for column in range(len(sizes)):
        for keys in range(WIN):
            totals[column] += floors[sizes[column, keys]]
    return totals


@compiled
def _fewest(tables: _Tables, known: Known, codes: Numbers, rows: int, limit: int) -> tuple[int, int]:
    """The fewest guesses to break every code within `rows`, and the column to play first.

    If that is `limit` or more, it may give just a lower bound which is no less than `limit`.
    """
    if rows < min(len(codes), 2):
        return TOO_DEEP, _NO_COLUMN
    if len(codes) <= 2:
        return 2 * len(codes) - 1, tables.own_column[codes[0]]
    position = tables.marks[codes].sum() + rows
    if position in known and (known[position][1] != _NO_COLUMN or known[position][0] >= limit):
        return known[position]

    floors = _floor_of_each_guess(tables, codes, rows)
    best, best_column = max(limit, floors.min()), _NO_COLUMN
    parts, sizes = np.empty((ANSWERS, len(codes)), np.intp), np.empty(ANSWERS, np.intp)
    bounds = np.empty(ANSWERS, np.intp)
    for _ in range(len(floors)):
        column = int(floors.argmin())
        if floors[column] >= best:
            break
        floors[column] = TOO_DEEP  # tried
        sizes[:] = 0
        bounds[:] = 0
        for code in codes:
            keys = tables.answers[code, column]
            parts[keys, sizes[keys]] = code
            sizes[keys] += 1
        cost = len(codes)
        # First pass: a limit of 0 gives each part's lower bound. Second pass: real costs replace the bounds.
        for most in (0, TOO_DEEP):
            for keys in range(WIN):
                if sizes[keys] and cost < best:
                    cost -= bounds[keys]
                    part_limit = min(best - cost, most)
                    bounds[keys] = _fewest(tables, known, parts[keys, : sizes[keys]], rows - 1, part_limit)[0]
                    cost += bounds[keys]
        if cost < best:
            best, best_column = cost, column
    known[position] = best, best_column
    return best, best_column
