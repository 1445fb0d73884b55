import os
import sys
from pathlib import Path

import click

from mastermind_hw.cli.options import console_options, settings_in_force, tell
from mastermind_hw.errors import BadInput
from mastermind_hw.registry import load_backend


@click.command()
@console_options
@click.option("--new-token", is_flag=True, help="Shut out every device that has the old link.")
def command(config: Path | None, state_dir: Path | None, new_token: bool) -> None:
    """Show the link to a console's page, and its QR code."""
    from mastermind_hw.web.url import address_of, link_to, qr_as_text, token_in

    settings = settings_in_force(config)
    web = settings.web
    if not web.enabled:
        raise BadInput(
            "This console serves no page", "Set [web] enabled = true, and for a phone network = true."
        )
    if not web.port:
        raise BadInput("With [web] port = 0 the page has no fixed address", "Choose a port, such as 8765.")
    if not web.network:
        click.echo(address_of(web, web.port))
        click.echo(
            "The page is for this machine alone, and has no token. For a phone, set [web] network = true.",
            err=True,
        )
        return
    token = token_in(_folder_of_the_console(state_dir, settings.backend), renew=new_token)
    link = link_to(address_of(web, web.port), token)
    click.echo(link)
    if sys.stdout.isatty():
        click.echo(qr_as_text(link))
    if new_token:
        tell("The old link has stopped working. Every device needs this one.")


def _folder_of_the_console(named: Path | None, backend: str) -> Path:
    """The running console's folder, since `run --backend` may overrule the configuration."""
    from mastermind_hw.app.state_folder import state_folder

    usual = state_folder(named, simulated=load_backend(backend).simulated, of_service=True)
    folders = [usual, *(state_folder(named, simulated=kind) for kind in (True, False))]
    return next(filter(_is_being_run, folders), usual)


def _is_being_run(folder: Path) -> bool:
    """Reads the note beside the lock, since taking the lock could stop a console that is starting."""
    from mastermind_hw.app.locks import HOLDER

    try:
        command, process, *_ = (folder / HOLDER).read_text().split()
        os.kill(int(process), 0)  # sends nothing
    except (OSError, ValueError, OverflowError):
        return False
    return command == "run"
