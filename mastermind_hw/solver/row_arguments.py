"""Finds the rows on a command line, where each may be one argument or several."""

from collections.abc import Sequence
from itertools import pairwise

from mastermind_hw.errors import BadInput
from mastermind_hw.solver.key_notation import keys_in
from mastermind_hw.solver.notation import Notation
from mastermind_hw.solver.played_rows import MOST_HOLES, MOST_ROWS

_MOST_ARGUMENTS_A_ROW = 2 * MOST_HOLES + 2

_Cuts = tuple[int, ...]  # where each row begins, and where the last ends


def rows_in(arguments: Sequence[str], notation: Notation) -> list[str]:
    """Groups arguments into rows. Only one split may be possible, or an extra peg could pass for a key."""
    arguments = [argument for argument in arguments if argument.partition("#")[0].strip()]
    # For each index at which a row can end, up to two splits that reach it.
    ways: dict[int, list[_Cuts]] = {0: [(0,)]}
    for start in range(len(arguments)):
        if start not in ways:
            continue
        if len(ways[start][0]) > MOST_ROWS:
            raise BadInput(f"a game may have at most {MOST_ROWS} rows", "Give one game at a time.")
        for end in _row_ends(arguments, start, notation):
            ways[end] = [*ways.get(end, []), *((*cuts, end) for cuts in ways[start])][:2]
    cuts, *others = ways[max(ways)]
    if cuts[-1] < len(arguments):
        cuts = _with_the_faulty_row(arguments, cuts, notation)
        try:
            notation.row(" ".join(arguments[cuts[-2] : cuts[-1]]))
        except BadInput as error:
            raise error.at(f"Row {len(cuts) - 1}") from None
    if others:
        raise BadInput("These words make rows in more than one way", "Put each row in quotes.")
    return [" ".join(arguments[start:end]) for start, end in pairwise(cuts)]


def _row_ends(arguments: Sequence[str], start: int, notation: Notation) -> list[int]:
    """The indexes at which a row that begins at `start` can end."""
    ends = []
    for end in range(start + 1, min(start + _MOST_ARGUMENTS_A_ROW, len(arguments)) + 1):
        try:
            notation.row(" ".join(arguments[start:end]))
        except BadInput:
            continue
        ends.append(end)
    return ends


def _with_the_faulty_row(arguments: Sequence[str], cuts: _Cuts, notation: Notation) -> _Cuts:
    """Extends `cuts` by the likely end of the invalid row, so that the error can quote it."""
    start, last = cuts[-1], len(arguments)
    if len(cuts) > 1 and _is_the_end_of(arguments[cuts[-2] : start], arguments[start:], notation):
        return (*cuts[:-1], last)
    for end in range(start + 1, min(start + _MOST_ARGUMENTS_A_ROW, last)):
        words = notation.words(" ".join(arguments[start:end]))
        has_pegs = len(words) > notation.holes or (len(words) > 1 and notation.run_of(words[0]))
        if has_pegs and (keys_in(words[-2:]) or keys_in(words[-1:])) and _row_ends(arguments, end, notation):
            return (*cuts, end)
    return (*cuts, min(start + _MOST_ARGUMENTS_A_ROW, last))


def _is_the_end_of(row: Sequence[str], rest: Sequence[str], notation: Notation) -> bool:
    """Whether the words left over belong to the row before, which then has too many pegs or keys."""
    first, words = notation.words(row[0]), notation.words(" ".join(rest[:_MOST_ARGUMENTS_A_ROW]))
    if len(first) != 1:  # it was in quotes
        return False
    if len(words) <= 2 and all(word.isdigit() and len(word) == 1 for word in words):
        return len(notation.run_of(first[0]) or ()) != notation.holes
    return len(words) < notation.holes and keys_in(words) is not None
