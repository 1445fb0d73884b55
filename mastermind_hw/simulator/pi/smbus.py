"""The real smbus2 over a modelled bus. Only the kernel's side of `ioctl` is replaced."""

import ctypes
import errno
import fcntl
import os
from typing import Any

import smbus2.smbus2

from mastermind_hw.simulator.chips.i2c_bus import I2cBus
from mastermind_hw.simulator.pi.i2c_adapters import I2cAdapter

# From linux/i2c-dev.h and linux/i2c.h.
I2C_RETRIES, I2C_TIMEOUT = 0x0701, 0x0702
I2C_SLAVE, I2C_FUNCS, I2C_RDWR, I2C_SMBUS = 0x0703, 0x0705, 0x0707, 0x0720
I2C_M_RD = 0x0001
I2C_SMBUS_I2C_BLOCK_DATA = 8
PLAIN_I2C_AND_EMULATED_SMBUS = 0x0EFF0009


class _Node:
    """An open /dev/i2c-N."""

    def __init__(self, bus: I2cAdapter | I2cBus) -> None:
        self._bus = bus
        self._address = 0

    def ioctl(self, request: int, argument: Any) -> None:
        if request == I2C_RDWR:
            self._read_and_write(argument.msgs, argument.nmsgs)
        elif request == I2C_SLAVE:
            self._address = argument
        elif request == I2C_FUNCS:
            argument.value = PLAIN_I2C_AND_EMULATED_SMBUS
        elif request == I2C_SMBUS and argument.size == I2C_SMBUS_I2C_BLOCK_DATA and not argument.read_write:
            block = argument.data.contents.block
            self._bus.transfer(self._address, bytes([argument.command, *block[1 : 1 + block[0]]]))
        elif request == I2C_RETRIES and isinstance(self._bus, I2cAdapter):
            self._bus.retries = argument
        elif request == I2C_TIMEOUT and isinstance(self._bus, I2cAdapter):
            self._bus.timeout = argument / 100
        else:
            raise OSError(errno.ENOTTY, f"ioctl {request:#x} is not modelled")

    def _read_and_write(self, messages: Any, count: int) -> None:
        first = messages[0]
        last = messages[count - 1] if count > 1 else first
        data = None if first.flags & I2C_M_RD else first.buf[: first.len]
        length = last.len if last.flags & I2C_M_RD else 0
        if count > 1 and (count > 2 or data is None or not length or last.addr != first.addr):
            raise OSError(errno.EOPNOTSUPP, "only a write followed by a read is modelled")
        answer = self._bus.transfer(first.addr, data, length)
        if length:
            ctypes.memmove(last.buf, answer, length)


_nodes: dict[int, _Node] = {}


def modelled_ioctl(fd: int, request: int, argument: Any) -> Any:
    node = _nodes.get(fd)
    return node.ioctl(request, argument) if node else fcntl.ioctl(fd, request, argument)


class _ModelledSMBus(smbus2.SMBus):
    def __init__(self, bus: I2cAdapter | I2cBus) -> None:
        super().__init__()
        self._node = self.fd = os.open(os.devnull, os.O_RDWR)
        _nodes[self._node] = _Node(bus)

    def close(self) -> None:
        if self.fd:
            del _nodes[self._node]
        super().close()

    __del__ = close  # a modelled power cut closes nothing


def modelled_smbus(bus: I2cAdapter | I2cBus) -> smbus2.SMBus:
    """Opens the real SMBus class on a model.

    A bare `I2cBus` fails at once, without Linux's delays and errnos.
    """
    vars(smbus2.smbus2)["ioctl"] = modelled_ioctl
    return _ModelledSMBus(bus)
