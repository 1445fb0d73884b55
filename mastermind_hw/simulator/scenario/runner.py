"""Runs scenarios, from a file or line by line."""

import os
import stat
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from mastermind_hw.errors import BadInput, ConsoleError
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.language import Action, State, Vocabulary, read_line
from mastermind_hw.text import MEGABYTE, decode_lines

Done = Callable[[State | None], None]  # told of each action, with what it showed
Warn = Callable[[str], None]
Reached = Callable[[int], None]  # told each line's number before it is read, and again before it is run


def vocabulary_of(hands: Hands) -> Vocabulary:
    return Vocabulary(hands.console.settings, tuple(hands.show()), hands.world.holes.strangers)


@contextmanager
def _at(source: str, number: int, reached: Reached | None) -> Iterator[None]:
    __tracebackhide__ = True
    if reached:
        reached(number)
    try:
        yield
    except ConsoleError as error:
        raise error.at(f"{source}: line {number}") from None


def _actions(
    hands: Hands, lines: Iterable[str], source: str, reached: Reached | None = None
) -> Iterator[tuple[int, Action]]:
    known = vocabulary_of(hands)
    for number, line in enumerate(lines, start=1):
        with _at(source, number, reached):
            action = read_line(line, known)
        if action:
            yield number, action


def _perform(
    hands: Hands,
    actions: Iterable[tuple[int, Action]],
    source: str,
    done: Done | None,
    warn: Warn,
    reached: Reached | None = None,
) -> None:
    __tracebackhide__ = True
    number = 0
    for number, action in actions:
        with _at(source, number, reached):
            shown = action(hands)
        if done:
            done(shown)
    if not number:
        warn(f"{source} holds no action, so nothing was tested.")


def run_text(
    hands: Hands,
    text: str,
    source: str = "the scenario",
    done: Done | None = None,
    warn: Warn = warnings.warn,
    *,
    reached: Reached | None = None,
) -> None:
    """Every line is read before any is run, so that a late mistake is found before anything changes."""
    __tracebackhide__ = True
    actions = list(_actions(hands, text.split("\n"), source, reached))
    _perform(hands, actions, source, done, warn, reached)


def run_stream(hands: Hands, descriptor: int, source: str, done: Done, warn: Warn = warnings.warn) -> None:
    """Each line is run as soon as it has arrived."""
    file = os.fstat(descriptor)
    if stat.S_ISREG(file.st_mode) and file.st_size > MEGABYTE:
        number = os.read(descriptor, MEGABYTE).count(b"\n") + 1
        raise BadInput(f"{source}: line {number}: the file passes the limit of 1 MB here", "Shorten it.")
    lines = decode_lines(iter(lambda: os.read(descriptor, 65536), b""), source)
    _perform(hands, _actions(hands, lines, source), source, done, warn)
