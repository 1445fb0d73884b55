import json
import re

import pytest
from click.testing import CliRunner

from mastermind_hw.app.code_guard import Secret
from mastermind_hw.app.opening import Simulation, open_console
from mastermind_hw.backends.pi.host import Host
from mastermind_hw.backends.pi.system import CONFIG_TXT
from mastermind_hw.backends.reading_buffer import ReadingBuffer
from mastermind_hw.board.holes import CODE_ROW, Hole, holes_of
from mastermind_hw.cli import mastermind
from mastermind_hw.doctor.console_checks import calibration_check, sensor_checks
from mastermind_hw.doctor.probe import BoardProbe
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.settings.files import parse_settings
from mastermind_hw.simulator.first_calibration import calibrated
from mastermind_hw.simulator.pi.i2c_adapters import GpioAdapter
from tests.backends.pi.console import with_ws281x
from tests.doctor.clinic import SMALL, Clinic, amiss

SPEED = "/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
KERNEL = 'shield.pulses = "kernel"'
PWM_LEDS = 'leds = {driver = "auto", pin = 18}'


def file(path, data):
    return lambda system: system.files.update({path: data})


def setting(name, value):
    return lambda system: setattr(system, name, value)


@pytest.mark.parametrize(
    ("toml", "model"),
    [("", "zero2"), with_ws281x(PWM_LEDS, "3"), (f"{KERNEL}\ndisplay.fitted = true", "4"), (PWM_LEDS, "5")],
)
def test_a_sound_console_has_no_fault_and_nothing_moves(tmp_path, toml, model):
    clinic = Clinic(tmp_path, SMALL + toml, model=model)
    checks = clinic.checks()
    assert amiss(checks) == {}
    assert {"model", "I2C 1", "groups", "core clock", "audio", "under-voltage", "sensor code.5"} <= {
        check.part for check in checks
    }
    assert (clinic.rig.host.header.pulses, list(clinic.world.tones)) == ([], [])


@pytest.mark.parametrize(
    ("toml", "spoil", "part", "says"),
    [
        ("", lambda system: system.devices.pop("/dev/i2c-1"), "I2C 1", "fault.*dtparam=i2c_arm=on"),
        ("", lambda system: system.devices.pop("/dev/spidev0.0"), "SPI", "fault.*dtparam=spi=on"),
        ("", setting("groups", {"gpio", "video"}), "groups", "fault.*usermod -aG i2c,spi"),
        ("", setting("absent_libraries", {"neopixel_spi"}), "libraries", "fault.*neopixel_spi.*pip install"),
        ("", setting("busy_pins", {5}), "board", r"fault: \[buttons\] ok = 5.*gpioinfo"),
        ("", setting("throttled", 0x50005), "under-voltage", "fault.*too low now.*supply of their own"),
        ("", setting("throttled", 0x50000), "under-voltage", "warning.*since the Pi started"),
        ("", file(SPEED, (100_000).to_bytes(4)), "I2C 1 speed", "warning.*i2c_arm_baudrate=400000"),
        ("", file(SPEED, (1_000_000).to_bytes(4)), "I2C 1 speed", "fault.*manage 400"),
        ("", file(CONFIG_TXT, b""), "core clock", "fault.*200 and 500.*core_freq_min=500"),
        ("", file("/proc/device-tree/compatible", b"brcm,bcm2835"), "model", "warning.*Zero 2 W"),
        with_ws281x(PWM_LEDS, setting("root", False), "LED driver", "fault.*needs root"),
        with_ws281x(
            PWM_LEDS, file("/proc/modules", b"snd_bcm2835 1"), "audio", "fault.*blacklist snd_bcm2835"
        ),
        with_ws281x(
            PWM_LEDS.replace("18", "21"),
            file("/proc/modules", b"snd_soc_bcm2835_i2s 1"),
            "audio",
            "fault.*i2s",
        ),
        (KERNEL, file("/proc/modules", b"snd_bcm2835 1"), "audio", "warning.*move the shield"),
        (
            KERNEL,
            file(CONFIG_TXT, b"force_turbo=1\ndtoverlay=pwm-2chan"),
            "kernel PWM",
            "18 and 19.*pin=12,func=4",
        ),
    ],
)
def test_each_fault_of_the_pi_is_named_alone_with_its_next_step(tmp_path, toml, spoil, part, says):
    clinic = Clinic(tmp_path, SMALL + toml)
    spoil(clinic.rig.system)
    found = amiss(clinic.checks())
    assert list(found) == [part]
    assert re.search(says, found[part])


