"""What is left of a snapshot for the pages that are not setting the code. This runs on the loop's thread."""

from typing import TYPE_CHECKING

import numpy as np

from mastermind_hw.app.view import View
from mastermind_hw.board.holes import holes_of
from mastermind_hw.board.inputs import Button
from mastermind_hw.controller.lights.renderer import Renderer
from mastermind_hw.controller.messages.narrator import NOTHING_YET
from mastermind_hw.controller.notices import Alert, Notice
from mastermind_hw.controller.status import Status
from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings
from mastermind_hw.web.secrecy import DEAD, HIDDEN, Secrecy, Snapshot, simulator_snapshot

if TYPE_CHECKING:
    from mastermind_hw.simulator.physics.world import World

# `empty-hole` is not among them: where it is raised, every code fills every hole.
_TELLING = (Notice.ALL_EMPTY, Notice.UNSURE, Notice.NOT_IN_PLAY, Notice.ONE_PEG_ONLY)


class Onlookers:
    """Takes out the pegs that a page is setting, their readings, and the refusals that describe them."""

    def __init__(self, settings: Settings, secrecy: Secrecy) -> None:
        self._secrecy, self._renderer = secrecy, Renderer(settings)
        self._said = self._heard = NOTHING_YET
        self._ok_is_the_setters = False

    def snapshot(self, whole: Snapshot, view: View, world: "World", is_being_set: bool) -> Snapshot:
        """Call at every step."""
        is_private = is_being_set and _discreet(view.status) != view.status.alert
        if view.said != self._heard and not is_private:
            self._said = view.said
        self._heard = view.said
        # An all-empty code is locked with a hold, which outlasts the lock.
        setting = is_being_set and view.status.phase is Phase.CODE
        self._ok_is_the_setters = setting or (self._ok_is_the_setters and Button.OK in world.down)
        snapshot = self._without_the_code(whole, view, world) if is_being_set else whole
        if self._ok_is_the_setters and (simulated := snapshot.simulated):
            snapshot = snapshot._replace(simulated=simulated._replace(down=simulated.down - {Button.OK}))
        return snapshot

    def _without_the_code(self, whole: Snapshot, view: View, world: "World") -> Snapshot:
        simulated = simulator_snapshot(world, set(self._secrecy.holes))
        snapshot = without_readings(whole)._replace(simulated=simulated, setter="another")
        if not view.status.match:
            return snapshot
        # The strip and the buzzer give the refusals too. A refusal also ends the overlay.
        status = view.status._replace(alert=_discreet(view.status), overlay=None)
        if status.phase is Phase.CODE:
            status = status._replace(answering_ok=False)  # some refusals wait a moment, and others do not
        told = view._replace(status=status, sentence=self._renderer.sentence(status), said=self._said)
        return snapshot._replace(
            fields=told.fields(),
            status=status,
            leds=self._renderer.scene(status, view.now).leds,
            simulated=simulated._replace(duties=None, tone=0),
        )


def without_readings(snapshot: Snapshot) -> Snapshot:
    """Other holes stir and get new counts as the code's pegs move, which would tell how many those are."""
    seen = tuple(DEAD if held == DEAD else HIDDEN for held in snapshot.seen)
    counts, sureness = np.full_like(snapshot.counts, np.nan), np.full_like(snapshot.sureness, np.nan)
    return snapshot._replace(seen=seen, counts=counts, sureness=sureness)


def _discreet(status: Status) -> Alert | None:
    alert = status.alert
    if alert and alert.notice is Notice.BOARD_NOT_CLEAR and status.match:
        whole_row = holes_of(status.code_row, status.match.terms.board)
        return alert._replace(holes=tuple(sorted({*alert.holes, *whole_row})))
    return None if alert and alert.notice in _TELLING else alert
