from itertools import pairwise

import pytest

from mastermind_hw.backends.pi.board import open_board
from mastermind_hw.backends.pi.shield import SoftwarePulses
from mastermind_hw.board.frame import Shield
from mastermind_hw.board.protocols import HardwareMissing
from tests.backends.pi.console import Console

WAYS = [("4", "software", 12), ("4", "kernel", 12), ("3", "kernel", 19), ("5", "kernel", 18)]
each_way = pytest.mark.parametrize(("model", "pulses", "pin"), WAYS)


def console_with(model, pulses, pin, closed=1030, opened=1970, on=True):
    return Console(
        f'[shield]\npulses = "{pulses}"\npin = {pin}\nclosed_us = {closed}\nopen_us = {opened}', model, on
    )


@each_way
@pytest.mark.parametrize(("goal", "pulse"), [(Shield.CLOSED, 1030), (Shield.OPEN, 1970)])
def test_the_first_pulse_is_that_of_where_the_shield_belongs(model, pulses, pin, goal, pulse):
    console = console_with(model, pulses, pin)
    console.run(0.5)
    assert console.host.header.pulses == []
    console.run(1, shield=goal)
    assert set(console.host.header.pulses) == {pulse}
    assert (console.world.shield.state, console.world.shield.pulse_us) == (goal, 0)


@each_way
@pytest.mark.parametrize("ends", [(1030, 1970), (2500, 500)])
def test_it_moves_in_small_steps_within_its_ends_and_then_rests(model, pulses, pin, ends):
    console = console_with(model, pulses, pin, *ends)
    console.run(1, shield=Shield.CLOSED)
    for goal in (Shield.OPEN, Shield.CLOSED):
        openings = [console.world.shield.opening]
        for _ in range(20):
            console.run(shield=goal)
            openings.append(console.world.shield.opening)
        assert max(abs(b - a) for a, b in pairwise(openings)) < 0.11
        assert (console.world.shield.state, console.world.shield.pulse_us) == (goal, 0)
    assert (min(console.host.header.pulses), max(console.host.header.pulses)) == (min(ends), max(ends))


def test_gpiozeros_own_servo_would_miss_by_a_whole_percent_of_the_frame():
    console = Console(on=False)
    host = console.rig.host
    factory = host.library("gpiozero.pins.lgpio").LGPIOFactory(chip=0)
    with host.library("gpiozero").Servo(12, pin_factory=factory):
        assert console.world.shield.pulse_us == 1400  # for 1500, and unasked


def test_every_software_pulse_is_exact_to_the_microsecond():
    console = Console()
    pulses = console.board.shield._pulses
    assert isinstance(pulses, SoftwarePulses)
    for microseconds in range(500, 2501, 7):
        pulses.send(microseconds)
        assert console.world.shield.pulse_us == microseconds


@each_way
def test_closing_in_mid_travel_stops_the_pulse(model, pulses, pin):
    console = console_with(model, pulses, pin)
    console.run(1, shield=Shield.CLOSED)
    console.run(0.2, shield=Shield.OPEN)
    assert console.world.shield.pulse_us
    console.board.close()
    assert console.world.shield.pulse_us == 0


def test_a_kernel_pulse_that_outlived_a_crash_is_stopped_at_the_next_start():
    console = console_with("4", "kernel", 12)
    console.run(0.1, shield=Shield.OPEN)
    console.power_on()
    assert console.world.shield.pulse_us == 0
    assert console.host.header.pulses == []


def test_kernel_pwm_waits_for_its_rights_and_passes_over_a_pi_5s_fan():
    console = console_with("5", "kernel", 13)
    assert console.host.slept >= 0.12
    assert {path.rpartition("/")[0] for path in console.system.files if "pwm" in path} == {
        "/sys/class/pwm/pwmchip2/pwm1"
    }


def test_kernel_pwm_without_its_overlay_names_the_line():
    console = console_with("5", "kernel", 18, on=False)
    del console.system.links["/sys/class/pwm/pwmchip2/device"]
    with pytest.raises(HardwareMissing, match="dtoverlay=pwm,pin=18,func=2"):
        console.power_on()
    assert console.still_open() == []


def test_kernel_pwm_gives_up_on_rights_that_never_come():
    console = console_with("4", "kernel", 12, on=False)
    console.rig.host.sleep = lambda seconds: None
    with pytest.raises(HardwareMissing, match="pwm0 cannot be set: Permission denied"):
        open_board(console.world.settings, lambda: None, console.rig.host)
