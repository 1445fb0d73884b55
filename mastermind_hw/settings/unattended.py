"""What the console does by itself: dimming, hallway rules and recording."""

from datetime import time
from typing import Annotated, Self

from pydantic import Field, model_validator

from mastermind_hw.settings.section import InvalidSetting, Section, matching

TimeOfDay = Annotated[str, *matching(r"([01]?[0-9]|2[0-3]):[0-5][0-9]", 'a time of day such as "22:00"')]


class IdleSettings(Section):
    """`[idle]`: dimming when nobody plays."""

    minutes: Annotated[float, Field(ge=0, le=1440)] = 10
    """With nobody playing and no clock running, the LEDs dim after this long; 0 is never."""


class RecorderSettings(Section):
    """`[recorder]`: what is kept for a bug report."""

    enabled: bool = True
    """Keep the counts and buttons of the latest games in the state folder, in at most 8 MB."""


class HallwaySettings(Section):
    """`[hallway]`: how a public console behaves."""

    abandon_minutes: Annotated[float, Field(ge=1, le=1440)] = 15
    """A match that nobody has touched for this long is abandoned."""
    quiet_from: TimeOfDay | None = None
    """From this local time on the console is silent and dim, and invites nobody."""
    quiet_until: TimeOfDay | None = None
    """When the quiet hours end."""

    @model_validator(mode="after")
    def _quiet_hours_have_two_ends(self) -> Self:
        for given, missing in (("quiet_from", "quiet_until"), ("quiet_until", "quiet_from")):
            if getattr(self, given) and not getattr(self, missing):
                raise InvalidSetting(
                    (given,), getattr(self, given), f"needs {missing} too. Give both, or neither."
                )
        return self

    def is_quiet(self, now: time) -> bool:
        if not (self.quiet_from and self.quiet_until):
            return False
        start, end = (time.fromisoformat(text.zfill(5)) for text in (self.quiet_from, self.quiet_until))
        return start <= now < end if start <= end else not end <= now < start
