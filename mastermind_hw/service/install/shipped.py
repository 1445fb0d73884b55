"""The system files that ship with the package, and where each is installed."""

import re
import sys
from pathlib import Path

import mastermind_hw
from mastermind_hw.errors import BadInput, did_you_mean, quoted

UNIT = "/etc/systemd/system/mastermind.service"
ENABLED = "/etc/systemd/system/multi-user.target.wants/mastermind.service"
USERS = "/etc/sysusers.d/mastermind.conf"

_PACKAGE = Path(mastermind_hw.__file__).resolve().parent
_PLACES = {
    "mastermind.sysusers": USERS,
    "mastermind.modules": "/etc/modules-load.d/mastermind.conf",
    "mastermind.polkit": "/etc/polkit-1/rules.d/60-mastermind.rules",
}
_HIDDEN = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")  # the service's sandbox hides these


def shipped(folder: str) -> Path:
    """The path of a shipped folder: inside the package in a wheel, and beside it in a checkout."""
    inside = _PACKAGE / "shipped" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def system_files(*code_folders: Path) -> dict[str, str]:
    """Each file's place and text."""
    folder = shipped("systemd")
    places = _PLACES | {
        rules.name: f"/etc/udev/rules.d/{rules.name}" for rules in sorted(folder.glob("*.rules"))
    }
    files = {place: (folder / name).read_text() for name, place in places.items()}
    homes = (Path(sys.prefix), Path(sys.base_prefix), _PACKAGE.parent, *code_folders)
    return files | {UNIT: unit_for(Path(sys.executable), homes)}


def unit_for(python: Path, homes: tuple[Path, ...]) -> str:
    """The shipped unit file, changed to start this installation of Python and of the package."""
    for path in (python, *homes):
        if re.search(r"""["'\\:$\x00-\x1f]""", str(path)):
            raise BadInput(
                f"systemd cannot start a program from {quoted(str(path), 200)}", "Install it in /opt."
            )
    outermost = sorted({home for home in homes if not any(other in home.parents for other in homes)})
    hidden = (home for home in outermost if any(map(home.is_relative_to, _HIDDEN)))
    binds = "".join(f"BindReadOnlyPaths={_unit_argument(home)}\n" for home in hidden)
    unit = (shipped("systemd") / "mastermind.service").read_text()
    return unit.replace(
        "ExecStart=/usr/bin/env mastermind", f"{binds}ExecStart={_unit_argument(python)} -P -m mastermind_hw"
    )


def first_config(build: str, backend: str | None) -> str:
    builds = {path.stem: path for path in sorted(shipped("config").glob("*.toml"))}
    if build not in builds:
        raise BadInput(
            f"There is no build {quoted(build)}",
            f"{did_you_mean(build, builds)} Builds: {', '.join(builds)}.",
        )
    text = builds[build].read_text()
    return re.sub(r"(?m)^backend = .*$", f'backend = "{backend}"', text, count=1) if backend else text


def _unit_argument(path: Path) -> str:
    text = str(path).replace("%", "%%")
    return f'"{text}"' if " " in text else text
