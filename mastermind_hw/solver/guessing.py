"""The next guess, on a board of any size."""

import reprlib

from mastermind_hw.solver.codes import CodeSpace, Numbers, code_space
from mastermind_hw.solver.last_rows import last_rows_guess
from mastermind_hw.solver.live import live_guess
from mastermind_hw.solver.played_rows import Guess, PlayedRows, Rows, checked_rows, checked_size
from mastermind_hw.solver.stored import GAMES, stored_guess
from mastermind_hw.solver.strategies import JUDGES

STRATEGIES = tuple(JUDGES)

# First guesses, by symbols and holes. Each strategy does at least as well with these as with its own.
_OPENINGS = {(game.symbols, game.holes): game.opening for game in (GAMES["one"], GAMES["two"])}


def next_guess(history: PlayedRows, *, symbols: int = 8, holes: int = 5, strategy: str = "best") -> Guess:
    """What to play after `[(guess, (red, white)), ...]`, with symbols as integers from 0.

    The same history gives the same guess. Raises ValueError for a bad argument, and its subclass
    Contradiction when no code fits the keys.
    """
    if strategy not in STRATEGIES:
        raise ValueError(f"strategy must be one of {', '.join(STRATEGIES)}, not {reprlib.repr(strategy)}")
    space, rows = position(history, symbols, holes)
    return choose(space, rows, space.fitting(rows), strategy)


def codes_left(history: PlayedRows, *, symbols: int = 8, holes: int = 5) -> list[Guess]:
    """Every code that fits the keys, in rising order. Raises as `next_guess` does."""
    space, rows = position(history, symbols, holes)
    return list(zip(*space.pegs.take(space.fitting(rows), 1).tolist(), strict=True))


def position(history: PlayedRows, symbols: int, holes: int) -> tuple[CodeSpace, Rows]:
    symbols, holes = checked_size(symbols, holes)
    return code_space(symbols, holes), checked_rows(history, symbols, holes)


def choose(
    space: CodeSpace, rows: Rows, codes: Numbers, strategy: str = "best", board_rows: int | None = None
) -> Guess:
    """Chooses a guess. `board_rows` is the number of playable rows; None means no limit."""
    played = [guess for guess, _ in rows]
    if board_rows and (last := last_rows_guess(space, played, codes, board_rows - len(rows))):
        return last
    if strategy == "best" and (stored := stored_guess(space, rows, board_rows)):
        return stored
    opening = None if rows else _OPENINGS.get((space.symbols, space.holes))
    return opening or live_guess(space, played, codes, strategy)
