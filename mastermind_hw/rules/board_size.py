"""How large a board is. All code gets the number of rows and holes from here."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BoardSize:
    """The holes in a row, and the rows that a Codebreaker has."""

    holes: int
    rows: int

    @property
    def unbroken(self) -> int:
        """How many rows an unbroken code scores."""
        return self.rows + 1


STANDARD = BoardSize(holes=5, rows=12)
