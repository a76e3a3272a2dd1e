"""What gives a player's state away: a sight line, a charge, a jam, a dodge, a shield.

Points are in pixels.
"""

import math

import pygame

from game.maps.layout import Point
from game.rules.bodies import Body, Flag
from game.rules.tuning import Tuning
from game.rules.units import along
from game.view.camera import Camera
from game.view.paint import disc, haze, shine, solid, stamp, stroke
from game.view.palette import DANGER, ENERGY, FLOOR, GOLD, HOT, SHIELD, SMOKE, WHITE, Color, mix

SIGHT_LINE_TILES = 7.0
_ARC_STEPS = 14


def draw_sight_line(
    surface: pygame.Surface, camera: Camera, muzzle: Point, aim: float, room: float, color: Color
) -> None:
    """It fades out, or ends on a wall after `room` tiles."""
    for piece in range(math.ceil(room)):
        start, end = (along(muzzle, aim, min(room, at) * camera.scale) for at in (piece, piece + 1))
        shade = mix(FLOOR, color, 0.8 * (1 - piece / SIGHT_LINE_TILES))
        pygame.draw.aaline(surface, shade, start, end)


def draw_charge(
    surface: pygame.Surface, camera: Camera, muzzle: Point, share: float, color: Color, now: float
) -> None:
    """Light is drawn into the muzzle. A closed ring means that it is full."""
    shine(surface, color, muzzle, camera.pixels(1), 0.25 + 0.5 * share)
    for ray in range(6):
        angle, left = ray * math.tau / 6 + 3 * now, (-3.5 * now + 0.37 * ray) % 1
        inner, outer = (
            along(muzzle, angle, camera.scale * (0.4 * left + at)) for at in (0.1, 0.26)
        )
        stroke(surface, mix(WHITE, color, 1.5 * left), inner, outer, (0.03 * camera.scale, 0))
    disc(surface, color, muzzle, camera.scale * (0.06 + 0.1 * share))
    disc(surface, WHITE, muzzle, camera.scale * (0.03 + 0.08 * share))
    if share == 1:
        pygame.draw.aacircle(surface, WHITE, muzzle, camera.pixels(0.27), camera.pixels(0.03))


def draw_jam(surface: pygame.Surface, camera: Camera, breech: Point, now: float) -> None:
    shine(surface, DANGER, breech, camera.pixels(0.5), 0.7 + 0.3 * math.sin(16 * now))
    for wisp in range(4):
        risen = (1.3 * now + wisp / 4) % 1
        at = along(breech, 1.2 + 0.25 * math.sin(4 * wisp), 0.75 * risen * camera.scale)
        stamp(surface, haze(SMOKE, camera.pixels(0.25)), at, 0.9 * (1 - risen))


def draw_dash(
    surface: pygame.Surface, start: Point, end: Point, radius: float, color: Color, left: float
) -> None:
    """After-images along a dodge. `left` runs down from 1 once it is over."""
    for share in (0.15, 0.4, 0.65):
        at = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
        shine(surface, color, at, round(1.7 * radius), 0.4 * share * left)
        shade = mix(FLOOR, color, (0.2 + share) * left)
        pygame.draw.aacircle(surface, shade, at, radius * (0.6 + 0.5 * share), 2)


def draw_shield(surface: pygame.Surface, camera: Camera, tuning: Tuning, body: Body) -> None:
    """It spans exactly the directions that it guards against. While it parries, it is gold."""
    is_parrying, centre = Flag.PARRYING in body.flags, camera.to_pixel(body.position)
    color, edge, thickness = (GOLD, HOT, 0.24) if is_parrying else (ENERGY, SHIELD, 0.13)
    arc, inner = math.radians(tuning.guard.shield_arc_degrees), tuning.player.radius + 0.16
    steps = _ARC_STEPS * (2 if arc > math.pi else 1)
    angles = [body.aim + arc * (step / steps - 0.5) for step in range(steps + 1)]

    def curve(radius: float) -> list[Point]:
        return [along(centre, angle, radius * camera.scale) for angle in angles]

    for point in curve(inner + thickness)[1::3]:
        shine(surface, color, point, camera.pixels(0.5), 0.34 if is_parrying else 0.25)
    rim = curve(inner + thickness)[::-1]
    solid(surface, color, curve(inner) + rim)
    solid(surface, edge, curve(inner + 0.7 * thickness) + rim)
