"""Actions that the web page can request by name, without holding buttons for two seconds."""

from enum import StrEnum


class ShortCut(StrEnum):
    """One such action. None is a toggle, so a repeated request does not undo the first."""

    PAUSE = "pause"
    RESUME = "resume"
    HINT = "hint"
    TAKE_BACK = "take-back"
    VOID = "void"
    LEAVE = "leave"
    GIVE_UP = "give-up"  # cancels a calibration
    INSIST = "insist"  # overrules the notice, as a hold of `ok` does
