"""Doubts and stuck buttons in an owner's words, for `doctor` and for the service's log."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Doubt, Symptom

STUCK_BUTTON = "Usually its cap is jammed or its wires touch. Free it, or replace it."
# Of a hole's symptoms, each of these can cause those after it.
_CAUSES_FIRST = (Symptom.NO_RESPONSE, Symptom.SWAPPED, Symptom.MENDED, Symptom.DIM)


class Diagnosis(NamedTuple):
    """What one hole did, and the likely cure."""

    did: str
    cure: str


def fit_to_tell(doubts: Sequence[Doubt]) -> tuple[Doubt, ...]:
    """Less all that could tell of the code: hidden doubts, and a hidden hole's name in its partner's."""
    hidden = {(doubt.hole, doubt.symptom) for doubt in doubts if not doubt.shown}
    return tuple(
        doubt._replace(partner=None) if (doubt.partner, doubt.symptom) in hidden else doubt
        for doubt in doubts
        if doubt.shown
    )


def by_hole(doubts: Sequence[Doubt]) -> dict[Hole, Doubt]:
    """For each hole, the doubt that explains its others."""
    causes_last = sorted(doubts, key=lambda doubt: (doubt.hole, -_CAUSES_FIRST.index(doubt.symptom)))
    return {doubt.hole: doubt for doubt in causes_last}


def diagnose(doubt: Doubt) -> Diagnosis:
    if doubt.symptom is Symptom.NO_RESPONSE:
        return Diagnosis(
            "did not follow its lamp or a change of exposure",
            "Usually its sensor has frozen, or its lamp is out. Switch the power off and on, and check its "
            "wires; if that does not help, replace the sensor.",
        )
    if doubt.symptom is Symptom.MENDED:
        return Diagnosis(
            "is brighter than when it was calibrated",
            "It was dim or dusty then, and seems to have been mended since. Calibrate again.",
        )
    if doubt.symptom is Symptom.SWAPPED:
        return Diagnosis(
            f"gave the readings of {f'hole {doubt.partner}' if doubt.partner else 'another hole'}",
            "Usually their cables have changed places. Change them back, and empty both holes.",
        )
    return Diagnosis(
        f"read too dark, at {doubt.share:.0%} of its calibrated light",
        "Usually it is dusty, or its lamp is failing. Clean it, or replace the sensor. Then put a peg in it "
        "while the console runs, or calibrate.",
    )
