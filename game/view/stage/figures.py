"""Draws the players, and remembers the little that a `Body` does not say: stride, recoil, hurt."""

import math
from dataclasses import dataclass

import pygame

from game.client.scene import Scene, ShotFired
from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.events import Damage
from game.rules.level import Level
from game.rules.units import angle_of
from game.view.camera import Camera
from game.view.guns import held_gun, look_of
from game.view.paint import ahead, shine, stamp, turned
from game.view.palette import OWN, WHITE, Color, mix, player_color
from game.view.stage import figure_art

_STRIDE_TILES = 2.6  # a step with each foot
_RECOIL_SECONDS = 0.14
_HURT_SECONDS = 0.12
_EASE_SECONDS = 0.06


@dataclass
class Figure:
    body: Body
    walked: float = 0.0  # in tiles
    heading: float = 0.0
    pace: float = 0.0  # 0 standing, 1 running
    lowered: float = 0.0  # 0 aiming, 1 reloading
    fired_at: float = -math.inf
    hurt_at: float = -math.inf


class Figures:
    def __init__(self) -> None:
        self._figures: dict[int, Figure] = {}  # the dead too, until they leave the scoreboard
        self._updated_at = 0.0

    def last_body(self, player_id: int) -> Body | None:
        figure = self._figures.get(player_id)
        return figure.body if figure else None

    def update(self, scene: Scene, now: float) -> None:
        elapsed, self._updated_at = now - self._updated_at, now
        figures = {key: kept for key, kept in self._figures.items() if key in scene.seen.roster}
        for player_id, body in scene.bodies.items():
            if player_id not in figures or figures[player_id].body.life != body.life:
                figures[player_id] = Figure(body)
            _animate(figures[player_id], body, elapsed, scene.level.tuning.player.speed)
        for event in scene.events:
            if isinstance(event, ShotFired) and event.shooter in figures:
                figures[event.shooter].fired_at = now
            elif isinstance(event, Damage) and event.victim in figures:
                figures[event.victim].hurt_at = now
        self._figures = figures

    def draw(self, surface: pygame.Surface, camera: Camera, scene: Scene, now: float) -> None:
        for player_id, body in scene.bodies.items():
            if camera.sees(body.position, margin_tiles=1 + scene.level.tuning.player.radius):
                figure, color = (
                    self._figures[player_id],
                    player_color(player_id, scene.seen.player_id),
                )
                _draw_legs(surface, camera, scene.level, figure, color)
                _draw_upper_body(surface, camera, scene.level, figure, color, now)


def room_ahead(level: Level, start: Point, angle: float, reach: float) -> float:
    """How much of `reach` is free of walls."""
    wall = level.arena.cast_ray(start, ahead(start, angle, reach))
    return reach * wall.fraction if wall else reach


def _animate(figure: Figure, body: Body, elapsed: float, full_speed: float) -> None:
    dx, dy = body.x - figure.body.x, body.y - figure.body.y
    figure.body = body
    if elapsed <= 0:
        return
    distance, ease = math.hypot(dx, dy), 1 - math.exp(-elapsed / _EASE_SECONDS)
    figure.walked += distance
    figure.heading = angle_of(dx, dy) if distance else figure.heading
    figure.pace += (min(1.0, distance / elapsed / full_speed) - figure.pace) * ease
    figure.lowered += ((Flag.RELOADING in body.flags) - figure.lowered) * ease


def _draw_legs(
    surface: pygame.Surface, camera: Camera, level: Level, figure: Figure, color: Color
) -> None:
    radius = level.tuning.player.radius * camera.scale
    centre = camera.to_pixel(figure.body.position)
    shine(surface, color, centre, round(3.2 * radius), 0.26 if color == OWN else 0.16)
    stamp(surface, figure_art.base_ring(color, radius), centre)
    if figure.pace > 0.05:
        swing = math.sin(math.tau * figure.walked / _STRIDE_TILES) * figure.pace
        for side in (-1, 1):
            hip = ahead(centre, figure.heading + math.pi / 2, 0.32 * radius * side)
            foot = ahead(hip, figure.heading, 0.66 * radius * swing * side)
            stamp(surface, turned(figure_art.boot(2 * radius), figure.heading, 15), foot)


def _draw_upper_body(
    surface: pygame.Surface, camera: Camera, level: Level, figure: Figure, color: Color, now: float
) -> None:
    body, radius = figure.body, level.tuning.player.radius
    look, radius_px = look_of(level.tuning.weapons[body.slot]), radius * camera.scale
    centre = camera.to_pixel(body.position)
    helmet = WHITE if color == OWN else mix(color, WHITE, 0.3)
    kick = look.kick * max(0.0, 1 - (now - figure.fired_at) / _RECOIL_SECONDS) ** 2
    angle = body.aim + figure.lowered * (0.75 + 0.1 * math.sin(14 * now))
    # Against a wall the gun is drawn back, so that it does not poke through.
    muzzle = room_ahead(level, body.position, angle, look.muzzle) - kick
    torso = figure_art.torso(color, look, radius, 2 * radius_px)
    stamp(surface, turned(torso, angle, 4), ahead(centre, angle, -0.35 * kick * camera.scale))
    gun_centre = ahead(centre, angle, (muzzle - look.muzzle / 2) * camera.scale)
    stamp(surface, turned(held_gun(look, 2 * camera.scale), angle), gun_centre)
    stamp(surface, turned(figure_art.head(helmet, 2 * radius_px), body.aim, 8), centre)
    if now - figure.hurt_at < _HURT_SECONDS:
        shine(surface, WHITE, centre, round(1.7 * radius_px), 0.5)
    if Flag.PROTECTED in body.flags:
        stamp(surface, figure_art.bubble(radius_px), centre, 0.75 + 0.25 * math.sin(9 * now))
