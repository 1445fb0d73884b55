"""Recordings that release 621d7f1 made while an abandoned code lay on the board.

Each console locked a code, left the match and began a computer's game. After a power cut the board was
cleared, a row was played, and after another power cut the clock ended the game.
"""

import shutil

import numpy as np
import pytest

from mastermind_hw.reports.replay import replay_report
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.storage.game_recordings import decoded
from mastermind_hw.storage.recordings_folder import lines_of, recordings_in
from tests.benchmarks.soak_games import BUILDS
from tests.released.test_state_of_621d7f1 import RELEASE
from tests.reports.consoles import report_of
from tests.reports.test_secrets import counts_by_hole


@pytest.mark.parametrize(("build", "not_recorded"), [("five-sensors", [1]), ("starter", [])])
def test_the_report_replays_and_has_no_reading_of_that_code(tmp_path, build, not_recorded):
    folder = shutil.copytree(RELEASE / f"{build}-abandoned-code", tmp_path / "state")
    settings = parse_settings(BUILDS[build])
    abandoned = decoded(lines_of(recordings_in(folder)[0])).moments[0].memory.lit
    report = report_of(folder, settings)
    assert [(game.same, game.rows_not_recorded) for game in replay_report(report)] == [(True, not_recorded)]
    counts = counts_by_hole(report)
    for hole in settings.layout.code_holes:
        assert not np.isclose(counts[hole.slot], abandoned[hole.slot], rtol=0.05).all(axis=1).any()
