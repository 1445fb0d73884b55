"""A Pico whose code takes the time that `firmware_costs` gives, and whose I2C transfers take time too."""

import json
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from types import CodeType, SimpleNamespace
from typing import Any

from mastermind_hw.simulator.chips.sensor_chips import SensorChips
from mastermind_hw.simulator.physics.world import World
from mastermind_hw.simulator.pico import firmware_costs as costs
from mastermind_hw.simulator.pico.cable import Cable
from mastermind_hw.simulator.pico.device import Pico
from mastermind_hw.simulator.pico.firmware_costs import Work
from mastermind_hw.simulator.pico.interpreter import Interpreter
from mastermind_hw.simulator.pico.rp2040 import Rp2040

STARTING_US = 50_000  # MicroPython itself, before it reads main.py
STRIP_US_A_BYTE = 10


class _PowerGone(BaseException):
    pass


class Processor:
    """Runs a program up to a given moment, and stops it there, even in the middle of a step.

    The program's thread serves only as a coroutine: it and the caller never run at the same time.
    """

    def __init__(self, world: World, program: Callable[[], None]) -> None:
        self._world = world
        self._at = self._until = world.now
        self._objects = 0
        self._alive = True
        self._turns: SimpleQueue[None] = SimpleQueue()
        self._stops: SimpleQueue[BaseException | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, args=(program,), name="pico", daemon=True)
        self._thread.start()

    def run_until(self, moment: float) -> None:
        """Runs until `moment` or `interrupt`, and advances the world.

        The program's exception is raised here.
        """
        self._until = moment
        if self._at < moment:
            self._turns.put(None)
            if error := self._stops.get():
                raise error
        self._world.advance(max(self._world.now, min(self._at, self._until)))

    def stop(self) -> None:
        self._alive = False
        self._turns.put(None)
        self._thread.join()

    # The program calls the methods below.

    def spend(self, microseconds: float, objects: int = 0) -> None:
        if objects:
            self._objects += objects
            if self._objects >= costs.OBJECTS_A_COLLECTION:
                self._objects = 0
                microseconds += costs.COLLECTION_US
        self._at += microseconds / 1e6
        if self._at >= self._until:
            self._yield_to_caller()

    def advance_world(self) -> None:
        if self._at > self._world.now:
            self._world.advance(self._at)

    def interrupt(self) -> None:
        """Ends `run_until` early, so that the host can answer."""
        self._until = self._at

    def _yield_to_caller(self) -> None:
        if self._alive:
            self._stops.put(None)
            self._turns.get()
        if not self._alive:
            raise _PowerGone

    def _run(self, program: Callable[[], None]) -> None:
        self._turns.get()
        try:
            if self._alive:
                program()
        except BaseException as error:
            self._stops.put(error)


class _TimedRp2040(Rp2040):
    processor: Processor

    def ticks_ms(self) -> int:
        self.processor.advance_world()
        return super().ticks_ms()

    def write_pin(self, number: int, level: int) -> None:
        self.processor.advance_world()
        super().write_pin(number, level)

    def send_bits(self, number: int, timing: tuple[int, int, int, int], data: bytes) -> None:
        self.processor.spend(STRIP_US_A_BYTE * len(data))
        super().send_bits(number, timing, data)

    def transfer(self, number: int, address: int, data: bytes | None, length: int) -> bytes:
        self.processor.advance_world()
        bus, hertz, timeout_us = self._controllers[number]
        clocks, timeouts = (bus.clocks, bus.timeouts) if bus else (0, 0)
        try:
            return super().transfer(number, address, data, length)
        finally:
            if bus:
                self.processor.spend(
                    (bus.clocks - clocks) * 1e6 / hertz + (bus.timeouts - timeouts) * timeout_us
                )


