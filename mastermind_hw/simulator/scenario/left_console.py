"""The modelled console that a scenario leaves behind, for `doctor` to examine."""

from collections.abc import Callable

from mastermind_hw.app.code_guard import secret_of
from mastermind_hw.errors import BadInput, CheckFailed
from mastermind_hw.rules.match import replay
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.scenario.actions import Hands
from mastermind_hw.simulator.scenario.runner import run_text
from mastermind_hw.simulator.simulated_console import ModelledConsole, SimulatedConsole


def console_left_by(
    settings: Settings, text: str, source: str, say: Callable[[str], None]
) -> ModelledConsole:
    """Runs the scenario on a calibrated console in memory, and returns that console with its game stopped."""
    with SimulatedConsole(settings, settings.backend) as played:
        try:
            run_text(Hands(played), text, source, warn=lambda words: say(f"Warning: {words}"))
        except CheckFailed as error:
            # CheckFailed exits with status 1, which would look like a fault that `doctor` had found.
            raise BadInput(error.fault, "Nothing was examined. Correct that line, or take it out.") from None
        match = replay(played.journal.newest_match())
    left = ModelledConsole(settings, played.rig, played.store)
    left.closing.callback(left.rig.close)
    left.secret = secret_of(match, settings)
    if left.secret:
        say(left.secret.why)
    return left
