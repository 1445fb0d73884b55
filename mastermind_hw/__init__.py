"""The controller of a physical Ultimate Mastermind console."""

from mastermind_hw.rules.keys import Keys, score

__all__ = ["Keys", "score"]
