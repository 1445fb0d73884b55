import bz2
import json
import shutil
import stat
from random import Random
from types import SimpleNamespace

from mastermind_hw.app import game_recorder
from mastermind_hw.sensing.optical.reading_filter import CountsTrace
from mastermind_hw.settings.schema import Settings
from mastermind_hw.storage import recordings_folder
from mastermind_hw.storage.recordings_folder import RecordingsFolder, lines_of, recordings_in
from tests.controller.steps import CODE, MISS, lock, play
from tests.reports.consoles import on_disk, replayed, short_game
from tests.storage.matches import contents


def test_a_recording_is_private_has_a_version_and_holds_what_went_in(tmp_path):
    with on_disk(tmp_path) as hands:
        lock(hands, limit="3m")
        hands.break_sensor("9.1")
        hands.console.loop.take_short_cut(hands.console.loop.view.status.short_cuts[0])
        hands.wait(1)
    (path,) = recordings_in(tmp_path)
    assert (stat.S_IMODE(path.stat().st_mode), stat.S_IMODE(path.parent.stat().st_mode)) == (0o600, 0o700)
    beginning, *moments = map(json.loads, lines_of(path))
    assert (beginning["version"], beginning["match"], beginning["requests"]) == (2, 1, ["start"])
    assert beginning["events"][0]["terms"]["limit"] == 180
    assert (
        beginning["calibration"]["empties"]
        == json.loads((tmp_path / "calibration.json").read_text())["empties"]
    )
    assert [moment["notice"] for moment in moments if moment.get("requests") == ["pause"]] == ["paused"]
    assert [moment["dead"] for moment in moments if "dead" in moment] == ["0", f"{1 << 40:x}"]


def test_it_can_be_switched_off(tmp_path):
    with on_disk(tmp_path, Settings(recorder={"enabled": False})) as hands:
        short_game(hands)
    assert not recordings_in(tmp_path)


def test_nothing_is_written_while_nobody_plays_and_a_long_wait_spoils_no_replay(tmp_path, monkeypatch):
    monkeypatch.setattr(game_recorder, "MOST_LINES_WAITING", 30)
    with on_disk(tmp_path) as hands:
        lock(hands)
        play(hands, MISS)
        hands.power_cut()
        before = contents(tmp_path / "recordings")
        hands.row(2, CODE)
        for level in (3, 0.5, 2, 1):
            hands.light(level)
            hands.wait(600)
        assert contents(tmp_path / "recordings") == before
        hands.press("ok")
    assert len(list(lines_of(recordings_in(tmp_path)[-1]))) < 45
    assert [(game.same, game.keys) for game in replayed(tmp_path)] == [(True, [(0, 0), (5, 0)])]


def test_a_recorder_that_breaks_costs_no_move(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(CountsTrace, "step", lambda *_: 1 / 0)
    with on_disk(tmp_path) as hands:
        short_game(hands)
    assert caplog.text.count("The recorder has stopped") == 1


def test_rows_that_a_torn_file_has_lost_are_named(tmp_path):
    with on_disk(tmp_path) as hands:
        lock(hands)
        play(hands, MISS)
        hands.power_cut()
        play(hands, CODE)
    first = recordings_in(tmp_path)[0]
    first.write_bytes(first.read_bytes()[:-200])
    (game,) = replayed(tmp_path)
    assert (game.same, game.rows_not_recorded, game.keys) == (True, [1], [(0, 0), (5, 0)])


def noise(size):
    return Random(size).randbytes(size)


def test_the_oldest_make_room_and_no_one_recording_takes_it_all(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings_folder, "MOST_MB", 0.012)
    monkeypatch.setattr(recordings_folder, "MOST_FOR_ONE", 4500)
    for _ in range(7):
        (folder := RecordingsFolder(tmp_path, durable=True)).begin(noise(1500))
        for _ in range(3):
            folder.add(noise(1500))
    kept = recordings_in(tmp_path)
    assert [int(path.name[:9]) for path in kept] == [5, 6, 7]
    assert [len(bz2.decompress(path.read_bytes())) for path in kept] == [3000] * 3


def test_on_a_full_disk_the_recordings_give_way_to_the_journal(tmp_path, monkeypatch, caplog):
    def usage(folder):
        return SimpleNamespace(free=room - sum(path.stat().st_size for path in recordings_in(tmp_path)))

    with on_disk(tmp_path) as hands:
        for _ in range(3):
            short_game(hands)
        _, *others = recordings_in(tmp_path)
        monkeypatch.setattr(shutil, "disk_usage", usage)
        room = recordings_folder.LEFT_FREE + sum(path.stat().st_size for path in others)
        hands.start()
        assert recordings_in(tmp_path) == others
        hands.hold("red+white")
        room = 100
        short_game(hands)
        assert not recordings_in(tmp_path)
        assert caplog.text.count("Games are not being recorded: the disk is nearly full") == 1
        room = 10**9
        short_game(hands)
    assert [game.same for game in replayed(tmp_path)] == [True]


def test_what_happened_since_the_last_move_is_kept_when_the_console_stops(tmp_path):
    with on_disk(tmp_path) as hands:
        lock(hands)
        hands.put("1.1", "red")
    (path,) = recordings_in(tmp_path)
    _, _, *moments = map(json.loads, lines_of(path))
    locked = next(at for at, moment in enumerate(moments) if "events" in moment)
    assert any(int(moment["changes"][0], 16) & 1 for moment in moments[locked + 1 :] if "changes" in moment)
