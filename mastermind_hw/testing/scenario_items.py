"""Scenario files as pytest's tests: one for each file and backend."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from mastermind_hw.errors import ConsoleError, quoted
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.language import State
from mastermind_hw.simulator.scenario.runner import run_text
from mastermind_hw.text import plain_name, read_text

_LINES_BEFORE = 4  # shown above the one that failed
_WIDEST_LINE = 200


class ScenarioFile(pytest.File):
    """A scenario that pytest has found."""

    def collect(self) -> Iterator["ScenarioItem"]:
        named = self.config.getoption("mastermind_backend") or self.config.getini("mastermind_backend")
        for backend in dict.fromkeys(map(plain_name, named or ["sim"])):
            yield ScenarioItem.from_parent(self, name=backend)


class ScenarioItem(pytest.Item):
    """One run of a scenario, on a fresh console with the backend that it is named for."""

    def runtest(self) -> None:
        self._lines: list[str] = []
        self._number = 0  # of the line that is being read or run
        text = read_text(self.path)
        self._lines = text.split("\n")
        with Hands.at_console(configured_console(self.config), self.name) as hands:
            try:
                run_text(hands, text, self._source, _print_shown, self._warn, reached=self._reach)
            except BaseException as error:
                # A crash or a timeout keeps its traceback, which would not tell the line.
                error.add_note(f"At {self._source}:{self._number}")
                raise

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if not isinstance(error := excinfo.value, ConsoleError):
            return super().repr_failure(excinfo, style)
        if not self._number:
            return str(error)
        # The message comes first, as pytest's summary takes the first line. Editors open the last.
        return "\n".join([str(error), "", *self._excerpt(), "", f"{self._source}:{self._number}"])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} on {self.name}"

    @property
    def _source(self) -> str:
        return os.path.relpath(self.path, self.config.invocation_params.dir)

    def _reach(self, number: int) -> None:
        self._number = number

    def _warn(self, text: str) -> None:
        self.warn(UserWarning(text))

    def _excerpt(self) -> Iterator[str]:
        for number in range(max(1, self._number - _LINES_BEFORE), self._number + 1):
            mark = ">" if number == self._number else " "
            text = quoted(self._lines[number - 1].expandtabs(4).strip(), _WIDEST_LINE)[1:-1]
            yield f"{mark}{number:>4}  {text}".rstrip()


def configured_console(config: pytest.Config) -> Path | None:
    """The option's path begins where pytest was started, and the ini key's at its file."""
    if named := config.getoption("mastermind_config"):
        return config.invocation_params.dir / str(named)
    if named := config.getini("mastermind_config"):
        return (config.inipath.parent if config.inipath else config.invocation_params.dir) / str(named)
    return None


def _print_shown(shown: State | None) -> None:
    if shown:
        print(json.dumps(shown))
