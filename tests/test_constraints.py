"""constraints.txt holds one exact version of each dependency, and the manual's installs use it."""

import re
import tomllib
from itertools import chain, product
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.constraints import without_needless_markers

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = PYPROJECT["project"]
DECLARED = [
    *PYPROJECT["build-system"]["requires"],
    *PROJECT["dependencies"],
    *chain.from_iterable(PROJECT["optional-dependencies"].values()),
]


def applying(lines, machine):
    return [item for item in map(Requirement, lines) if not item.marker or item.marker.evaluate(machine)]


def test_the_file_holds_nothing_but_pins():
    pin = r"[a-z0-9-]+==\d[\w.]*( ; [\w .'<>=!()]+)?"
    assert not [line for line in LINES if not re.fullmatch(pin, line)]


@pytest.mark.parametrize(("python", "processor"), [*product(("3.11", "3.12", "3.13"), ("x86_64", "aarch64"))])
def test_every_dependency_has_one_pin_within_its_range(python, processor):
    machine = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "platform_machine": processor,
        "sys_platform": "linux",
    }
    pins = applying(LINES, machine)
    for wanted in applying(DECLARED, machine):
        name = canonicalize_name(wanted.name)
        if name != PROJECT["name"]:
            versions = [exact.version for pin in pins if pin.name == name for exact in pin.specifier]
            assert len(versions) == 1, f"{name} has the pins {versions}; run: make constraints"
            assert versions[0] in wanted.specifier, f"{wanted} excludes its pin; run: make constraints"


def test_markers_stay_only_where_a_package_has_several_versions():
    split = ["a==1 ; python_full_version < '3.12'", "a==2 ; python_full_version >= '3.12'"]
    assert without_needless_markers([*split, "b==3 ; sys_platform == 'linux'"]) == [*split, "b==3"]


def test_the_manuals_installs_use_the_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/running/*.md"), *ROOT.glob("docs/building/*.md")]
    of_this_folder = r"""pipx? install [^`\n]*(?<=[ "'])\.(?=[\[` \n])[^`\n]*"""
    installs = [found for page in pages for found in re.findall(of_this_folder, page.read_text("utf-8"))]
    assert installs
    assert not [command for command in installs if "constraints.txt" not in command]
