"""What the client hands to whatever draws it: one frame's state, and what just happened."""

from enum import Enum, auto
from typing import NamedTuple

from game.rules.bodies import Bodies, Body
from game.rules.events import WorldEvent
from game.rules.impacts import ProjectileData
from game.rules.level import Level
from game.rules.perception import Perception
from game.rules.weapons import WeaponEvent


class ShotFired(NamedTuple):
    """One flash and one sound, with a tracer for each impact. Each shot is reported once."""

    shooter: int
    impacts: tuple[ProjectileData, ...]  # never empty; all share an origin and a weapon


class WeaponHandled(NamedTuple):
    """Anything but firing. Of the others, only the start of a reload and a switch are seen."""

    player_id: int
    event: WeaponEvent


class Footstep(NamedTuple):
    player_id: int
    x: float
    y: float


class Spawned(NamedTuple):
    """A body has appeared, in a new life."""

    player_id: int
    body: Body


class Cue(Enum):
    MATCH_START = auto()
    LEAD_TAKEN = auto()
    LEAD_LOST = auto()
    DOUBLE_DAMAGE = auto()
    COUNTDOWN = auto()  # the last seconds of a match, and of the results
    MATCH_OVER = auto()


class Announcement(NamedTuple):
    cue: Cue
    seconds_left: int = 0  # for a countdown


SceneEvent = WorldEvent | ShotFired | WeaponHandled | Footstep | Spawned | Announcement


class Scene(NamedTuple):
    level: Level
    seen: Perception  # the newest snapshot, but with `pawn` predicted and `others` interpolated
    own_body: Body | None  # where to draw yourself, smoothed; `None` while dead
    events: list[SceneEvent]  # since the last scene

    @property
    def bodies(self) -> Bodies:
        """Everyone to draw, by player id."""
        own = {self.seen.player_id: self.own_body} if self.own_body else {}
        return {**self.seen.others, **own}
