"""What someone with no screen can tell, and what they must not."""

import logging
from itertools import groupby, pairwise

import pytest

from mastermind_hw.board.inputs import Button
from mastermind_hw.controller.notices import Notice
from mastermind_hw.settings.files import parse_settings
from tests.controller.steps import CODE, MISS, film, go_to, heard, lock, play
from tests.soak.referee import keys_on


def lit_rows(frame):
    return {row for row, leds in enumerate(frame, 1) if any(map(any, leds))}


def lit_in_column(frame, place):
    return sum(any(leds[place - 1]) for leds in frame)


def test_every_notice_has_a_light_and_a_tune_of_its_own():
    for column in ("rhythm", "tune"):
        assert len({getattr(notice.row, column) for notice in Notice}) == len(Notice)


def test_the_menu_shows_and_sounds_the_chosen_preset(console):
    pitches = []
    for row in range(2, 7):
        pitches += heard(console, lambda: console.press("white"))
        assert [at for at, leds in enumerate(film(console, 0.05)[0], 1) if all(map(any, leds))] == [row]
    assert all(low < high for low, high in pairwise(pitches))


def test_bars_name_the_codemaker_and_running_lights_change_the_seats(console):
    console.start()
    assert [lit_in_column(film(console, 0.05)[0][:11], place) for place in (2, 3, 4)] == [0, 6, 0]
    console.code(CODE)
    console.press("ok")
    play(console, CODE)
    console.hold("ok")
    assert "Change seats" in console.show()["sentence"]
    assert len(set(film(console, 1))) > 8
    console.wait(3)
    assert [lit_in_column(film(console, 0.05)[0][:11], place) for place in (2, 3, 4)] == [6, 0, 6]


def test_only_keys_and_the_live_row_are_lit(console):
    go_to(console, "guess")
    console.row(3, MISS)
    for frame in film(console, 2):
        assert lit_rows(frame) == {1, 2}
        assert keys_on(frame[0]) == [1, 1]


@pytest.mark.parametrize("leds", ["", "brightness = 0.05", "brightness = 1\ngamma = 1", 'order = "grbw"'])
def test_a_preview_is_never_a_key_and_white_keys_are_the_brighter(make_console, leds):
    console = make_console(parse_settings(f"[leds]\n{leds}"))
    go_to(console, "guess")
    console.row(2, "red red white white white")
    frames = film(console, 2)
    assert len({frame[1] for frame in frames}) > 1
    assert not any(keys_on([led]) in ([1, 0], [0, 1]) for frame in frames for led in frame[1])
    red, white = frames[0][0][:2]
    assert 0 < 1.5 * max(red) < max(white)


def test_each_colour_previews_in_its_own_light(console):
    lock(console)
    seen = []
    for pegs in ("red orange yellow green blue", "purple pink white - -"):
        console.row(1, pegs)
        seen += max(frame[0] for frame in film(console, 1))
    red, orange, yellow, green, blue, *_ = seen
    assert len(set(seen[:8])) == 8
    assert red[1] < orange[1] < yellow[1]
    assert (max(green), max(blue)) == (green[1], blue[2])


def test_colours_blink_out_their_numbers(make_console):
    console = make_console(parse_settings("[leds]\nblink_numbers = true"))
    lock(console)
    console.row(1, "red yellow green pink white")
    frames = film(console, 4.4 * 3)
    for place, number in enumerate((1, 3, 4, 7, 8)):
        runs = [(on, len(list(ticks))) for on, ticks in groupby(any(frame[0][place]) for frame in frames)]
        gaps = [at for at, (on, ticks) in enumerate(runs) if not on and ticks > 8]
        assert gaps[1] - gaps[0] == 2 * number


def test_a_refusal_points_at_its_holes(console):
    lock(console)
    console.row(1, "red - blue - white")
    before = film(console, 2)
    console.press("ok")
    after = film(console, 2)
    new = [place for place in range(5) if {f[0][place] for f in after} - {f[0][place] for f in before}]
    assert new == [1, 3]


def test_a_changed_row_leaves_its_keys_readable(console):
    go_to(console, "guess")
    console.take("1.1")
    console.take("code.1")
    console.put("code.1", "red")
    shown = [keys_on(frame[0]) for frame in film(console, 4)]
    assert 0.8 < shown.count([1, 1]) / len(shown) < 1
    assert all(keys in (None, [1, 1]) for keys in shown)


