"""A source of pegs that has no counts plays, records and replays a match."""

import json

import pytest

from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.source import PegSource, Sight
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.storage.archives import packed
from mastermind_hw.testing import Hands, SimulatedConsole, SimulatorStoreOnDisk, assert_replays
from tests.benchmarks.soak_games import BUILDS
from tests.controller.steps import CODE, MISS
from tests.reports.consoles import members_of, report_of
from tests.reports.test_report import SECRET, run

NEAR = "red blue yellow yellow yellow"


class RadioPegs(PegSource):
    """Pegs that tell their own colour, and so need no calibration."""

    def __init__(self, world):
        self._pegs, self._holes = world.holes.pegs, world.settings.layout.sensed_holes

    def see(self, now, inputs):
        seen = {hole: self._pegs[hole].colour if hole in self._pegs else EMPTY for hole in self._holes}
        return Sight(seen, read_at=lambda hole: now, proved_at=lambda hole: now)


@pytest.fixture(scope="module", params=["full", "five-sensors"])
def report(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("radio") / "state", parse_settings(BUILDS[request.param])
    with Hands(SimulatedConsole(settings, store=SimulatorStoreOnDisk(folder), source=RadioPegs)) as hands:
        hands.start()
        hands.lock(SECRET)
        hands.hold("red+white")
        hands.clear()
        hands.start(games=2)
        hands.lock(CODE)
        hands.guess(NEAR)
        hands.power_cut()
        hands.guess(CODE)
        hands.expect(phase="reveal", keys=[[1, 1], [5, 0]])
        hands.clear()
        hands.press("ok")
        hands.lock(MISS)
        hands.guess(MISS)
        hands.clear()
        hands.press("ok")
        hands.expect(phase="match-over", scores=[2, 1])
    return report_of(folder, settings)


def test_the_match_replays_with_the_same_keys(report):
    assert_replays(report)
    result = run("replay", report, "--json")
    games = [(game["keys"], game["rows_not_recorded"]) for game in json.loads(result.stdout)["games"]]
    assert (result.exit_code, games) == (0, [([[1, 1], [5, 0]], []), ([[5, 0]], [])])


def test_the_report_has_no_counts_no_calibration_and_nothing_of_the_abandoned_code(report):
    members = members_of(report)
    recordings = b"".join(lines for name, lines in members.items() if name.endswith(".jsonl"))
    assert "calibration.json" not in members
    assert not [word for word in (b'"counts"', b'"memory"', b'"calibration"') if word in recordings]
    first_game = b"".join(lines for name, lines in members.items() if "game-1/" in name)
    assert (b'"1.2":"blue"' in first_game, b'.1":"purple"' in first_game) == (True, False)


def test_an_edited_recording_differs(report, tmp_path):
    edited = {
        name: data.replace(b'"1.2":"blue"', b'"1.2":"green"') for name, data in members_of(report).items()
    }
    (path := tmp_path / "edited.zip").write_bytes(packed(edited))
    result = run("replay", path)
    assert (result.exit_code, "hole 1.2: recorded blue, replayed green" in result.stdout) == (1, True)
    with pytest.raises(AssertionError, match=r"hole 1\.2"):
        assert_replays(path)
