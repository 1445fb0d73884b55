from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mastermind_hw.rules.keys import Keys
from mastermind_hw.solver.played_rows import Contradiction, Guess, Rows

Numbers = NDArray[np.intp]
Bytes = NDArray[np.uint8]

_ROWS_REMEMBERED = 4


class CodeSpace:
    """Every code of one size of board. A code is known by its number, its place in counting order."""

    def __init__(self, symbols: int, holes: int) -> None:
        self.symbols = symbols
        self.holes = holes
        self.size: int = symbols**holes
        self.everything: Numbers = np.arange(self.size)
        self.place_values: Numbers = symbols ** np.arange(holes - 1, -1, -1)
        # [hole, code]: the symbol there.
        self.pegs: Bytes = np.indices((symbols,) * holes, np.uint8).reshape(holes, -1)
        # [symbol, code]: how many of it.
        self.amounts: Bytes = np.stack([(self.pegs == s).sum(0, dtype=np.uint8) for s in range(symbols)])
        # [hole, code]: an id for "the second blue" and the like. Each id that two codes share earns a key.
        self.copies: Bytes = self.pegs * np.uint8(holes)
        for hole in range(holes):
            self.copies[hole] += (self.pegs[:hole] == self.pegs[hole]).sum(0, dtype=np.uint8)
        self.all_keys = [Keys(red, white) for red in range(holes + 1) for white in range(holes + 1 - red)]

    def code(self, number: int) -> Guess:
        return tuple(self.pegs[:, number].tolist())

    def number(self, code: Guess) -> int:
        return int(self.place_values @ code)

    def answers(self, guess: Guess, codes: Numbers) -> Bytes:
        """The keys that each code gives the guess, encoded as by `answer`."""
        whole = len(codes) == self.size
        answers = np.zeros(len(codes), np.uint8)
        for hole, symbol in enumerate(guess):
            answers += ((self.pegs[hole] if whole else self.pegs[hole].take(codes)) == symbol).view(np.uint8)
        answers *= np.uint8(self.holes)
        for symbol in set(guess):
            amounts = self.amounts[symbol] if whole else self.amounts[symbol].take(codes)
            for copy in range(guess.count(symbol)):
                answers += (amounts > copy).view(np.uint8)
        return answers

    def answer(self, keys: Keys) -> int:
        return keys.red * (self.holes + 1) + keys.white

    def narrowed(self, codes: Numbers, guess: Guess, keys: Keys) -> Numbers:
        return codes.compress(self.answers(guess, codes) == self.answer(keys))

    def parts(self, guess: Guess, codes: Numbers) -> Iterator[tuple[Keys, Numbers]]:
        """Splits the codes by the keys that they give the guess. The winning answer is left out."""
        answers = self.answers(guess, codes)
        for answer in np.flatnonzero(np.bincount(answers)).tolist():
            keys = Keys(*divmod(answer, self.holes + 1))
            if keys.red < self.holes:
                yield keys, codes.compress(answers == answer)

    def fitting(self, rows: Rows) -> Numbers:
        codes = self.everything
        for number, (guess, keys) in enumerate(rows, 1):
            if number <= _ROWS_REMEMBERED:
                codes = _fitting_at_start(self.symbols, self.holes, rows[:number])
            else:
                codes = self.narrowed(codes, guess, keys)
            if not len(codes):
                raise Contradiction(number)
        return codes


@lru_cache(maxsize=2 * _ROWS_REMEMBERED)
def _fitting_at_start(symbols: int, holes: int, rows: Rows) -> Numbers:
    """Cached, because every move of a game filters by the same first rows, which cost the most."""
    space = code_space(symbols, holes)
    before = _fitting_at_start(symbols, holes, rows[:-1]) if rows[:-1] else space.everything
    return space.narrowed(before, *rows[-1])


@lru_cache(maxsize=2)
def code_space(symbols: int, holes: int) -> CodeSpace:
    return CodeSpace(symbols, holes)
