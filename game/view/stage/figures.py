"""Draws the players, and remembers what a `Body` does not say: stride, recoil, hurt, charge."""

import math
from dataclasses import dataclass

import pygame

from game.client.scene import Impact, Scene, ShotFired
from game.maps.layout import Material, Point
from game.rules.bodies import Bodies, Body, Flag
from game.rules.contacts import Block
from game.rules.events import Damage
from game.rules.level import Level
from game.rules.units import NOBODY, along, angle_of, direction
from game.view.camera import Camera
from game.view.guns import held_gun, look_of
from game.view.paint import shine, stamp, stamp_turned, turned, whitened
from game.view.palette import FIRE, OWN, Color, player_color
from game.view.stage import figure_art, tells

GUN_STEP_DEGREES, BODY_STEP_DEGREES = 2, 4
_STRIDE_TILES = 2.6  # a step with each foot
_RECOIL_SECONDS = 0.14
_HURT_SECONDS = 0.07
_HIT_SLACK_TILES = 0.5  # others' hits were judged where the victim had been a moment before
_JUST_NOW_SECONDS = 0.3
_EASE_SECONDS = 0.06
_DASH_FADE_SECONDS = 0.16
_DODGING_ALPHA = 0.5


@dataclass
class Figure:
    body: Body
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
        bodies, known, self._known = scene.bodies, self._known, set(scene.bodies)
        for player_id, body in bodies.items():
            figure = figures.get(player_id)
            if figure is None or figure.body.life != body.life or player_id not in known:
                figure = figures[player_id] = Figure(body, charging_since=now)
            if Flag.CHARGING not in figure.body.flags:
                figure.charging_since = now
            if player_id in in_sight:
                figure.seen_at = now
                _follow_dash(figure, body, now)
            _animate(figure, body, elapsed, scene.level.tuning.player.speed)
        for event in scene.events:
            if isinstance(event, ShotFired) and event.shooter in figures:
                figures[event.shooter].fired_at = now
            elif (
                isinstance(event, Damage | Impact) and (victim := _victim(scene, event)) in figures
            ):
                figures[victim].hurt_at = now
        self._figures = figures

    def draw(
        self, surface: pygame.Surface, camera: Camera, scene: Scene, now: float, *, flashes: bool
    ) -> None:
        for player_id, body in scene.bodies.items():
            figure, color = self._figures[player_id], player_color(player_id, scene.seen)
            reach = tells.SIGHT_LINE_TILES if Flag.AIMING in body.flags else 0
            if camera.sees(body.position, 1 + reach + scene.level.tuning.player.radius):
                is_struck = flashes and now - figure.hurt_at < _HURT_SECONDS
                _draw_dash(surface, camera, scene.level, figure, color, now)
                _draw_legs(surface, camera, scene.level, figure, color)
                _draw_upper_body(surface, camera, scene.level, figure, color, is_struck, now)


def _victim(scene: Scene, event: Damage | Impact) -> int:
    """Only the two concerned are told of damage. An onlooker goes by where the shot struck."""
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
    wall = level.arena.cast_ray(start, along(start, angle, reach))
    return reach * wall.fraction if wall else reach


def _follow_dash(figure: Figure, body: Body, now: float) -> None:
    if Flag.DODGING in body.flags:
        is_under_way = now - figure.dashed_at < _DASH_FADE_SECONDS
        start = figure.dash[0] if is_under_way else figure.body.position
        figure.dash, figure.dashed_at = (start, body.position), now


def _animate(figure: Figure, body: Body, elapsed: float, full_speed: float) -> None:
    dx, dy = body.x - figure.body.x, body.y - figure.body.y
    figure.body = body
    if elapsed <= 0:
        return
    distance, ease = math.hypot(dx, dy), 1 - math.exp(-elapsed / _EASE_SECONDS)
    figure.walked += distance
    figure.heading = angle_of(dx, dy) if distance else figure.heading
    figure.pace += (min(1.0, distance / elapsed / full_speed) - figure.pace) * ease
    is_lowered = Flag.RELOADING in body.flags or Flag.SHIELDING in body.flags
    figure.lowered += (is_lowered - figure.lowered) * ease


def _draw_dash(
    surface: pygame.Surface, camera: Camera, level: Level, figure: Figure, color: Color, now: float
) -> None:
    if (left := 1 - (now - figure.dashed_at) / _DASH_FADE_SECONDS) > 0:
        start, end = map(camera.to_pixel, figure.dash)
        torso = figure_art.body(color, 2 * level.tuning.player.radius * camera.scale)
        tells.draw_dash(
            surface, camera, turned(torso, figure.body.aim, 12), start, end, color, left
        )


