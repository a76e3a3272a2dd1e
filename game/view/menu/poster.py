"""The picture on the title page: a shot that lands where its target was a moment ago."""

import math

import pygame
from pygame import FRect

from game.maps.layout import Point
from game.rules.units import along, angle_of
from game.view.gun_looks import LOOKS, GunLook
from game.view.hud.canvas import Canvas, label
from game.view.paint import dial, shine, stamp, stroke, turned
from game.view.palette import FAINT, HOT, MUTED, OWN, WHITE, Color, mix
from game.view.stage import figure_art

_RIVAL: Color = (255, 122, 69)
_BODY_TILES, _TILE = 0.4, 112
# Where the rival was: the place as a share of the picture, the opacity, and the caption.
_PAST = (((0.36, 0.10), 0.16, ""), ((0.60, 0.19), 0.5, "100 MS AGO"), ((0.76, 0.36), 0.3, ""))


def draw_poster(canvas: Canvas, box: FRect, now: float) -> None:
    def place(share: Point) -> Point:
        return canvas.to_pixel((box.x + share[0] * box.width, box.y + share[1] * box.height))

    # In coarse steps, or dragging the window's edge would cache a set of sprites for every size.
    surface, scale = canvas.surface, 8 * max(1, round(_TILE * canvas.unit / 8))
    shooter, seen, rival = place((0.2, 0.82)), place(_PAST[1][0]), place((0.84, 0.6))
    for share, alpha, _ in _PAST:
        _draw_figure(surface, place(share), shooter, _RIVAL, LOOKS["rifle"], scale, alpha)
    for centre, color in ((rival, _RIVAL), (shooter, OWN)):
        shine(surface, color, centre, round(1.5 * scale), 0.26)
    _draw_figure(surface, rival, shooter, _RIVAL, LOOKS["rifle"], scale, 1)
    _draw_figure(surface, shooter, seen, OWN, LOOKS["railgun"], scale, 1)
    muzzle = along(shooter, _towards(shooter, seen), LOOKS["railgun"].muzzle * scale)
    _draw_beam(surface, muzzle, seen, scale, now)
    for centre, caption, color in ((seen, _PAST[1][2], OWN), (rival, "NOW", MUTED)):
        x, y = canvas.from_pixel(centre)
        canvas.text(caption, (x + 68, y - 34), label(color, 13), "midleft")


def _draw_figure(
    surface: pygame.Surface,
    centre: Point,
    target: Point,
    color: Color,
    look: GunLook,
    scale: float,
    alpha: float,
) -> None:
    angle, radius = _towards(centre, target), _BODY_TILES * scale
    stamp(surface, turned(figure_art.portrait(color, look, 2 * radius), angle), centre, alpha)


def _draw_beam(surface: pygame.Surface, start: Point, end: Point, scale: float, now: float) -> None:
    angle, length = _towards(start, end), math.dist(start, end)
    for step in range(13):
        shine(surface, OWN, along(start, angle, length * step / 12), round(0.4 * scale), 0.17)
    coil = [
        along(
            along(start, angle, length * step / 90),
            angle + math.pi / 2,
            0.1 * scale * math.sin(step / 2 - 5 * now) * math.sin(math.pi * step / 90),
        )
        for step in range(91)
    ]
    pygame.draw.aalines(surface, mix(FAINT, OWN, 0.7), False, coil)
    for color, width in ((OWN, 0.07), (WHITE, 0.03)):
        stroke(surface, color, start, end, (width * scale, width * scale))
    dial(surface, OWN, end, round(0.56 * scale), max(1, round(0.02 * scale)), 1)
    for point in (start, end):
        shine(surface, HOT, point, round(0.32 * scale), 0.8 + 0.15 * math.sin(3 * now))


def _towards(start: Point, end: Point) -> float:
    return angle_of(end[0] - start[0], end[1] - start[1])
