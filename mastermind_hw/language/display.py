"""The short lines that the display shows above its sentence."""

from math import ceil

from mastermind_hw.controller.status import Status
from mastermind_hw.language.wording import Wording
from mastermind_hw.rules.match import Phase
from mastermind_hw.settings.schema import Settings


def heading(status: Status, settings: Settings, words: Wording) -> tuple[str, ...]:
    if not (match := status.match):
        return (f"{status.preset + 1}/{len(settings.presets)} {settings.presets[status.preset].name}",)
    scores = zip(match.terms.names, match.standing, strict=True)
    has_a_row = status.phase in (Phase.GUESS, Phase.KEYS)
    progress = words.of(
        "display.row" if has_a_row else "display.game", game=match.game.number, row=match.game.row
    )
    if status.time_left is not None:
        progress += f" {minutes(status.time_left)}"
    return (*(f"{name[:15]:<15} {points:>3}" for name, points in scores), progress)


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))
