"""Options that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mastermind_hw.errors import BadInput, quoted
from mastermind_hw.registry import BACKENDS, advice_on_missing, backend_names, is_installed

if TYPE_CHECKING:
    from mastermind_hw.readings.training_file import Training
    from mastermind_hw.settings.schema import Settings

FILE = click.Path(path_type=Path, dir_okay=False, readable=False)


def _installed_backend(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    name = typed and typed.lower()
    if name is not None and not is_installed(name):
        raise click.BadParameter(f"There is no backend {quoted(name)}. {advice_on_missing(name)}")
    return name


_config = click.option("--config", type=FILE, metavar="FILE", help="The console's configuration.")
_state_dir = click.option(
    "--state-dir",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where the match, the history and the calibration are kept.",
)
backend_option = click.option(
    "--backend",
    metavar="NAME",
    callback=_installed_backend,
    shell_complete=lambda context, option, typed: [n for n in backend_names() if n.startswith(typed.lower())],
    help=f"How the board is reached: {', '.join(BACKENDS)}, or a backend that another package installs.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="Fixes all chance."
)
_pegs = click.option(
    "--pegs",
    type=FILE,
    metavar="FILE.csv",
    help="Real readings, such as `mastermind record` writes, with a label for each colour. "
    "Every simulated peg reads as one of its label's rows.",
)
_pegs_columns = click.option(
    "--columns",
    metavar="NAMES",
    help="Which column is which, where the --pegs file does not say: r,g,b,-,label, with - for one to skip.",
)


def console_options(command: Callable[..., None]) -> Callable[..., None]:
    """--config and --state-dir, which every command takes, so that a script may always give them."""
    return _config(_state_dir(command))


def pegs_options(command: Callable[..., None]) -> Callable[..., None]:
    """--pegs and its --columns; `read_pegs` takes both."""
    return _pegs(_pegs_columns(command))


def read_pegs(pegs: Path | None, columns: str | None) -> "Training | None":
    from mastermind_hw.readings.columns import parse_columns
    from mastermind_hw.readings.training_file import read_training

    if pegs:
        return read_training(pegs, None if columns is None else parse_columns(columns), tell)
    if columns is not None:
        raise BadInput("--columns is given without --pegs", "Name the file of readings with --pegs.")
    return None


def settings_in_force(config: Path | None, backend: str | None = None) -> "Settings":
    """The configuration named or found, with `--backend` laid over it."""
    from mastermind_hw.settings.files import config_in_force, load_settings

    return load_settings(config_in_force(config), backend)


def warn_of(settings: "Settings") -> None:
    for fault, advice in settings.warnings():
        tell(f"Warning: {fault}. {advice}")


def tell(text: str) -> None:
    """Prints to standard error, which keeps the text out of a pipe."""
    click.echo(text, err=True)


def _ask_to_give_up(context: click.Context, option: click.Parameter, given: bool) -> Callable[[], bool]:
    question = "A game is unfinished, and its code is kept from this command. Give its match up for good?"
    return lambda: given or (sys.stdin.isatty() and click.confirm(question, err=True))


give_up_option = click.option(
    "--give-up-match",
    "gives_up_match",
    is_flag=True,
    callback=_ask_to_give_up,
    help="End an unfinished match for good, so that the code's holes and the shield may be used.",
)
