"""The APDS-9999, after its published register map."""

from mastermind_hw.simulator.chips.main_ctrl_chips import MainCtrlChip


class ModelledApds9999(MainCtrlChip):
    """An APDS-9999's registers."""

    address = 0x52
    red_at, blue_at = 0x13, 0x10
    _AFTER_RESET = MainCtrlChip._AFTER_RESET | {0x01: 0x36, 0x02: 0x08, 0x03: 0x05}
    _ADDRESS_MASK = 0x3F
    _WRITABLE = (*range(0x06), *range(0x19, 0x28))
    _RESTARTED_BY = (0x04,)
    _BITS = (20, 19, 18, 17, 16, 13, 13, 13)
    _ZEROES_UNUSED = True
