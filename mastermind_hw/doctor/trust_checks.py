"""Finds the holes that the console does not believe, from its stored doubts and by watching them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from mastermind_hw.app.ticker import Tick
from mastermind_hw.backends.checks import Check, fault, good, warning
from mastermind_hw.board.frame import Scan
from mastermind_hw.board.holes import ALL_HOLES, Hole
from mastermind_hw.board.inputs import Readings
from mastermind_hw.board.pegs import Doubt, Symptom, Unclear
from mastermind_hw.controller.messages.doubts import by_hole, cure
from mastermind_hw.doctor.probe import SETTLE_S, BoardProbe
from mastermind_hw.language.wording import written
from mastermind_hw.rules.terms import EMPTY
from mastermind_hw.sensing.optical.calibration.result import Calibration
from mastermind_hw.sensing.optical.calibration.store import CalibrationStore
from mastermind_hw.sensing.optical.hole_reader import HoleReader
from mastermind_hw.sensing.optical.memory import HoleMemory
from mastermind_hw.sensing.optical.palette import REFUSED
from mastermind_hw.sensing.optical.tracker import Tracked, Tracker
from mastermind_hw.sensing.source import Attention

WATCH_S = 7.0  # the tracker has then found the day's light, and has checked it once
_TINT_PER_DIMMING = 0.25  # dust is nearly grey; a loose coloured peg shows more tint than this
_LEAST_TINT = 0.03
_DUST_OR_PEG = (
    "If a peg sits loose in it, all is well. Otherwise it is dusty, or its lamp is failing: clean it, or "
    "calibrate it anew."
)
_DUST_OR_WHITE_PEG = (
    "If a peg sits loose in it, all is well. Otherwise dust has fallen on its sensor: blow it out."
)
_SYMPTOM_TEXT = {
    Symptom.NO_RESPONSE: "did not follow its lamp or a change of exposure",
    Symptom.MENDED: "is brighter than when it was calibrated",
    Symptom.SWAPPED: "gave the readings of hole {0.partner}",
    Symptom.DIM: "read too dark, at {0.share:.0%} of its calibrated light",
}
_BEHAVES = (
    "The console will believe it again. If nothing was mended, the fault comes and goes: check its plug."
)


def trust_checks(
    probe: BoardProbe, calibration: Calibration, store: CalibrationStore, sound: Collection[Hole]
) -> Iterator[Check]:
    """Checks the `sound` holes, which no other check has blamed. The stored doubts are not changed."""
    stored, kept = store.load_doubts(), store.load_holes()
    on_a_codes_cable = {doubt.hole for doubt in stored if doubt.partner in probe.secret_holes}
    visible = [hole for hole in sound if hole not in probe.secret_holes | on_a_codes_cable]
    stored = tuple(doubt for doubt in stored if doubt.shown and doubt.hole in sound)
    # A tracker never updates a doubt that it already has, so find today's faults without the stored ones.
    sight = _watch(probe, calibration, (), kept and kept._replace(shares={}), visible)
    today = by_hole(sight.doubts)
    earlier = {hole: doubt for hole, doubt in by_hole(stored).items() if hole not in today}
    standing = by_hole(_watch(probe, calibration, stored, kept, visible).doubts) if earlier else {}
    for hole, doubt in sorted((today | earlier).items()):
        did, advice = _SYMPTOM_TEXT[doubt.symptom].format(doubt), written()(cure(doubt))
        if hole in today:
            yield fault(f"hole {hole}", did, advice)
        elif hole in standing:
            yield fault(f"hole {hole}", f"{did} during play, and is still not believed", advice)
        else:
            yield warning(f"hole {hole}", f"{did} during play, and behaves now", _BEHAVES)
    others = [hole for hole in visible if hole not in today and hole not in earlier]
    grey = _dusty_holes(sight, calibration, others)
    for hole, share in grey.items():
        how, advice = ("dark", _DUST_OR_PEG) if share < 1 else ("bright", _DUST_OR_WHITE_PEG)
        yield warning(f"hole {hole}", f"reads too {how}, at {share:.0%} of its calibrated light", advice)
    if len(others) > len(grey):
        yield good("holes", f"no doubt about {len(others) - len(grey)}")


def _dusty_holes(sight: Tracked, calibration: Calibration, holes: list[Hole]) -> dict[Hole, float]:
    """Unsure holes that read as an empty one under dust, each with its share of the calibrated light.

    The tracker does not doubt them, because a loose dark peg reads the same. Dust is lighter than an open
    hole, so seen from below those that are too bright count as well.
    """
    logs = np.log(np.maximum(sight.steady[:, :3], 1) / calibration.empty_counts[:, :3])
    if empty := [hole.slot for hole in holes if sight.seen[hole.slot] == EMPTY]:
        logs -= np.median(logs[empty], axis=0)  # the day's light
    reader, brightness = HoleReader(calibration), logs.mean(axis=1)
    labels = calibration.palette.judge(calibration.levelled(np.arange(len(logs)), logs)).labels
    dusty = (
        ((brightness < 0) | (calibration.build.view == "below"))
        & (reader.off_dusty_empty(logs) < np.maximum(_TINT_PER_DIMMING * abs(brightness), _LEAST_TINT))
        & np.isin(labels, (REFUSED, reader.empty))
    )
    return {
        hole: float(np.exp(brightness[hole.slot]))
        for hole in holes
        if dusty[hole.slot] and sight.seen[hole.slot] is Unclear.UNSURE
    }


def _watch(
    probe: BoardProbe,
    calibration: Calibration,
    doubts: tuple[Doubt, ...],
    kept: HoleMemory | None,
    holes: Collection[Hole],
) -> Tracked:
    """Runs a tracker on `holes`. The others are marked dead, so that it ignores them."""
    tracker = Tracker(probe.settings, calibration, doubts, kept)
    sight = tracker.see(probe.now, Readings.none())
    left_out = np.array([hole not in holes for hole in ALL_HOLES])

    def steer(tick: Tick) -> Scan:
        nonlocal sight
        readings = tick.inputs.readings
        readings = replace(readings, fresh=readings.fresh & ~left_out, dead=readings.dead | left_out)
        sight = tracker.see(tick.now, readings)
        return tracker.plan(tick.now, Attention())

    probe.scan = Scan(exposure=calibration.exposure)
    probe.wait(SETTLE_S)
    probe.follow(steer, WATCH_S)
    return sight
