import errno
import json
import os
from xml.etree import ElementTree

import pytest

from mastermind_hw.board.holes import Hole
from mastermind_hw.errors import BadInput
from mastermind_hw.settings.colours import DEFAULT_COLOURS
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.first_calibration import calibrated
from mastermind_hw.storage.calibration_file import CalibrationFile
from tests.sensing.optical.bench import STARTER


@pytest.fixture
def store(tmp_path):
    store = CalibrationFile(tmp_path / "new")
    assert store.load() is None
    assert store.save(calibrated(Settings(), "sim", 0))
    return store


def test_it_comes_back_as_it_was_with_its_picture(store):
    assert store.load() == calibrated(Settings(), "sim", 0)
    assert set(DEFAULT_COLOURS) <= {element.text for element in ElementTree.parse(store.picture).iter()}


def test_it_fits_the_same_build_alone(store):
    loaded = store.load()
    assert loaded.fits(Settings(colours=DEFAULT_COLOURS[::-1], public=True))
    others = (
        {"sensors": {"chip": "apds9999"}},
        {"lamps": {"switched": False}},
        {"colours": (*DEFAULT_COLOURS[1:], "teal")},
    )
    assert not any(loaded.fits(settings) for settings in (STARTER, *(Settings(**other) for other in others)))


def test_a_file_that_lists_weakened_holes_is_read(store):
    stored = json.loads(store.path.read_text())
    store.path.write_text(json.dumps(stored | {"weakened": {"1.1": [2.0, 2.0, 2.0]}}))
    assert store.load() == calibrated(Settings(), "sim", 0)


def test_format_1_is_read(store):
    holes = [f"code.{place}" for place in range(1, 6)]
    levels = {"blue": [0.4, 0.6, 0.7], "red": [1.0, 0.4, 0.5]}
    build = {"colours": list(levels), "rows": [13], "sensor": "tcs3472x", "switched_lamps": True}
    samples = [[hole, name, level] for hole in holes for name, level in levels.items()]
    empties = {hole: [900, 800, 700, 2450] for hole in holes}
    store.path.write_text(
        json.dumps({"version": 1, **build, "exposure": 2, "empties": empties, "samples": samples})
    )
    loaded = store.load()
    assert (loaded.exposure, loaded.samples[1]) == (2, (Hole(13, 1), "red", (1.0, 0.4, 0.5)))
    assert loaded.palette.labels == ("blue", "red", "-")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:999],
        lambda data: b"\xff" + data,
        lambda data: b"[" * 100_000,
        lambda data: b"[1]",
        lambda data: data.replace(b'"3.2"', b'"3.7"'),
        lambda data: data.replace(b'"exposure": 1', b'"exposure": 9'),
        lambda data: data.replace(b'"white", [', b'"white", [-', 1),
        lambda data: data.replace(b'"white", [', b'"whine", [', 1),
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(store, damage):
    damaged = damage(store.path.read_bytes())
    for number in (1, 2):
        store.path.write_bytes(damaged)
        assert store.load() is None
        assert store.path.with_name(f"calibration.damaged-{number}.json").read_bytes() == damaged


def test_what_cannot_be_read_is_set_aside_too(store):
    store.path.unlink()
    store.path.mkdir()
    assert store.load() is None
    assert store.path.with_name("calibration.damaged-1.json").is_dir()
    assert store.save(calibrated(Settings(), "sim", 0))


def test_a_newer_file_is_left_alone(store):
    store.path.write_text('{"version": 2}')
    with pytest.raises(BadInput, match="newer release"):
        store.load()
    assert store.path.read_text() == '{"version": 2}'


def test_a_full_disk_keeps_the_former_calibration(store, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert not store.save(calibrated(Settings(), "sim", 1))
    assert store.load() == calibrated(Settings(), "sim", 0)
    assert sorted(path.name for path in store.path.parent.iterdir()) == [
        "calibration.json",
        "calibration.svg",
    ]
