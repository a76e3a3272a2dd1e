"""Remembers what a `Body` does not say about a player: stride, recoil, hurt, charge."""

import math
from dataclasses import dataclass
from functools import cache

from game.client.scene import Impact, Scene, ShotFired
from game.maps.layout import Material, Point
from game.rules.bodies import Bodies, Body, Flag
from game.rules.events import Damage
from game.rules.hitboxes import Block
from game.rules.level import Level
from game.rules.units import NOBODY, direction

DASH_FADE_SECONDS = 0.16
_HIT_SLACK_TILES = 0.5  # others' hits were judged where the victim had been a moment before
_JUST_NOW_SECONDS = 0.3
_EASE_SECONDS = 0.06
_LOWERING = frozenset((Flag.RELOADING, Flag.SHIELDING))
_GUN_TILES, _DEBRIS_TILES = 1.2, 2.4  # as far as any gun reaches, and most debris


@cache
def flag_set(flags: Flag) -> frozenset[Flag]:
    """`in` is several times quicker on a set than on flags, and a frame asks hundreds of times."""
    return frozenset(flags)


@dataclass
class Figure:
    body: Body
    flags: frozenset[Flag]  # the body's
    seen_at: float = -math.inf
    walked: float = 0.0  # in tiles
    heading: float = 0.0
    pace: float = 0.0  # 0 standing, 1 running
    lowered: float = 0.0  # 0 ready to fire, 1 turned aside
    fired_at: float = -math.inf
    hurt_at: float = -math.inf
    charging_since: float = -math.inf
    dash: tuple[Point, Point] = ((0, 0), (0, 0))  # the ends of the last dodge
    dashed_at: float = -math.inf


class Figures:
    def __init__(self) -> None:
        self._figures: dict[int, Figure] = {}  # the dead too, until they leave the scoreboard
        self._known: set[int] = set()  # whose bodies were in the last scene
        self._updated_at = 0.0

    def just_seen(self, player_id: int, now: float) -> Body | None:
        figure = self._figures.get(player_id)
        return figure.body if figure and now - figure.seen_at < _JUST_NOW_SECONDS else None

    def update(self, scene: Scene, in_sight: Bodies, now: float) -> None:
        elapsed, self._updated_at = now - self._updated_at, now
        figures = {key: kept for key, kept in self._figures.items() if key in scene.seen.roster}
        bodies, known = scene.bodies, self._known
        self._known = set(bodies)
        ease = 1 - math.exp(-max(0.0, elapsed) / _EASE_SECONDS)
        full_stride = elapsed * scene.level.tuning.player.speed
        for player_id, body in bodies.items():
            figure, flags = figures.get(player_id), flag_set(body.flags)
            if figure is None or figure.body.life != body.life or player_id not in known:
                figure = figures[player_id] = Figure(body, flags, charging_since=now)
            if not (figure.flags and Flag.CHARGING in figure.flags):
                figure.charging_since = now
            if player_id in in_sight:
                figure.seen_at = now
                if flags and Flag.DODGING in flags:
                    _follow_dash(figure, body, now)
            if elapsed > 0:
                _animate(figure, body, not _LOWERING.isdisjoint(flags), full_stride, ease)
            figure.body, figure.flags = body, flags
        for event in scene.events:
            if isinstance(event, ShotFired) and event.shooter in figures:
                figures[event.shooter].fired_at = now
            elif (
                isinstance(event, Damage | Impact) and (victim := _victim(scene, event)) in figures
            ):
                figures[victim].hurt_at = now
        self._figures = figures

    def __getitem__(self, player_id: int) -> Figure:
        return self._figures[player_id]


def _victim(scene: Scene, event: Damage | Impact) -> int:
    """Only the two concerned are told of damage. Others infer it from where the shot struck."""
    if isinstance(event, Damage):
        return event.victim
    entry = event.entry
    if entry.material is not Material.FLESH or entry.block is not Block.NONE:
        return NOBODY
    gaps = [
        (math.dist(body.position, (entry.hit_x, entry.hit_y)), player_id)
        for player_id, body in scene.bodies.items()
        if player_id != event.shooter
    ]
    too_far = scene.level.tuning.player.radius + _HIT_SLACK_TILES, NOBODY
    return event.victim or min([too_far, *gaps])[1]


def room_ahead(level: Level, start: Point, angle: float, reach: float) -> float:
    """How much of `reach` is free of walls."""
    (x, y), (dx, dy) = start, direction(angle)
    radius = _GUN_TILES / 2 if reach <= _GUN_TILES else _DEBRIS_TILES / 2  # The arena caches each.
    middle = x + dx * reach / 2, y + dy * reach / 2
    if reach <= _DEBRIS_TILES and not level.arena.may_touch_wall(*middle, radius):
        return reach
    wall = level.arena.cast_ray(start, (x + dx * reach, y + dy * reach))
    return reach * wall.fraction if wall else reach


def _follow_dash(figure: Figure, body: Body, now: float) -> None:
    is_under_way = now - figure.dashed_at < DASH_FADE_SECONDS
    start = figure.dash[0] if is_under_way else figure.body.position
    figure.dash, figure.dashed_at = (start, body.position), now


def _animate(figure: Figure, body: Body, is_lowered: bool, full_stride: float, ease: float) -> None:
    """`full_stride` is how far a runner has gone since the last frame."""
    dx, dy = body.x - figure.body.x, body.y - figure.body.y
    if distance := math.hypot(dx, dy):
        figure.walked += distance
        figure.heading = math.atan2(-dy, dx)
    figure.pace += ((distance / full_stride if distance < full_stride else 1) - figure.pace) * ease
    figure.lowered += (is_lowered - figure.lowered) * ease
