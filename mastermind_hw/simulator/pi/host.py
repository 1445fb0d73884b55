import errno
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mastermind_hw.backends.pi.host import Host, Step, Stop
from mastermind_hw.backends.pi.sensors import PiSensors
from mastermind_hw.board.inputs import ButtonEdge
from mastermind_hw.errors import os_error
from mastermind_hw.settings.schema import Settings
from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pi.i2c_adapters import GpioAdapter, I2cAdapter
from mastermind_hw.simulator.pi.libraries import Libraries
from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.pi.lockstep_sensors import LockstepSensors
from mastermind_hw.simulator.pi.pwm import SysfsPwm
from mastermind_hw.simulator.wired_header import WiredHeader

if TYPE_CHECKING:
    from smbus2 import SMBus


@dataclass(eq=False)
class _Worker:
    step: Step
    due: float


class ModelledHost(Host):
    """A modelled Pi in the place of the real `Host`, for one run of the program, on simulated time.

    Threads are simulated. One that blocks advances its own clock, then waits for the world's to catch up.
    """

    def __init__(self, world: World, built: Settings, system: ModelledLinux, chips: SensorChips) -> None:
        self.system, self._chips = system, chips
        self.header = WiredHeader(world, built, chips)
        self.libraries = Libraries(system, self.header, self.sleep)
        self.workers: list[_Worker] = []
        self.slept = 0.0  # starting and stopping take no simulated time, so sleeps are only added up
        self._pwm = SysfsPwm(system, self.header, built.shield.pin)
        self._now = world.now
        self._blocked = 0.0  # seconds for which the current simulated thread has blocked
        self._scanner: LockstepSensors | None = None
        self.i2c_adapters: dict[int, I2cAdapter] = {}
        self.i2c_handles: list[SMBus] = []
        world.on_button = self._button_moved

    def advance(self, now: float) -> None:
        self.libraries.lgpio.report_until(now, self._set_clock)
        self._now, self._blocked = now, 0.0
        if self._scanner and self.libraries.lgpio.handles:
            self._scanner.step(now)
        for worker in self.workers:
            if worker.due <= now + 1e-9:
                rest = worker.step(now)
                worker.due = self._leave_thread() + rest

    def die(self) -> None:
        """The program ends without closing anything."""
        self.header.live = False
        self._scanner = None
        self.workers.clear()
        for handle in self.i2c_handles:
            handle.close()

    def _set_clock(self, now: float) -> None:
        self._now = now

    def _button_moved(self, edge: ButtonEdge) -> None:
        self.libraries.lgpio.contact_moved(self.header.button_pins[edge.button], edge.at)

    def now(self) -> float:
        return self._now + self._blocked

    def block(self, seconds: float) -> None:
        self._blocked += seconds

    def _leave_thread(self) -> float:
        """Ends a simulated thread's turn. Returns the time that its clock had reached."""
        reached, self._blocked = self.now(), 0.0
        return reached

    def sleep(self, seconds: float) -> None:
        self.slept += seconds

    def in_background(self, name: str, step: Step) -> Stop:
        worker = _Worker(step, self._now)
        self.workers.append(worker)
        return lambda: self.workers.remove(worker) if worker in self.workers else None

    def scanning(self, sensors: PiSensors) -> LockstepSensors:
        self._scanner = LockstepSensors(sensors, self._leave_thread)
        return self._scanner

    def _ioctl(self, descriptor: int, request: int, value: int) -> None:
        from mastermind_hw.simulator.pi.smbus import modelled_ioctl

        modelled_ioctl(descriptor, request, value)

    def _open_smbus(self, number: int, on_failure: ExitStack) -> "SMBus":
        from mastermind_hw.simulator.pi.smbus import modelled_smbus

        path = f"/dev/i2c-{number}"
        if not self.may_use(path):
            raise os_error(errno.EACCES if self.exists(path) else errno.ENOENT)
        if number not in self.i2c_adapters:
            driver = self.system.i2c_drivers.get(number, GpioAdapter)
            self.i2c_adapters[number] = driver(self._chips.linux_bus(number), self.now, self.block)
        smbus = on_failure.enter_context(modelled_smbus(self.i2c_adapters[number]))
        self.i2c_handles.append(smbus)
        return smbus

    def read(self, path: str) -> bytes | None:
        return self.system.files.get(path)

    def write(self, path: str, text: str) -> None:
        if self.header.live:
            self._pwm.write(path, text, self._now + self.slept)

    def close_device(self, descriptor: int) -> None:
        self.libraries.descriptors.remove(descriptor)

    def names_in(self, folder: str) -> list[str]:
        inside = (path[len(folder) + 1 :] for path in self.system.paths() if path.startswith(f"{folder}/"))
        return sorted({path.partition("/")[0] for path in inside})

    def resolve(self, path: str) -> str:
        return self.system.links.get(path, path)

    def exists(self, path: str) -> bool:
        return path in self.system.paths() or bool(self.names_in(path))

    def may_use(self, path: str, reading: bool = True) -> bool:
        return self.system.may_use(path)

    def is_root(self) -> bool:
        return self.system.root

    def ask_firmware(self, question: str) -> str | None:
        answers = {"get_throttled": f"throttled={self.system.throttled:#x}\n"}
        return answers.get(question) if self.system.root or "video" in self.system.groups else None

    def _import(self, name: str) -> Any:
        return self.libraries.load(name, super()._import)
