from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mastermind_hw.board.holes import Hole
from mastermind_hw.cli.options import (
    backend_option,
    console_options,
    seed_option,
    settings_in_force,
    tell,
    warn_of,
)
from mastermind_hw.errors import CheckFailed
from mastermind_hw.text import plain_name

if TYPE_CHECKING:
    from mastermind_hw.controller.calibration_guide import CalibrationGuide
    from mastermind_hw.storage.calibration_file import CalibrationFile


@click.command()
@click.option("--hole", "hole_name", metavar="ROW.HOLE", help="Redo only this hole, such as 3.2 or code.1.")
@click.option("--colour", "--color", metavar="NAME", help="Redo only this colour.")
@console_options
@backend_option
@seed_option
def command(
    hole_name: str | None,
    colour: str | None,
    config: Path | None,
    state_dir: Path | None,
    backend: str | None,
    seed: int,
) -> None:
    """Teach the console its pegs.

    The LEDs show which row to fill with which colour; press ok after each, or hold red+white to give up.
    The former calibration stays until the new one is good. On the simulated board, simulated hands do it.
    """
    from mastermind_hw.app.calibration_activity import CalibrationActivity
    from mastermind_hw.app.opening import Simulation, open_console
    from mastermind_hw.app.speaker import Speaker
    from mastermind_hw.controller.calibration_guide import CalibrationGuide
    from mastermind_hw.storage.calibration_file import CalibrationFile

    settings = settings_in_force(config, backend)
    hole = None if hole_name is None else Hole.parse(hole_name, settings.board.size)
    colour = None if colour is None else plain_name(colour)
    warn_of(settings)
    with open_console("calibrate", settings, state_dir, Simulation(seed=seed), say=tell) as console:
        if console.secret and console.secret.row:
            raise CheckFailed("A calibration needs the whole board empty, so it cannot start now.")
        guide = CalibrationGuide(
            settings, console.calibrations.load(), console.clock.now(), hole=hole, colour=colour
        )
        if console.simulated:
            tell("This is the simulated board, so simulated hands place the pegs.")
        with closing(Speaker(lambda: console.settings, warn=tell)) as speaker:
            with suppress(KeyboardInterrupt):
                console.run(CalibrationActivity(console.settings, guide, tell, speaker.hear))
            _conclude(guide, CalibrationFile(console.folder), speaker.say_last)


def _conclude(guide: "CalibrationGuide", store: "CalibrationFile", say_last: Callable[[str], None]) -> None:
    from mastermind_hw.controller.messages.narrator import spoken_verdict

    def aloud(verdict: str) -> None:
        with suppress(KeyboardInterrupt):
            say_last(spoken_verdict(verdict))

    if not guide.result:
        drawn = guide.measured and store.show_refused(guide.measured)
        if guide.verdict:
            aloud(guide.verdict)
        verdict = guide.verdict or "The calibration was broken off, and nothing has changed."
        raise CheckFailed(f"{verdict}\nSee {store.refused_picture}" if drawn else verdict)
    if not store.save(guide.result):
        unsaved = "The calibration was good, but cannot be saved"
        aloud(unsaved)
        raise CheckFailed(f"{unsaved} as {store.path}", "Is the disk full or read-only?")
    click.echo(f"{guide.verdict}\nSee {store.picture}")
    aloud(guide.verdict)
