import faulthandler
import gc
import logging
import signal
from pathlib import Path

import click

from mastermind_hw.cli.options import backend_option, console_options, settings_in_force
from mastermind_hw.errors import ConsoleError

STOP_SIGNALS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}


@click.command()
@console_options
@backend_option
@click.option("--verbose", is_flag=True, help="Log every event too. A code in play is never logged.")
def command(config: Path | None, state_dir: Path | None, backend: str | None, verbose: bool) -> None:
    """Run the console, headless, until SIGTERM or Ctrl+C.

    It goes on with the match that it was playing. `mastermind service install` has it start at boot.
    """
    # Block the stop signals during the slow imports; their handlers need the clock, which comes after.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    gc.disable()  # collecting garbage during the imports would only slow the start
    from mastermind_hw.app.clock import RealClock
    from mastermind_hw.cli.running import run_console
    from mastermind_hw.service.logs import goes_to_journald, start_logging
    from mastermind_hw.service.systemd import SystemdNotifier

    gc.freeze()
    gc.enable()
    clock, notifier = RealClock(), SystemdNotifier()
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGTERM:  # nohup ignores SIGHUP
            signal.signal(number, lambda *_: clock.stop())
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    faulthandler.enable(2)  # the watchdog's SIGABRT then logs each thread's traceback
    start_logging(verbose)
    try:
        run_console(settings_in_force(config, backend), state_dir, clock, notifier)
    except ConsoleError as error:
        notifier.status(str(error))
        if not goes_to_journald():
            raise
        logging.getLogger(__name__).error("%s", error)
        raise SystemExit(error.status) from None
    finally:
        # Python drops its handlers as it ends, and a second SIGTERM would then spoil the status.
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
