import io
import wave
from functools import cache

import numpy as np
import pytest

from mastermind_hw.app.speech_engine import render
from mastermind_hw.rules.events import CodeLocked, GameEnded
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.testing import Hands
from tests.app.sound_outputs import needs_espeak
from tests.controller.messages.listener import Listener
from tests.doctor.clinic import FIVE_SENSORS

PEGS = ("red", "green", "blue", "white")
TOP = f"""names = ["Ada", "Bo"]
colours = {list(PEGS)}
presets = [{{ name = "Together" }}, {{ name = "Duel", players = ["human", "computer"] }}]
"""
BUILDS = {"full": "", "five sensors": FIVE_SENSORS[FIVE_SENSORS.index("\n[") :]}


@cache
def match_by_ear(build):
    with Hands.at_console(parse_settings(TOP + BUILDS[build])) as hands:
        hands.forget_calibration()
        hands.power_cut()
        listener = Listener(hands, PEGS, "blue red blue white green", "Duel")
        for _ in range(150):
            said = listener.act()
            if "Game 2." in said:
                hands.break_sensor("2.3")
            if "for the menu" in said:
                break
            events = hands.console.journal.open_match()
        hands.expect(phase="menu")
        return listener.ears.spoken, events


@pytest.mark.parametrize("build", BUILDS)
def test_a_whole_match_is_played_knowing_only_what_the_console_says(build):
    spoken, events = match_by_ear(build)
    heard = " ".join(spoken)
    computers, adas = (event.rows for event in events if isinstance(event, GameEnded))
    *_, code = (event.code for event in events if isinstance(event, CodeLocked))
    assert max(computers, adas) <= 7
    for words in (
        "The calibration is good.",
        f"Computer broke the code in {computers} rows. The code was blue, red, blue, white, green.",
        "Every hole needs a peg; fill row 1, hole 4.",
        "The sensor at row 2, hole 3 is not working",
        f"Ada broke the code in {adas} rows. The code was {', '.join(code)}.",
        f"Ada has {computers} points, and Computer has {adas}.",
    ):
        assert words in heard
    result = (
        "The match is a draw" if adas == computers else "Ada wins" if adas < computers else "Computer wins"
    )
    assert result in heard


@needs_espeak
def test_the_real_engine_renders_every_sentence_of_that_match():
    sounds = {text: render(text, 80) for text in match_by_ear("five sensors")[0]}
    assert len(set(sounds.values())) == len(sounds) > 25
    for text, sound in sounds.items():
        with wave.open(io.BytesIO(sound)) as file:
            samples = np.frombuffer(file.readframes(len(sound)), "<i2").astype(float)
            seconds = len(samples) / file.getframerate()
        assert 0.25 < seconds / len(text.split()) < 1.2, text
        assert seconds < 20, text
        assert samples.std() > 1000, text
        assert (abs(samples) >= 32767).mean() < 0.001, text
