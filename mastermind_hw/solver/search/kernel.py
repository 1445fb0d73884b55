"""The compiled inner loops of the search.

`table[code, column]` holds the keys, numbered below ANSWERS, that a code gives the guess in that column.
The columns are shuffled, so the first few thousand are a fair sample of all guesses.
"""

from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

from mastermind_hw.solver.codes import Bytes, Numbers

ANSWERS = 21
WIN = ANSWERS - 1
TOO_DEEP = 1_000_000

_BLOCK = 1024
# Up to this many codes, only a guess that makes many parts can be good, and parts are quick to count.
_PREFILTER_UP_TO = 160
# Up to this many, the number of parts all but decides the cost.
_TINY = 16

_Function = TypeVar("_Function")


def compiled(function: _Function) -> _Function:
    """Numba's own annotations lose the function's signature."""
    compiler: Any = numba.njit
    machine_code: _Function = compiler(function)
    return machine_code


class Problem(NamedTuple):
    """The tables that the compiled search works on."""

    table: Bytes
    own_column: Numbers  # [code]: the column that guesses it
    estimate: NDArray[np.float64]  # [keys, size]: the guesses that such a part is likely to need


@compiled
def _count_parts(table: Bytes, codes: Numbers, start: int, parts: NDArray[np.uint32]) -> None:
    """For the columns from `start` on. Written so that the compiler takes eight columns at a time."""
    one, last, stop = np.uint32(1), len(codes) - 1, start + len(parts)
    parts[:] = 0
    for first in range(0, len(codes), 3):
        a = table[codes[first], start:stop]
        b = table[codes[min(first + 1, last)], start:stop]
        c = table[codes[min(first + 2, last)], start:stop]
        for i in range(len(parts)):
            parts[i] |= np.uint32(one << (a[i] & 31) | one << (b[i] & 31) | one << (c[i] & 31))
    for i in range(len(parts)):
        bits = parts[i]
        bits = np.uint32(bits - (bits >> 1 & 0x55555555))
        bits = np.uint32((bits & 0x33333333) + (bits >> 2 & 0x33333333))
        parts[i] = np.uint32(((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24


@compiled
def _most_parts(table: Bytes, codes: Numbers, reach: int, wanted: int, least: int) -> Numbers:
    """Up to `wanted` columns that make the most parts, and at least `least`; or one that parts all codes."""
    found = np.empty((ANSWERS + 1, wanted), np.intp)
    counts = np.zeros(ANSWERS + 1, np.intp)
    block = np.empty(_BLOCK, np.uint32)
    for start in range(0, reach, _BLOCK):
        parts = block[: min(_BLOCK, reach - start)]
        _count_parts(table, codes, start, parts)
        most = np.uint32(0)
        for i in range(len(parts)):
            most = max(most, parts[i])
        if most < least:
            continue
        for i in range(len(parts)):
            made = parts[i]
            if made >= least and counts[made] < wanted:
                found[made, counts[made]] = start + i
                counts[made] += 1
        if most == len(codes):
            return found[most, :1]
        while least <= ANSWERS and counts[least:].sum() >= wanted:
            least += 1
    columns, filled = np.empty(wanted, np.intp), 0
    for made in range(ANSWERS, 0, -1):
        for i in range(min(counts[made], wanted - filled)):
            columns[filled] = found[made, i]
            filled += 1
    return columns[:filled]


@compiled
def _ranked(problem: Problem, codes: Numbers, columns: Numbers, width: int) -> Numbers:
    """The most promising columns, best first. Of those with the same part sizes, one stands for all."""
    table, estimate = problem.table, problem.estimate
    best, costs, kept = np.empty(width + 1, np.intp), np.empty(width + 1), 0
    sizes = np.empty((256, ANSWERS), np.uint16)
    for start in range(0, len(columns), len(sizes)):
        batch = columns[start : start + len(sizes)]
        sizes[: len(batch)] = 0
        for code in codes:
            answers = table[code]
            for i in range(len(batch)):
                sizes[i, answers[np.uintp(batch[i])]] += 1
        for i in range(len(batch)):
            cost = 0.0
            for keys in range(WIN):
                cost += estimate[keys, sizes[i, keys]]
            if kept == width and cost >= costs[kept - 1]:
                continue
            place = kept
            while place and costs[place - 1] > cost + 1e-9:
                place -= 1
            if place and costs[place - 1] > cost - 1e-9:
                continue
            for later in range(kept, place, -1):
                best[later], costs[later] = best[later - 1], costs[later - 1]
            best[place], costs[place], kept = batch[i], cost, min(kept + 1, width)
    return best[:kept]


@compiled
def shortlist(problem: Problem, codes: Numbers, width: int, reach: int) -> Numbers:
    if len(codes) > _PREFILTER_UP_TO:
        others = np.arange(reach)
    else:
        others = _most_parts(problem.table, codes, reach, (width + 4) * len(codes) // 2, 2)
    return _ranked(problem, codes, np.concatenate((problem.own_column[codes], others)), width)


@compiled
def _best_own(problem: Problem, codes: Numbers) -> tuple[int, int]:
    """The most parts that one of the codes makes, and its column."""
    most, best = 0, 0
    for guess in codes:
        column, seen, parts = problem.own_column[guess], 0, 0
        for code in codes:
            bit = 1 << problem.table[code, column]
            parts += (seen & bit) == 0
            seen |= bit
        if parts > most:
            most, best = parts, column
            if parts == len(codes):
                break
    return most, best


@compiled
def solve(problem: Problem, codes: Numbers, rows: int, width: int, reach: int, limit: int) -> tuple[int, int]:
    """The fewest guesses found to break every code within `rows`, and the column to play first.

    Tries `width` guesses in each position, out of `reach` columns. Gives `limit` if it cannot beat that.
    """
    count = len(codes)
    if rows < min(count, 2):
        return limit, -1
    if count <= 2:
        return 2 * count - 1, problem.own_column[codes[0]]
    if count <= _TINY:
        parts, column = _best_own(problem, codes)
        # One pair left over costs what a perfect split by an impossible code does.
        if parts == count or (parts == count - 1 and rows > 2):
            return 3 * count - 1 - parts, column
        if limit <= 2 * count:
            return limit, -1
        others = _most_parts(problem.table, codes, reach, width + 2, parts + 1 + (rows > 2))
        columns = _ranked(problem, codes, np.concatenate((problem.own_column[codes], others)), width)
    else:
        columns = shortlist(problem, codes, width, reach)

    best, best_column = limit, -1
    grouped, sizes = np.empty((ANSWERS, count), np.intp), np.empty(ANSWERS, np.intp)
    for column in columns:
        sizes[:] = 0
        for code in codes:
            keys = problem.table[code, column]
            grouped[keys, sizes[keys]] = code
            sizes[keys] += 1
        # A part of n codes takes at least 2n - 1 guesses; each bound then gives way to the real cost.
        cost = count
        for keys in range(WIN):
            cost += max(0, 2 * sizes[keys] - 1)
        for keys in range(WIN):
            size = sizes[keys]
            if cost >= best:
                break
            if size > 2 or (size == 2 and rows == 2):
                cost -= 2 * size - 1
                cost += solve(problem, grouped[keys, :size], rows - 1, width, reach, best - cost)[0]
        if cost < best:
            best, best_column = cost, column
    return best, best_column
