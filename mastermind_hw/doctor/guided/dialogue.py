from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from mastermind_hw.backends.checks import Check
from mastermind_hw.doctor.probe import BoardProbe
from mastermind_hw.errors import BadInput, CheckFailed, quoted
from mastermind_hw.settings.section import Key

_Answer = TypeVar("_Answer")
YES_OR_NO = {"yes": True, "no": False}


class About(Enum):
    """What a prompt asks the builder to look at or to do."""

    COLOUR = auto()
    LIT_KEY = auto()
    ALL_LIT = auto()
    PRESS = auto()
    SHIELD = auto()
    SHIELD_BY_HAND = auto()
    TONE = auto()
    DISPLAY = auto()
    CLEAR = auto()
    PEG = auto()
    SAVE = auto()


class Prompt(NamedTuple):
    """One question or instruction for the builder."""

    about: About
    text: str
    subject: object = None  # the hole, button or end that `text` names


class Builder(Protocol):
    """Whoever answers a guided test."""

    def tell(self, text: str) -> None: ...

    def request(self, request: Prompt) -> None: ...

    def reply(self) -> str | None:
        """A line, if one has been typed. Never waits."""


class Stopped(CheckFailed):
    """The builder has quit, or the input has ended."""

    def __init__(self) -> None:
        super().__init__("The test was stopped before its end", "Nothing was changed by it.")


@dataclass
class Outcome:
    """What one guided test found."""

    checks: list[Check] = field(default_factory=list)
    mendable: list[Check] = field(default_factory=list)  # the faults that `changes` would fix
    changes: dict[Key, object] = field(default_factory=dict)

    def propose(self, check: Check, changes: Mapping[Key, object]) -> None:
        (self.mendable if changes else self.checks).append(check)
        self.changes |= changes


class Dialogue:
    """Asks the builder, while the board goes on ticking."""

    def __init__(self, probe: BoardProbe, builder: Builder) -> None:
        self.probe, self.builder = probe, builder

    def typed(self) -> str | None:
        """Runs one tick, and returns the line that the builder has typed, if any."""
        self.probe.tick()
        line = self.builder.reply()
        if line is not None and line.strip().lower() in ("q", "quit"):
            raise Stopped
        return line if line is None else line.strip().lower()

    def ask(self, request: Prompt, understand: Callable[[str], _Answer]) -> _Answer:
        """`understand` raises BadInput to have the question put again."""
        self.probe.wait(0.3)
        self.builder.request(request)
        while True:
            if (line := self.typed()) is not None:
                try:
                    return understand(line)
                except BadInput as error:
                    self.builder.tell(str(error))
                    self.builder.request(request)

    def choose(self, about: About, question: str, choices: Mapping[str, _Answer]) -> _Answer:
        def understand(line: str) -> _Answer:
            matches = [name for name in choices if line and name.startswith(line)]
            if len(matches) != 1:
                raise BadInput(f"{quoted(line)} is none of {', '.join(choices)}", "Type one, or quit.")
            return choices[matches[0]]

        return self.ask(Prompt(about, f"{question} [{'/'.join(choices)}]"), understand)