@pytest.mark.parametrize("rows", [1, 12])
def test_the_reveal_shows_the_locked_code_then_the_score_and_always_the_last_keys(console, rows):
    lock(console, "green green blue green blue")
    console.code(MISS)
    for _ in range(rows - 1):
        play(console, MISS)
    play(console, "green green blue green blue")
    frames = film(console, 20)
    code = frames[0][11 if rows < 12 else 10]
    assert [led.index(max(led)) for led in code] == [1, 1, 2, 1, 2]
    assert all(keys_on(frame[rows - 1]) == [5, 0] for frame in frames)
    others = [frame[: rows - 1] + frame[rows:] for frame in frames]
    counts = {tuple(lit_in_column(frame, place) for place in (1, 2, 4, 5)) for frame in others}
    assert (rows // 10, rows % 10, 0, 0) in counts


def test_the_winner_is_shown_and_sounded(make_console):
    endings = []
    for first, second in ((2, 1), (1, 2), (1, 1)):
        console = make_console()
        console.start()
        for rows in (first, second):
            console.code(CODE)
            console.press("ok")
            for pegs in [MISS] * (rows - 1) + [CODE]:
                play(console, pegs)
            console.clear()
            sound = heard(console, lambda console=console: console.press("ok"))
        endings.append((sound, tuple(frame[5][1:4] for frame in film(console, 0.05))))
    assert len({sound for sound, _ in endings}) == len({bars for _, bars in endings}) == 3


def test_mute_is_silent(make_console):
    console = make_console(parse_settings("[sound]\nmute = true"))
    go_to(console, "match-over")
    assert not console.world.tones


def test_two_codes_that_earn_the_same_keys_look_and_sound_the_same(make_console, caplog):
    caplog.set_level(logging.DEBUG, "mastermind_hw")
    records = []
    for code in ("red green blue pink white", "- - white - green"):
        console, record = make_console(jumps=False), []
        caplog.clear()

        def watch(seconds, console=console, record=record):
            for _ in range(round(seconds * 20)):
                console.console.tick()
                record.append((console.show(), console.world.display, console.console.loop.view.status))

        console.start(rules="two")
        for place, colour in enumerate(code.split(), 1):
            console.put(f"code.{place}", colour)
            watch(0.1)
        for row in (None, MISS):
            if row:
                console.row(1, row)
            for down, seconds in ((True, 0.2), (False, 2)):
                console.world.push(Button.OK, down)
                watch(seconds)
        console.expect(keys=[[0, 0]])
        console.hold("red+white")
        watch(1)
        records.append((record, list(console.world.tones), [entry.getMessage() for entry in caplog.records]))
    assert records[0] == records[1]


@pytest.mark.parametrize(
    ("under_shield", "shield"),
    [(CODE, "open"), ("- - - - -", "open"), (MISS, "closed"), ("red - - - -", "closed")],
)
def test_a_restart_opens_the_shield_only_on_nothing_secret(console, under_shield, shield):
    go_to(console, "reveal")
    console.move_shield(up=False)
    console.code(under_shield)
    console.power_cut()
    console.expect(phase="reveal", shield=shield)


@pytest.mark.parametrize("brightness", [0.05, 0.1, 0.4])
@pytest.mark.parametrize("rest", [0, "20m"])
def test_however_dim_the_live_row_is_never_keys(make_console, brightness, rest):
    console = make_console(parse_settings(f"[leds]\nbrightness = {brightness}"))
    lock(console)
    console.row(1, "white red - - -")
    console.wait(rest)
    assert all(keys_on([led]) is None for frame in film(console, 2) for led in frame[0])


@pytest.mark.parametrize(("under_shield", "shield"), [(CODE, "open"), (MISS, "closed")])
def test_so_does_a_link_that_was_lost_as_it_began_to_open(make_console, under_shield, shield):
    console = make_console(backend="bridge")
    lock(console)
    console.row(1, CODE)
    for down in (True, False):
        console.world.push(Button.OK, down)
        console.wait(0.15 * down)
    while console.show()["phase"] != "reveal":
        console.console.tick()
    console.break_link()
    console.move_shield(up=False)
    console.code(under_shield)
    console.mend()
    console.wait(4)
    console.expect(phase="reveal", notice=None, shield=shield)
