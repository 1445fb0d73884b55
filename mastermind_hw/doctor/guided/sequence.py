"""Runs guided tests in turn, and offers to write what they found into the configuration."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from mastermind_hw.app.code_guard import END_THE_GAME
from mastermind_hw.backends.checks import Check, of_error, skipped, warning
from mastermind_hw.board.frame import Scan, Scene, Shield
from mastermind_hw.doctor.config_edits import as_toml, rewrite
from mastermind_hw.doctor.guided.dialogue import YES_OR_NO, About, Builder, Dialogue, Outcome
from mastermind_hw.doctor.guided.try_controls import try_buttons, try_buzzer, try_display
from mastermind_hw.doctor.guided.try_leds import try_leds
from mastermind_hw.doctor.guided.try_sensors import try_sensors
from mastermind_hw.doctor.guided.try_shield import try_shield
from mastermind_hw.doctor.probe import BoardProbe
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.files import load_settings

TESTS: dict[str, Callable[[Dialogue], Outcome]] = {
    "leds": try_leds,
    "buttons": try_buttons,
    "buzzer": try_buzzer,
    "display": try_display,
    "shield": try_shield,
    "sensors": try_sensors,
}


def run_tests(
    names: Iterable[str], probe: BoardProbe, builder: Builder, config: Path | None
) -> Iterator[Check]:
    """`config` is the file that may be changed. Raises Stopped if the builder quits."""
    dialogue, settings = Dialogue(probe, builder), probe.settings
    try:
        for name in names:
            if {"shield": probe.guarded, "sensors": probe.secret_holes}.get(name):
                yield skipped(name, "a game is unfinished", END_THE_GAME)
                continue
            builder.tell(f"\nTesting the {name}. Type quit to stop.")
            probe.open(settings)
            outcome = TESTS[name](dialogue)
            probe.scene, probe.scan = Scene(), Scan()
            yield from outcome.checks
            try:
                saved = _offer(outcome, dialogue, config)
            except BadInput as error:
                saved = False
                yield of_error("configuration", error)
            if not saved:
                yield from outcome.mendable
                continue
            settings = load_settings(config, settings.backend)
            then = "Run `mastermind calibrate`." if name == "sensors" else "Run this test again to prove it."
            yield from (
                warning(check.part, check.found, f"{config} now says so. {then}")
                for check in outcome.mendable
            )
    finally:
        try:
            if probe.is_open and probe.scene.shield is Shield.OPEN:
                probe.drive_shield(Shield.CLOSED)
        finally:
            probe.close()


def _offer(outcome: Outcome, dialogue: Dialogue, config: Path | None) -> bool:
    if not outcome.changes:
        return False
    dialogue.builder.tell(f"The configuration should say:\n\n{as_toml(outcome.changes)}\n")
    if not (config and dialogue.choose(About.SAVE, f"Write that into {config}?", YES_OR_NO)):
        return False
    former = rewrite(config, outcome.changes, dialogue.probe.settings.backend)
    dialogue.builder.tell(f"Written. The former file is kept as {former}.")
    return True
