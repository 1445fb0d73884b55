"""The LTR-381RGB, after the register map that its published drivers quote from Lite-On's data sheet."""

from mastermind_hw.simulator.chips.main_ctrl_chips import MainCtrlChip


class ModelledLtr381(MainCtrlChip):
    """An LTR-381RGB's registers."""

    address = 0x53
    sensitivity = 3.8  # 1.6 lux a count of green in 50 ms, by its formula for lux; a TCS3472x takes about 6
    paces = (0.9, 1.1)  # assumed
    red_at, blue_at = 0x10, 0x13  # by Arduino and Makerdiary; another driver has the reverse
    _WRITABLE = (0x00, 0x04, 0x05, 0x19, 0x1A, *range(0x21, 0x27))
    _RESTARTED_BY = (0x00, 0x04, 0x05)  # assumed: any new setting drops the conversion under way
    _BITS = (20, 19, 18, 17, 16, 16, 16, 16)
    _OUT_OF_STANDBY = 0.01
