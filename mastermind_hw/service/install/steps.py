"""`mastermind service install` and `uninstall`. Both can be run again, and keep what is there."""

import os

from mastermind_hw.app.state_folder import SERVICE_STATE
from mastermind_hw.backends.backend import backend_named
from mastermind_hw.errors import CheckFailed
from mastermind_hw.service.install.boot_lines import bus_clashes, missing_lines
from mastermind_hw.service.install.shipped import ENABLED, UNIT, USERS, system_files
from mastermind_hw.service.install.target import Target
from mastermind_hw.settings.files import SYSTEM_CONFIG, load_settings, parse_settings
from mastermind_hw.settings.schema import Settings

USER = "mastermind"
_POLKIT = ("/usr/lib/polkit-1/polkitd", "/usr/libexec/polkitd")


def install(target: Target, first_config: str, source: str, chosen: bool = False) -> None:
    """`chosen` says that the first configuration was asked for, and is not just the default."""
    config = target.path(SYSTEM_CONFIG)
    has_config = os.path.lexists(config)
    # Either step may raise, so both come before any change.
    settings = load_settings(config) if has_config else parse_settings(first_config, source)
    files = system_files(*backend_named(settings.backend).code_folders)
    for place, text in files.items():
        target.write(place, text)
    _add_user(target)
    if has_config:
        target.keep(SYSTEM_CONFIG)
    else:
        target.write(SYSTEM_CONFIG, first_config)
    target.make_folder(SERVICE_STATE, USER)
    target.link(ENABLED, UNIT)
    failure = _start(target) if target.has_manager else None
    if has_config and chosen:
        target.say(f"\n{config} was there already, and is kept. To start from {source}, move it away first.")
    _print_manual_steps(target, settings)
    if failure:
        raise CheckFailed(
            f"The service is installed, but did not start: {failure} See `journalctl -u mastermind`."
        )
    target.say(f"\n{_outcome(target)}")


def uninstall(target: Target) -> None:
    if target.has_manager and target.path(UNIT).exists():
        _run_or_fail(target, "systemctl", "stop", "mastermind")
    for place in (ENABLED, *system_files()):
        target.remove(place)
    if target.has_manager:
        _run_or_fail(target, "systemctl", "daemon-reload")
        # These fail where there is nothing to do.
        target.run("systemctl", "reset-failed", "mastermind")
        target.run("udevadm", "control", "--reload")
    target.keep(SYSTEM_CONFIG)
    target.keep(SERVICE_STATE)
    done = "Nothing was changed." if target.dry_run else "The service is removed."
    target.say(f"\n{done} The configuration, the history, the calibration and the user {USER} are kept.")


def _add_user(target: Target) -> None:
    if target.is_live:
        _run_or_fail(target, "systemd-sysusers", USERS)
    elif why := target.run("systemd-sysusers", f"--root={target.root}", str(target.path(USERS))):
        target.say(f"The user is not made yet ({why}). On the Pi, run `sudo systemd-sysusers`.")


def _start(target: Target) -> str | None:
    _run_or_fail(target, "systemctl", "daemon-reload")
    # These may fail harmlessly, since a reboot does the same. `doctor` finds what is still amiss.
    target.run("systemctl", "restart", "systemd-modules-load")
    target.run("udevadm", "control", "--reload")
    target.run(
        "udevadm", "trigger", *(f"--subsystem-match={kind}" for kind in ("gpio", "spidev", "i2c-dev", "tty"))
    )
    why = target.run("systemctl", "restart", "mastermind")
    return why and (_status(target) or why)


def _status(target: Target) -> str:
    return target.ask("systemctl", "show", "--value", "--property=StatusText", "mastermind")


def _run_or_fail(target: Target, *command: str) -> None:
    if why := target.run(*command):
        raise CheckFailed(f"`{' '.join(command)}` failed: {why}", "Mend that, and run this again.")


def _print_manual_steps(target: Target, settings: Settings) -> None:
    boot_file, lines = missing_lines(settings, target.root)
    if lines:
        target.say(f"\nAdd these lines to the end of {target.path(boot_file)}, and restart the Pi:\n")
        target.say("\n".join(f"    {line}" for line in lines))
    for clash in bus_clashes(settings, target.root):
        target.say(f"\n{clash}")
    if not any(target.path(place).exists() for place in _POLKIT):
        target.say("\nTo power off from the buttons it needs polkit: sudo apt install polkitd")


def _outcome(target: Target) -> str:
    if target.dry_run:
        return "Nothing was changed."
    if not target.has_manager:
        return "The service will start at the next boot."
    return f"The service runs, and starts at every boot. It says: {_status(target)}"
