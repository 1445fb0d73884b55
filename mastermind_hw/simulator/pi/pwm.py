import errno

from mastermind_hw.errors import os_error
from mastermind_hw.simulator.pi.linux import ModelledLinux
from mastermind_hw.simulator.wired_header import WiredHeader

UDEV_DELAY = 0.12  # until a new channel's files belong to the group gpio


class SysfsPwm:
    """The kernel's /sys/class/pwm."""

    def __init__(self, system: ModelledLinux, header: WiredHeader, pin: int) -> None:
        """`pin` is the one that the overlay gave to the PWM unit."""
        self._system, self._header, self._pin = system, header, pin
        channels = {12: 0, 13: 1, 18: 2, 19: 3} if system.is_pi_5 else {12: 0, 13: 1, 18: 0, 19: 1}
        self._wired = f"{system.pwm_chip}/pwm{channels.get(pin)}"
        self._permitted_from = -1.0

    def write(self, path: str, text: str, now: float) -> None:
        files = self._system.files
        folder, _, name = path.rpartition("/")
        if name == "export" and self._system.may_use(path):
            if f"{folder}/pwm{text}/period" in files:
                raise os_error(errno.EBUSY)
            files |= {f"{folder}/pwm{text}/{name}": b"0" for name in ("period", "duty_cycle", "enable")}
            self._permitted_from = now + UDEV_DELAY
            return
        if path not in self._system.paths():
            raise os_error(errno.ENOENT)
        if not self._system.may_use(f"{self._system.pwm_chip}/export") or (
            now < self._permitted_from and not self._system.root
        ):
            raise os_error(errno.EACCES)
        state = {key: int(files[f"{folder}/{key}"]) for key in ("period", "duty_cycle", "enable")}
        state[name] = int(text)
        if not state["period"] or state["duty_cycle"] > state["period"]:
            raise os_error(errno.EINVAL)
        files[path] = text.encode()
        if folder == self._wired:
            self._header.wave(
                self._pin, state["enable"] * state["duty_cycle"] // 1000, state["period"] // 1000
            )
