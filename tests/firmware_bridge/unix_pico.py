"""A Pico made of the real MicroPython interpreter, with a pty for its USB port."""

import ast
import os
import select
import shutil
import subprocess
import threading
import time
import tty
from functools import lru_cache
from pathlib import Path

from mastermind_hw.backends.bridge.board import BridgeBoard
from mastermind_hw.backends.bridge.firmware_build import firmware_files
from mastermind_hw.backends.bridge.link import Link
from mastermind_hw.backends.bridge.ports import UsbPorts
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.chips.ssd1306 import Ssd1306
from mastermind_hw.simulator.pico import machine
from mastermind_hw.simulator.pico.rp2040 import Rp2040
from mastermind_hw.simulator.rig import Rig

MICROPYTHON = shutil.which(os.environ.get("MICROPYTHON") or "micropython")
ABSENT = "MicroPython is not installed: put conda-forge's micropython on PATH, or name it in $MICROPYTHON"
SCRIPTS = Path(__file__).parent / "micropython"
HEAP = "190k"
SILENT_FOR = 30


@lru_cache(maxsize=1000)
def _parsed(line):
    return ast.literal_eval(line.decode())


class UnixPico:
    """`port` is a path that follows its pty, as one in /dev/serial/by-id follows a Pico."""

    def __init__(self, world, folder, with_firmware=True):
        self.world, self.chips = world, SensorChips(world)
        self.chip = Rp2040(world, self.chips)
        self.oled = Ssd1306()
        self.chips.buses[0].attach(0x3C, self.oled)
        self.flash, self.modules, self.port = folder / "flash", folder / "modules", str(folder / "port")
        self.flash.mkdir()
        self.modules.mkdir()
        shutil.copy(machine.__file__, self.modules)
        if with_firmware:
            (self.flash / "firmware_bridge").mkdir()
            for name, content in firmware_files().items():
                (self.flash / ("" if name == "main.py" else "firmware_bridge") / name).write_bytes(content)
        self.process, self.asleep, self.at_prompt, self.resets = None, False, False, 0
        self._free = None

    def power_on(self, script="boot.py"):
        self.chip.restart()
        self._device, self._host = os.openpty()
        tty.setraw(self._host)
        (self._asks, asking), (answered, self._answers) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            [MICROPYTHON, "-X", f"heapsize={HEAP}", "-i", SCRIPTS / script],
            stdin=self._device,
            stdout=self._device,
            stderr=self._device,
            cwd=self.flash,
            env={
                "MICROPYPATH": f"{self.modules}:{SCRIPTS}:.frozen",
                "PICO_ASKS": f"/dev/fd/{asking}",
                "PICO_ANSWERS": f"/dev/fd/{answered}",
            },
            pass_fds=(asking, answered),
        )
        os.close(asking)
        os.close(answered)
        os.symlink(os.ttyname(self._host), self.port)
        self.asleep = self.at_prompt = False

    def power_off(self):
        if self.process:
            os.unlink(self.port)
            self.process.kill()
            self.process.wait()
            for descriptor in (self._device, self._host, self._asks, self._answers):
                os.close(descriptor)
            self.process = None
            self.chip.restart()

    def run(self, patience=SILENT_FOR):
        """Serves the interpreter's calls until it sleeps, or makes none."""
        if self.asleep:
            self.asleep = False
            self._answer("b")
        while not self.asleep and select.select([self._asks], [], [], patience)[0]:
            line = b""
            while not line.endswith(b"\n"):
                line += (more := os.read(self._asks, 4096))
                assert more, "MicroPython has ended"
            self._serve(*_parsed(line))

    def free_heap(self):
        assert self.asleep
        self._answer("h")
        self.asleep = False
        self.run()
        return self._free

    def _serve(self, name, arguments):
        if name in ("sleep_ms", "free"):
            self.asleep, self._free = True, arguments[0]
        elif name == "prompt":
            self.at_prompt = True
            self._answer("b")
        elif name == "reset":
            self.resets += 1
            self.power_off()
            self.power_on()
        else:
            try:
                value = getattr(self.chip, name)(*arguments)
                self._answer("i" if isinstance(value, int) else "b", b"" if value is None else value)
            except OSError as error:
                self._answer("O", error.errno)
            except ValueError as error:
                self._answer("V", error)

    def _answer(self, kind, value=b""):
        data = value if isinstance(value, bytes) else str(value).encode()
        os.write(self._answers, bytes((ord(kind), len(data))) + data)


class UnixPicoRig(Rig):
    """A `Rig` on simulated time. The host's end is real pyserial on the pty."""

    def __init__(self, world, folder):
        super().__init__(world)
        self.pico = UnixPico(world, folder)
        self.link = None

    def power_on(self):
        self.pico.power_on()
        self.link = Link(self.world.settings, UsbPorts(self.pico.port))
        self.link.step(self.world.now)
        for _ in range(3):
            self.advance(self.world.now)
        return BridgeBoard(self.link)

    def advance(self, now):
        self.world.advance(now)
        self.link.step(now)
        self.pico.run()
        self.link.step(now)

    def cut_power(self):
        self.close()
        self.world.lose_power()
        self.pico.chips.lose_power()

    def close(self):
        self.link.close()
        self.pico.power_off()


class LivePico(UnixPico):
    """On real time and a thread of its own, for programs that are not in lockstep."""

    def __enter__(self):
        self._stopping, self.plugged = False, True
        self.power_on()
        self._thread = threading.Thread(target=self._live)
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._stopping = True
        self._thread.join()
        self.power_off()

    def _live(self):
        began = time.monotonic() - self.world.now
        while not self._stopping:
            if self.plugged != bool(self.process):
                self.power_on() if self.plugged else self.power_off()
            self.world.advance(time.monotonic() - began)
            if self.process:
                self.run(patience=0.02)
            time.sleep(0.001)
