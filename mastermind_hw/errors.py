"""Errors whose text is meant for the person at the keyboard: the fault, its cause, the next step."""

import os
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self


class ConsoleError(Exception):
    """A fault, and advice on its usual cause and the next step. A command ends with both, and `status`."""

    status = 1

    def __init__(self, fault: str = "", advice: str = "") -> None:
        self.fault, self.advice = fault, advice.strip()
        super().__init__(f"{fault}. {self.advice}" if self.advice else fault)

    def at(self, place: str) -> Self:
        """The same error, with where it happened in front."""
        return type(self)(f"{place}: {self.fault}", self.advice)


class CheckFailed(ConsoleError):
    """A check or an expectation did not hold."""


class BadInput(ConsoleError):
    """Bad usage, or a file that cannot be used."""

    status = 2


def os_error(number: int) -> OSError:
    """The error that a system call would raise with this errno."""
    return OSError(number, os.strerror(number))


def quoted(text: str, most: int = 60) -> str:
    """Somebody's text, made safe and short enough for a message."""
    shown = text if len(text) <= most else text[:most] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest choice; empty if none is near."""
    nearest = get_close_matches(word[:60].casefold(), list(choices), n=1, cutoff=0.55)
    return f" Did you mean {quoted(nearest[0])}?" if nearest else ""
