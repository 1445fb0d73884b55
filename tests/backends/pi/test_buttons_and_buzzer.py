import pytest

from mastermind_hw.backends.pi.board import open_board
from mastermind_hw.board.inputs import Button
from tests.backends.pi.console import Console


def tap(console, seconds, button=Button.OK):
    console.world.push(button, True)
    console.run(seconds, tick=0.005)
    console.world.push(button, False)
    console.run(0.2)


def downs(console):
    return [edge.down for edge in console.edges]


def test_a_bouncing_contact_gives_one_edge_each_way_and_wakes_the_loop():
    console = Console()
    tap(console, 0.1)
    assert (downs(console), console.rig.wakes) == ([True, False], 2)


@pytest.mark.parametrize(("seconds", "edges"), [(0.025, [True, False]), (0.005, [])])
def test_the_quickest_finger_counts_and_a_spike_does_not(seconds, edges):
    console = Console()
    tap(console, seconds)
    assert downs(console) == edges


def test_a_wake_that_fails_does_not_end_the_one_thread_of_all_buttons():
    console = Console(on=False)
    console.board = open_board(console.world.settings, lambda: 1 / 0, console.rig.host)
    tap(console, 0.025)
    tap(console, 0.025, Button.RED)
    assert downs(console) == [True, False] * 2
    assert console.rig.host.libraries.lgpio.thread_alive


def test_a_lost_release_is_made_up_from_the_level_and_the_next_press_counts():
    console = Console()
    console.world.push(Button.OK, True)
    console.run(0.1)
    console.world.down.clear()  # without an edge
    console.run(0.2)
    assert downs(console) == [True, False]
    tap(console, 0.15)
    assert downs(console) == [True, False] * 2


def test_buttons_work_even_when_lgpios_thread_is_dead():
    console = Console()
    console.libraries.lgpio.thread_alive = False
    tap(console, 0.15)
    assert downs(console) == [True, False]


@pytest.mark.parametrize(("asked", "heard"), [(60, 60), (110, 110), (2000, 2000), (5, 40), (20_000, 9901)])
def test_a_tone_is_in_hertz_and_within_what_lgpio_can_make(asked, heard):
    console = Console()
    console.run(tone=asked)
    assert console.world.tone == heard


def test_silence_leaves_no_current_in_the_buzzer():
    console = Console()
    for tone in (440, 0, 0, 880, 0):
        console.run(tone=tone)
        assert console.world.tone == tone
    assert console.host.header.levels[22] is False


def test_without_a_buzzer_its_pin_is_left_alone():
    console = Console("[sound]\nfitted = false")
    console.run(tone=440)
    assert 22 not in console.libraries.lgpio.lines
