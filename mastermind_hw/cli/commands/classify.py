import shlex
from pathlib import Path

import click

from mastermind_hw.cli.options import FILE, console_options, settings_in_force, tell
from mastermind_hw.errors import BadInput
from mastermind_hw.text import counted


@click.command()
@click.argument("train", type=FILE, metavar="TRAIN.csv")
@click.argument("readings", type=FILE, metavar="READINGS.csv")
@click.option(
    "--check",
    is_flag=True,
    help="Judge the readings against their labels. Status 0 if these pegs and this sensor will do, 1 if not.",
)
@click.option(
    "--columns",
    multiple=True,
    metavar="NAMES",
    help="Which column is which, where a file does not say: r,g,b,-,label, with - for one to skip. "
    "Give it twice if the two files differ.",
)
@console_options
def command(
    train: Path,
    readings: Path,
    check: bool,
    columns: tuple[str, ...],
    config: Path | None,
    state_dir: Path | None,
) -> None:
    """Name the colour of each reading, or say `unsure`.

    The console's own classifier learns from TRAIN.csv, and prints one line for each row of READINGS.csv.
    The columns are label,r,g,b and optionally c; `empty` labels the empty hole. Labels in READINGS.csv are
    looked at only by --check. `mastermind record` writes such files; a serial monitor's log is read too.
    """
    from itertools import compress

    import numpy as np

    from mastermind_hw.readings.columns import parse_columns
    from mastermind_hw.readings.files import read_recording
    from mastermind_hw.readings.offline_classifier import OfflineClassifier, WhyUnsure
    from mastermind_hw.readings.peg_trial import PegTrial
    from mastermind_hw.readings.training_file import read_training, remark_on_lines
    from mastermind_hw.readings.unsure_reasons import reasons_for

    if config:
        settings_in_force(config)
    if len(columns) > 2:
        raise BadInput("--columns is given more than twice", "Give it once for both files, or once for each.")
    roles = [parse_columns(names) for names in columns]
    of_train, of_readings = (roles[0], roles[-1]) if roles else (None, None)
    taught = read_training(train, of_train, tell)
    asked = read_recording(readings, labelled=check, gaps=True, roles=of_readings, say=tell)
    if check and not any(asked.labels):
        raise BadInput(f"{readings} has no labelled reading", "Label them, or leave out --check.")
    if gaps := list(compress(asked.lines, np.isnan(asked.counts.max(axis=1)))):
        tell(remark_on_lines(readings, gaps, "unsure, because a number is missing"))
    learnt = OfflineClassifier(taught.labels, taught.counts)
    if check:
        trial = PegTrial(learnt, taught, asked.labels, asked.counts)
        play = ["mastermind", "play", "--pegs", str(train), *(("--columns", columns[0]) if columns else ())]
        click.echo(trial.report(f"Next, try them on a whole simulated console: {shlex.join(play)}"))
        click.get_current_context().exit(0 if trial.will_do else 1)
    for one, other in learnt.too_close:
        tell(f"Too close to tell apart: {one} and {other}.")
    if learnt.never_given:
        tell(f"These will always read as unsure: {', '.join(learnt.never_given)}.")
    namings = learnt.explain(asked.counts)
    click.echo("".join(f"{naming.label or 'unsure'}\n" for naming in namings), nl=False)
    unsure = [naming.unsure for naming in namings if naming.unsure]
    if 2 * len(unsure) > len(namings) or WhyUnsure.ONE_PLACEMENT in unsure:
        tell(f"Unsure of {len(unsure):,} of {counted(len(namings), 'reading')}:")
        for reason in reasons_for(namings):
            tell(f"- {reason}")
