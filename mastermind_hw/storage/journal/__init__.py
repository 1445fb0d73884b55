from collections.abc import Sequence

from mastermind_hw.rules.events import Event, MatchStarted
from mastermind_hw.rules.match import replay


class Journal:
    """The events of the newest match. This one lasts only as long as the program; see `DiskJournal`."""

    was_damaged = False  # a damaged store was found, at the start or since
    is_saving = True  # False while events cannot be made durable

    def __init__(self) -> None:
        self._events: list[Event] = []

    @property
    def match_number(self) -> int:
        """Of the newest match, in the history. Without a history it is 0."""
        return 0

    def open_match(self) -> Sequence[Event]:
        """The events of the match that is not yet closed, if there is one."""
        match = replay(events := self.newest_match())
        return events if match and not match.closed else ()

    def newest_match(self) -> Sequence[Event]:
        """Its events, closed or not."""
        return tuple(self._events)

    def append(self, events: Sequence[Event]) -> None:
        """All or none, and durable on return. A disk that fails raises nothing, and clears `is_saving`."""
        for event in events:
            if isinstance(event, MatchStarted):
                self._events.clear()
            self._events.append(event)

    def settle(self) -> None:
        """Called at every tick, once its frame is shown, for work that no light should wait for."""

    def take_damage(self) -> bool:
        """Whether there is damage to tell the players of, which was found since this was last asked."""
        return False

    def close(self) -> None:
        pass
