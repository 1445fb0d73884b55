import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from mastermind_hw.board.holes import CODE_ROW, Hole
from mastermind_hw.cli.options import (
    FILE,
    backend_option,
    console_options,
    give_up_option,
    seed_option,
    settings_in_force,
    tell,
)
from mastermind_hw.errors import BadInput, CheckFailed, quoted
from mastermind_hw.registry import load_backend
from mastermind_hw.text import plain_name


@click.command()
@click.argument("file", type=FILE, metavar="FILE.csv")
@click.option("--hole", "hole_name", metavar="ROW.HOLE", help="By default, the first whose sensor answers.")
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="NAME",
    help="May be repeated. By default, empty and each colour.",
)
@click.option(
    "--placements", type=click.IntRange(1, 1000), default=5, show_default=True, help="Of each label."
)
@click.option(
    "--exposure",
    type=click.IntRange(0, 3),
    default=1,
    show_default=True,
    help="The sensor's gain. Keep it for files that belong together.",
)
@click.option("--append", is_flag=True, help="Add to a file that exists.")
@give_up_option
@console_options
@backend_option
@seed_option
def command(
    file: Path,
    hole_name: str | None,
    labels: tuple[str, ...],
    placements: int,
    exposure: int,
    append: bool,
    gives_up_match: Callable[[], bool],
    config: Path | None,
    state_dir: Path | None,
    backend: str | None,
    seed: int,
) -> None:
    """Record your own pegs with one sensor, for `classify`.

    It asks for one peg after another. On the simulated board, simulated hands place them, and each
    seed is another day with the same sensor.
    """
    from mastermind_hw.app.opening import Simulation, open_console
    from mastermind_hw.app.recording_activity import RecordingActivity
    from mastermind_hw.readings.files import RecordingFile

    settings = settings_in_force(config, backend)
    hole = Hole.parse(hole_name, settings.board.size) if hole_name else None
    if hole and hole.row == CODE_ROW and (row := settings.layout.physical_row(CODE_ROW)) != CODE_ROW:
        raise BadInput(
            f"Hole {hole} has no sensor: the code is laid in row {row}", f"Name {row}.{hole.place}."
        )
    simulated = load_backend(settings.backend).simulated
    known = ("empty", *settings.colours)
    turns = [plain_name(label) for label in labels or known]
    for label in turns:
        if not (label[:1].isalnum() and label.isprintable() and len(label) <= 100) or label == "unsure":
            raise BadInput(
                f"{quoted(label)} cannot be a label",
                "Use a name that begins with a letter or a digit, other than unsure.",
            )
        if simulated and label not in known:
            raise BadInput(f"The simulated board has no {quoted(label)} pegs, only {', '.join(known[1:])}.")
    rows = RecordingFile(file, append)
    simulation = Simulation(seed=seed, keeps_state=False, same_sensors=True)
    with (
        open_console(
            "record", settings, state_dir, simulation, say=tell, gives_up_match=gives_up_match
        ) as console,
        suppress(KeyboardInterrupt),
    ):
        secret = console.secret.holes if console.secret else frozenset()
        holes = [each for each in ([hole] if hole else settings.sensors.routes()) if each not in secret]
        if not holes:
            which = "That hole" if hole else "Every sensor"
            raise CheckFailed(f"{which} may lie under a secret code, so nothing can be recorded now.")
        say, keyboard = (lambda _: None, None) if simulated else (tell, sys.stdin.fileno())
        console.run(RecordingActivity(settings, rows, turns * placements, holes, exposure, say, keyboard))
    of_what = " of the simulated board" if simulated else ""
    tell(f"{rows.rows} readings{of_what} are in {file}." if rows.rows else "Nothing was recorded.")
    if rows.rows < len(turns) * placements:
        raise CheckFailed("It was broken off, or standard input ended", "Go on with --append, at a terminal.")
