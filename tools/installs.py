"""Installs the package outside the checkout, as users do, and plays there: python -m tools.installs

    wheel   from a built wheel
    git     from the checkout's git URL, with the extra `pi`, through the Pi's libraries
    arm     the wheel on Debian's aarch64 Python under qemu; needs apt and qemu-user-static

Name some of these to run only those. All need a package index.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PINNED = ("--constraint", ROOT / "constraints.txt")
SCENARIOS = [ROOT / "tests" / "scenarios" / f"{name}.scenario" for name in ("point-scoring", "power-cut")]
SOLVER = "start players=human,computer\ncode red red red red red\npress ok\nexpect codes_left=32768\n"
SHIPPED = ("web/static/index.html", "shipped/systemd/mastermind.service", "shipped/config/full.toml")


def run(*command, folder, **named):
    return subprocess.run(list(map(str, command)), cwd=folder, check=True, text=True, **named)


def play(mastermind, folder, *options, **named):
    for scenario in SCENARIOS:
        run(*mastermind, "simulate", scenario, *options, folder=folder, **named)
    run(*mastermind, "simulate", "-", *options, folder=folder, input=SOLVER, **named)


def built_wheel(folder):
    run(
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--wheel-dir",
        folder,
        ROOT,
        folder=folder,
    )
    return next(folder.glob("*.whl"))


def installed(requirement, folder):
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    run(folder / "venv/bin/pip", "install", "--quiet", *PINNED, requirement, folder=folder)
    package = next(folder.glob("venv/lib/*/site-packages/mastermind_hw"))
    missing = [name for name in SHIPPED if not (package / name).exists()]
    assert not missing, f"the wheel lacks {missing}"
    return [folder / "venv/bin/mastermind"]


def wheel(folder):
    mastermind = installed(built_wheel(folder), folder)
    for backend in ("sim", "bridge"):
        play(mastermind, folder, "--backend", backend)


def git(folder):
    url = ROOT.as_uri().replace("file://", "file://localhost")  # older pips refuse a URL without a host
    play(installed(f"mastermind-hw[pi] @ git+{url}", folder), folder, "--backend", "pi")


def _debian_for_arm(folder):
    """Unpacks python3 with this machine's apt sources, and changes nothing outside `folder`."""
    for name in ("lists/partial", "cache/archives/partial"):
        (folder / name).mkdir(parents=True)
    (folder / "status").touch()
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Dir::State::Lists": folder / "lists",
        "Dir::State::status": folder / "status",
        "Dir::Cache": folder / "cache",
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    run(*apt, "update", folder=folder)
    run(*apt, "install", "--download-only", "--no-install-recommends", "python3", "libstdc++6", folder=folder)
    for package in folder.glob("cache/archives/*.deb"):
        run("dpkg", "-x", package, "root", folder=folder)
    return folder / "root"


def arm(folder):
    root = _debian_for_arm(folder)
    python = ["qemu-aarch64-static", "-L", root, root / "usr/bin/python3"]
    report = "import platform; print(platform.machine(), platform.python_version())"
    machine, version = run(*python, "-c", report, folder=folder, capture_output=True).stdout.split()
    assert machine == "aarch64", machine
    platforms = [
        f"--platform=manylinux{tag}_aarch64" for tag in ("2014", *(f"_2_{n}" for n in range(17, 37)))
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--no-compile", *PINNED]
    run(*pip, *platforms, f"--python-version={version}", "--target=site", built_wheel(folder), folder=folder)
    play([*python, "-m", "mastermind_hw"], folder, env=os.environ | {"PYTHONPATH": str(folder / "site")})
    print(f"Python {version} on {machine}")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (wheel, git, arm)}
    if set(sys.argv[1:]) - set(checks):
        raise SystemExit(__doc__)
    for name in sys.argv[1:] or checks:
        with tempfile.TemporaryDirectory() as scratch:
            checks[name](Path(scratch))
        print(f"{name}: installed, and played {len(SCENARIOS) + 1} scenarios", flush=True)
