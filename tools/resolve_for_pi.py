"""Checks that the pinned package and its extra `pi` resolve for a 64-bit Pi, with a working lgpio.

Needs uv, which judges each requirement's markers for the Pi and not for this machine, and a package index.
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
GLIBC = {"3.11": 36, "3.13": 41}  # of Raspberry Pi OS Bookworm and Trixie
NEWEST_FOR_UV = 40
COMPILED = ("rpi-ws281x",)  # docs/running/pi.md names what needs a compiler; anything more is a failure


def run(*command):
    done = subprocess.run([sys.executable, "-m", *command], capture_output=True, text=True, cwd=ROOT)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def pins_for(python):
    pins = run(
        *("uv", "pip", "compile", "pyproject.toml", "--extra=pi", "--no-header", "--no-annotate", "--quiet"),
        f"--python-version={python}",
        f"--python-platform=aarch64-manylinux_2_{min(GLIBC[python], NEWEST_FOR_UV)}",
        "--constraint=constraints.txt",
        "--only-binary=:all:",
        *(f"--no-binary={name}" for name in COMPILED),
    )
    return dict(re.findall(r"^([\w.-]+)==(\S+)", pins, re.MULTILINE))


def lgpio_in(pins, python):
    (name,) = [name for name in pins if name.endswith("lgpio")]
    platforms = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, GLIBC[python] + 1)]
    with tempfile.TemporaryDirectory() as folder:
        options = ("--no-deps", "--only-binary=:all:", f"--python-version={python}", f"--dest={folder}")
        run("pip", "download", *options, *platforms, f"{name}=={pins[name]}")
        (wheel,) = Path(folder).iterdir()
        with zipfile.ZipFile(wheel) as files:
            extension = any(re.fullmatch(r"_lgpio.*aarch64.*\.so", name) for name in files.namelist())
            if not (extension and b"def gpiochip_open" in files.read("lgpio.py")):
                sys.exit(f"{wheel.name} holds no working lgpio.")
    return wheel.name


def main():
    for python in GLIBC:
        pins = pins_for(python)
        compiled = ", ".join(name for name in COMPILED if name in pins)
        print(f"Python {python}: {len(pins)} packages; to compile: {compiled}; {lgpio_in(pins, python)}")


if __name__ == "__main__":
    main()