def _draw_legs(
    surface: pygame.Surface, camera: Camera, level: Level, figure: Figure, color: Color
) -> None:
    radius = level.tuning.player.radius * camera.scale
    centre = camera.to_pixel(figure.body.position)
    shine(surface, color, centre, round(2 * radius), 0.7 if color == OWN else 0.56)
    if figure.pace > 0.05:
        swing = math.sin(math.tau * figure.walked / _STRIDE_TILES) * figure.pace
        (x, y), (dx, dy), boot = centre, direction(figure.heading), figure_art.boot(2 * radius)
        ahead, aside = 0.8 * radius * swing, 0.32 * radius
        dx, dy = dx * ahead + dy * aside, dy * ahead - dx * aside
        for foot in ((x + dx, y + dy), (x - dx, y - dy)):
            stamp_turned(surface, boot, foot, figure.heading, 15)


def _draw_upper_body(
    surface: pygame.Surface,
    camera: Camera,
    level: Level,
    figure: Figure,
    color: Color,
    is_struck: bool,
    now: float,
) -> None:
    body, radius = figure.body, level.tuning.player.radius
    look, radius_px = look_of(level.tuning.weapons[body.slot]), radius * camera.scale
    centre = camera.to_pixel(body.position)
    kick = look.kick * max(0.0, 1 - (now - figure.fired_at) / _RECOIL_SECONDS) ** 2
    fumble = 0.1 * math.sin(14 * now) * (Flag.RELOADING in body.flags)
    angle = body.aim + figure.lowered * (0.75 + fumble)
    # Against a wall the gun is drawn back, so that it does not poke through. So it is by a shield.
    reach = min(look.muzzle, radius + 0.2) if Flag.SHIELDING in body.flags else look.muzzle
    muzzle = room_ahead(level, body.position, angle, reach) - kick
    alpha = _DODGING_ALPHA if Flag.DODGING in body.flags else 1
    pulled = look.muzzle - muzzle  # far enough back, the elbows would stick out behind
    gun = (figure_art.wielded if pulled < 0.3 else held_gun)(look, 2 * camera.scale)
    torso = figure_art.body(color, 2 * radius_px)
    for sprite, ahead, step in (
        (gun, look.muzzle / 2 - pulled, GUN_STEP_DEGREES),
        (whitened(torso) if is_struck else torso, -0.4 * kick, BODY_STEP_DEGREES * (1 + is_struck)),
    ):
        at = along(centre, angle, ahead * camera.scale)
        stamp_turned(surface, sprite, at, angle, step, alpha)
    if body.flags:
        _draw_tells(surface, camera, level, figure, color, muzzle, now)


def _draw_tells(
    surface: pygame.Surface,
    camera: Camera,
    level: Level,
    figure: Figure,
    color: Color,
    muzzle_tiles: float,
    now: float,
) -> None:
    body, tuning = figure.body, level.tuning
    weapon, centre = tuning.weapons[body.slot], camera.to_pixel(body.position)
    muzzle = along(centre, body.aim, muzzle_tiles * camera.scale)
    if Flag.SHIELDING in body.flags:
        tells.draw_shield(surface, camera, tuning, body)
    elif Flag.AIMING in body.flags:
        room = room_ahead(level, body.position, body.aim, muzzle_tiles + tells.SIGHT_LINE_TILES)
        tells.draw_sight_line(surface, camera, muzzle, body.aim, room - muzzle_tiles, color)
    elif Flag.SHOOTING in body.flags and look_of(weapon).flash:
        shine(surface, FIRE, muzzle, camera.pixels(0.2), 0.6)
    if Flag.RELOADING in body.flags:
        tells.draw_reload(surface, camera, centre, tuning.player.radius, now)
    if Flag.CHARGING in body.flags and weapon.charge:
        share = min(1.0, (now - figure.charging_since) / weapon.charge.seconds)
        tells.draw_charge(surface, camera, muzzle, share, color, now)
    if Flag.JAMMED in body.flags and Flag.RELOADING not in body.flags:
        tells.draw_jam(surface, camera, along(centre, body.aim, 0.6 * camera.scale), now)
    if Flag.PROTECTED in body.flags:
        bubble = figure_art.bubble(tuning.player.radius * camera.scale)
        stamp(surface, bubble, centre, 0.75 + 0.25 * math.sin(9 * now))
