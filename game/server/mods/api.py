"""`game`, the first argument of every hook: all that a mod can see and do starts here.

Each method checks all of its arguments before it changes anything, so a call that raises has left
the world as it was.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any

from game.authority.match import finish_match
from game.authority.projectiles import launch
from game.maps.layout import MAX_SPOTS, MapObject, Material, Point
from game.protocol.chat import MAX_NOTICE_LENGTH
from game.rules import modes, targets, tuning
from game.rules.events import Banner
from game.rules.flight import Flight, Payload
from game.rules.units import FACING, TICK_HZ, angle_of, ticks
from game.server.mods import checks
from game.server.mods.callback import Function
from game.server.mods.context import Context
from game.server.mods.handles import Projectile, Target
from game.server.mods.markers import FIRST_ID, MAX_MOD_MARKERS, Marker
from game.server.mods.players import Player, find, id_of, player_id_of, slot_of
from game.server.mods.timers import Timer, Timers
from game.util import validation
from game.util.user_code import check_function

MAX_MOD_TARGETS = targets.MAX_TARGETS - MAX_SPOTS  # the rest are kept for the map's dummies
MAX_NAME_LENGTH = 24  # of a projectile's kind and a target's look

_BLAST_STEPS = 16  # to a tile, on the wire
_MATERIALS = [material.name.lower() for material in Material]
_MARKER_KINDS = [kind.name.lower() for kind in modes.MarkerKind]

OnShot = Callable[["Game", Target, Player | Target | None, Any], object]


class Game:
    """One mod's access to the world."""

    __slots__ = ("_context", "_timers", "_world", "random")

    def __init__(self, context: Context, timers: Timers, seed: str) -> None:
        self._context, self._timers, self._world = context, timers, context.world
        self.random = random.Random(seed)  # not the world's, so a mod cannot change the spawns

    @property
    def state(self) -> str:
        return self._world.match.state.name.title()

    @property
    def time(self) -> float:
        """Seconds of game time since the mod started."""
        return (self._world.tick - self._context.shared.first_tick) / TICK_HZ

    @property
    def players(self) -> list[Player]:
        return [Player(self._context, player_id) for player_id in self._world.players]

    @property
    def targets(self) -> list[Target]:
        handles = [Target(self._context, target_id) for target_id in self._world.targets]
        return [target for target in handles if target.is_present]

    @property
    def width(self) -> int:
        return self._world.level.arena.layout.width

    @property
    def height(self) -> int:
        return self._world.level.arena.layout.height

    @property
    def spawns(self) -> list[Point]:
        return list(self._world.level.arena.layout.spawns)

    @property
    def mode(self) -> str:
        return self._world.mode.name

    @property
    def team_scores(self) -> dict[str, int]:
        """A copy, by the team's name. It is empty in a mode without teams."""
        mode = self._world.mode
        scores = mode.team_scores if mode.has_teams else {}
        return {team.name.lower(): score for team, score in scores.items()}

    def objects(self, kind: str) -> list[MapObject]:
        """Return the map's objects of one class."""
        kind, layout = validation.text("kind", kind).lower(), self._world.level.arena.layout
        found = (each for each in layout.objects if each.kind == kind)
        return [each._replace(properties=dict(each.properties)) for each in found]

    def can_see(self, start: Point, end: Point) -> bool:
        """Say whether no wall stands between two points. Nothing off the map sees or is seen."""
        ends = checks.point("start", start), checks.point("end", end)
        is_on_map = all(0 <= x <= self.width and 0 <= y <= self.height for x, y in ends)
        return is_on_map and self._world.level.arena.is_clear(*ends)

    def has_room(self, point: Point, radius: float) -> bool:
        """Say whether a circle here would be on the map, and clear of every wall."""
        x, y = checks.point("point", point)
        radius = validation.number("radius", radius, 0, targets.MAX_TARGET_RADIUS)
        is_on_map = 0 <= x <= self.width and 0 <= y <= self.height
        return is_on_map and self._world.level.arena.nearest_wall((x, y), radius) is None

    def angle_to(self, start: Point, end: Point) -> float:
        (x, y), (to_x, to_y) = checks.point("start", start), checks.point("end", end)
        return angle_of(to_x - x, to_y - y)

    def shoot(
        self,
        x: float,
        y: float,
        kind: str,
        angle: float,
        speed: float,
        lifetime: float,
        data: object = None,
        *,
        owner: Player | Target | None = None,
        damage: float = 0,
        blast_radius: float = 0,
        knockback: float = 0,
        weapon: str | None = None,
    ) -> Projectile:
        """Launch a projectile. Every client flies it, and the server says where it stops."""
        world = self._world
        blast_radius = validation.number("blast_radius", blast_radius, 0, tuning.MAX_BLAST_RADIUS)
        flight = Flight(
            *checks.on_map(x, y, world.level.arena.layout),
            checks.radians("angle", angle),
            validation.number("speed", speed, 0, tuning.MAX_PROJECTILE_SPEED),
            world.tick,
            max(1, ticks(checks.duration("lifetime", lifetime, tuning.MAX_LIFETIME_SECONDS))),
            validation.text("kind", kind, 1, MAX_NAME_LENGTH),
            id_of("owner", owner),
            blast_radius=round(blast_radius * _BLAST_STEPS) / _BLAST_STEPS,
        )
        payload = Payload(
            validation.number("damage", damage, 0, checks.MAX_DAMAGE),
            knockback=validation.number("knockback", knockback, 0, tuning.MAX_SPEED),
            slot=slot_of(self._context, weapon),
        )
        if payload.knockback and not flight.blast_radius:
            raise ValueError("knockback comes from a blast, so it needs a blast_radius")
        data = checks.payload(data)
        self._context.spend()
        if not self.has_room((flight.x, flight.y), 0):
            self._report_wall("a projectile starts in a wall", flight.x, flight.y)
        return Projectile(self._context, launch(world, flight, payload, data))

    def add_target(
        self,
        x: float,
        y: float,
        *,
        radius: float | None = None,
        corners: Sequence[Point] | None = None,
        label: str = "",
        facing: float = 0,
        look: str = "",
        material: str = "metal",
        on_shot: OnShot | None = None,
    ) -> Target:
        """Put down something to shoot at: a circle, or a convex polygon around (x, y)."""
        world, shared = self._world, self._context.shared
        record = targets.Target(
            *checks.on_map(x, y, world.level.arena.layout),
            *checks.shape(radius, corners),
            validation.text("look", look, 0, MAX_NAME_LENGTH),
            validation.text("label", label, 0, targets.MAX_LABEL_LENGTH),
            FACING.rounded(checks.radians("facing", facing)),
            Material(validation.choice("material", material, _MATERIALS)),
        )
        if on_shot is not None:
            check_function("on_shot", on_shot, ("game", "target", "attacker", "data"))
        standing = world.targets.keys() - shared.removed_targets - set(world.map_dummies)
        if len(standing) >= MAX_MOD_TARGETS:
            raise RuntimeError(f"mods may have {MAX_MOD_TARGETS} targets standing")
        # A polygon may well be meant to lie along a wall, so only its centre is checked.
        if not self.has_room((record.x, record.y), 0 if record.corners else record.radius):
            self._report_wall("a target stands in a wall", record.x, record.y)
        world.targets[world.new_id()] = record
        target = Target(self._context, world.last_id)
        if on_shot is not None:
            callback = self._context.guard("a target's on_shot", on_shot)
            shared.target_callbacks[target.id] = lambda attacker_id, data: callback(
                self, target, find(self._context, attacker_id), data
            )
        return target

    def after(self, seconds: float, function: Function, *arguments: object) -> Timer:
        """Call `function(*arguments)` once, after this much game time."""
        return self._timers.add(seconds, function, arguments, repeats=False)

    def every(self, seconds: float, function: Function, *arguments: object) -> Timer:
        """Call `function(*arguments)` each time that this much game time has passed."""
        return self._timers.add(seconds, function, arguments, repeats=True)

    def add_marker(
        self,
        x: float,
        y: float,
        kind: str = "zone",
        *,
        radius: float | None = None,
        corners: Sequence[Point] | None = None,
        team: str | None = None,
        label: str = "",
    ) -> Marker:
        """Show every player a place. It stops nothing, and does nothing by itself."""
        world = self._world
        record = modes.Marker(
            *checks.on_map(x, y, world.level.arena.layout),
            modes.MarkerKind(validation.choice("kind", kind, _MARKER_KINDS)),
            *checks.shape(radius, corners),
            checks.team("team", team),
            checks.shown("label", label, modes.MAX_LABEL_LENGTH),
        )
        if len(world.mod_markers) >= MAX_MOD_MARKERS:
            raise RuntimeError(f"mods may have {MAX_MOD_MARKERS} markers")
        world.mod_markers[marker_id := FIRST_ID + world.new_id()] = record
        return Marker(self._context, marker_id)

    def add_team_score(self, team: str, points: int) -> None:
        mode = self._world.mode
        scores, side = mode.team_scores, checks.playing_team("team", team, mode)
        scores[side] = checks.score("the new score", scores[side] + checks.score("points", points))

    def say(self, text: str, to: Player | None = None) -> None:
        """Write a line in everyone's chat, or in one player's."""
        line, reader = checks.shown("text", text, MAX_NOTICE_LENGTH), player_id_of("to", to)
        if line and self._context.may_send_a_message():
            self._context.shared.say(line, reader)

    def banner(self, text: str, to: Player | None = None, *, team: str | None = None) -> None:
        """Show a few words, large and for a moment, in a team's colour if one is given."""
        line = checks.shown("text", text, modes.MAX_LINE_LENGTH)
        banner = Banner(line, checks.team("team", team), only_for=player_id_of("to", to))
        if line and self._context.may_send_a_message():
            self._world.events.append(banner)

    def finish_match(self, winner: Player | str | None = None) -> None:
        """Go to the results, if a match is running. With no `winner`, the scores choose one."""
        if isinstance(winner, str):
            finish_match(self._world, checks.playing_team("winner", winner, self._world.mode))
        else:
            finish_match(self._world, player_id_of("winner", winner))

    def log(self, *values: object) -> None:
        """Write a line in the server's log, as `print` would."""
        self._context.shared.log.write(f"[{self._context.name}] {' '.join(map(str, values))}")

    def _report_wall(self, what: str, x: float, y: float) -> None:
        """It may be on purpose, so the call still works. The host is told once for each map."""
        name, map_name = self._context.name, self._world.level.arena.layout.name
        line = f"[{name}] On {map_name}, {what} at ({x:g}, {y:g}). See game.has_room."
        self._context.shared.log.report((name, map_name, what), line)
