from typing import Annotated, Self

from pydantic import Field, PrivateAttr

from mastermind_hw.rules.board_size import STANDARD, BoardSize
from mastermind_hw.settings.section import Section

SMALLEST = BoardSize(holes=4, rows=6)


class BoardSettings(Section):
    """`[board]`: its size."""

    holes: Annotated[int, Field(ge=SMALLEST.holes, le=STANDARD.holes)] = STANDARD.holes
    """The holes in a row, and in the code."""
    rows: Annotated[int, Field(ge=SMALLEST.rows, le=STANDARD.rows)] = STANDARD.rows
    """The Codebreaker's rows."""

    @property
    def size(self) -> BoardSize:
        return BoardSize(self.holes, self.rows)


class SizedSection(Section):
    """A table whose meaning depends on `[board]`. `Settings` tells it the size, and checks it then."""

    _board: BoardSize = PrivateAttr(STANDARD)

    @property
    def board(self) -> BoardSize:
        return self._board

    def on_board(self, board: BoardSize) -> Self:
        """A copy that is validated for this size of board. Raises InvalidSetting."""
        sized = self.model_copy()
        sized._board = board
        return sized._fitted()

    def _fitted(self) -> Self:
        return self
