"""Wraps another package's board, so that its errors are reported with that package's name."""

import traceback
from typing import Any

import numpy as np

from mastermind_hw.board.frame import Frame
from mastermind_hw.board.holes import HOLE_COUNT
from mastermind_hw.board.inputs import Button, ButtonEdge, Inputs, Readings
from mastermind_hw.errors import ConsoleError, quoted
from mastermind_hw.registry import Plugin

_METHODS = ("read", "show", "healthy", "close")
_ARRAYS = {
    "counts": ((HOLE_COUNT, 4), np.float64),
    "fresh": ((HOLE_COUNT,), np.bool_),
    "began": ((HOLE_COUNT,), np.float64),
    "lit": ((HOLE_COUNT,), np.bool_),
    "dead": ((HOLE_COUNT,), np.bool_),
}


class PluginBoard:
    """Another package's board. What it reports is checked, and it is closed only once."""

    def __init__(self, board: object, plugin: Plugin) -> None:
        if isinstance(board, type):
            raise plugin.broken(f"returned the class {board.__name__} from open_board, and not a Board of it")
        if lacking := [name for name in _METHODS if not callable(getattr(board, name, None))]:
            raise plugin.broken(
                f"returned {type(board).__name__} from open_board, which is no Board: "
                f"it lacks {', '.join(lacking)}"
            )
        self._board, self._plugin, self._closed = board, plugin, False
        if callable(faults := getattr(board, "faults", None)):  # optional; a board that builds on ours has it
            self.faults = faults

    def read(self, now: float) -> Inputs:
        inputs: Inputs = self._call("read", now)
        if problem := _problem_with(inputs):
            raise self._plugin.broken(f"has a board whose read() {problem}")
        return inputs

    def show(self, frame: Frame, now: float) -> None:
        self._call("show", frame, now)

    def healthy(self, now: float) -> bool:
        return bool(self._call("healthy", now))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._call("close")

    def _call(self, name: str, *arguments: object) -> Any:
        try:
            return getattr(self._board, name)(*arguments)
        except ConsoleError:
            raise
        except Exception as error:
            # Not BadInput, after which systemd would not start the console again.
            raise ConsoleError(
                f"{self._plugin} failed in {name}(): {describe_error(error)}",
                "Check its hardware, or tell its author.",
            ) from error


def describe_error(error: BaseException) -> str:
    """One line in place of a traceback: what was raised, and where."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    places = [f" ({at.filename}, line {at.lineno})" for at in frames if "importlib" not in at.filename]
    return f"{type(error).__name__}: {quoted(str(error), 300)[1:-1]}{''.join(places[-1:])}"


def _problem_with(inputs: object) -> str | None:
    if not (isinstance(inputs, Inputs) and isinstance(inputs.readings, Readings)):
        return f"gave {type(inputs).__name__}, and not Inputs that hold Readings"
    for name, (shape, kind) in _ARRAYS.items():
        array = getattr(inputs.readings, name)
        if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == kind):
            return f"gave a Readings.{name} that is no numpy array of {np.dtype(kind)} in the shape {shape}"
    if not all(isinstance(edge, ButtonEdge) and isinstance(edge.button, Button) for edge in inputs.edges):
        return "gave an edge that is no ButtonEdge of a Button"
    return None
