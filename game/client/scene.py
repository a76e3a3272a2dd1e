"""What the client hands to whatever draws it: one frame's state, and what just happened."""

from collections.abc import Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from game.maps.layout import PickupSpot, Point
from game.rules.bodies import Bodies, Body, Flag
from game.rules.claims import HitClaim, ShotClaim, Verdict
from game.rules.events import Banner, Damage, FatalShot, Kill, Noise, PickedUp
from game.rules.flight import Flight, Stop
from game.rules.level import Level
from game.rules.modes import Marker, teammates
from game.rules.perception import Perception
from game.rules.projectile_data import ProjectileData
from game.rules.records import MatchState, Team
from game.rules.shot_reports import ShotReview
from game.rules.sight import in_sight
from game.rules.units import NOBODY, ticks
from game.rules.weapons import WeaponEvent

_LATE_RESPAWN_TICKS = ticks(0.5)


class ShotFired(NamedTuple):
    """One shot: a flash, a sound, and a tracer for each entry that has `show_tracer`."""

    shooter: int
    impacts: tuple[ProjectileData, ...]  # never empty; all share an origin and a weapon
    is_repeat: bool = False  # it corrects your own withdrawn shot, which has been heard already


class Impact(NamedTuple):
    """Where a ray struck. It comes with its `ShotFired`, unless only one of them is optimistic."""

    shooter: int
    entry: ProjectileData
    victim: int = NOBODY  # known only for your own, optimistic impacts


class DrawnProjectile(NamedTuple):
    key: int  # the same on every frame of its flight
    x: float
    y: float
    flight: Flight


class ProjectileStopped(NamedTuple):
    """An impact or an explosion to show.

    Your own may be a guess, which can be withdrawn. Then `stop.projectile_id` is 0.
    """

    key: int
    x: float
    y: float
    flight: Flight
    stop: Stop


class ShotAt(NamedTuple):
    """The server says that a projectile has hit a wall or expired. It is never withdrawn."""

    x: float
    y: float
    data: object  # what a mod gave to `shoot`


class ShotHit(NamedTuple):
    """The server says that a projectile has hit a player or a target. It is never withdrawn."""

    victim: int
    data: object


class Judged(NamedTuple):
    claim: ShotClaim | HitClaim
    verdict: Verdict


class Withdrawn(NamedTuple):
    """Take back your own optimistic effects: a shot's impacts on one victim, or all of the shot."""

    input_number: int
    victim: int | None = None  # `NOBODY` means those on walls


class StateChanged(NamedTuple):
    """A drawn body's flags have changed, your own included."""

    player_id: int
    before: Flag
    after: Flag

    def began(self, flag: Flag) -> bool:
        return flag in self.after and flag not in self.before


class WeaponHandled(NamedTuple):
    """A weapon event other than a shot. Of other players, only reloads and switches show."""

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


class TookDrop(NamedTuple):
    player_id: int
    pickup: PickupSpot


class Cue(Enum):
    MATCH_START = auto()
    LEAD_TAKEN = auto()
    LEAD_LOST = auto()
    DOUBLE_DAMAGE = auto()
    OVERTIME = auto()
    COUNTDOWN = auto()  # the last seconds of a match, and of the results
    MATCH_OVER = auto()
    MULTI_KILL = auto()  # yours, each within a few seconds of the last
    STREAK = auto()  # your kills in one life have reached a round number


class Announcement(NamedTuple):
    cue: Cue
    seconds_left: int = 0  # for a countdown
    kills: int = 0  # for a streak or a multi-kill
    team: Team = Team.NONE  # for a change of lead between teams: the new leader


SceneEvent = (
    Damage
    | Kill
    | Banner
    | FatalShot
    | Noise
    | ShotReview
    | PickedUp
    | TookDrop
    | ShotFired
    | Impact
    | ProjectileStopped
    | ShotAt
    | ShotHit
    | Judged
    | Withdrawn
    | StateChanged
    | WeaponHandled
    | Footstep
    | Spawned
    | Announcement
)


class Scene(NamedTuple):
    level: Level
    seen: Perception  # the newest snapshot, but with `pawn` predicted and `others` interpolated
    own_body: Body | None  # where to draw yourself, smoothed; `None` while dead
    events: list[SceneEvent]  # since the last scene
    projectiles: Sequence[DrawnProjectile] = ()
    hidden: Bodies = MappingProxyType({})  # team-mates and carriers who are out of sight

    @property
    def bodies(self) -> Bodies:
        """Everyone to draw, by player id."""
        own = {self.seen.player_id: self.own_body} if self.own_body else {}
        return {**self.seen.others, **own}

    def pickup_of(self, event: PickedUp | TookDrop) -> PickupSpot:
        pads = self.level.arena.layout.pickups
        return pads[event.spot] if isinstance(event, PickedUp) else event.pickup

    @property
    def is_kept_out(self) -> bool:
        """Whether you are dead and overdue, because a mod does not let you respawn yet."""
        seen = self.seen
        is_playing = seen.player_id in seen.roster and seen.match.state is not MatchState.FINISHED
        is_overdue = seen.tick > seen.vitals.respawn_tick + _LATE_RESPAWN_TICKS
        return is_playing and is_overdue and not seen.pawn.is_alive

    def position_of(self, marker: Marker) -> Point:
        """A carried marker is drawn on its carrier's drawn body, so the two move as one."""
        body = self.bodies.get(marker.carrier) or self.hidden.get(marker.carrier)
        return (body or marker).position

    def as_seen_from(self, eye: Point) -> "Scene":
        """Leave out the players whom walls hide. A client is sent some who are about to show."""
        others = self.seen.others.items()
        shown = {key: body for key, body in others if in_sight(self.level, eye, body.position)}
        return self.showing(shown)

    def showing(self, shown: Bodies) -> "Scene":
        """Leave out all but these players. Those whose places are no secret move to `hidden`."""
        seen = self.seen
        known = teammates(seen.roster, seen.player_id)
        known.update(marker.carrier for marker in seen.markers.values())
        hidden = {key: seen.others[key] for key in seen.others.keys() & known - shown.keys()}
        return self._replace(seen=seen._replace(others=shown), hidden=hidden)
