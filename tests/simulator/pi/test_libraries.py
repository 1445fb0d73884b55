"""A library meets its own modelled Pi whenever it imports, and nothing else meets that Pi."""

import sys
from importlib import import_module

import pytest

from tests.backends.pi.console import Console

LATE_IMPORTS = {
    "statement": "import gpiod; return gpiod",
    "from": "from adafruit_blinka.microcontroller.generic_linux.raspberry_pi_pin import gpiod; return gpiod",
    "function": "return import_module('gpiod')",
    "attribute": "return importlib.import_module('gpiod')",
    "builtin": "return __import__('gpiod')",
    "relative": "from . import lower; return lower.gpiod",
}


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Writes a release of neopixel whose function `late` has the given body."""

    def write(body):
        (tmp_path / "neopixel").mkdir()
        head = "import importlib.util\nfrom importlib import import_module\n"
        (tmp_path / "neopixel/__init__.py").write_text(f"{head}def late(): {body}\n")
        (tmp_path / "neopixel/lower.py").write_text("import gpiod\n")
        monkeypatch.syspath_prepend(tmp_path)

    return write


def new_host():
    return Console(on=False).rig.host


@pytest.mark.parametrize("body", LATE_IMPORTS.values(), ids=LATE_IMPORTS)
def test_an_import_inside_a_function_reaches_the_model_of_its_own_pi(library, body):
    library(body)
    hosts = [new_host(), new_host()]
    copies = [host.library("neopixel") for host in hosts]
    for host, neopixel in zip(hosts, copies, strict=True):
        assert neopixel.late() is host.library("gpiod")
    assert copies[0].late() is not copies[1].late()


@pytest.mark.parametrize("failing", ["", "import gpiod.absent; "])
def test_a_late_import_leaves_nothing_behind(library, failing):
    library(f"import gpiozero.pins.lgpio, board; {failing}return board")
    neopixel, pins = new_host().library("neopixel"), import_module("gpiozero.pins")

    def shared():
        words = ("gpiod", "lgpio", "pins.local", "blinka", "board", "neopixel")
        modules = {name: module for name, module in sys.modules.items() if any(w in name for w in words)}
        return modules, list(sys.meta_path), vars(pins).get("lgpio"), vars(pins).get("local")

    before = shared()
    if failing:
        with pytest.raises(ModuleNotFoundError, match="absent"):
            neopixel.late()
    else:
        assert neopixel.late().board_id == "RASPBERRY_PI_4B"
    assert shared() == before


def test_a_shared_library_that_a_copy_imports_first_keeps_no_model(library, tmp_path):
    library("import bystander; return bystander")
    (tmp_path / "bystander.py").write_text("import sys\ngpiod = sys.modules.get('gpiod')\n")
    host = new_host()
    try:
        assert host.library("neopixel").late().gpiod is not host.library("gpiod")
    finally:
        del sys.modules["bystander"]
