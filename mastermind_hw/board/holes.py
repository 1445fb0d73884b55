"""Where pegs go. Arrays of holes run row by row, with the code row last.

They have a slot for every hole of the largest board. A smaller board leaves some unused.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.rules.board_size import STANDARD, BoardSize

ROWS, PLACES = STANDARD.rows, STANDARD.holes
CODE_ROW = ROWS + 1
HOLE_COUNT = CODE_ROW * PLACES
KEY_COUNT = ROWS * PLACES


def hole_names(board: BoardSize) -> str:
    return f"1.1 to {board.rows}.{board.holes}, and code.1 to code.{board.holes}"


class Hole(NamedTuple):
    """One hole of the board. Row and place count from 1."""

    row: int
    place: int

    @property
    def slot(self) -> int:
        """The hole's position in an array of holes."""
        return (self.row - 1) * PLACES + self.place - 1

    def __str__(self) -> str:
        return f"{'code' if self.row == CODE_ROW else self.row}.{self.place}"

    def is_on(self, board: BoardSize) -> bool:
        return self.place <= board.holes and (self.row <= board.rows or self.row == CODE_ROW)

    @staticmethod
    def parse(text: str, board: BoardSize = STANDARD) -> "Hole":
        found = re.fullmatch(r"(code|0?[1-9]|1[0-2])\.([1-9])", text.strip().lower())
        hole = found and Hole(CODE_ROW if found[1] == "code" else int(found[1]), int(found[2]))
        if not hole or not hole.is_on(board):
            raise BadInput(f"{quoted(text)} is not a hole", f"Holes are {hole_names(board)}.")
        return hole


def holes_of(row: int, board: BoardSize = STANDARD) -> tuple[Hole, ...]:
    return ALL_HOLES[slots_of(row, board)]


@cache
def key_holes(board: BoardSize) -> tuple[Hole, ...]:
    """Every hole that has a key LED, row by row."""
    return tuple(hole for row in range(1, board.rows + 1) for hole in holes_of(row, board))


def named_holes(holes: Sequence[Hole]) -> str:
    """Such as `holes 1.1, 1.2`, and never more than a row of them."""
    more = f" and {len(holes) - PLACES} more" if len(holes) > PLACES else ""
    return f"{'holes' if len(holes) > 1 else 'hole'} {', '.join(map(str, holes[:PLACES]))}{more}"


def slots_of(row: int, board: BoardSize = STANDARD) -> slice:
    return slice((row - 1) * PLACES, (row - 1) * PLACES + board.holes)


ALL_HOLES = tuple(Hole(row, place) for row in range(1, CODE_ROW + 1) for place in range(1, PLACES + 1))


def packed_holes(slots: Iterable[int]) -> str:
    """A set of holes as a recording has it: a bit for each slot, in hexadecimal."""
    return f"{sum(1 << slot for slot in slots):x}"
