"""The one way to open a console."""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from mastermind_hw.app import code_guard
from mastermind_hw.app.clock import Clock, RealClock
from mastermind_hw.app.console import Console, RealConsole
from mastermind_hw.app.locks import holding_folder, holding_hardware
from mastermind_hw.app.log_file import logging_to
from mastermind_hw.app.page_hands import PageHands
from mastermind_hw.app.state_folder import claim, is_simulated, state_folder
from mastermind_hw.backends.backend import backend_named
from mastermind_hw.errors import BadInput
from mastermind_hw.readings.training_file import Training
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage.calibration_file import UntouchedCalibrationFile
from mastermind_hw.storage.preferences_file import PreferencesFile

if TYPE_CHECKING:
    from mastermind_hw.simulator.rig import Rig

_SIMULATOR = "mastermind_hw.simulator.simulated_console"  # loaded by name, so that no real console loads it


class Simulation(NamedTuple):
    """How a simulated console is to be made."""

    always: bool = False  # also for a real backend, which then runs over modelled chips
    seed: int | None = 0  # fixes all chance; None leaves the computer's codes to the system's
    keeps_state: bool = True  # otherwise it has no state folder
    rig: "Rig | None" = None  # a modelled console that is built already
    same_sensors: bool = False  # the seed then chooses only the day and the placing
    pegs: Training | None = None  # in a game, each peg reads as one of its label's rows


def open_console(
    command: str,
    settings: Settings,
    state_dir: Path | None,
    simulation: Simulation = Simulation(),  # noqa: B008 - a named tuple is immutable
    *,
    game: bool = False,
    clock: Clock | None = None,
    power_off: Callable[[], None] | None = None,
    say: Callable[[str], None] = lambda text: print(text, file=sys.stderr),
    gives_up_match: Callable[[], bool] = lambda: False,
) -> Console:
    """Raises InUse while another command has it. Without a `clock`, a simulated console has simulated time.

    With `game`, it goes on with its match. Otherwise it is for another activity, from which the match's code
    is hidden. `gives_up_match` is called only if there is such a code, and True ends the match for good.
    """
    simulated = simulation.always or backend_named(settings.backend).simulated
    folder = state_folder(state_dir, simulated=simulated)
    with ExitStack() as on_failure:
        console: Console
        if simulated:
            console = on_failure.enter_context(
                import_module(_SIMULATOR).open_simulated(command, settings, folder, simulation, game, clock)
            )
        else:
            console = real = on_failure.enter_context(RealConsole(settings, clock or RealClock(), folder))
            real.closing.enter_context(holding_hardware(settings, command))
            real.closing.enter_context(claim(folder, command, simulated=False))
            real.load_preferences(PreferencesFile(folder))
            if game:
                real.start_game(power_off)
        if game and clock and simulation.keeps_state:
            console.closing.enter_context(logging_to(folder))
        if not game:
            _close_on_signals(console.closing)
            # A simulated console's match has a secret even while a model without its pegs stands in for it.
            is_stored = console.simulated and simulation.keeps_state
            stored = code_guard.secret_in(folder, console.settings) if is_stored else None
            if (stored or _secret_on_board(folder, console, simulation)) and gives_up_match():
                code_guard.give_up_match(folder)
            if secret := _secret_on_board(folder, console, simulation):
                console.secret = secret
                say(secret.why)
        on_failure.pop_all()
    return console


def open_to_look(command: str, settings: Settings, folder: Path, rig: "Rig | None") -> Console:
    """As `open_console` without a game, but the folder is neither made nor changed. A `rig` is simulated."""
    calibrations, simulation = UntouchedCalibrationFile(folder), Simulation(keeps_state=False, rig=rig)
    with ExitStack() as on_failure:
        console: Console = on_failure.enter_context(
            import_module(_SIMULATOR).open_simulated(command, settings, folder, simulation, False, None)
            if rig
            else RealConsole(settings, RealClock(), folder)
        )
        if not rig:
            console.closing.enter_context(holding_hardware(settings, command))
        if folder.is_dir():
            console.closing.enter_context(holding_folder(folder, None))
        if rig and calibrations.path.exists() and not is_simulated(folder):
            raise BadInput(
                f"{folder} holds a real console's state, but the backend is the simulated one",
                "Name that console's configuration with --config.",
            )
        _close_on_signals(console.closing)
        console.calibrations, console.secret = calibrations, _secret_on_board(folder, console, simulation)
        on_failure.pop_all()
    return console


def new_model(settings: Settings, state_dir: Path | None) -> "Rig":
    """For `Simulation.rig`: the state folder's simulated board, without its pegs. The caller closes it."""
    rig: Rig = import_module(_SIMULATOR).new_model(settings, state_folder(state_dir, simulated=True))
    return rig


def _secret_on_board(folder: Path, console: Console, simulation: Simulation) -> code_guard.Secret | None:
    if console.simulated:
        # A newly made model has no pegs in it.
        return code_guard.secret_in(folder, console.settings) if simulation.rig else None
    return code_guard.secret_in_either(folder, state_folder(None, simulated=False), console.settings)


def _close_on_signals(closing: ExitStack) -> None:
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            former = signal.signal(number, lambda received, _: sys.exit(128 + received))
            closing.callback(signal.signal, number, former)


def hands_for_a_page(console: Console) -> PageHands:
    """The hands that a page moves, for a simulated console that was opened with a game."""
    hands: PageHands = resolve_name("mastermind_hw.simulator.remote_hands:RemoteHands")(console)
    return hands
