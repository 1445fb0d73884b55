"""The Codebreaker's solver. Every function here is pure, and safe to call from any thread."""

from mastermind_hw.solver.guessing import STRATEGIES, codes_left, next_guess
from mastermind_hw.solver.levels import LEVELS, Advice, advise
from mastermind_hw.solver.played_rows import Contradiction
from mastermind_hw.solver.reviewing import RowReview, review

__all__ = [
    "LEVELS",
    "STRATEGIES",
    "Advice",
    "Contradiction",
    "RowReview",
    "advise",
    "codes_left",
    "next_guess",
    "review",
]