class _TimedInterpreter(Interpreter):
    def __init__(self, chip: _TimedRp2040, cable: Cable, flash: dict[str, bytes], firmware: Path) -> None:
        super().__init__(chip, cable, flash, firmware)
        self._processor, self._cable, modules = chip.processor, cable, self._modules
        self._builtins[costs.SPEND] = self._processor.spend
        modules["time"].sleep_ms = lambda milliseconds: self._processor.spend(1000 * milliseconds)
        modules["gc"].collect = lambda: self._processor.spend(costs.COLLECTION_US)
        modules["sys"].stdout.buffer.write = self._write
        binascii, struct, i2c = modules["binascii"], modules["struct"], modules["machine"].I2C
        modules["binascii"] = SimpleNamespace(
            crc32=self._native(binascii.crc32, 1, per_byte=True),
            **{
                name: self._native(getattr(binascii, name), 2, per_byte=True)
                for name in ("a2b_base64", "b2a_base64", "unhexlify")
            },
        )
        objects = {"pack": 2, "unpack": 1, "unpack_from": 1, "pack_into": 0, "calcsize": 0}
        modules["struct"] = SimpleNamespace(
            **{name: self._native(getattr(struct, name), made) for name, made in objects.items()}
        )
        modules["json"] = SimpleNamespace(loads=self._parse_json)
        i2c.readfrom, i2c.readfrom_mem = self._native(i2c.readfrom, 2), self._native(i2c.readfrom_mem, 2)
        i2c.readfrom_into = self._native(i2c.readfrom_into, 0)

    def _code(self, path: Path) -> CodeType:
        self._processor.spend(costs.COMPILING_US_A_BYTE * path.stat().st_size)
        return costs.metered(path)

    def _native(self, function: Callable[..., Any], objects: int, per_byte: bool = False) -> Any:
        """A function of MicroPython's that does more than the price of a call covers."""
        fixed = costs.price(Counter({Work.CALL: 2, Work.OBJECT: objects}))
        each = costs.MICROSECONDS[Work.BYTE] if per_byte else 0

        def charged(*arguments: Any) -> Any:
            self._processor.spend(fixed + (each and each * len(arguments[0])), objects)
            return function(*arguments)

        return charged

    def _parse_json(self, text: bytes) -> Any:
        self._processor.spend(costs.JSON_US_A_BYTE * len(text))
        return json.loads(text)

    def _write(self, data: bytes) -> int:
        written: int = self._native(self._cable.pico_writes, 0, per_byte=True)(data)
        self._processor.interrupt()
        self._processor.spend(self._cable.stall_left * 1e6)
        return written


class _AtThePrompt(BaseException):
    pass


class TimedPico(Pico):
    """A Pico at its real speed. It works only within `run_until`."""

    chip: _TimedRp2040
    _chip_model = _TimedRp2040

    def __init__(self, world: World, chips: SensorChips) -> None:
        super().__init__(world, chips)
        self.processor: Processor | None = None

    def power(self, on: bool, at_once: bool = False) -> None:
        """Ignores `at_once`: booting always takes the time to compile the firmware."""
        if self.processor:
            self.processor.stop()
            self.processor = None
        super().power(on, at_once)
        if on:
            self.processor = self.chip.processor = Processor(self._world, self._boot)
            self.state = "running"

    def run_until(self, moment: float) -> None:
        """Brings the world to `moment`, or less far if the Pico sends something sooner."""
        self.run()
        if self.processor and self.state == "running":
            with self._handling_reset_or_hang():
                try:
                    self.processor.run_until(moment)
                except _AtThePrompt:
                    self.state = "prompt"
        else:
            self._world.advance(moment)

    def _boot(self) -> None:
        self.chip.processor.spend(STARTING_US)
        interpreter = _TimedInterpreter(self.chip, self.cable, self.flash, self.firmware)
        interpreter.module("firmware_bridge.bridge").run()
        raise _AtThePrompt

    def _work(self) -> None:
        pass  # the firmware runs only in `run_until`
