import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Self

from pydantic import Field, field_validator

from mastermind_hw.board.holes import Hole
from mastermind_hw.settings.section import Section

Hop = tuple[int, int]  # a multiplexer's address, and one of its channels
Hops = tuple[Hop, ...]

FIRST_MULTIPLEXER = 0x70
MULTIPLEXERS_A_BUS = 8
MOST_BUSES = 4
DEEPEST_PATH = 3

_PATHS = (
    'a multiplexer from 0x70 to 0x77 and its channel from 0 to 7, such as "0x70:3"; '
    f'up to {DEEPEST_PATH} in a row, such as "0x70:3/0x71:0"; or "direct"'
)


def _path(hops: Hops) -> str:
    return "/".join(f"{address:#x}:{channel}" for address, channel in hops) or "direct"


class Route(Section):
    """How one sensor is reached: a bus, and a path through multiplexers."""

    bus: Annotated[int, Field(ge=1, le=MOST_BUSES)] = 1
    """Which of `[[sensors.buses]]`, counted from 1."""
    path: Annotated[str, Field(json_schema_extra={"allowed": _PATHS})]
    """The multiplexers and channels that lead to the sensor, or "direct" for one alone on its bus."""

    @field_validator("path")
    @classmethod
    def _path_is_hops(cls, path: str) -> str:
        path = "".join(path.lower().split())
        if not re.fullmatch(rf"direct|0x7[0-7]:[0-7](/0x7[0-7]:[0-7]){{0,{DEEPEST_PATH - 1}}}", path):
            raise ValueError(f"is not allowed. Use {_PATHS}.")
        return path

    @classmethod
    @cache
    def of(cls, bus: int, hops: Hops) -> Self:
        return cls(bus=bus, path=_path(hops))

    @property
    def hops(self) -> Hops:
        return tuple((int(at, 16), int(channel)) for at, channel in re.findall(r"(0x..):(.)", self.path))

    def multiplexers(self) -> list[str]:
        """A name for each multiplexer on the way, outermost first."""
        hops = self.hops
        return [
            f"multiplexer {address:#x}{f' behind {_path(hops[:depth])}' if depth else ''} on bus {self.bus}"
            for depth, (address, _) in enumerate(hops)
        ]

    def __str__(self) -> str:
        return f"bus {self.bus}, {self.path}"


def collision(hole: Hole, routes: Mapping[Hole, Route]) -> str | None:
    """Why `hole`'s sensor, or a multiplexer on the way to it, would answer together with another."""
    route, hops = routes[hole], routes[hole].hops
    for other, other_route in routes.items():
        if other_route.bus != route.bus:
            continue
        theirs = other_route.hops
        if other != hole and theirs == hops:
            return f"is also the way to hole {other}. Give each sensor a channel of its own."
        if other != hole and (theirs[: len(hops)] == hops or hops[: len(theirs)] == theirs):
            return (
                f"would answer together with hole {other} ({other_route}), as all sensors have one address. "
                "Put each behind a channel that leads to nothing else."
            )
        if address := _shared_address(hops, theirs) or _shared_address(theirs, hops):
            return (
                f"puts two multiplexers at {address:#x}, with those of hole {other} ({other_route}). "
                "A multiplexer behind another needs an address that none before it has."
            )
    return None


def _shared_address(near: Hops, far: Hops) -> int | None:
    """The address that a multiplexer on `near` shares with a deeper one on `far`, if any."""
    for depth, (address, _) in enumerate(near):
        if far[:depth] == near[:depth] and any(address == deeper for deeper, _ in far[depth + 1 :]):
            return address
    return None
