"""Why a hole is not believed, and the likely cure. For the service's log and status, and for `doctor`."""

from collections.abc import Sequence

from mastermind_hw.board.holes import Hole
from mastermind_hw.board.pegs import Doubt, Symptom
from mastermind_hw.message import Message

# Of a hole's symptoms, each of these can cause those after it.
_CAUSES_FIRST = (Symptom.NO_RESPONSE, Symptom.SWAPPED, Symptom.MENDED, Symptom.DIM)


def by_hole(doubts: Sequence[Doubt]) -> dict[Hole, Doubt]:
    """For each hole, the doubt that explains its others."""
    causes_last = sorted(doubts, key=lambda doubt: (doubt.hole, -_CAUSES_FIRST.index(doubt.symptom)))
    return {doubt.hole: doubt for doubt in causes_last}


def symptom(doubt: Doubt, holes: int = 1) -> Message:
    return Message(f"symptom.{doubt.symptom}", partner=doubt.partner, share=doubt.share, count=holes)


def cure(doubt: Doubt) -> Message:
    return Message(f"cure.{doubt.symptom}")