@pytest.mark.parametrize(
    ("model", "config_txt", "steady"),
    [
        ("3", "core_freq=250", True),
        ("zero2", "[pi02]\r\ncore_freq=250 # for the LEDs\r\n", True),
        ("3", "#core_freq=250", False),
        ("3", "enable_uart=1", True),
        ("3", "enable_uart=1\ndtoverlay=disable-bt", False),
        ("3", "[pi4]\ncore_freq=250", False),
        ("3", "core_freq=250\ncore_freq=400", False),
        ("4", "core_freq=500", False),
        ("4", "[cm4]\notg_mode=1\n[all]\ninclude leds.txt", True),
        ("4", "include config.txt", False),
        ("5", "", True),
    ],
)
def test_config_txt_is_read_as_the_firmware_reads_it(tmp_path, model, config_txt, steady):
    clinic = Clinic(tmp_path, model=model)
    clinic.rig.system.files |= {
        CONFIG_TXT: config_txt.encode(),
        "/boot/firmware/leds.txt": b"core_freq_min=500",
    }
    clock = next(check for check in clinic.examination().checks() if check.part == "core clock")
    assert (clock.verdict == "ok") == steady


def test_a_missing_bus_whose_pins_have_an_overlay_is_not_told_to_get_a_second(tmp_path):
    clinic = Clinic(tmp_path, f"{SMALL}sound.pin = 27\nsensors.buses = [{{linux = 6, sda = 22, scl = 23}}]")
    del clinic.rig.system.devices["/dev/i2c-6"]
    assert "i2c-gpio,bus=6" in amiss(clinic.checks())["I2C 6"]
    clinic.rig.system.files[CONFIG_TXT] += b"\ndtoverlay=i2c6,pins_22_23"
    assert "i2c-gpio" not in amiss(clinic.checks())["I2C 6"]


@pytest.mark.parametrize("backend", ["sim", "pi", "bridge"])
def test_a_dead_sensor_is_named_by_its_hole(tmp_path, backend):
    clinic = Clinic(tmp_path, backend=backend)
    clinic.world.holes.dead.add(Hole.parse("code.2"))
    found = amiss(clinic.checks()[1:])
    assert list(found) == ["sensor code.2"]
    assert "0x71:1" in found["sensor code.2"]


def test_a_multiplexer_is_blamed_and_not_its_sensors(tmp_path):
    clinic = Clinic(tmp_path)
    clinic.rig.chips.unplug_multiplexer(Hole(1, 1))
    assert list(amiss(clinic.checks())) == ["multiplexer 0x70 on bus 1"]


@pytest.mark.parametrize("backend", ["pi", "bridge"])
def test_a_sensor_that_holds_the_clock_is_named_alone(tmp_path, backend):
    clinic = Clinic(tmp_path, backend=backend)
    if backend == "pi":
        clinic.rig.system.i2c_drivers[1] = GpioAdapter
    clinic.rig.hands.hold_clock(Hole(1, 2))
    found = amiss(clinic.checks())
    assert list(found) == ["sensor 1.2"]
    assert "stops the bus" in found["sensor 1.2"]


def test_a_shorted_bus_is_named_and_its_display_is_not_blamed(tmp_path):
    clinic = Clinic(tmp_path, f"{SMALL}display.fitted = true")
    clinic.rig.system.i2c_drivers[1] = GpioAdapter
    clinic.rig.chips.short_bus(0)
    found = amiss(clinic.checks())
    assert list(found) == ["display", "sensor bus 1"]
    assert "holds /dev/i2c-1 low" in found["display"]


@pytest.mark.parametrize(
    ("unread", "since", "part"),
    [(slice(None), 0, "sensor bus 1"), (2, 0, "sensor 1.3"), (2, 4.4, "sensor 1.3")],
    ids=["all", "one", "one, once the lamps are tried"],
)
def test_a_sensor_passes_only_on_a_reading_and_no_lamp_is_blamed_for_none(
    tmp_path, monkeypatch, unread, since, part
):
    """The scanner reports no fault here, as when it has not come round."""
    clinic, take = Clinic(tmp_path), ReadingBuffer.take

    def withheld(buffer):
        readings = take(buffer)
        readings.fresh[unread] &= clinic.world.now < since
        return readings

    monkeypatch.setattr(ReadingBuffer, "take", withheld)
    monkeypatch.setattr("mastermind_hw.doctor.console_checks.FIRST_READING_S", 1)
    checks = clinic.checks()
    assert list(amiss(checks)) == [part]
    assert "no reading" in amiss(checks)[part]
    passed = [check.part for check in checks if check.ok and check.part.startswith(("sensor", "multi"))]
    assert len(passed) == (0 if part == "sensor bus 1" else 9 + 2 + 1 + 1)  # multiplexers, bus and chip


