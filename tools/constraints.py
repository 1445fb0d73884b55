"""Rewrites constraints.txt with the newest versions that suit every supported Python: make constraints

Needs uv and a package index.
"""

import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
CONSTRAINTS = ROOT / "constraints.txt"
# No table of pyproject.toml names these. Hatchling asks for the first to make an editable install, and the
# others compile rpi-ws281x.
BUILD_TOOLS = ("editables", "setuptools", "wheel")


def resolve():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    oldest_python = project["project"]["requires-python"].removeprefix(">=")
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-", "--all-extras"),
        *("--universal", f"--python-version={oldest_python}", "--fork-strategy=fewest"),
        *("--no-header", "--no-annotate", "--quiet"),
    ]
    build = "\n".join([*project["build-system"]["requires"], *BUILD_TOOLS])
    done = subprocess.run(command, input=build, stdout=subprocess.PIPE, text=True, cwd=ROOT)
    if done.returncode:
        sys.exit(f"uv failed, so {CONSTRAINTS.name} is unchanged.")
    return done.stdout.splitlines()


def without_needless_markers(pins):
    """A constraint installs nothing, so only a package with several versions needs markers."""
    versions = Counter(pin.partition("==")[0] for pin in pins)
    return [pin if versions[pin.partition("==")[0]] > 1 else pin.partition(" ;")[0] for pin in pins]


if __name__ == "__main__":
    CONSTRAINTS.write_text("".join(f"{pin}\n" for pin in without_needless_markers(resolve())), "utf-8")
