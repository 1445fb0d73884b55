"""Adapts another package's entry point to `Backend`, with defaults for whatever it leaves out."""

import inspect
import re
import sys
from contextlib import suppress
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any, TypeVar, cast

from mastermind_hw.backends.backend import Backend, ModelRig
from mastermind_hw.backends.checks import Findings
from mastermind_hw.backends.pinout import Pinout
from mastermind_hw.backends.plugin_board import PluginBoard, describe_error
from mastermind_hw.board.protocols import Board, FaultSigns, HardwareMissing, Wake
from mastermind_hw.errors import ConsoleError
from mastermind_hw.registry import GROUP, Plugin
from mastermind_hw.settings.schema import Settings
from mastermind_hw.settings.section import InvalidSetting

_NEEDED = "Its entry point must name a module or object that has open_board(settings, wake)."
_Result = TypeVar("_Result")


class PluginBackend(Backend):
    """Another package's backend. Each failure is reported with the package's name."""

    def __init__(self, plugin: Plugin) -> None:
        self._plugin, self._target = plugin, _load_target(plugin)
        # Check the types, because a module may use these names for something else, such as its own model.py.
        if isinstance(pinout := getattr(self._target, "pinout", None), Pinout):
            self.pinout = pinout
        if isinstance(model := getattr(self._target, "model", None), str) and re.fullmatch(r"\S+:\S+", model):
            self.model = model
        self.uses_config_txt = getattr(self._target, "uses_config_txt", None) is True
        self.code_folders = _import_folders(plugin)

    def open_board(self, settings: Settings, wake: Wake) -> Board:
        try:
            board = self._target.open_board(settings, wake)
        except ConsoleError:
            raise
        except OSError as error:
            raise HardwareMissing(
                f"{self._plugin} cannot open its board: {describe_error(error)}",
                "Usually a cable is out, or the rights to a device are missing. Check those.",
            ) from error
        except (Exception, SystemExit) as error:
            raise self._plugin.broken(f"failed in open_board: {describe_error(error)}") from error
        return PluginBoard(board, self._plugin)

    def open_fault_signs(self, settings: Settings) -> FaultSigns | None:
        return cast(FaultSigns | None, self._call_optional("open_fault_signs", object, settings))

    def check_wiring(self, settings: Settings) -> None:
        self._call_optional("check_wiring", object, settings)

    def lock_name(self, settings: Settings) -> str:
        return re.sub(r"[^\w.-]", "-", self._call_optional("lock_name", str, settings))

    def check_computer(self, settings: Settings, rig: ModelRig | None) -> Findings:
        return self._call_optional("check_computer", Findings, settings, rig)

    def check_link(self, settings: Settings) -> Findings:
        return self._call_optional("check_link", Findings, settings)

    def _call_optional(self, name: str, kind: type[_Result], *arguments: object) -> _Result:
        if not callable(method := getattr(self._target, name, None)):
            return cast(_Result, getattr(super(), name)(*arguments))
        try:
            answer = method(*arguments)
        except (ConsoleError, InvalidSetting):
            raise
        except Exception as error:
            raise self._plugin.broken(f"failed in {name}: {describe_error(error)}") from error
        if not isinstance(answer, kind):
            raise self._plugin.broken(f"gave {type(answer).__name__} from {name}, and not {kind.__name__}")
        return answer


def _load_target(plugin: Plugin) -> Any:
    try:
        target = EntryPoint(plugin.name, plugin.target, GROUP).load()
        if inspect.isclass(target) and not inspect.isabstract(target):
            target = target()
        opener = getattr(target, "open_board", None)
    except (Exception, SystemExit) as error:
        raise plugin.broken(
            f"failed to load: {describe_error(error)}", "Install what it needs, or tell its author."
        ) from error
    if not callable(opener) or getattr(opener, "__isabstractmethod__", False):
        raise plugin.broken(f"has no open_board in {plugin.target}", _NEEDED)
    try:
        with suppress(ValueError):  # a compiled function may not tell its signature
            inspect.signature(opener).bind("settings", "wake")
    except TypeError:
        raise plugin.broken("has an open_board that takes other arguments", _NEEDED) from None
    return target


def _import_folders(plugin: Plugin) -> tuple[Path, ...]:
    module = sys.modules[re.split(r"[^\w]", plugin.target)[0]]
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
    return tuple(Path(place).resolve().parent for place in places if place)