def test_a_sensor_under_an_unfinished_games_code_passes_only_on_a_reading_too(tmp_path, monkeypatch):
    take = ReadingBuffer.take

    def withheld(buffer):
        readings = take(buffer)
        readings.fresh[Hole.parse("code.2").slot] = False
        return readings

    monkeypatch.setattr("mastermind_hw.doctor.console_checks.FIRST_READING_S", 1)
    clinic = Clinic(tmp_path)
    with open_console("doctor", parse_settings(SMALL), clinic.state, Simulation(always=True)) as console:
        console.secret = Secret(frozenset(holes_of(CODE_ROW)), "A game is unfinished.")
        monkeypatch.setattr(ReadingBuffer, "take", withheld)
        probe = BoardProbe(console)
        probe.open()
        assert list(amiss(sensor_checks(probe)[0])) == ["sensor code.2"]


def test_a_display_at_the_other_address_is_a_fault_that_hides_no_sensor(tmp_path):
    clinic = Clinic(
        tmp_path, f"{SMALL}display.fitted = true", f"{SMALL}display = {{fitted = true, address = 0x3D}}"
    )
    checks = clinic.checks()
    assert list(amiss(checks)) == ["display"]
    assert "sensor 1.1" in {check.part for check in checks}


@pytest.mark.parametrize("built", ["lamps.switched = false", "lamps = {rows_pin = 26, code_pin = 20}"])
def test_lamps_that_do_not_obey_their_pins_are_found(tmp_path, built):
    assert list(amiss(Clinic(tmp_path, SMALL, SMALL + built).checks())) == ["row lamps", "code lamps"]


def test_a_single_lamp_that_stays_dark_is_found(tmp_path):
    clinic = Clinic(tmp_path)
    optics = clinic.world.holes.optics
    light = optics.light

    def without_lamp(surfaces, lamps, *rest):
        lamps[Hole(1, 4).slot] = 0
        return light(surfaces, lamps, *rest)

    optics.light = without_lamp
    assert list(amiss(clinic.checks())) == ["lamp 1.4"]


def test_the_calibration_must_be_there_and_fit():
    settings = parse_settings(SMALL)
    store = CalibrationStore(calibrated(settings, "sim", 0))
    assert calibration_check(settings, store, False)[1:3] == ("ok", "8 colours in 10 holes")
    other = parse_settings(f'{SMALL}colours = ["red", "green", "blue", "white"]')
    assert calibration_check(other, store, False)[1:3] == ("fault", "does not fit the colours")
    assert (
        "mastermind calibrate"
        in amiss([calibration_check(settings, CalibrationStore(), False)])["calibration"]
    )


def test_a_console_that_is_in_use_is_left_alone_and_the_pi_is_still_checked(tmp_path):
    clinic = Clinic(tmp_path)
    with open_console("run", parse_settings(SMALL), clinic.state, Simulation(always=True)):
        checks = clinic.checks()
    assert list(amiss(checks)) == ["console"]
    assert "core clock" in {check.part for check in checks}
    assert clinic.rig.chips.clocks == 0


def doctor(tmp_path, *arguments):
    (tmp_path / "c.toml").write_text(SMALL)
    options = ["--config", str(tmp_path / "c.toml"), "--state-dir", str(tmp_path / "state")]
    return CliRunner().invoke(mastermind, ["doctor", *options, *arguments], catch_exceptions=False)


def test_the_report_counts_what_is_sound(tmp_path):
    done = doctor(tmp_path, "--simulate")
    assert done.exit_code == 0
    assert "ok       sensors: 10 answer\n" in done.stdout
    assert done.stdout.endswith("No faults, 1 skipped check.\n")


@pytest.mark.parametrize("arguments", [[], ["--test", "buttons"]])
def test_standard_output_is_json_alone(tmp_path, arguments):
    report = json.loads(doctor(tmp_path, "--simulate", "--json", *arguments).stdout)
    checks = report.pop("checks")
    assert report == {"version": 1, "backend": "pi", "simulated": True, "ok": True}
    assert {tuple(check) for check in checks} == {("part", "verdict", "found", "advice")}


def test_on_a_pc_it_says_that_this_is_no_pi(tmp_path, monkeypatch):
    monkeypatch.setattr(Host, "read", lambda self, path: None)
    done = doctor(tmp_path)
    assert done.exit_code == 1
    assert "fault    model: This computer is not a Raspberry Pi" in done.stdout


@pytest.mark.parametrize(("model", "needs_root"), [("4", True), ("5", False)])
def test_under_sudo_a_driver_that_needs_root_still_says_so(tmp_path, model, needs_root):
    checks = Clinic(tmp_path, SMALL + 'leds = {driver = "neopixel", pin = 18}', model=model).checks()
    (driver,) = [check for check in checks if check.part == "LED driver"]
    assert (driver.verdict, "service must be made root" in driver.found) == ("ok", needs_root)
