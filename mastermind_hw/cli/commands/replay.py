import sys
from pathlib import Path

import click

from mastermind_hw.cli.options import FILE, console_options, tell
from mastermind_hw.text import counted


@click.command()
@click.argument("file", type=FILE, metavar="FILE.zip")
@click.option(
    "--calibration", type=FILE, metavar="FILE", help="Try this calibration.json in place of the recorded one."
)
@click.option(
    "--pegs", type=FILE, metavar="FILE.csv", help="Write the counts of the seated pegs, for `classify`."
)
@click.option("--json", "as_json", is_flag=True, help="Print the outcome as JSON.")
@console_options
def command(
    file: Path,
    calibration: Path | None,
    pegs: Path | None,
    as_json: bool,
    config: Path | None,
    state_dir: Path | None,
) -> None:
    """Play a report's counts and buttons through today's code.

    The status is 0 if every row and key comes out as recorded, and 1 if not.
    """
    from mastermind_hw.readings.files import RecordingFile
    from mastermind_hw.reports.replay import replay_report
    from mastermind_hw.reports.replay_text import game_lines, games_as_json
    from mastermind_hw.storage.calibration_file import read_calibration

    other = read_calibration(calibration) if calibration else None
    rows = RecordingFile(pegs, append=False, can_append=False) if pegs else None
    games = []
    for game in replay_report(file, other):
        games.append(game)
        if not as_json:
            click.echo("\n".join(game_lines(game)))
    differing = sum(not game.same for game in games)
    if as_json:
        click.echo(games_as_json(games))
    elif games:
        click.echo(f"{counted(len(games), 'game')} replayed, and {differing or 'none'} came out otherwise.")
    if not games:
        tell(f"{file} holds no revealed game. Finish one, and make the report again.")
    if rows:
        for label, counts in (peg for game in games for peg in game.seated_pegs):
            rows.add(label, counts)
        tell(f"{counted(rows.rows, 'reading')} went to {pegs}, labelled as the console read them then.")
    sys.exit(1 if differing else 0)
