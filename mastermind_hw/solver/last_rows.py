"""The board's last two rows, where a guess that only prepares a later one is wasted."""

from collections.abc import Sequence

from mastermind_hw.rules.board_size import STANDARD, BoardSize
from mastermind_hw.solver.codes import CodeSpace, Numbers
from mastermind_hw.solver.live import live_guess
from mastermind_hw.solver.played_rows import Guess

LAST_ROWS = 2


def rows_to_heed(board: BoardSize) -> int | None:
    """None on the standard board: every level finishes there anyway, and old reviews must not change."""
    return None if board == STANDARD else board.rows


def last_rows_guess(
    space: CodeSpace, played: Sequence[Guess], codes: Numbers, rows_left: int
) -> Guess | None:
    """The guess that breaks the most codes in time; None while more rows are left."""
    if rows_left > LAST_ROWS:
        return None
    # The last row breaks one code of each part.
    return live_guess(space, played, codes, "most-parts") if rows_left == LAST_ROWS else space.code(codes[0])


def last_rows_expected(space: CodeSpace, guess: Guess, codes: Numbers, rows_left: int) -> float:
    """The mean number of rows, this guess included. As in the rules, an unbroken code counts one more."""
    sizes = [len(part) for _, part in space.parts(guess, codes)]
    return 1 + sum(2 * size - 1 if rows_left == LAST_ROWS else size for size in sizes) / len(codes)
