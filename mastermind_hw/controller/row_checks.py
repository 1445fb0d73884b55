"""Whether the pegs are fit to be played. Only readings begun after the button went down count."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mastermind_hw.board.holes import Hole, holes_of
from mastermind_hw.board.pegs import Seen, Unclear
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.peg_state import PegState
from mastermind_hw.rules.events import Event
from mastermind_hw.rules.terms import EMPTY, Pegs, Terms

PATIENCE = 0.6  # seconds for which `ok` waits for a peg that is still going in


class ReadRequest(NamedTuple):
    """A request to read pegs for a move. Only readings begun after `since` count."""

    since: float
    patient: bool  # there is still time to wait
    insists: bool = False  # `ok` was held
    hopeful: bool = True  # a refusal may wait too, in case a peg is just arriving


class NotYet(Exception):
    """The pegs cannot be judged yet; ask again at the next tick."""


class Refused(Exception):
    """A move is not allowed, for the reason that its notice gives."""

    def __init__(self, notice: Notice, holes: tuple[Hole, ...] = (), then: Sequence[Event] = ()) -> None:
        self.alert, self.events = Alert(notice, holes), then


def read_row(
    pegs: PegState, row: int, request: ReadRequest, manual_pegs: Mapping[int, str], proof: bool = True
) -> dict[Hole, Seen]:
    """Reads a row, or raises NotYet. After the wait, a moving hole is UNSURE and an unread one DEAD."""
    holes: dict[Hole, Seen] = {}
    fresh_holes = pegs.proved_since(row, request.since) if proof else pegs.read_since(row, request.since)
    for hole, seen, fresh in zip(holes_of(row, pegs.board), pegs.seen(row), fresh_holes, strict=True):
        if seen is Unclear.MOVING or (seen not in (Unclear.DEAD, Unclear.HIDDEN) and not fresh):
            if request.patient:
                raise NotYet
            seen = Unclear.UNSURE if seen is Unclear.MOVING else Unclear.DEAD
        holes[hole] = seen if isinstance(seen, str) else manual_pegs.get(hole.place, seen)
    return holes


def _refuse_where(
    holes: Mapping[Hole, Seen],
    request: ReadRequest,
    notice: Notice,
    is_at_fault: Callable[[Hole, Seen], bool],
) -> None:
    at_fault = tuple(hole for hole, seen in holes.items() if is_at_fault(hole, seen))
    if at_fault:
        if request.patient and request.hopeful and notice.row.waits:
            raise NotYet
        raise Refused(notice, at_fault)


def accept_row(
    holes: Mapping[Hole, Seen], request: ReadRequest, terms: Terms, wanted: Pegs | None = None
) -> Pegs:
    """The pegs of a code or a guess. `wanted` is the computer Codebreaker's guess."""
    _refuse_where(holes, request, Notice.MOVE_THE_CODE, lambda _, seen: seen is Unclear.HIDDEN)
    _refuse_where(holes, request, Notice.SENSOR_FAULT, lambda _, seen: seen is Unclear.DEAD)
    _refuse_where(holes, request, Notice.UNSURE, lambda _, seen: seen is Unclear.UNSURE)
    if terms.rules == "one":
        # An empty row is refused at once: after a double press, waiting could play a row by accident.
        hopeful = request.hopeful and any(seen != EMPTY for seen in holes.values())
        _refuse_where(
            holes, request._replace(hopeful=hopeful), Notice.EMPTY_HOLE, lambda _, seen: seen == EMPTY
        )
    elif not request.insists and all(seen == EMPTY for seen in holes.values()):
        raise Refused(Notice.ALL_EMPTY)
    if wanted:
        _refuse_where(holes, request, Notice.NOT_THE_GUESS, lambda hole, seen: seen != wanted[hole.place - 1])
    _refuse_where(holes, request, Notice.NOT_IN_PLAY, lambda _, seen: seen not in terms.symbols)
    return tuple(str(seen) for seen in holes.values())


def accept_lone_peg(holes: Mapping[Hole, Seen], request: ReadRequest, terms: Terms) -> str:
    """The single peg placed in a working hole to give the colour of an unreadable hole of the code."""
    _refuse_where(holes, request, Notice.UNSURE, lambda _, seen: seen is Unclear.UNSURE)
    if all(seen is Unclear.DEAD for seen in holes.values()):
        raise Refused(Notice.SENSOR_FAULT, tuple(holes))
    pegs = [seen for seen in holes.values() if isinstance(seen, str) and seen != EMPTY] or [EMPTY]
    if len(pegs) > 1 or pegs[0] not in terms.symbols:
        raise Refused(Notice.ONE_PEG_ONLY)
    return pegs[0]


def accept_clear_board(pegs: PegState, request: ReadRequest) -> None:
    holes = {
        hole: seen
        for row in pegs.layout.game_rows
        if row == pegs.layout.rows_sharing(row)[0]
        for hole, seen in read_row(pegs, row, request, {}, proof=False).items()
    }
    _refuse_where(holes, request, Notice.BOARD_NOT_CLEAR, lambda _, seen: seen not in (EMPTY, Unclear.DEAD))
