import json
import os
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from mastermind_hw.cli.options import (
    backend_option,
    console_options,
    pegs_options,
    read_pegs,
    seed_option,
    tell,
    warn_of,
)
from mastermind_hw.errors import BadInput, ConsoleError
from mastermind_hw.text import read_text

if TYPE_CHECKING:
    from mastermind_hw.app.opening import Simulation
    from mastermind_hw.settings.schema import Settings
    from mastermind_hw.simulator.scenario.actions import Hands

_VERDICTS = {0: ("passed", "green"), 1: ("failed", "red"), 2: ("unusable", "red")}  # by status


@click.command()
@click.argument("paths", metavar="[PATH]...", type=click.Path(readable=False, allow_dash=True), nargs=-1)
@console_options
@backend_option
@pegs_options
@seed_option
def command(
    paths: tuple[str, ...],
    config: Path | None,
    state_dir: Path | None,
    backend: str | None,
    pegs: Path | None,
    columns: str | None,
    seed: int,
) -> None:
    """Run scenarios on simulated time.

    With - or no PATH it reads standard input, and answers line by line; on a terminal, type `help`. No
    configuration is used but the one named, so a scenario gives the same result on every machine.

    Several files, or every *.scenario in a folder, each get a fresh console and a line with their verdict.
    All are run, and the status is the worst.
    """
    from mastermind_hw.app.opening import Simulation
    from mastermind_hw.settings.files import load_settings

    settings = load_settings(config, backend or "sim")
    simulation = Simulation(always=True, seed=seed, pegs=read_pegs(pegs, columns))
    first, *others = paths or ["-"]
    if not others and (first == "-" or not os.path.isdir(first)):
        _run_one(first, settings, state_dir, simulation)
        return
    if "-" in paths:
        raise BadInput("Standard input cannot be one of several scenarios", "Give - alone, or name a file.")
    if state_dir:
        _warn(
            "--state-dir is not used, since each of several scenarios gets a fresh console. "
            "To go on from one to the next, run them one at a time."
        )
    warn_of(settings)
    if pegs:
        with _hands(settings, None, simulation):
            pass  # an unusable file of pegs is reported once, and not as a fault of each scenario
    statuses = Counter(_run_each(paths, settings, simulation))
    tell(", ".join(f"{statuses[status]:,} {_VERDICTS[status][0]}" for status in sorted(statuses)) + ".")
    sys.exit(max(statuses))


def _run_one(file: str, settings: "Settings", state_dir: Path | None, simulation: "Simulation") -> None:
    from mastermind_hw.simulator.scenario.runner import run_stream, run_text

    text = None if file == "-" else read_text(Path(file))
    warn_of(settings)
    with _hands(settings, state_dir, simulation) as hands:

        def done(shown: dict[str, Any] | None) -> None:
            _print_shown(shown)
            if not shown and sys.stdout.isatty():
                import rich

                from mastermind_hw.simulator.terminal import draw

                rich.print(draw(hands.console), end="\n\n")

        if text is not None:
            run_text(hands, text, file, done, _warn)
        elif sys.stdin.isatty() and sys.stdout.isatty():
            from mastermind_hw.simulator.terminal import converse

            converse(hands)
        else:
            run_stream(hands, sys.stdin.fileno(), "standard input", done, _warn)


def _run_each(paths: Sequence[str], settings: "Settings", simulation: "Simulation") -> Iterator[int]:
    """Gives the status of each scenario, and of each folder that yields none."""
    from mastermind_hw.simulator.scenario.folders import scenarios_in
    from mastermind_hw.simulator.scenario.runner import run_text

    for name in paths:
        try:
            files = scenarios_in(Path(name)) if os.path.isdir(name) else [Path(name)]
        except BadInput as error:
            yield _report(Path(name), error)
            continue
        for file in files:
            try:
                text = read_text(file)
                with _hands(settings, None, simulation) as hands:
                    run_text(hands, text, str(file), _print_shown, _warn)
            except ConsoleError as error:
                yield _report(file, error)
            except BrokenPipeError:
                raise  # the output's reader has gone
            except Exception:  # a bug, here or in another package's backend, must not hide the other verdicts
                yield _report(file, ConsoleError(f"{file}: the program crashed:\n{traceback.format_exc()}"))
            else:
                yield _report(file)


def _report(path: Path, error: ConsoleError | None = None) -> int:
    status = error.status if error else 0
    verdict, colour = _VERDICTS[status]
    click.echo(f"{click.style(f'{verdict:<9}', fg=colour)}{click.format_filename(path)}")
    if error:
        tell(str(error))
    return status


@contextmanager
def _hands(settings: "Settings", state_dir: Path | None, simulation: "Simulation") -> Iterator["Hands"]:
    from mastermind_hw.app.opening import open_console
    from mastermind_hw.simulator.scenario.actions import Hands
    from mastermind_hw.simulator.simulated_console import SimulatedConsole

    simulation = simulation._replace(keeps_state=state_dir is not None)
    with open_console("simulate", settings, state_dir, simulation, game=True) as console:
        yield Hands(cast(SimulatedConsole, console))


def _print_shown(shown: dict[str, Any] | None) -> None:
    if shown:
        click.echo(json.dumps(shown))


def _warn(text: str) -> None:
    tell(f"Warning: {text}")
